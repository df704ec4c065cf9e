"""Rendering a page in a context of its own: without the user's logins, behind the address guard, under a deadline."""

from __future__ import annotations

import asyncio
import time
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from importlib.metadata import version
from typing import TYPE_CHECKING

from danseo.errors import BrowserError, RefusedError
from danseo.urls import host_of
from danseo_browser.chromium import find_program
from danseo_browser.connection import any_browser, browser_errors, require_playwright
from danseo_browser.hosts import saved_port
from danseo_browser.proxy import GuardProxy
from danseo_browser.reading import filled_in
from danseo_browser.settings import settings_of
from danseo_browser.settling import PATIENCE_S, Watch

if TYPE_CHECKING:
    from collections.abc import AsyncIterator

    from playwright.async_api import Browser, BrowserContext, Page, Route

    from danseo import PluginContext, Response
    from danseo.hookspecs.renderers import RenderRequest

_HOLDS_NO_TEXT = ("image", "media", "font")
# WebRTC sends UDP past any proxy. A host's browser may lack the flag that stops it, so its API goes as well.
_NO_WEBRTC = "delete window.RTCPeerConnection; delete window.webkitRTCPeerConnection;"
# What is left of the deadline after this share is for reading the page.
_SETTLING_SHARE = 0.6


class ChromiumRenderer:
    def __init__(self, context: PluginContext) -> None:
        self._context = context
        self._lock = asyncio.Lock()
        self._connection = AsyncExitStack()
        self._browser: Browser | None = None
        self._users = 0

    def diagnose(self) -> str:
        require_playwright()
        if port := saved_port(self._context):
            return f"the host's browser on port {port}, if it is running"
        return find_program(settings_of(self._context))

    async def render(self, request: RenderRequest) -> Response:
        proxy = GuardProxy(request)
        async with self._shared_browser() as browser, proxy.serving() as proxy_url:
            with browser_errors():
                async with await _private_context(browser, proxy_url) as context:
                    return await _visit(self._context, await context.new_page(), request, proxy)

    @asynccontextmanager
    async def _shared_browser(self) -> AsyncIterator[Browser]:
        """Renders that overlap share one Playwright, which takes most of a second and 130 MB to start."""
        self._users += 1
        try:
            async with self._lock:
                self._browser = self._browser or await self._connection.enter_async_context(any_browser(self._context))
            yield self._browser
        finally:
            self._users -= 1
            if not self._users:
                self._browser = None
                await self._connection.pop_all().aclose()


async def _private_context(browser: Browser, proxy_url: str) -> BrowserContext:
    session = await browser.new_browser_cdp_session()
    user_agent = (await session.send("Browser.getVersion"))["userAgent"]
    context = await browser.new_context(
        # Chromium lets loopback addresses skip a proxy unless it is told not to.
        proxy={"server": proxy_url, "bypass": "<-loopback>"},
        user_agent=f"{user_agent} Danseo/{version('danseo')}",
        locale="ko-KR",
        timezone_id="Asia/Seoul",
        accept_downloads=False,
        service_workers="block",
    )
    context.set_default_timeout(0)
    await context.add_init_script(_NO_WEBRTC)
    await context.route("**/*", _skip_media)
    return context


async def _skip_media(route: Route) -> None:
    await (route.abort() if route.request.resource_type in _HOLDS_NO_TEXT else route.continue_())


async def _visit(context: PluginContext, page: Page, request: RenderRequest, proxy: GuardProxy) -> Response:
    """The page's response, or an error that names the cause: the browser itself only sees its proxy fail."""
    too_large = BrowserError(f"the page loads more than {request.max_bytes:,} bytes. Raise --max-bytes.")
    watch = Watch(page)
    try:
        with browser_errors():
            response = await asyncio.wait_for(_load(context, page, watch, request), request.timeout_s)
    except TimeoutError:
        raise BrowserError(f"the page did not finish within {request.timeout_s:g} s. Raise --timeout-ms.") from None
    except BrowserError as error:
        failure = proxy.failures.get(host := host_of(watch.navigation.url if watch.navigation else request.url))
        if isinstance(failure, RefusedError):
            raise failure from error
        if failure:
            raise BrowserError(f"cannot connect to {host}: {failure}") from error
        if not proxy.is_over_limit:
            raise
        raise too_large from error
    if proxy.is_over_limit or len(response.body) > request.max_bytes:
        raise too_large
    return response


async def _load(context: PluginContext, page: Page, watch: Watch, request: RenderRequest) -> Response:
    settle_by = time.monotonic() + request.timeout_s * _SETTLING_SHARE
    await page.goto(request.url, wait_until="commit")
    await watch.parsed()
    await watch.settled(min(PATIENCE_S, settle_by - time.monotonic()))
    response = await filled_in(context, page, watch, settle_by)
    return replace(response, truncated=True) if watch.is_cut_off else response
