"""The sessions in which notices were opened. Many boards give a file only to the session that opened its notice."""

from __future__ import annotations

from concurrent.futures import Future
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from danseo._net.failure import FetchError
from danseo._net.loop import submit

if TYPE_CHECKING:
    import httpx

    from danseo._net.visit import Visit
    from danseo.models.page import Page


class Notice(NamedTuple):
    url: str
    final_url: str
    """The frame that links to the files."""

    @classmethod
    def of(cls, page: Page) -> Notice:
        return cls(page.url, page.final_url or page.url)


class NoticeSessions:
    """Cookies stay in memory, and only for as long as one command works on a question."""

    def __init__(self) -> None:
        self._jars: dict[str, Future[httpx.Cookies]] = {}

    def keep(self, notice: Notice, cookies: httpx.Cookies) -> None:
        self._jars[notice.final_url] = Future()
        self._jars[notice.final_url].set_result(cookies)

    def cookies_of(self, notice: Notice, visit: Visit) -> Future[httpx.Cookies]:
        """A notice that came from the cache, a browser or an earlier command is opened again with `visit`, once."""
        if notice.final_url not in self._jars:
            self._jars[notice.final_url] = submit(_reopened(notice, visit))
        return self._jars[notice.final_url]


async def _reopened(notice: Notice, visit: Visit) -> httpx.Cookies:
    # The file may not need the session at all, so it is asked for whatever becomes of this.
    with suppress(FetchError):
        if (await visit.get(notice.url)).url != notice.final_url:
            await visit.get(notice.final_url, notice.url)
    return visit.cookies
