"""Reading pages as a browser sees them."""

import asyncio
import datetime as dt
from collections.abc import Sequence

from danseo._exclusions import exclude_page
from danseo._fetch.extract import extract_page
from danseo._fetch.page_sources import PageSources
from danseo._logging import timed
from danseo._net.deadline import Deadline
from danseo._net.failure import FetchError
from danseo._net.loop import run
from danseo.errors import BrowserError, DanseoError, RefusedError
from danseo.hookspecs.renderers import Renderer, RenderRequest
from danseo.models.attempt import Attempt
from danseo.models.http import Response
from danseo.models.page import FetchOptions, Page
from danseo.runtime import Runtime
from danseo.urls import web_url

TABS_AT_ONCE = 4
# A renderer keeps the page's deadline itself. This much more is for starting a browser and closing the tab.
_GRACE_S = 45


@timed("render")
def render_pages(runtime: Runtime, urls: Sequence[str], options: FetchOptions) -> list[Page | str]:
    """For each URL its page, or why it could not be rendered."""
    outcomes = run(_render_all(runtime, urls, options))
    return [
        _page_of(runtime, url, outcome, options) if isinstance(outcome, Response) else str(outcome)
        for url, outcome in zip(urls, outcomes, strict=True)
    ]


async def render_response(runtime: Runtime, url: str, options: FetchOptions) -> Response:
    """The response of the first renderer that gives one. Raises `BrowserError`."""
    if runtime.offline or runtime.replay:
        raise BrowserError("this run is offline, so no browser is sent to the page.")
    if web_url(url) is None:
        raise BrowserError(f"only http and https URLs are rendered, not {url!r}.")
    sources = PageSources(runtime, options, found=False)
    try:
        await sources.new_visit().require_open(url)
    except FetchError as error:
        raise BrowserError(error.reason) from error
    request = RenderRequest(
        url=url, timeout_s=options.timeout_ms / 1000, max_bytes=options.max_bytes, resolve=sources.guard.resolve
    )
    failures = []
    for renderer in runtime.registry.all(Renderer):
        try:
            return await _render_with(runtime, renderer, request)
        except RefusedError as error:
            raise BrowserError(str(error)) from error
        except DanseoError as error:
            failures.append(str(error))
    raise BrowserError(
        " ".join(failures) or f"the profile {runtime.profile.name} loads no renderer. Use the host's own browser."
    )


async def _render_all(runtime: Runtime, urls: Sequence[str], options: FetchOptions) -> list[Response | BrowserError]:
    tabs = asyncio.Semaphore(TABS_AT_ONCE)
    done = 0

    async def render(url: str) -> Response | BrowserError:
        nonlocal done
        try:
            async with tabs:
                return await render_response(runtime, url, options)
        except BrowserError as error:
            return error
        finally:
            done += 1
            runtime.progress("rendering", done, len(urls))

    return await asyncio.gather(*map(render, urls))


async def _render_with(runtime: Runtime, renderer: Renderer, request: RenderRequest) -> Response:
    with runtime.registry.contained(renderer):
        response: object = await asyncio.wait_for(renderer.render(request), request.timeout_s + _GRACE_S)
        if isinstance(response, Response):
            return response
        runtime.registry.blame(renderer, f"returned {type(response).__name__}, not Response")
    raise BrowserError(f"the renderer {renderer.name} failed.")


def _page_of(runtime: Runtime, url: str, response: Response, options: FetchOptions) -> Page:
    page = extract_page(runtime, response, options.selector, Deadline(options.timeout_ms / 1000))
    at = page.fetched_at or dt.datetime.now(dt.UTC)
    attempt = Attempt(source="browser", verdict=page.verdict, url=url, reason="rendered", at=at, status=response.status)
    return exclude_page(runtime, page.model_copy(update={"url": url, "source": "browser", "attempts": [attempt]}))
