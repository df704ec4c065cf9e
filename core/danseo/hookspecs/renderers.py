"""Renderers."""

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
