"""What the judge needs of a model, however it is reached."""

from dataclasses import dataclass
from typing import Protocol

_EXCERPT_CHARS = 200


class ModelError(Exception):
    """No reply came, or it cannot be read."""


@dataclass(frozen=True)
class Completion:
    text: str
    input_tokens: int | None = None
    output_tokens: int | None = None
    fault: str | None = None
    """Why the text is not to be used, although its tokens were spent."""


class LanguageModel(Protocol):
    @property
    def description(self) -> str:
        """For `danseo doctor`. It holds nothing secret."""

    @property
    def identity(self) -> tuple[str, ...]:
        """What tells its replies from another model's in the cache."""

    def complete(self, prompt: str) -> Completion:
        """Raises `ModelError`."""


def excerpt(text: str) -> str:
    """The start of a stranger's text, as one line that is safe to print."""
    line = " ".join("".join(char if char.isprintable() else " " for char in text[: _EXCERPT_CHARS * 10]).split())
    return line if len(line) <= _EXCERPT_CHARS else f"{line[:_EXCERPT_CHARS]}…"
