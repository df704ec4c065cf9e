"""What every stage works with: the profile, its plugins, the state folder and the network."""

from __future__ import annotations

import datetime as dt
import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from danseo import _secrets
from danseo.files import user_path
from danseo.hookspecs.context import Connection, PluginContext
from danseo.registry import Registry

if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence

    from danseo._net.client import Client
    from danseo.hookspecs.backends import Key
    from danseo.models.http import Response
    from danseo.models.page import Page
    from danseo.profiles import Profile

KOREA = dt.timezone(dt.timedelta(hours=9))


def default_home() -> Path:
    return user_path(os.environ.get("DANSEO_HOME") or platformdirs.user_data_path("danseo"))


def today_in_korea() -> dt.date:
    return dt.datetime.now(KOREA).date()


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
    judges: Sequence[str] = ()
    """The opt-in judges that the caller named."""
    extra_plugins: Mapping[str, object] = field(default_factory=dict)
    progress: Callable[[str, int, int], None] = lambda _stage, _done, _total: None
    """Told the stage, and how many of how many steps are done."""
    is_worker: bool = False
    """This is the process in which costly pages are read, so it starts no other."""

    @property
    def all_judges(self) -> list[str]:
        """The opt-in judges that are on: by the caller, the profile or `DANSEO_JUDGE`."""
        variable = os.environ.get("DANSEO_JUDGE", "").replace(",", " ").split()
        return list(dict.fromkeys([*self.judges, *self.profile.judges, *variable]))

    @cached_property
    def registry(self) -> Registry:
        return Registry(self.profile, self.context_for, self.extra_plugins, self.redact)

    @cached_property
    def client(self) -> Client:
        from danseo._net.client import Client

        return Client(record=self.record, replay=self.replay, redact=self.redact, contact=self.profile.contact)

    def context_for(self, plugin: str) -> PluginContext:
        return PluginContext(
            home=self.home / "plugins" / plugin,
            extract=self.extract,
            progress=self.progress,
            settings=self.profile.settings.get(plugin, {}),
            cdp_port=self.profile.cdp_port,
            browser_host=self.profile.browser_host,
            corpus=self.corpus,
            connect=self._connect,
        )

    def _connect(self, *, keys: Sequence[Key] = (), timeout_s: float = 20, even_offline: bool = False) -> Connection:
        from danseo._net.service import Service

        _secrets.learn(value for key in keys for value in key.values)
        client = None if self.offline and not even_offline else lambda: self.client
        stand_in = _secrets.REDACTED if self.replay else ""
        return Connection(
            settings={key.name: next(iter(key.values), stand_in) for key in keys},
            send=Service(client=client, home=self.home, timeout_s=timeout_s).send,
        )

    def redact(self, text: str) -> str:
        """`text` without keys and tokens. A backend's key is read only once backends are in use."""
        backends = self.registry.in_use("danseo_backends") if "registry" in vars(self) else ()
        return _secrets.redacted(text, (secret for backend in backends for secret in backend.secrets))
