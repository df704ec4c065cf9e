"""How each backend is set up, and which of them get a query."""

import math
import os
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from danseo.errors import InputError
from danseo.hookspecs.backends import Backend, Setting
from danseo.runtime import Runtime
from danseo.urls import web_url

DEFAULT_TIMEOUT_S = 20
_LONGEST_WAIT_S = 3600
# Recordings hold this where a key stood.
PLACEHOLDER_KEY = "[redacted]"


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
    settings = _settings_of(backend)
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
    stand_in = PLACEHOLDER_KEY if stand_in_keys and not backend.keyless else ""
    config |= {key.name: str(recorded.get(key.name, next(iter(key.values), stand_in))) for key in backend.keys}
    return Setup(backend, config, [key.env for key in backend.keys if not config[key.name]], missing, mistakes)


def searchers(runtime: Runtime) -> list[Backend]:
    """The backends that can search at all, the corpus aside."""
    return [b for b in runtime.registry.all(Backend) if (b.request or b.lookup) and not b.serves_corpus]


def choose(runtime: Runtime, names: Sequence[str] = ()) -> list[Setup]:
    """The corpus; or the named backends; or the profile's; or those that are set up; or the keyless ones."""
    if runtime.corpus:
        return _for_corpus(runtime, names)
    if names or runtime.profile.backends is not None:
        chosen = _named(runtime, list(dict.fromkeys(names or runtime.profile.backends or ())), by_profile=not names)
        return [set_up(runtime, backend, stand_in_keys=bool(runtime.replay)) for backend in chosen]
    setups = [set_up(runtime, b) for b in searchers(runtime) if not b.named_only and (b.lookup or not runtime.offline)]
    # One that is set up wrongly is asked and fails, rather than leave its query to another provider.
    meant = [setup for setup in setups if setup.mistakes or not (setup.lacks or setup.is_keyless)]
    return meant or [setup for setup in setups if not setup.lacks]


def unloaded_backends(runtime: Runtime) -> list[str]:
    """A warning for each backend that the profile lists and no plugin gives."""
    unloaded = set(runtime.profile.backends or ()) - {backend.name for backend in searchers(runtime)}
    return [
        f"the profile lists the backend {name}, which is not loaded. See `danseo plugins`." for name in sorted(unloaded)
    ]


def _for_corpus(runtime: Runtime, names: Sequence[str]) -> list[Setup]:
    serving = [backend for backend in runtime.registry.all(Backend) if backend.serves_corpus]
    if not serving:
        raise InputError("no loaded plugin serves a corpus. See `danseo plugins`.")
    if others := sorted(set(names) - {backend.name for backend in serving}):
        raise InputError(f"--corpus is offline, so {', '.join(others)} cannot search. Leave out one of the two.")
    return [set_up(runtime, backend) for backend in serving]


def _named(runtime: Runtime, names: list[str], *, by_profile: bool) -> list[Backend]:
    known = {backend.name: backend for backend in searchers(runtime)}
    chosen = [known[name] for name in names if name in known]
    unknown = [name for name in names if name not in known]
    # One listed plugin that failed to load must not cost the profile its other backends.
    if unknown and not (by_profile and chosen):
        raise InputError(f"no backend that searches is called {unknown[0]!r}. Choose from: {', '.join(known)}.")
    listed = runtime.profile.backends
    if barred := [b.name for b in chosen if b.request and listed is not None and b.name not in listed]:
        raise InputError(
            f"the profile {runtime.profile.name} sends queries only to {', '.join(listed or ['(none)'])}, "
            f"not to {', '.join(barred)}. Add it to the profile's `backends`, or choose another profile."
        )
    return chosen


def _settings_of(backend: Backend) -> list[Setting]:
    common = [
        Setting("endpoint", backend.endpoint),
        Setting("interval_s", str(backend.interval_s)),
        Setting("timeout_s", str(DEFAULT_TIMEOUT_S)),
    ]
    return [*(common if backend.request else []), *backend.settings]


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
