"""Reading pages side by side: from a backend, the cache or the network, and on through their frames.

Requests run on the network's loop. Plugins and the cache run in the caller's thread meanwhile, as answers arrive.
"""

from __future__ import annotations

import json
import re
from collections.abc import Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import cached_property
from typing import TYPE_CHECKING

from danseo.errors import DanseoError, InputError
from danseo.hookspecs.backends import Backend
from danseo.hookspecs.extractors import Extractor
from danseo.models.http import Response
from danseo.models.page import FetchOptions, Page
from danseo.net.failure import ClosedToRobotsError, FetchError
from danseo.net.guard import AddressGuard
from danseo.net.limits import Deadline
from danseo.net.loop import submit
from danseo.pipeline.extract import canonical_url, extract_page
from danseo.pipeline.page_cache import PageCache
from danseo.runtime import Runtime
from danseo.urls import web_url

if TYPE_CHECKING:
    from danseo.net.visit import Visit

MAX_FOLLOWS = 3
_LASTING_STATES = ("ok", "shell", "login", "not-found", "unsupported")
_CREDENTIALS = re.compile(r"(?<=://)[^/?#]*@")

Steps = Generator[Future[Response], None, Page]
"""The reading of a page. It yields each request that it waits for, and returns the page."""


def read_pages(runtime: Runtime, urls: Sequence[str], options: FetchOptions, *, found: bool) -> list[Page]:
    """A page for each URL, in order; one that cannot be read has a state that says so.

    `found` is for URLs that the caller did not name, to which robots.txt applies.
    """
    cache = _Cache(runtime, options, found)
    ready = {url: _Reading(runtime, options, found, cache).steps(url) for url in urls}
    total = len(ready)
    waiting: dict[Future[Response], tuple[str, Steps]] = {}
    pages: dict[str, Page] = {}
    try:
        while ready:
            for url, steps in ready.items():
                try:
                    waiting[next(steps)] = url, steps
                except StopIteration as finished:
                    pages[url] = finished.value
                    runtime.progress("reading", len(pages), total)
            ready = dict(map(waiting.pop, wait(waiting, return_when=FIRST_COMPLETED).done))
    finally:
        for request in waiting:
            request.cancel()
    return [pages[url] for url in urls]


class _Cache:
    """The page cache as one call sees it: only pages that were read under the same rules, by the same extractors."""

    def __init__(self, runtime: Runtime, options: FetchOptions, found: bool) -> None:
        self._runtime, self._options, self._found = runtime, options, found
        self._pages = PageCache(runtime.home)
        self._is_in_use = not (runtime.offline or runtime.record or runtime.replay)

    def get(self, url: str) -> Page | None:
        return self._pages.get(self._rules + url) if self._is_in_use and not self._options.fresh else None

    def put(self, url: str, page: Page) -> None:
        registry = self._runtime.registry
        if self._is_in_use and not any(registry.owner(extractor).faults for extractor in registry.all(Extractor)):
            self._pages.put(self._rules + url, page)

    @cached_property
    def _rules(self) -> str:
        registry, profile = self._runtime.registry, self._runtime.profile
        plugins = {plugin.name: plugin for plugin in map(registry.owner, registry.all(Extractor))}
        readers = [(name, plugin.package, profile.settings.get(name)) for name, plugin in plugins.items()]
        limits = self._options.allow_private_network, profile.private_hosts, self._options.max_bytes
        return json.dumps([self._found, limits, readers], default=str)


class _Reading:
    def __init__(self, runtime: Runtime, options: FetchOptions, found: bool, cache: _Cache) -> None:
        self._runtime, self._options, self._found, self._cache = runtime, options, found, cache
        self._is_offline = runtime.offline and not runtime.replay
        self._is_lasting = False
        """The last answer came from the network, and another request would get the same."""

    def steps(self, url: str) -> Steps:
        target = canonical_url(self._runtime, url)
        if opened := self._open(target, url):
            page = yield from self._followed(opened, target)
        elif self._is_offline:
            page = Page(state="refused", reason="this run is offline, and no backend holds the page")
        elif cached := self._cache.get(target):
            page = cached
        else:
            page = yield from self._followed((yield from self._fetch(target)), target)
            if self._is_lasting:
                self._cache.put(target, page)
        shown = {"url": url, "final_url": page.final_url or target}
        return page.model_copy(update={field: _CREDENTIALS.sub("", value, 1) for field, value in shown.items()})

    def _followed(self, page: Page, url: str) -> Steps:
        """The page that holds a shell's content."""
        visited = [url]
        while page.state == "shell" and page.follow:
            if len(visited) > MAX_FOLLOWS:
                self._is_lasting = False
                return page.model_copy(update={"state": "error", "reason": f"more than {MAX_FOLLOWS} frames deep"})
            follow = web_url(page.follow, web_url(page.final_url)) or page.follow
            canonical = canonical_url(self._runtime, follow)
            # A frame's canonical URL may be that of the very shell around it.
            visited.append(follow if canonical in visited else canonical)
            inner = self._open(visited[-1], follow)
            if inner is None and self._is_offline:
                return page
            inner = inner or (yield from self._fetch(visited[-1], page.final_url))
            page = inner.model_copy(update={"title": inner.title or page.title})
        return page

    def _open(self, *spellings: str) -> Page | None:
        registry = self._runtime.registry
        backends = [each for each in registry.all(Backend) if each.serves_corpus == bool(self._runtime.corpus)]
        for url in dict.fromkeys(spellings):
            for backend in backends:
                if page := _opened_by(self._runtime, backend, url):
                    self._is_lasting = False
                    return page.model_copy(update={"final_url": page.final_url or url, "source": "backend"})
        return None

    def _fetch(self, url: str, referrer: str | None = None) -> Steps:
        request = submit(self._visit.get(url, referrer))
        yield request
        attempts = self._visit.attempts
        try:
            response = request.result()
        except FetchError as error:
            at = attempts[-1].at if attempts else None
            page = Page(final_url=self._visit.url, state=error.state, reason=error.reason, fetched_at=at)
            self._is_lasting = isinstance(error, ClosedToRobotsError) or error.state == "too-large"
        else:
            page = extract_page(self._runtime, response)
            self._is_lasting = page.state in _LASTING_STATES and response.status < 500 and not response.truncated
        return page.model_copy(update={"attempts": list(attempts)})

    @cached_property
    def _visit(self) -> Visit:
        # A run that a corpus or the cache answers does not pay for importing the HTTP library.
        from danseo.net.visit import Visit

        return Visit(
            client=self._runtime.client,
            guard=AddressGuard(self._options.allow_private_network, self._runtime.profile.private_hosts),
            deadline=Deadline(self._options.timeout_ms / 1000),
            max_bytes=self._options.max_bytes,
            obeys_robots=self._found,
        )


def _opened_by(runtime: Runtime, backend: Backend, url: str) -> Page | None:
    document: object = None
    try:
        with runtime.registry.contained(backend):
            document = backend.open(url) if backend.open else None
    except InputError:
        raise
    except DanseoError as error:
        return Page(state="error", reason=f"{backend.name}: {error}")
    if isinstance(document, Response):
        return extract_page(runtime, document)
    if document is None or isinstance(document, Page):
        return document
    runtime.registry.blame(backend, f"opened {type(document).__name__}, not Page or Response")
    return None
