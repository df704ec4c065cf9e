"""Waiting until a page has finished filling itself in."""

from __future__ import annotations

import asyncio
import time
from contextlib import suppress
from typing import TYPE_CHECKING

from danseo.errors import BrowserError
from danseo_browser.frames import Facts, facts_of

if TYPE_CHECKING:
    from playwright.async_api import Page, Request

PATIENCE_S = 5.0
"""A page that polls or animates never comes to rest."""
_QUIET_S = 0.5
# A page with next to no text is probably waiting on a timer.
_NEARLY_EMPTY_CHARS = 40
_NEARLY_EMPTY_QUIET_S = 2.5
_POLL_S = 0.1
_CARRIES_CONTENT = ("document", "script", "xhr", "fetch")


class Watch:
    """Follows a page's requests from now on."""

    def __init__(self, page: Page) -> None:
        self.navigation: Request | None = None
        """The last request that led the tab itself somewhere."""
        self._page = page
        self._pending: set[Request] = set()
        self._crashed = False
        page.on("request", self._on_request)
        page.on("requestfinished", lambda request: self._pending.discard(request))
        page.on("requestfailed", lambda request: self._pending.discard(request))
        page.on("crash", self._on_crash)

    @property
    def is_cut_off(self) -> bool:
        return bool(self.navigation and self.navigation.failure)

    async def parsed(self) -> None:
        """Wait for the end of the document. DOMContentLoaded would never come for one that is cut off."""
        while not (self._crashed or self.is_cut_off):
            facts = await facts_of(self._page.main_frame)
            if facts and facts.ready_state != "loading":
                return
            await asyncio.sleep(_POLL_S)

    async def settled(self, patience_s: float = PATIENCE_S) -> None:
        """Wait until the text stands still and nothing is on its way, or for `patience_s` at most."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._quiet(), patience_s)

    async def facts(self) -> list[Facts | None]:
        return await asyncio.gather(*map(facts_of, self._page.frames))

    async def changed(self, before: list[Facts | None], patience_s: float) -> None:
        """Wait until the frames are no longer as `before` and have come to rest, or for `patience_s` at most."""
        with suppress(TimeoutError):
            async with asyncio.timeout(patience_s):
                while not self._crashed and await self.facts() == before:
                    await asyncio.sleep(_POLL_S)
                await self._quiet()

    async def _quiet(self) -> None:
        seen, since = None, time.monotonic()
        while not self._crashed:
            frames = await self.facts()
            answers = [facts for facts in frames if facts]
            is_loading = any(facts.ready_state != "complete" for facts in answers)
            is_fetching = any(request.resource_type in _CARRIES_CONTENT for request in self._pending)
            # A document that is cut off stays `loading` for ever.
            if (is_loading and not self.is_cut_off) or is_fetching or frames != seen:
                seen, since = frames, time.monotonic()
            is_nearly_empty = sum(facts.chars for facts in answers) < _NEARLY_EMPTY_CHARS
            if time.monotonic() - since >= (_NEARLY_EMPTY_QUIET_S if is_nearly_empty else _QUIET_S):
                return
            await asyncio.sleep(_POLL_S)
        raise BrowserError("the page crashed its tab.")

    def _on_request(self, request: Request) -> None:
        self._pending.add(request)
        if request.is_navigation_request() and request.frame == self._page.main_frame:
            self.navigation = request

    def _on_crash(self, _page: Page) -> None:
        self._crashed = True
