"""Search backends."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from danseo.hookspecs.context import Extension

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping

    from danseo.models.http import Response
    from danseo.models.page import Page
    from danseo.models.search import SearchQuery


@dataclass(frozen=True, kw_only=True)
class Hit:
    """One row as the provider wrote it. The core cleans, checks and ranks it."""

    url: str | None
    title: str | None = None
    snippet: str | None = None
    date: str | None = None
    raw: Mapping[str, Any] | None = None


@dataclass(frozen=True, kw_only=True)
class Backend(Extension):
    lookup: Callable[[SearchQuery], Iterable[Hit]] | None = None
    """Search without the network, as an index on disk does."""
    open: Callable[[str], Page | Response | None] | None = None
    """Supply the document at a URL, or None to leave it to the network."""
    serves_corpus: bool = False
    """This backend searches `context.corpus`, and is the only one used when there is one."""

    @property
    def secrets(self) -> list[str]:
        """The values that must not reach any output."""
        return []
