"""The secrets that this process has learned, such as a token from a reply. They are redacted like keys."""

import json
from collections.abc import Iterable
from urllib.parse import quote

REDACTED = "[redacted]"
# No provider issues a shorter key, and redacting a stand-in such as "x" would shred the output.
_SHORTEST = 6

# For the whole process, since a plugin may keep a token for longer than one `Danseo` lives.
_learned: set[str] = set()


def spellings(secrets: Iterable[str]) -> list[str]:
    """Each secret as it is, and as JSON and URLs spell it. Longest first."""
    spelled = set()
    for secret in (secret for secret in secrets if len(secret) >= _SHORTEST):
        in_json = json.dumps(secret)[1:-1]
        spelled |= {secret, in_json, in_json.replace("/", "\\/"), quote(secret, safe="", errors="replace")}
    return sorted(spelled, key=len, reverse=True)


def learn(secrets: Iterable[str]) -> None:
    _learned.update(spellings(secrets))


def redacted(text: str, keys: Iterable[str] = ()) -> str:
    for secret in sorted(_learned.union(keys), key=len, reverse=True):
        text = text.replace(secret, REDACTED)
    return text
