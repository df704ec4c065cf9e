"""A page in a browser as one response, with the content of its frames in their places."""

from __future__ import annotations

import asyncio
import datetime as dt
import re
import secrets
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from importlib.resources import files
from typing import TYPE_CHECKING

from danseo import Response
from danseo.errors import BrowserError
from danseo.urls import host_of, web_url
from danseo_browser.connection import browser_errors
from danseo_browser.frames import Facts, facts_of

if TYPE_CHECKING:
    from playwright.async_api import ElementHandle, Frame, Page

_SERIALIZE = files(__package__).joinpath("serialize.js").read_text("utf-8")
_HTML = ("text/html", "application/xhtml+xml")
_PLAIN = ("text/plain", "application/json")
# Larger than the standard advertising banners (970x250, 300x600, 336x280).
_PANE_WIDTH, _PANE_HEIGHT = 400, 300


@dataclass(frozen=True)
class _Document:
    frame: Frame
    facts: Facts
    parts: dict[ElementHandle, _Document]
    """The frames that hold content of this document, by their elements."""

    @property
    def chars(self) -> int:
        return self.facts.chars + sum(part.chars for part in self.parts.values())


async def capture(page: Page) -> Response:
    facts = await facts_of(page.main_frame)
    if facts is None:
        raise BrowserError("the page hangs, or keeps navigating.")
    if facts.failed_to_load:
        raise BrowserError("the browser could not load the page.")
    if facts.media_type in _PLAIN:
        return _response(facts, await page.inner_text("pre"), facts.media_type)
    if facts.media_type not in _HTML:
        raise BrowserError(f"a browser shows no text of {facts.media_type}. Use `danseo fetch --browser never`.")
    document = _innermost(await _document(page.main_frame, facts))
    return _response(document.facts, "<!doctype html>" + await _html(document, body_only=False), "text/html")


def _response(facts: Facts, text: str, media_type: str) -> Response:
    return Response(
        url=web_url(facts.url) or facts.url,
        body=text.encode(errors="replace"),
        status=facts.status,
        headers={"content-type": f"{media_type}; charset=utf-8"},
        truncated=facts.ready_state == "loading",
        fetched_at=dt.datetime.now(dt.UTC).replace(microsecond=0),
    )


async def _document(frame: Frame, facts: Facts) -> _Document:
    parts = await asyncio.gather(*(_part(child, facts) for child in frame.child_frames))
    return _Document(frame, facts, dict(filter(None, parts)))


async def _part(frame: Frame, parent: Facts) -> tuple[ElementHandle, _Document] | None:
    """The frame, unless it is empty, hidden, unfinished, an error page or another site's banner."""
    facts = await facts_of(frame)
    if not facts or facts.failed_to_load or facts.ready_state == "loading" or facts.status >= HTTPStatus.BAD_REQUEST:
        return None
    with suppress(BrowserError), browser_errors():
        element = await frame.frame_element()
        box = await element.bounding_box()
        document = await _document(frame, facts)
        if box and box["width"] and box["height"] and document.chars:
            is_own = facts.url == "about:srcdoc" or host_of(facts.url) == host_of(parent.url)
            is_pane = box["width"] >= _PANE_WIDTH and box["height"] >= _PANE_HEIGHT
            return (element, document) if is_own or is_pane or document.chars > parent.chars else None
    return None


def _innermost(document: _Document) -> _Document:
    """A shell with no text around its one frame is that frame, which has the title, the date and the address."""
    if document.facts.chars or document.facts.status >= HTTPStatus.BAD_REQUEST or len(document.parts) != 1:
        return document
    (inner,) = document.parts.values()
    return _innermost(inner) if web_url(inner.facts.url) else document


async def _html(document: _Document, *, body_only: bool) -> str:
    marker = f"{secrets.token_hex(8)}:"
    html: str = await document.frame.evaluate(
        _SERIALIZE, {"owners": list(document.parts), "marker": marker, "bodyOnly": body_only}
    )
    bodies = [await _html(part, body_only=True) for part in document.parts.values()]
    return re.sub(rf"<!--{marker}(\d+)-->", lambda match: bodies[int(match[1])], html)
