"""What every hook is given, and what every object that it yields has."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from pathlib import Path

    from danseo.models.http import Response
    from danseo.models.page import Page


@dataclass(frozen=True, kw_only=True)
class PluginContext:
    home: Path
    """A folder for this plugin's own state. It may not exist yet."""
    extract: Callable[[Response], Page]
    """Read a document with the extractors of all loaded plugins."""
    progress: Callable[[str, int, int], None]
    """Report long work: its name, and how many of how many steps are done."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    """The profile's `[settings.NAME]` table for this plugin."""
    cdp_port: int | None = None
    """The port of the host's browser, if the profile has one."""
    corpus: Path | None = None
    """The `--corpus` of this run."""


@dataclass(frozen=True, kw_only=True)
class Extension:
    name: str
    """Unique among the objects of its hook."""
    priority: int = 0
    """Higher goes first; ties go by name."""
