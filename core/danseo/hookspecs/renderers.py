"""Renderers, which open a URL, and tab readers, which read what is open."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from danseo.hookspecs.context import Extension

if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable

    from danseo.models.http import Response


@dataclass(frozen=True, kw_only=True)
class RenderRequest:
    url: str
    timeout_s: float
    """For the page and all that it loads. Starting a browser does not count."""
    max_bytes: int
    """For the page and all that it loads."""
    resolve: Callable[[str, int], Awaitable[list[str]]]
    """The address guard: from a host and port to the addresses that may be connected to, or `RefusedError`."""


@dataclass(frozen=True, kw_only=True)
class Renderer(Extension):
    render: Callable[[RenderRequest], Awaitable[Response]]
    """The document after its scripts ran, with its final URL and HTTP status, and without the user's logins.

    It raises `RefusedError` if the guard closes the page itself, and `BrowserError` for any other failure, upon which
    the next renderer is tried.
    """
    diagnose: Callable[[], str] | None = None
    """For `danseo doctor`: what it would render with, or `BrowserError` for what is missing. Connects to nothing."""


@dataclass(frozen=True, kw_only=True)
class TabRequest:
    timeout_s: float
    """How long after it was opened a page may still be waited for."""


@dataclass(frozen=True, kw_only=True)
class OpenTab:
    url: str
    """What the address bar shows."""
    response: Response
    """The document with its frames. It has a frame's URL if the tab is only a shell around that frame."""
    loaded_url: str | None = None
    """The address that the document was loaded from, which its scripts may have rewritten since."""
    is_loading: bool = False


@dataclass(frozen=True, kw_only=True)
class TabReader(Extension):
    read: Callable[[TabRequest], Awaitable[OpenTab]]
    """The active tab of the user's browser, once it has settled. It opens nothing and changes nothing.

    Upon `BrowserError` the next reader is tried.
    """
    is_installed: Callable[[], bool] = lambda: True
    """If no reader is, Danseo suggests a pipe in place of `--tab`. Connects to nothing."""
