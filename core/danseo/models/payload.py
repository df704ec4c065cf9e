"""A search provider's reply, as a backend's `normalize` sees it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from danseo.errors import ProviderCode, ProviderError

# In order: a quota message may mention the key, and a key message may say "invalid".
_CODE_BY_WORDS: dict[ProviderCode, str] = {
    "quota": r"quota|credits?\b|budget|usage.limit|(plan|pay.as.you.go|daily|monthly).{0,12}limit|payment.required",
    "rate-limit": r"rate.?limit|too.many.requests|excessive.requests|throttl|too.fast",
    "auth": r"unauthori[sz]ed|authenticat|forbidden|(api|app).?key|token.{0,4}invalid|invalid.token|denied",
    "unavailable": r"unavailable|(internal|server|system).error|bad.gateway|timed?.?out|overloaded",
    "bad-request": r"bad.request|invalid|validation|missing|required|too.long|must.be",
}
_CODE_BY_STATUS: dict[int, ProviderCode] = {
    401: "auth",
    402: "quota",
    403: "auth",
    408: "unavailable",
    429: "rate-limit",
}
_LONGEST_MESSAGE = 2000


@dataclass(frozen=True, kw_only=True)
class Payload:
    """A live reply or a saved one. Wrappers, such as an MCP result or an SDK's printed object, are already off."""

    text: str = field(default="", repr=False)
    json: Mapping[str, Any] = field(default_factory=dict, repr=False)
    """The reply's JSON object; empty if it is not JSON. A bare array, or a run of objects, stands under `results`."""
    url: str | None = None
    """Where the reply came from, if known."""
    status: int | None = None
    """The HTTP status. A saved reply has none, so errors must be read from the body."""

    def get(self, *path: str) -> Any:
        """The JSON value under these keys, or None."""
        value: Any = self.json
        for key in path:
            value = value.get(key) if isinstance(value, Mapping) else None
        return value

    def rows(self, *path: str) -> list[dict[str, Any]] | None:
        """The array under these keys, or None. A row that is no object becomes `{"value": row}`."""
        rows = self.get(*path)
        return [row if isinstance(row, dict) else {"value": row} for row in rows] if isinstance(rows, list) else None

    def records(self, labels: Sequence[str]) -> list[dict[str, str]]:
        """Text of `Label: value` lines, whose values may span lines. A record opens with the first two labels."""
        first, second = map(re.escape, labels[:2])
        label = re.compile(rf"^({'|'.join(map(re.escape, labels))}):", re.MULTILINE)
        records = []
        for block in re.split(rf"^(?={first}:.*\n{second}:)", self.text, flags=re.MULTILINE)[1:]:
            pieces = label.split(block)[1:]
            record: dict[str, str] = {}
            # A page's own text may hold a label again; the provider's comes first.
            for name, value in zip(pieces[::2], pieces[1::2], strict=True):
                record.setdefault(name, value.strip())
            records.append(record)
        return records

    def error(self, message: object, code: ProviderCode | None = None) -> ProviderError:
        """The error to raise for this reply. Without `code`, the message's words decide, and then the status."""
        text = " ".join(str(message)[:_LONGEST_MESSAGE].split())
        by_words = code_in_words(text)
        by_status = self._code_of_status()
        # "Invalid" or "missing" says less than a 401 or a 503 does.
        guessed = by_status if by_status and by_words in (None, "bad-request") else by_words
        return ProviderError(code or guessed or "unavailable", text)

    def _code_of_status(self) -> ProviderCode | None:
        if self.status is None or self.status < 400:
            return None
        return _CODE_BY_STATUS.get(self.status, "bad-request" if self.status < 500 else "unavailable")


def code_in_words(message: str) -> ProviderCode | None:
    """The kind of failure that a message tells of, if any."""
    return next((code for code, words in _CODE_BY_WORDS.items() if re.search(words, message, re.IGNORECASE)), None)
