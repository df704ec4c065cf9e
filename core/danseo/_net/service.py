"""The requests of one job to a service that the user configured: paced, retried within one deadline, and counted."""

from __future__ import annotations

import json
import time
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar

from danseo._net.pace import wait_for_turn
from danseo._net.retry import MAX_ATTEMPTS, PASSING_STATUSES, Retries
from danseo.errors import ProviderError
from danseo.models.http import Request, Response
from danseo.urls import web_url

if TYPE_CHECKING:
    from collections.abc import Callable
    from pathlib import Path

    from danseo._net.client import Client

T = TypeVar("T")

MAX_REQUESTS = 30
"""For one job, so that a plugin that pages without end is stopped."""
_FIRST_PAUSE_S = {"rate-limit": 1.0, "unavailable": 0.25}


@dataclass(kw_only=True)
class Service:
    client: Callable[[], Client] | None
    """None when offline. It is called for the first request, so that a job without one imports no HTTP library."""
    home: Path
    timeout_s: float
    name: str = ""
    """Jobs with one name share the `interval_s` between requests."""
    interval_s: float = 0
    budget: int | None = None
    attempts: int = MAX_ATTEMPTS
    render: Callable[[Request, float], Response] | None = None

    spent: int = 0
    """The requests that count against the budget: all but those that brought a token."""
    sent: list[tuple[Request, Response | None]] = field(default_factory=list)
    _deadline: float | None = None

    def send(self, request: Request) -> Response:
        """The last response, whatever its status."""
        try:
            return self.ask(request, _unless_passing)
        except _PassingStatusError as error:
            return error.response

    def ask(self, request: Request, read: Callable[[Response], T]) -> T:
        """What `read` makes of the response. The `ProviderError` that it raises decides on another attempt."""
        require_sendable(request)
        if self.client is None:
            raise ProviderError("unavailable", "this run is offline, so no request is sent")
        client, retries = self.client(), Retries(self.attempts)
        while True:
            self._take_turn(client)
            response = None
            try:
                response = self._sent(client, request)
                return read(response)
            except ProviderError as error:
                if error.retry_after is None and response and error.code in _FIRST_PAUSE_S:
                    error.retry_after = response.retry_after
                is_lasting = error.code == "unavailable" and response is not None and response.status < 400
                if error.code not in _FIRST_PAUSE_S or request.render or is_lasting or self._is_spent:
                    raise
                if (pause := retries.pause(_FIRST_PAUSE_S[error.code], error.retry_after, self._left_s)) is None:
                    raise
            if not client.is_replay:
                time.sleep(pause)

    @property
    def _is_spent(self) -> bool:
        return len(self.sent) >= MAX_REQUESTS or (self.budget is not None and self.spent >= self.budget)

    @property
    def _left_s(self) -> float:
        self._deadline = self._deadline or time.monotonic() + self.timeout_s
        return self._deadline - time.monotonic()

    def _take_turn(self, client: Client) -> None:
        if self._is_spent:
            raise ProviderError("quota", "the budget of requests is spent")
        if self.sent and self._left_s <= 0:
            raise ProviderError("unavailable", f"no complete answer within {self.timeout_s:g} s")
        interval_s = 0 if client.is_replay else self.interval_s
        if not wait_for_turn(self.home, self.name, interval_s, time.monotonic() + self._left_s):
            raise ProviderError("rate-limit", f"it takes a request every {interval_s:g} s, and no turn came in time")

    def _sent(self, client: Client, request: Request) -> Response:
        from danseo._net.loop import run
        from danseo._net.tokens import tokens_in

        self.spent += 1
        self.sent.append((request, None))
        timeout_s = max(self._left_s, 0.001)
        if not request.render:
            response = run(client.send(request, timeout_s=timeout_s))
        elif self.render:
            response = self.render(request, timeout_s)
        else:
            raise ProviderError("bad-request", "only a backend's search can ask for a rendered page")
        self.sent[-1] = request, response
        self.spent -= bool(tokens_in(request, response))
        return response


def require_sendable(request: object) -> Request:
    """Raises an ordinary exception, for which the plugin that described the request is blamed."""
    if not isinstance(request, Request):
        raise TypeError(f"its `request` gave a {type(request).__name__}, not a Request")
    if not web_url(request.url):
        raise ValueError("the URL of its request is not http(s)")
    if not all(isinstance(text, str) for header in request.headers.items() for text in header):
        raise TypeError("a header of its request is not a str")
    if request.form and request.json is not None:
        raise ValueError("its request has both `form` and `json`")
    json.dumps(request.json, allow_nan=False)
    return request


class _PassingStatusError(ProviderError):
    def __init__(self, response: Response) -> None:
        super().__init__("rate-limit" if response.status == 429 else "unavailable", f"HTTP {response.status}")
        self.response = response


def _unless_passing(response: Response) -> Response:
    if response.status in PASSING_STATUSES:
        raise _PassingStatusError(response)
    return response
