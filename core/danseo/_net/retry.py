"""When a failed request is sent again."""

MAX_ATTEMPTS = 3
PASSING_STATUSES = frozenset({408, 429, 502, 503, 504})
"""The HTTP statuses of a fault that may be gone a moment later."""


class Retries:
    """The attempts at one request."""

    def __init__(self, most: int = MAX_ATTEMPTS) -> None:
        self._most = most
        self._failures = 0

    def pause(self, first_s: float, asked_s: float | None, left_s: float) -> float | None:
        """After a failure: the seconds to wait, or None if the attempts or the `left_s` of the deadline run out.

        The pause is `first_s`, doubled each time, unless the server has `asked_s`.
        """
        pause = first_s * 2.0**self._failures if asked_s is None else asked_s
        self._failures += 1
        return pause if self._failures < self._most and pause < left_s else None
