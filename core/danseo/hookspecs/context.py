"""What every hook is given, and what every object that it yields has."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True, kw_only=True)
class PluginContext:
    home: Path
    """A folder for this plugin's own state. It may not exist yet."""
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
