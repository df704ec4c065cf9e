"""Reading the page that the host's browser shows."""

import asyncio
import datetime as dt
from itertools import pairwise

from danseo._exclusions import exclude_page
from danseo._fetch.extract import extract_page
from danseo._logging import timed
from danseo._net.guard import AddressGuard
from danseo._net.loop import run
from danseo.errors import BrowserError, InputError
from danseo.hookspecs.renderers import OpenTab, TabReader, TabRequest
from danseo.models.attempt import Attempt
from danseo.models.page import FetchOptions, Page
from danseo.runtime import Runtime
from danseo.shell import command_line
from danseo.urls import host_of, web_url

# So many Korean characters stay below the limit on an input file.
_PIPED_CHARS = 10_000_000
# A reader keeps the deadline itself. This much more is for finding the browser and attaching to it.
_GRACE_S = 60
_STILL_LOADING = "the tab was still loading. If something is missing, read it again, or raise --timeout-ms"


def can_read_tab(runtime: Runtime) -> bool:
    for reader in runtime.registry.all(TabReader):
        with runtime.registry.contained(reader):
            if reader.is_installed():
                return True
    return False


@timed("read the tab")
def read_tab(runtime: Runtime, options: FetchOptions | None) -> Page:
    """The page stands under the tab's own address, so a wrong tab never passes for the page that was meant."""
    if runtime.offline or runtime.replay:
        raise InputError("this run is offline, so it reads no tab. Leave out --tab.")
    options = options or FetchOptions()
    tab = run(_open_tab(runtime, TabRequest(timeout_s=options.timeout_ms / 1000)))
    if (url := web_url(tab.url)) is None:
        raise BrowserError(f"the active tab shows {tab.url[:80]}, which is no web page. Open the page first.")
    guard = AddressGuard(allow_private=True, closed_hosts=runtime.profile.closed_hosts)
    for address in (url, tab.response.url):
        guard.require_open(host_of(address))
    if len(tab.response.body) > options.max_bytes:
        raise BrowserError(f"the tab holds more than {options.max_bytes:,} bytes. Raise --max-bytes.")
    page = extract_page(runtime, tab.response, options.selector)
    at = page.fetched_at or dt.datetime.now(dt.UTC).replace(microsecond=0)
    opened = web_url(tab.loaded_url or "") or url
    attempt = Attempt(source="browser", verdict=page.verdict, url=opened, reason="read from the tab", at=at)
    warnings = [*page.warnings, _STILL_LOADING] if tab.is_loading else page.warnings
    update = {"url": url, "source": "host", "fetched_at": at, "attempts": [attempt], "warnings": warnings}
    return exclude_page(runtime, page.model_copy(update=update))


def dump_command(runtime: Runtime) -> str | None:
    """The host's command that prints the whole page, for a pipe."""
    dom = runtime.profile.actions.get("dom")
    return command_line(uncut(dom[-1])) if dom else None


def uncut(argv: list[str]) -> list[str]:
    """A host's command without the limits that spare an agent's context: what goes down a pipe costs none."""
    words = list(argv)
    if "--max-chars" in words[:-1]:
        # Without the flag, cli-jaw cuts at 20,000 characters.
        words[words.index("--max-chars") + 1] = str(_PIPED_CHARS)
    if ("--selector", "body") in pairwise(words):
        # The title and the date stand in the head.
        place = words.index("--selector")
        del words[place : place + 2]
    return words


async def _open_tab(runtime: Runtime, request: TabRequest) -> OpenTab:
    failures = []
    for reader in runtime.registry.all(TabReader):
        try:
            return await _read_with(runtime, reader, request)
        except BrowserError as error:
            failures.append(str(error))
    cause = " ".join(failures) or f"the profile {runtime.profile.name} loads no plugin that reads a tab."
    dump = dump_command(runtime) if runtime.profile.browser_host else None
    raise BrowserError(f"{cause} Or pipe `{dump}` into this command, with --page - --url URL." if dump else cause)


async def _read_with(runtime: Runtime, reader: TabReader, request: TabRequest) -> OpenTab:
    with runtime.registry.contained(reader):
        tab: object = await asyncio.wait_for(reader.read(request), request.timeout_s + _GRACE_S)
        if isinstance(tab, OpenTab):
            return tab
        runtime.registry.blame(reader, f"returned {type(tab).__name__}, not OpenTab")
    raise BrowserError(f"the tab reader {reader.name} failed.")
