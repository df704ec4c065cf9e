"""robots.txt, as RFC 9309 has it."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from urllib.parse import urljoin

from protego import Protego

from danseo._net.failure import CLOSED_TO_ROBOTS, ClosedToRobotsError, FetchError, RedirectLimitError
from danseo._net.guard import AddressGuard
from danseo._net.wire import ROBOTS_NAME
from danseo.models.http import Response
from danseo.models.page import PageState

_LIFETIME_S = 3600
_LONGEST_DELAY_S = 86_400
_PARSED_BYTES = 500 * 1024

Get = Callable[[str], Awaitable[Response]]


class Robots:
    """The sites' rules. Each file is fetched once, however many pages wait for it."""

    def __init__(self) -> None:
        self._files: dict[tuple[str, AddressGuard], tuple[float, asyncio.Task[Protego]]] = {}

    async def check(self, url: str, guard: AddressGuard, get: Get) -> float:
        """The Crawl-delay, or 0. Raises `FetchError` unless the URL is open. `get` fetches under `guard`."""
        location = urljoin(url, "/robots.txt")
        key, now = (location, guard), time.monotonic()
        while self._files and self._files[oldest := next(iter(self._files))][0] < now:
            del self._files[oldest]
        if key not in self._files:
            self._files[key] = now + _LIFETIME_S, asyncio.create_task(_rules_at(location, get))
        try:
            rules = await asyncio.shield(self._files[key][1])
        except Exception:
            self._files.pop(key, None)
            raise
        if not await asyncio.to_thread(rules.can_fetch, url, ROBOTS_NAME):
            raise ClosedToRobotsError("refused", f"the site closes this page {CLOSED_TO_ROBOTS} ({location})")
        delay = rules.crawl_delay(ROBOTS_NAME) or 0
        return min(delay, _LONGEST_DELAY_S) if delay > 0 else 0


async def _rules_at(location: str, get: Get) -> Protego:
    try:
        response = await get(location)
    except RedirectLimitError:
        return Protego.parse("")
    except FetchError as error:
        if error.state == "refused":
            raise
        state: PageState = error.state if error.state == "timeout" else "error"
        raise FetchError(state, f"asking for robots.txt: {error.reason}") from error
    is_present = response.status < 300
    if response.status >= 500 or (is_present and response.truncated):
        fault = "was cut off" if is_present else f"answers HTTP {response.status}"
        raise FetchError(
            "refused", f"{location} {fault}, which closes the site {CLOSED_TO_ROBOTS} until it can be read"
        )
    text = response.body[:_PARSED_BYTES].decode("utf-8-sig", "replace") if is_present else ""
    return await asyncio.to_thread(Protego.parse, text)
