"""Reading and acting on the active tab."""

from __future__ import annotations

import asyncio
import re
from typing import TYPE_CHECKING, Any

from danseo.errors import BrowserError, InputError
from danseo_browser import lifecycle
from danseo_browser.connection import active_page
from danseo_browser.frames import ask
from danseo_browser.settling import Watch
from danseo_browser.state import edit_state, read_state

if TYPE_CHECKING:
    from collections.abc import Iterator

    from playwright.async_api import Locator, Page

    from danseo import PluginContext

Json = dict[str, Any]

DIRECTIONS = {"down": (0, 1), "up": (0, -1), "right": (1, 0), "left": (-1, 0)}
_REF = re.compile(r"(f\d+)?e\d+")
_CONTROLS = {
    "button", "checkbox", "combobox", "link", "menuitem", "option", "radio",
    "searchbox", "slider", "spinbutton", "switch", "tab", "textbox",
}  # fmt: skip
_CLICK_MS = 5000
_DATA_REQUESTS = """() => performance.getEntriesByType("resource")
  .filter((entry) => ["fetch", "xmlhttprequest"].includes(entry.initiatorType))
  .map((entry) => ({ url: entry.name, type: entry.initiatorType, status: entry.responseStatus || null }))"""


async def snapshot(context: PluginContext, *, interactive: bool, max_nodes: int | None) -> Json:
    async with active_page(context) as (target_id, page):
        await Watch(page).settled()
        nodes = await _nodes(page)
    with edit_state(context.home) as state:
        state.snapshot_tab = target_id
        state.snapshot = {node["ref"]: _label(node) for node in nodes}
    nodes = [node for node in nodes if node["interactive"] or not interactive]
    shown = nodes[:max_nodes]
    return {"nodes": shown, "meta": {"total": len(nodes), "shown": len(shown)}}


async def click(context: PluginContext, ref_or_text: str, *, double: bool, right: bool) -> Json:
    async with active_page(context) as (target_id, page):
        devtools = lifecycle.require_running(context)
        tabs_before = {tab.id for tab in devtools.tabs()}
        if _REF.fullmatch(ref_or_text):
            element = await _by_ref(context, target_id, page, ref_or_text)
        else:
            element = await _by_text(page, ref_or_text)
        watch = Watch(page)
        await element.click(button="right" if right else "left", click_count=2 if double else 1, timeout=_CLICK_MS)
        await watch.settled()
        opened = [tab.id for tab in devtools.tabs() if tab.id not in tabs_before]
        return {"ok": True, "clicked": ref_or_text, "url": page.url, "openedTabs": opened}


async def scroll(context: PluginContext, direction: str, pixels: int) -> Json:
    async with active_page(context) as (_, page):
        watch = Watch(page)
        await page.bring_to_front()
        # The wheel turns whatever is under the pointer, so this reaches a frame or a pane in the middle too.
        width, height = await page.evaluate("[innerWidth, innerHeight]")
        await page.mouse.move(width / 2, height / 2)
        across, down = DIRECTIONS[direction]
        await page.mouse.wheel(across * pixels, down * pixels)
        await watch.settled()
    return {"ok": True, "direction": direction, "pixels": pixels}


async def data_requests(context: PluginContext, containing: str) -> Json:
    async with active_page(context) as (_, page):
        await Watch(page).settled()
        answers = await asyncio.gather(*(ask(frame, _DATA_REQUESTS) for frame in page.frames))
    return {"entries": [entry for entries in answers for entry in entries or () if containing in entry["url"]]}


async def _nodes(page: Page) -> list[Json]:
    return list(_flattened(await page.aria_snapshot_json(mode="ai"), 0))


def _flattened(tree: list[Json | str], depth: int) -> Iterator[Json]:
    for node in tree:
        if isinstance(node, str):
            continue
        if "ref" in node:
            yield {
                "ref": node["ref"],
                "role": node["role"],
                "name": node.get("name") or node.get("text", ""),
                "depth": depth,
                "interactive": node["role"] in _CONTROLS or node.get("cursor") == "pointer",
            }
        yield from _flattened(node.get("children", []), depth + 1)


def _label(node: Json) -> str:
    return f"{node['role']} {node['name']}"


async def _by_ref(context: PluginContext, target_id: str, page: Page, ref: str) -> Locator:
    state = read_state(context.home)
    if state.snapshot_tab != target_id or ref not in state.snapshot:
        raise InputError(f"the last snapshot of this tab has no ref {ref}. Run `danseo snapshot --interactive`.")
    # Refs last as long as one connection. A new snapshot of an unchanged page hands out the same ones.
    if not any(node["ref"] == ref and _label(node) == state.snapshot[ref] for node in await _nodes(page)):
        raise BrowserError(f"the page has changed, so {ref} was not clicked. Run `danseo snapshot` again.")
    return page.locator(f"aria-ref={ref}")


async def _by_text(page: Page, text: str) -> Locator:
    frames = [frame for frame in page.frames if frame.url]
    searches = (frame.get_by_text(text, exact=True).filter(visible=True).all() for frame in frames)
    found = [element for elements in await asyncio.gather(*searches) for element in elements]
    if len(found) != 1:
        raise BrowserError(f"{len(found)} elements read {text!r}. Click a ref from `danseo snapshot --interactive`.")
    return found[0]
