"""The requests for one page, which share a deadline, cookies and a count of redirects."""

from dataclasses import dataclass, field, replace
from urllib.parse import urljoin

import httpx

from danseo._net.client import Client
from danseo._net.cookies import new_jar
from danseo._net.deadline import Deadline
from danseo._net.failure import FetchError, RedirectLimitError
from danseo._net.guard import AddressGuard
from danseo._net.host_pace import HostPace, Turn
from danseo._net.retry import PASSING_STATUSES, Retries
from danseo._net.robots import Robots
from danseo._net.warc import Exchange
from danseo.errors import RefusedError
from danseo.models.attempt import Attempt
from danseo.models.http import Request, Response
from danseo.models.page import verdict_of
from danseo.urls import host_of, is_url, web_url, without_credentials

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
    pace: HostPace | None
    attempts: list[Attempt] = field(default_factory=list)
    cookies: httpx.Cookies = field(default_factory=new_jar)
    redirects: int = 0
    url: str = ""
    """How far it has got."""
    _turns_had: set[Turn] = field(default_factory=set)

    async def get(self, url: str, referrer: str | None = None) -> Response:
        """The response at the end of the redirects, whatever its status. Raises `FetchError`."""
        self.url = url
        url = _fetchable(url)
        while True:
            crawl_delay_s = await self.require_open(url)
            turn = self.pace.turn_for(url, crawl_delay_s) if self.pace else None
            response = await self._get_with_retries(Request(url, headers=_headers(url, referrer)), turn)
            if not _is_redirect(response):
                return response
            self.redirects += 1
            if self.redirects > MAX_REDIRECTS:
                raise RedirectLimitError("error", f"more than {MAX_REDIRECTS} redirects")
            url = self.url = _fetchable(response.headers["location"], url)

    async def require_open(self, url: str) -> float:
        """The site's Crawl-delay. Raises `FetchError` if the profile or robots.txt closes the URL."""
        try:
            self.guard.require_open(host_of(url))
        except RefusedError as error:
            raise FetchError("refused", str(error)) from error
        return await self.robots.check(url, self.guard, self._get_robots_file) if self.robots else 0

    async def _get_robots_file(self, url: str) -> Response:
        return await replace(self, robots=None, pace=None, max_bytes=_ROBOTS_MAX_BYTES, redirects=0).get(url)

    async def _get_with_retries(self, request: Request, turn: Turn | None) -> Response:
        retries = Retries()
        # A page's redirects and frames share its turn, as they are one view of it. A retry takes another.
        due = None if turn in self._turns_had else turn
        self._turns_had.update(filter(None, [turn]))
        while True:
            exchange = await self.client.exchange(request, self.deadline, self.max_bytes, self.guard, self.cookies, due)
            due = turn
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
    """As in a browser: the referrer in full on its own origin, its origin elsewhere, and none from https to http."""
    referrer = without_credentials(web_url(referrer or "") or "")
    if not referrer or (referrer.startswith("https:") and not url.startswith("https:")):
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
