"""Reading pages side by side: from a backend, the cache or the network, and on through their frames.

Requests run on the network's loop. Plugins and the cache run in the caller's thread meanwhile, as answers arrive.
"""

from __future__ import annotations

from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import TYPE_CHECKING

from danseo._exclusions import exclude_page
from danseo._fetch.extract import canonical_url, extract_page
from danseo._fetch.page_sources import PageSources
from danseo._logging import timed
from danseo._net.failure import ClosedToRobotsError, FetchError
from danseo._net.loop import submit
from danseo.models.http import Response
from danseo.models.page import FetchOptions, Page
from danseo.runtime import Runtime
from danseo.urls import web_url, without_credentials

if TYPE_CHECKING:
    from danseo._net.visit import Visit

MAX_FOLLOWS = 3
_LASTING_STATES = ("ok", "shell", "login", "not-found", "unsupported")

Steps = Generator[Future[Response], None, Page]
"""The reading of a page. It yields each request that it waits for, and returns the page."""


@timed("fetch")
def read_pages(runtime: Runtime, urls: Sequence[str], options: FetchOptions, *, found: bool) -> list[Page]:
    """A page for each URL, in order; one that cannot be read has a state that says so.

    `found` is for URLs that the caller did not name, to which robots.txt applies.
    """
    pages = dict(pages_as_read(runtime, urls, options, found=found))
    return [pages[url] for url in urls]


def pages_as_read(
    runtime: Runtime, urls: Sequence[str], options: FetchOptions, *, found: bool
) -> Iterator[tuple[str, Page]]:
    """Each distinct URL with its page as soon as that is read. The other requests go on while the caller works."""
    sources = PageSources(runtime, options, found)
    ready = {url: _PageLoad(sources).steps(url) for url in urls}
    done, total = 0, len(ready)
    waiting: dict[Future[Response], tuple[str, Steps]] = {}
    try:
        while ready:
            pages = {}
            for url, steps in ready.items():
                try:
                    waiting[next(steps)] = url, steps
                except StopIteration as finished:
                    pages[url] = exclude_page(runtime, finished.value)
                    done += 1
                    runtime.progress("reading", done, total)
            yield from pages.items()
            ready = dict(map(waiting.pop, wait(waiting, return_when=FIRST_COMPLETED).done))
    finally:
        for request in waiting:
            request.cancel()


class _PageLoad:
    def __init__(self, sources: PageSources) -> None:
        self._sources = sources
        self._visit: Visit | None = None
        self._is_lasting = False
        """The last answer came from the network, and another request would get the same."""

    def steps(self, url: str) -> Steps:
        target = canonical_url(self._sources.runtime, url)
        if opened := self._sources.opened(url, target):
            page = yield from self._followed(opened, target)
        elif not self._sources.has_network:
            page = Page(state="refused", reason="this run is offline, and no backend holds the page")
        elif cached := self._sources.cached(target):
            page = cached
        else:
            page = yield from self._followed((yield from self._fetched(target)), target)
            if self._is_lasting:
                self._sources.keep(target, page)
        shown = {"url": url, "final_url": page.final_url or target}
        return page.model_copy(update={field: without_credentials(value) for field, value in shown.items()})

    def _followed(self, page: Page, url: str) -> Steps:
        """The page that holds a shell's content."""
        visited = [url]
        while page.state == "shell" and page.follow:
            self._is_lasting = False
            if len(visited) > MAX_FOLLOWS:
                return page.model_copy(update={"state": "error", "reason": f"more than {MAX_FOLLOWS} frames deep"})
            follow = web_url(page.follow, web_url(page.final_url)) or page.follow
            canonical = canonical_url(self._sources.runtime, follow)
            # A frame's canonical URL may be that of the very shell around it.
            visited.append(follow if canonical in visited else canonical)
            inner = self._sources.opened(follow, visited[-1])
            if inner is None and not self._sources.has_network:
                return page
            inner = inner or (yield from self._fetched(visited[-1], page.final_url))
            page = inner.model_copy(update={"title": inner.title or page.title})
        return page

    def _fetched(self, url: str, referrer: str | None = None) -> Steps:
        visit = self._visit = self._visit or self._sources.new_visit()
        request = submit(visit.get(url, referrer))
        yield request
        try:
            response = request.result()
        except FetchError as error:
            at = visit.attempts[-1].at if visit.attempts and error.state != "refused" else None
            page = Page(final_url=visit.url, state=error.state, reason=error.reason, fetched_at=at)
            self._is_lasting = isinstance(error, ClosedToRobotsError) or error.state == "too-large"
        else:
            page = extract_page(self._sources.runtime, response, self._sources.options.selector)
            visit.attempts[-1].verdict = page.verdict
            self._is_lasting = page.state in _LASTING_STATES and response.status < 500 and not response.truncated
        return page.model_copy(update={"attempts": list(visit.attempts)})
