"""Asking a page's frames what they hold, when any one of them may hang or go away."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from danseo.errors import BrowserError
from danseo_browser.connection import browser_errors

if TYPE_CHECKING:
    from playwright.async_api import Frame

_ANSWER_S = 3
_FACTS = """() => ({
  url: location.href,
  status: performance.getEntriesByType("navigation")[0]?.responseStatus || 200,
  media_type: document.contentType,
  ready_state: document.readyState,
  chars: (document.body?.innerText ?? "").trim().length,
})"""


@dataclass(frozen=True)
class Facts:
    url: str
    status: int
    media_type: str
    ready_state: str
    chars: int
    """The length of the visible text, without that of the frames inside."""

    @property
    def failed_to_load(self) -> bool:
        return self.url.startswith("chrome-error:")


async def ask(frame: Frame, script: str) -> Any:
    """What the script returns, or None if the frame does not answer."""
    # A frame without a URL has no document yet, and Playwright would wait for one.
    if frame.url:
        with suppress(BrowserError, TimeoutError), browser_errors():
            return await asyncio.wait_for(frame.evaluate(script), _ANSWER_S)
    return None


async def facts_of(frame: Frame) -> Facts | None:
    answer = await ask(frame, _FACTS)
    return Facts(**answer) if answer else None
