"""Route providers."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from danseo.hookspecs.context import Extension

if TYPE_CHECKING:
    from collections.abc import Callable


@dataclass(frozen=True, kw_only=True)
class RouteProvider(Extension):
    """Its name is the source hint that it gives."""

    detect: Callable[[str], bool]
