"""Playwright's hold on a browser. It is an optional extra, so it is imported only when a page is acted on."""

from __future__ import annotations

import asyncio
from contextlib import asynccontextmanager, contextmanager, suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING

from danseo.errors import BrowserError
from danseo_browser import chromium, lifecycle
from danseo_browser.settings import settings_of
from danseo_browser.tabs import current_tab

if TYPE_CHECKING:
    from collections.abc import AsyncIterator, Iterator

    from playwright.async_api import Browser, BrowserContext, Page, Playwright

    from danseo import PluginContext
    from danseo_browser.devtools import DevTools

_ATTACH_MS = 1000
_TAB_ANSWERS_S = 15


def require_playwright() -> None:
    if not find_spec("playwright"):
        raise BrowserError("acting on a page needs Playwright. Install Danseo again with its `browser` extra.")


@contextmanager
def browser_errors() -> Iterator[None]:
    """Turn Playwright's errors, and its absence, into `BrowserError`."""
    require_playwright()
    from playwright.async_api import Error

    try:
        yield
    except Error as error:
        # The first line is "Class.method: cause", and a call log follows it.
        cause = error.message.partition("\n")[0].split(": ", 1)[-1]
        raise BrowserError(f"the browser failed: {cause}") from error


@asynccontextmanager
async def any_browser(context: PluginContext) -> AsyncIterator[Browser]:
    """The running browser, or else one that ends with the block."""
    async with _playwright() as playwright:
        if devtools := await asyncio.to_thread(lifecycle.running, context):
            browser = await _attach(playwright, devtools)
        else:
            settings = settings_of(context)
            browser = await playwright.chromium.launch(
                executable_path=await asyncio.to_thread(chromium.find_program, settings),
                args=[*chromium.FLAGS, *settings.flags],
                chromium_sandbox=chromium.can_sandbox(),
            )
        # For a browser that was attached to, this only disconnects.
        async with browser:
            yield browser


@asynccontextmanager
async def active_page(context: PluginContext) -> AsyncIterator[tuple[str, Page]]:
    """The active tab's target id and page."""
    async with _playwright() as playwright:
        devtools = await asyncio.to_thread(lifecycle.require_running, context)
        tab = await asyncio.to_thread(current_tab, context, devtools)
        if tab is None:
            raise BrowserError(f"the browser has no tab. Open one with `{lifecycle.open_command(context)}`.")
        async with await _attach(playwright, devtools) as browser:
            try:
                page = await asyncio.wait_for(_page_with_id(browser.contexts[0], tab.id), _TAB_ANSWERS_S)
            except TimeoutError:
                program = "cli-jaw browser" if context.browser_host == "cli-jaw" else "danseo"
                raise BrowserError(
                    f"the active tab does not answer: it hangs, shows a dialog or is still loading. "
                    f"Close it with `{program} tab-close {tab.id}`."
                ) from None
            page.on("dialog", lambda dialog: dialog.dismiss())
            yield tab.id, page


@asynccontextmanager
async def _playwright() -> AsyncIterator[Playwright]:
    with browser_errors():
        from playwright.async_api import async_playwright

        async with async_playwright() as playwright:
            yield playwright


async def _attach(playwright: Playwright, devtools: DevTools) -> Browser:
    from playwright.async_api import Browser

    # The public method waits for every open tab, so one that hangs would lock us out of all the others.
    attached = await playwright.chromium._impl_obj.connect_over_cdp(
        devtools.url,
        timeout=None,
        slow_mo=None,
        headers=None,
        is_local=None,
        no_defaults=True,
        artifacts_dir=None,
        max_page_attach_time=_ATTACH_MS,
    )
    browser = Browser(attached)
    # Without a listener, Playwright would dismiss the dialogs of tabs that are not ours.
    browser.contexts[0].on("dialog", lambda _dialog: None)
    return browser


async def _page_with_id(tabs: BrowserContext, target_id: str) -> Page:
    while True:
        for page in tabs.pages:
            # Another tab may close or crash while it is asked.
            with suppress(BrowserError), browser_errors():
                session = await tabs.new_cdp_session(page)
                if (await session.send("Target.getTargetInfo"))["targetInfo"]["targetId"] == target_id:
                    return page
        await asyncio.sleep(0.1)
