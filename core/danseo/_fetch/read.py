"""Reading pages side by side: from a backend, the cache or the network, and on through their frames.

Requests run on the network's loop. Plugins and the cache run in the caller's thread meanwhile, as answers arrive.
Only a costly extraction is waited for elsewhere, so that it holds up no other page.
"""

from __future__ import annotations

from collections.abc import Generator, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import partial
from typing import TYPE_CHECKING, Any

from danseo._exclusions import exclude_page
from danseo._fetch.chain import is_costly
from danseo._fetch.extract import canonical_url, extract_page
from danseo._fetch.notices import Notice, NoticeSessions
from danseo._fetch.page_sources import PageSources
from danseo._logging import timed
from danseo._net.failure import ClosedToRobotsError, FetchError
from danseo._net.loop import in_background, submit
from danseo.models.http import Response
from danseo.models.page import FetchOptions, Page
from danseo.profiles import ASKS_FOR_CONTACT
from danseo.runtime import Runtime
from danseo.urls import is_within, web_url, without_credentials

if TYPE_CHECKING:
    from danseo._net.visit import Visit

MAX_FOLLOWS = 3
_LASTING_STATES = ("ok", "shell", "login", "not-found", "unsupported")
_REFUSALS = (403, 429)

Steps = Generator[Future[Any], None, Page]
"""The reading of a page. It yields each request or extraction that it waits for, and returns the page."""


@timed("fetch")
def read_pages(
    runtime: Runtime,
    urls: Sequence[str],
    options: FetchOptions,
    *,
    found: bool,
    sessions: NoticeSessions | None = None,
    notices: Mapping[str, Page] | None = None,
) -> list[Page]:
    """A page for each URL, in order; one that cannot be read has a state that says so.

    `found` is for URLs that the caller did not name, to which robots.txt applies. `notices` has, for each URL that is
    an attachment, the page that links to it.
    """
    pages = dict(pages_as_read(runtime, urls, options, found=found, sessions=sessions, notices=notices))
    return [pages[url] for url in urls]


def pages_as_read(
    runtime: Runtime,
    urls: Sequence[str],
    options: FetchOptions,
    *,
    found: bool,
    sessions: NoticeSessions | None = None,
    notices: Mapping[str, Page] | None = None,
) -> Iterator[tuple[str, Page]]:
    """Each distinct URL with its page as soon as that is read. The other requests go on while the caller works."""
    sources = PageSources(runtime, options, found, sessions or NoticeSessions())
    loads = {url: _PageLoad(sources).steps(url, (notices or {}).get(url)) for url in urls}
    ready, done = list(loads), 0
    waiting: dict[str, Future[Any]] = {}
    try:
        while ready:
            pages = {}
            for url in ready:
                try:
                    waiting[url] = next(loads[url])
                except StopIteration as finished:
                    waiting.pop(url, None)
                    pages[url] = exclude_page(runtime, finished.value)
                    done += 1
                    runtime.progress("reading", done, len(loads))
            yield from pages.items()
            wait(waiting.values(), return_when=FIRST_COMPLETED)
            ready = [url for url, awaited in waiting.items() if awaited.done()]
    finally:
        for awaited in waiting.values():
            awaited.cancel()


class _PageLoad:
    def __init__(self, sources: PageSources) -> None:
        self._sources = sources
        self._visit: Visit | None = None
        self._is_lasting = False
        """The last answer came from the network, and another request would get the same."""

    def steps(self, url: str, linking: Page | None) -> Steps:
        sources = self._sources
        target = canonical_url(sources.runtime, url)
        if opened := sources.opened(url, target):
            page = yield from self._followed(opened, target)
        elif not sources.has_network:
            page = Page(state="refused", reason="this run is offline, and no backend holds the page")
        else:
            notice = Notice.of(linking) if linking else sources.notice_of(url)
            page = sources.cached(target, notice) or (yield from self._from_network(target, notice))
        shown = {"url": url, "final_url": page.final_url or target}
        page = page.model_copy(update={field: without_credentials(value) for field, value in shown.items()})
        if page.attachments and self._visit:
            sources.sessions.keep(Notice.of(page), self._visit.cookies)
            sources.keep_notice(page)
        return page

    def _from_network(self, url: str, notice: Notice | None) -> Steps:
        if notice:
            self._visit, reopening = self._sources.new_visit(), self._sources.new_visit()
            cookies = self._sources.sessions.cookies_of(notice, reopening)
            yield cookies
            self._visit.cookies, self._visit.attempts = cookies.result(), reopening.attempts
        page = yield from self._followed((yield from self._fetched(url, notice.final_url if notice else None)), url)
        if self._is_lasting:
            self._sources.keep(url, notice, page)
        return page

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
            page = _with_advice(self._sources.runtime, response, (yield from self._extracted(response, visit)))
            visit.attempts[-1].verdict = page.verdict
            self._is_lasting = page.state in _LASTING_STATES and response.status < 500 and not response.truncated
        return page.model_copy(update={"attempts": list(visit.attempts)})

    def _extracted(self, response: Response, visit: Visit) -> Steps:
        runtime = self._sources.runtime
        extract = partial(extract_page, runtime, response, self._sources.options.selector, visit.deadline)
        if not is_costly(runtime, response):
            return extract()
        extraction = in_background(extract)
        yield extraction
        return extraction.result()


def _with_advice(runtime: Runtime, response: Response, page: Page) -> Page:
    """Wikimedia turns away a client that gives no contact, and so does any site whose refusal speaks of the agent."""
    if runtime.profile.contact or response.status not in _REFUSALS:
        return page
    if is_within(response.url, "wikipedia.org") or b"user-agent" in response.body[:10_000].lower():
        return page.model_copy(update={"reason": f"{page.reason}. {ASKS_FOR_CONTACT}"})
    return page
