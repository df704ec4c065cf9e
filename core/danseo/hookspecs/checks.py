"""Checks that `danseo doctor` runs."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from danseo.hookspecs.context import Extension

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from danseo.api import Danseo
    from danseo.models.plugins import Health


@dataclass(frozen=True, kw_only=True)
class Check(Extension):
    run: Callable[[Danseo], Iterable[Health]]
    """The health of each thing that it looks at. It sends no request and changes nothing."""
