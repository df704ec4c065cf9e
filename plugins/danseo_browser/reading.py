"""Reading a tab that somebody else opened, and whose data may still be on its way."""

from __future__ import annotations

import asyncio
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from danseo.errors import BrowserError
from danseo.hookspecs.renderers import OpenTab
from danseo.urls import web_url
from danseo_browser.capture import capture
from danseo_browser.connection import active_page
from danseo_browser.frames import ask
from danseo_browser.settling import Watch

if TYPE_CHECKING:
    from playwright.async_api import Page

    from danseo import PluginContext, Response

# A menu and a "loading" notice make about this much text.
_PLACEHOLDER_CHARS = 200
_AGE_S = "() => performance.now() / 1000"
_LOADED_URL = '() => performance.getEntriesByType("navigation")[0]?.name'
_ANSWER_S = 3


async def read_tab(context: PluginContext, patience_s: float) -> OpenTab:
    """The patience counts from when the page was opened, so one that has long been open is read at once."""
    async with active_page(context) as (_, page):
        watch = Watch(page)
        is_idle = await _network_idle(page)
        deadline = time.monotonic() + patience_s - (await ask(page.main_frame, _AGE_S) or 0)
        if web_url(page.url):
            with suppress(TimeoutError):
                await asyncio.wait_for(is_idle.wait(), deadline - time.monotonic())
        await watch.settled()
        response = await filled_in(context, page, watch, deadline, short_until=deadline - patience_s / 2)
        loaded_url = await ask(page.main_frame, _LOADED_URL)
        return OpenTab(url=page.url, response=response, loaded_url=loaded_url, is_loading=not is_idle.is_set())


async def filled_in(
    context: PluginContext, page: Page, watch: Watch, deadline: float, short_until: float = 0
) -> Response:
    """The page once it is more than a shell, or as it is at the deadline. A timer may bring its data at any time.

    A page that is only short may be whole, so it is waited for until `short_until`.
    """
    while True:
        before = await watch.facts()
        response = await capture(page)
        if time.monotonic() >= deadline or not web_url(response.url) or b"<script" not in response.body:
            return response
        read = await asyncio.to_thread(context.extract, response)
        is_short = len(read.content) < _PLACEHOLDER_CHARS or (read.unloaded_tables and not read.tables)
        until = deadline if read.state in ("shell", "empty") else short_until if read.state == "ok" and is_short else 0
        if time.monotonic() >= until:
            return response
        await watch.changed(before, until - time.monotonic())


async def _network_idle(page: Page) -> asyncio.Event:
    """Set once the page's first requests have ended. Chromium also counts those from before we attached."""
    idle = asyncio.Event()
    busy: set[str] = set()

    def note(event: dict[str, Any]) -> None:
        if event["name"] in ("init", "commit"):
            busy.add(event["frameId"])
        elif event["name"] == "networkIdle":
            busy.discard(event["frameId"])
        (idle.clear if busy else idle.set)()

    session = await page.context.new_cdp_session(page)
    session.on("Page.lifecycleEvent", note)
    session.on("Page.frameDetached", lambda event: note({**event, "name": "networkIdle"}))
    try:
        async with asyncio.timeout(_ANSWER_S):
            await session.send("Page.enable")
            await session.send("Page.setLifecycleEventsEnabled", {"enabled": True})
    except TimeoutError:
        raise BrowserError("the page hangs, or keeps navigating.") from None
    return idle
