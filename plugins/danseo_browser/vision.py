"""Clicking what a description names: screenshot, locate, correct for the pixel ratio, click."""

import asyncio
import struct
from typing import Any

from danseo import PluginContext
from danseo.errors import BrowserError
from danseo_browser.codex import Sighting, find_codex, locate
from danseo_browser.connection import active_page
from danseo_browser.settling import Watch

MIN_CONFIDENCE = 0.75
_PNG_SIZE_OFFSET = 16
_VIEW = "({ url: location.href, width: innerWidth, height: innerHeight, scrollX, scrollY })"


class MissError(BrowserError):
    """Nothing was clicked."""

    code = "not-found"


async def vision_click(context: PluginContext, target: str, *, double: bool) -> dict[str, Any]:
    program = find_codex()
    async with active_page(context) as (_, page):
        watch = Watch(page)
        await page.bring_to_front()
        await watch.settled()
        view = await page.evaluate(_VIEW)
        png = await page.screenshot()
        size = struct.unpack_from(">II", png, _PNG_SIZE_OFFSET)
        sighting = await asyncio.to_thread(locate, program, target, png, size)
        if doubt := _doubt(sighting, size):
            raise MissError(f"{target!r} was not clicked: {doubt}")
        if await page.evaluate(_VIEW) != view:
            raise MissError(f"{target!r} was not clicked: the page moved after the screenshot. Try again.")
        # The image's own scale covers the display's pixel ratio and the page's zoom alike.
        ratio = size[0] / view["width"]
        x, y = round(sighting.x / ratio), round(sighting.y / ratio)
        await page.mouse.click(x, y, click_count=2 if double else 1)
        await watch.settled()
    return {
        "ok": True,
        "clicked": {"x": x, "y": y},
        "raw": {"x": sighting.x, "y": sighting.y},
        "dpr": round(ratio, 2),
        "confidence": sighting.confidence,
        "description": sighting.description,
    }


def _doubt(sighting: Sighting, size: tuple[int, int]) -> str | None:
    if not sighting.found:
        return f"it is not in view ({sighting.description or 'no reason given'}). Scroll, or describe it otherwise."
    if not (0 <= sighting.x < size[0] and 0 <= sighting.y < size[1]):
        return f"({sighting.x:g}, {sighting.y:g}) is outside the {size[0]}x{size[1]} screenshot."
    if not MIN_CONFIDENCE <= sighting.confidence <= 1:
        return f"the confidence is {sighting.confidence:g}, not from {MIN_CONFIDENCE} to 1. Describe it more exactly."
    return None
