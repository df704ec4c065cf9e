"""Why a request got no usable response."""

from danseo.models.page import PageState


class FetchError(Exception):
    def __init__(self, state: PageState, reason: str, *, retryable: bool = False) -> None:
        super().__init__(reason)
        self.state = state
        self.reason = reason
        self.retryable = retryable


class RedirectLimitError(FetchError):
    """The redirects do not end."""


class ClosedToRobotsError(FetchError):
    """The site's rules close the page, as opposed to being unreadable for now."""
