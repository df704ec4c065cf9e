"""What searching and fetching both need of a backend: its settings, and a connection with them."""

import inspect
import math
import os
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from difflib import get_close_matches
from typing import TypeVar

from danseo._net.service import Service
from danseo._secrets import REDACTED
from danseo.hookspecs.backends import Backend, Setting
from danseo.hookspecs.context import Connection
from danseo.runtime import Runtime
from danseo.urls import web_url

T = TypeVar("T")

DEFAULT_TIMEOUT_S = 20
_LONGEST_WAIT_S = 3600


@dataclass(frozen=True)
class Setup:
    backend: Backend
    config: dict[str, str]
    """What the backend's `request` is given."""
    missing_keys: list[str]
    """The variables to set."""
    missing_settings: list[str]
    """Where to give each one."""
    mistakes: list[str]
    """What to do about each setting that is wrong."""
    lacks_contact: bool = False
    """The provider asks clients for a contact, and the user has set none."""

    @property
    def is_keyless(self) -> bool:
        return self.backend.keyless and (bool(self.missing_keys) or not self.backend.keys)

    @property
    def lacks(self) -> list[str]:
        """What to do before it can search."""
        keys = [" and ".join(self.missing_keys)] if self.missing_keys and not self.backend.keyless else []
        return [*(f"set {missing}" for missing in (*keys, *self.missing_settings)), *self.mistakes]


def set_up(runtime: Runtime, backend: Backend, *, stand_in_keys: bool = False) -> Setup:
    table = runtime.profile.settings.get(backend.name, {})
    # A replay must ask what was recorded, whatever this machine's variables say.
    recorded = table if runtime.replay else {}
    anonymous_interval_s = None if runtime.profile.contact else backend.anonymous_interval_s
    settings = _settings_of(backend, anonymous_interval_s or backend.interval_s)
    config, missing, mistakes = {}, [], _table_mistakes(backend, settings, table.keys() - recorded.keys())
    for setting in settings:
        variable = re.sub(r"\W", "_", f"DANSEO_{backend.name}_{setting.name}").upper()
        where = f"{variable}, or `{setting.name}` under [settings.{backend.name}] in the profile"
        given = "" if setting.name in recorded else os.environ.get(variable, "").strip()
        value = given or table.get(setting.name, setting.default)
        if value is None:
            missing.append(where)
        elif wanted := _wanted_instead(setting.name, str(value)):
            mistakes.append(f"give {wanted} as {where}")
        else:
            config[setting.name] = str(value).rstrip("/") if setting.name == "endpoint" else str(value)
    stand_in = REDACTED if stand_in_keys and not backend.keyless else ""
    config |= {key.name: str(recorded.get(key.name, next(iter(key.values), stand_in))) for key in backend.keys}
    missing_keys = [key.env for key in backend.keys if not config[key.name]]
    return Setup(backend, config, missing_keys, missing, mistakes, anonymous_interval_s is not None)


def service_of(runtime: Runtime, setup: Setup) -> Service:
    config = setup.config
    return Service(
        client=None if runtime.offline else lambda: runtime.client,
        home=runtime.home,
        timeout_s=float(config.get("timeout_s", DEFAULT_TIMEOUT_S)),
        name=runtime.redact(f"{setup.backend.name} {config.get('endpoint', '')}"),
        interval_s=float(config.get("interval_s", 0)),
    )


def call_connected(function: Callable[..., T], argument: object, connect: Callable[[], Connection]) -> T:
    """Call a backend's `lookup` or `open`, with a connection if it requires a second argument."""
    try:
        inspect.signature(function).bind(argument)
    except TypeError:
        return function(argument, connect())
    except ValueError:  # A built-in, such as a dict's `get`, may have no signature.
        pass
    return function(argument)


def _settings_of(backend: Backend, interval_s: float) -> list[Setting]:
    common = [
        Setting("endpoint", backend.endpoint),
        Setting("interval_s", str(interval_s)),
        Setting("timeout_s", str(DEFAULT_TIMEOUT_S)),
    ]
    return [*(common if backend.uses_network or (backend.open and backend.endpoint) else []), *backend.settings]


def _table_mistakes(backend: Backend, settings: list[Setting], table: Collection[str]) -> list[str]:
    """A misspelt `endpoint` would send the query to the default one. Other unknown names may be the plugin's own."""
    names, where = [setting.name for setting in settings], f"under [settings.{backend.name}]"
    mistakes = [f"move `{key.name}` {where} to the variable {key.env}" for key in backend.keys if key.name in table]
    for written in sorted(table):
        if written not in names and (close := get_close_matches(written, names, 1, 0.8)):
            mistakes.append(f"write `{close[0]}` for `{written}` {where}")
    return mistakes


def _wanted_instead(name: str, value: str) -> str | None:
    if name == "endpoint" and not web_url(value):
        return "an http or https URL"
    if name in ("interval_s", "timeout_s") and not 0 <= _number(value) <= _LONGEST_WAIT_S:
        return f"0 to {_LONGEST_WAIT_S} seconds"
    return None


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan
