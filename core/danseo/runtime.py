"""What every stage of the pipeline works with: the profile, its plugins, the state folder and the network."""

from __future__ import annotations

import datetime as dt
import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from danseo.files import user_path
from danseo.hookspecs.context import PluginContext
from danseo.registry import Registry

if TYPE_CHECKING:
    from collections.abc import Callable, Mapping

    from danseo._net.client import Client
    from danseo.models.http import Response
    from danseo.models.page import Page
    from danseo.profiles import Profile

_KOREA = dt.timezone(dt.timedelta(hours=9))


def default_home() -> Path:
    return user_path(os.environ.get("DANSEO_HOME") or platformdirs.user_data_path("danseo"))


def today_in_korea() -> dt.date:
    return dt.datetime.now(_KOREA).date()


@dataclass(kw_only=True)
class Runtime:
    profile: Profile
    home: Path
    today: dt.date
    extract: Callable[[Response], Page]
    corpus: Path | None = None
    offline: bool = False
    """Make no web request: a page that no backend opens is `refused`."""
    record: Path | None = None
    replay: Path | None = None
    screen: Path | None = None
    extra_plugins: Mapping[str, object] = field(default_factory=dict)
    progress: Callable[[str, int, int], None] = lambda _stage, _done, _total: None
    """Told the stage, and how many of how many steps are done."""

    @cached_property
    def registry(self) -> Registry:
        return Registry(self.profile, self.context_for, self.extra_plugins)

    @cached_property
    def client(self) -> Client:
        from danseo._net.client import Client

        return Client(record=self.record, replay=self.replay, redact=self.redact)

    def context_for(self, plugin: str) -> PluginContext:
        return PluginContext(
            home=self.home / "plugins" / plugin,
            extract=self.extract,
            progress=self.progress,
            settings=self.profile.settings.get(plugin, {}),
            cdp_port=self.profile.cdp_port,
            corpus=self.corpus,
        )

    def redact(self, text: str) -> str:
        """`text` without the keys of the backends. A key is read only once its backend is in use."""
        for backend in self.registry.in_use("danseo_backends") if "registry" in vars(self) else ():
            for secret in backend.secrets:
                text = text.replace(secret, "[redacted]")
        return text
