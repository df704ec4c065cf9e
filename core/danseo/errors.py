"""The errors that Danseo raises on purpose. Each message names the cause and the way out."""

from typing import Literal

ProviderCode = Literal["auth", "quota", "rate-limit", "bad-request", "unavailable", "blocked"]


class DanseoError(Exception):
    code: str = "error"
    exit_code: int = 1


class InputError(DanseoError):
    """Bad usage, or input that cannot be read."""

    code = "bad-input"
    exit_code = 2


class ProviderError(DanseoError):
    """A search provider answered with an error, or did not answer."""

    code: ProviderCode

    def __init__(self, code: ProviderCode, message: str, *, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.retry_after = retry_after


class BrowserError(DanseoError):
    """No browser could be reached, or it failed."""

    code = "browser"


class RefusedError(DanseoError):
    """The address guard or robots.txt closes this URL."""

    code = "refused"
