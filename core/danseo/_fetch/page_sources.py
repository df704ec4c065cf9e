"""Where a page can come from: a backend, the cache, or the network."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from danseo._backends import call_connected, service_of, set_up
from danseo._fetch.extract import extract_page
from danseo._fetch.notices import Notice, NoticeSessions
from danseo._fetch.page_cache import PageCache
from danseo._net.deadline import Deadline
from danseo._net.guard import AddressGuard
from danseo._net.host_pace import HostPace
from danseo.errors import DanseoError, InputError
from danseo.hookspecs.backends import Backend
from danseo.hookspecs.context import Connection
from danseo.hookspecs.extractors import Extractor
from danseo.models.http import Response
from danseo.models.page import FetchOptions, Page
from danseo.runtime import Runtime
from danseo.urls import host_of, web_url

if TYPE_CHECKING:
    from danseo._net.robots import Robots
    from danseo._net.visit import Visit


@dataclass
class PageSources:
    """The sources of one batch of pages."""

    runtime: Runtime
    options: FetchOptions
    found: bool
    sessions: NoticeSessions = field(default_factory=NoticeSessions)

    @property
    def has_network(self) -> bool:
        return not self.runtime.offline or bool(self.runtime.replay)

    def opened(self, *spellings: str) -> Page | None:
        """The page of the first backend that holds it under one of these URLs."""
        has_corpus = bool(self.runtime.corpus)
        backends = [backend for backend in self.runtime.registry.all(Backend) if backend.serves_corpus == has_corpus]
        for url in dict.fromkeys(spellings):
            for backend in backends:
                if page := self._opened_by(backend, url):
                    return page.model_copy(update={"final_url": page.final_url or url, "source": "backend"})
        return None

    @property
    def guard(self) -> AddressGuard:
        profile = self.runtime.profile
        return AddressGuard(self.options.allow_private_network, profile.private_hosts, profile.closed_hosts)

    def cached(self, url: str, notice: Notice | None) -> Page | None:
        return self._cache.get(self._key(url, notice)) if self._cache and not self.options.fresh else None

    def keep(self, url: str, notice: Notice | None, page: Page) -> None:
        registry = self.runtime.registry
        # What a faulty extractor missed would be missed again from the cache, without the warning.
        if self._cache and not any(registry.owner(extractor).faults for extractor in registry.all(Extractor)):
            self._cache.put(self._key(url, notice), page)

    def notice_of(self, url: str) -> Notice | None:
        """For a file that the caller names after reading its notice, perhaps with an earlier command."""
        return self._cache.notice_of(web_url(url) or url) if self._cache and not self.found else None

    def keep_notice(self, page: Page) -> None:
        # Only for its own host's files, so that no page can have itself opened whenever another site is read.
        files = [file.url for file in page.attachments if host_of(file.url) == host_of(page.final_url)]
        if self._cache and files:
            self._cache.put_notice(Notice.of(page), files)

    def new_visit(self) -> Visit:
        # A run that a corpus or the cache answers does not pay for importing the HTTP library.
        from danseo._net.visit import Visit

        return Visit(
            client=self.runtime.client,
            guard=self.guard,
            deadline=Deadline(self.options.timeout_ms / 1000),
            max_bytes=self.options.max_bytes,
            robots=self._robots if self._obeys_robots else None,
            pace=HostPace(self.runtime.home, self.runtime.profile.host_intervals),
        )

    @property
    def _obeys_robots(self) -> bool:
        return self.found or self.runtime.profile.robots == "always"

    def _key(self, url: str, notice: Notice | None) -> str:
        """What a board answers outside a notice's session must not be served inside it."""
        return self._conditions + url + (" in a session" if notice else "")

    def _opened_by(self, backend: Backend, url: str) -> Page | None:
        document: object = None
        try:
            with self.runtime.registry.contained(backend):
                document = call_connected(backend.open, url, lambda: self._connect(backend)) if backend.open else None
        except InputError:
            raise
        except DanseoError as error:
            return Page(state="error", reason=f"{backend.name}: {error}")
        if isinstance(document, Response):
            return extract_page(self.runtime, document, self.options.selector)
        if document is None or isinstance(document, Page):
            return document
        self.runtime.registry.blame(backend, f"opened {type(document).__name__}, not Page or Response")
        return None

    def _connect(self, backend: Backend) -> Connection:
        setup = set_up(self.runtime, backend, stand_in_keys=bool(self.runtime.replay))
        # A backend that is not set up is still asked, since most URLs are not its own.
        settings = {setting.name: "" for setting in backend.settings} | {"endpoint": ""} | setup.config
        return Connection(settings=settings, send=service_of(self.runtime, setup).send)

    @cached_property
    def _robots(self) -> Robots:
        from danseo._net.robots import Robots

        return Robots() if self.options.fresh else self.runtime.client.robots

    @cached_property
    def _cache(self) -> PageCache | None:
        return None if self.runtime.record or self.runtime.replay else PageCache(self.runtime.home)

    @cached_property
    def _conditions(self) -> str:
        """A page is served only under the guard, the robots rule and the extractors that it was read under."""
        registry, profile = self.runtime.registry, self.runtime.profile
        plugins = {plugin.name: plugin for plugin in map(registry.owner, registry.all(Extractor))}
        readers = [(name, plugin.package, profile.settings.get(name)) for name, plugin in plugins.items()]
        limits = self.options.allow_private_network, profile.private_hosts, profile.closed_hosts, self.options.max_bytes
        return json.dumps([self._obeys_robots, limits, readers, self.options.selector], default=str)
