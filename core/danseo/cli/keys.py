"""`danseo keys`. No key is ever printed, or taken as an argument."""

import os
import re
import sys

import click

from danseo._backends import set_up
from danseo._config import change_keys, keys_path, saved_keys
from danseo._search import once_set_up
from danseo._search.choice import searchers
from danseo.commandkit import App, command
from danseo.commandkit.layout import columns
from danseo.errors import InputError
from danseo.files import read_text
from danseo.hookspecs.backends import Backend

_VARIABLE = re.compile(r"[A-Z][A-Z0-9_]*")


@command("list")
def list_keys(app: App) -> None:
    """Say which keys are saved, and which are only in the environment."""
    _show(app)


@command("save")
@click.argument("variables", nargs=-1, metavar="[VARIABLE]...")
def save(app: App, variables: tuple[str, ...]) -> None:
    """Save the keys that are in the environment. A VARIABLE that is not set is asked for, or read from stdin."""
    if not all(map(_VARIABLE.fullmatch, variables)):
        raise InputError("give the name of a variable, such as EXA_API_KEY, and not its value.")
    keys = {name: os.environ.get(name, "").strip() or _asked_for(name) for name in variables or _in_environment(app)}
    if not keys:
        raise InputError("no key is in the environment. Name one to type it in, as in `danseo keys save EXA_API_KEY`.")
    for name, key in keys.items():
        if not (key and key.isascii() and key.isprintable()):
            raise InputError(f"{name} is empty, or holds a character that no key has. Copy the key again.")
    # A saved key under another of its names would go on being used.
    replaced = {name for key in app.danseo.known_keys() if keys.keys() & key.variables for name in key.variables}
    change_keys({**dict.fromkeys(replaced), **keys})
    for backend in searchers(app.danseo.runtime):
        if any(keys.keys() & key.variables for key in backend.keys):
            once_set_up.remember(app.danseo.runtime, set_up(app.danseo.runtime, backend))
    _show(app)


@command("forget")
@click.argument("name", metavar="BACKEND|VARIABLE")
def forget(app: App, name: str) -> None:
    """Remove a saved key, and stop expecting its backend to be set up."""
    every = app.danseo.runtime.registry.all(Backend)
    backends = [b for b in every if name == b.name or any(name in key.variables for key in b.keys)]
    if not backends and name not in saved_keys():
        raise InputError(f"no backend or saved key has that name. The backends: {', '.join(b.name for b in every)}.")
    names = {name, *(variable for backend in backends for key in backend.keys for variable in key.variables)}
    if saved := names & saved_keys().keys():
        change_keys(dict.fromkeys(saved))
    for backend in backends:
        once_set_up.forget(app.danseo.runtime, backend)
    _show(app)


keys = click.Group("keys", help="Keep keys in a file that only you can read.", commands=[list_keys, save, forget])


def _in_environment(app: App) -> list[str]:
    return [name for key in app.danseo.known_keys() for name in key.variables if os.environ.get(name, "").strip()]


def _asked_for(name: str) -> str:
    return str(click.prompt(name, hide_input=True, err=True) if sys.stdin.isatty() else read_text("-")).strip()


def _show(app: App) -> None:
    saved = saved_keys()
    states = dict.fromkeys(_in_environment(app), "only in the environment")
    for name, key in saved.items():
        states[name] = "saved" if os.environ.get(name, "").strip() in ("", key) else "saved, but overridden"
    rows = sorted(states.items())
    known = {name for key in app.danseo.known_keys() for name in key.variables}
    unknown = [name for name in saved if name not in known and not name.startswith("DANSEO_")]
    warnings = [f"no loaded backend reads {name}. `danseo doctor` has the right names." for name in unknown]
    listed = [{"name": name, "state": state} for name, state in rows]
    app.show(
        {"file": str(keys_path()), "keys": listed, "warnings": warnings},
        lambda: f"{keys_path()}\n{columns(rows, '  ') or '  no keys'}",
    )
