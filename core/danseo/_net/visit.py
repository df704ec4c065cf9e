"""The requests for one page, which share a deadline, cookies and a count of redirects."""

from dataclasses import dataclass, field, replace
from urllib.parse import urljoin

import httpx

from danseo._net.client import Client
from danseo._net.failure import FetchError, RedirectLimitError
from danseo._net.guard import AddressGuard
from danseo._net.limits import Deadline
from danseo._net.retry import PASSING_STATUSES, Retries
from danseo._net.robots import Robots
from danseo._net.warc import Exchange
from danseo.models.attempt import Attempt
from danseo.models.http import Request, Response
from danseo.models.page import verdict_of
from danseo.urls import is_url, web_url, without_credentials

MAX_REDIRECTS = 10
_FIRST_PAUSE_S = 0.5
_ROBOTS_MAX_BYTES = 5_000_000
_REDIRECTS = {301, 302, 303, 307, 308}
_ACCEPT = "text/html, application/xhtml+xml, */*;q=0.8"


@dataclass(kw_only=True)
class Visit:
    client: Client
    guard: AddressGuard
    deadline: Deadline
    max_bytes: int
    robots: Robots | None
    """None for a page that the caller named."""
    attempts: list[Attempt] = field(default_factory=list)
    cookies: httpx.Cookies = field(default_factory=httpx.Cookies)
    redirects: int = 0
    url: str = ""
    """How far it has got."""

    async def get(self, url: str, referrer: str | None = None) -> Response:
        """The response at the end of the redirects, whatever its status. Raises `FetchError`."""
        self.url = url
        url = _fetchable(url)
        while True:
            if self.robots:
                await self.robots.check(url, self.guard, self._get_robots_file)
            response = await self._get_with_retries(Request(url, headers=_headers(url, referrer)))
            if not _is_redirect(response):
                return response
            self.redirects += 1
            if self.redirects > MAX_REDIRECTS:
                raise RedirectLimitError("error", f"more than {MAX_REDIRECTS} redirects")
            url = self.url = _fetchable(response.headers["location"], url)

    async def _get_robots_file(self, url: str) -> Response:
        return await replace(self, robots=None, max_bytes=_ROBOTS_MAX_BYTES, redirects=0).get(url)

    async def _get_with_retries(self, request: Request) -> Response:
        retries = Retries()
        while True:
            exchange = await self.client.exchange(request, self.deadline, self.max_bytes, self.guard, self.cookies)
            self.attempts.append(_attempt(exchange))
            outcome = exchange.outcome
            may_pass = outcome.retryable if isinstance(outcome, FetchError) else outcome.status in PASSING_STATUSES
            asked_s = None if isinstance(outcome, FetchError) else outcome.retry_after or None
            if not may_pass or (pause := retries.pause(_FIRST_PAUSE_S, asked_s, self.deadline.remaining)) is None:
                return exchange.result()
            self.deadline.remaining -= pause
            await self.client.pause(pause)


def _fetchable(text: str, base: str | None = None) -> str:
    url = web_url(text, base)
    subject = "the redirect's target" if base else "the URL"
    if url is None and is_url(text):
        raise FetchError("refused", f"{subject} has the scheme {text.partition(':')[0]}; only http(s) is fetched")
    if url is None:
        raise FetchError("error", f"{subject} is not a valid web address")
    if url != without_credentials(url):
        raise FetchError("refused", f"{subject} holds credentials, and Danseo passes no login")
    return url


def _headers(url: str, referrer: str | None) -> dict[str, str]:
    """As in a browser, a frame is told its parent: in full on the same origin, and by origin elsewhere."""
    if not (referrer := web_url(referrer or "")):
        return {"Accept": _ACCEPT}
    origin = urljoin(referrer, "/")
    return {"Accept": _ACCEPT, "Referer": referrer if url.startswith(origin) else origin}


def _is_redirect(response: Response) -> bool:
    return response.status in _REDIRECTS and "location" in response.headers


def _attempt(exchange: Exchange) -> Attempt:
    url, outcome, at = exchange.request.url, exchange.outcome, exchange.at
    if isinstance(outcome, FetchError):
        return Attempt(verdict=verdict_of(outcome.state), url=url, reason=outcome.reason, at=at)
    verdict = "weak_ok" if outcome.status < 400 else "error"
    return Attempt(verdict=verdict, url=url, reason=f"HTTP {outcome.status}", at=at, status=outcome.status)
