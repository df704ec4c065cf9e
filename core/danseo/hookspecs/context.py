"""What every hook is given, and what every object that it yields has."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol

from danseo.errors import ProviderError

if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence
    from pathlib import Path

    from danseo.hookspecs.backends import Key
    from danseo.models.http import Request, Response
    from danseo.models.page import Page


@dataclass(frozen=True, kw_only=True)
class Connection:
    """Sends a plugin's requests through the core: paced, retried, redacted, recorded, and under one deadline."""

    settings: Mapping[str, str] = field(repr=False)
    """The keys by name and, for a backend, its `endpoint` and settings. A key that is not set is empty."""
    send: Callable[[Request], Response]
    """The response, whatever its status. Raises `ProviderError` if none comes, or the time or budget is spent."""


class Connect(Protocol):
    def __call__(self, *, keys: Sequence[Key] = (), timeout_s: float = 20, even_offline: bool = False) -> Connection:
        """A connection for one job, such as one prompt, to a service that the user configured.

        No address guard applies, so never send it to a URL from a page. `even_offline` is for a service that is no
        source of pages, and so may be used with `--corpus`.
        """


def _no_connection(*, keys: Sequence[Key] = (), timeout_s: float = 20, even_offline: bool = False) -> Connection:
    raise ProviderError("unavailable", "this context was not made by Danseo, so it has no connection")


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
    connect: Connect = _no_connection
    """Send requests through the core, from any hook."""
    browser_host: str | None = None
    """`agbrowse` or `cli-jaw`, if that host says which port and tab are in use."""


@dataclass(frozen=True, kw_only=True)
class Extension:
    name: str
    """Unique among the objects of its hook."""
    priority: int = 0
    """Higher goes first; ties go by name."""
