"""Why a request got no usable response."""

from danseo.models.page import PageState

CLOSED_BY_PROFILE = "the profile closes"
CLOSED_TO_ROBOTS = "to robots"
"""A stored page has only its state and its reason, so these words tell the kinds of `refused` apart."""


def is_closed_to_robots(state: PageState | None, reason: str | None) -> bool:
    """A fixture words its own reason. A host's name has no spaces, so it cannot pass for either phrase."""
    return state == "refused" and any(phrase in f" {reason} " for phrase in (CLOSED_TO_ROBOTS, " robots.txt "))


def is_closed(state: PageState | None, reason: str | None) -> bool:
    """By robots.txt or by the profile."""
    return is_closed_to_robots(state, reason) or (state == "refused" and CLOSED_BY_PROFILE in (reason or ""))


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
