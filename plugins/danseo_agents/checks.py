"""What `danseo doctor` says of the installed skills and MCP entries. It starts none of their commands."""

import os
import re
import shutil
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from danseo import Danseo, DanseoError, Health, InputError
from danseo.files import read_text
from danseo_agents.hosts import HOST_NAMES, host_named
from danseo_agents.install import recorded_places, skill_path
from danseo_agents.launcher import INSTALL_FOR_GOOD, is_in_cache
from danseo_agents.mcp_config import McpConfig, folder_variables
from danseo_agents.skill import command_in, skill_text

_AGAIN = "Run `danseo skills install` again."
_SETTING = re.compile(r"DANSEO_(?!HOME$|PROFILE$|SCREEN$|MAX_SEARCHES$)\w+")


def check_skills(home: Path, danseo: Danseo) -> Iterator[Health]:
    """Those in the hosts' own folders, and those that `skills install` put elsewhere."""
    paths = {*recorded_places(home).skills, *(skill_path(host_named(name).skills).absolute() for name in HOST_NAMES)}
    installed = sorted(filter(os.path.isfile, paths))
    for path in installed:
        yield from _health(f"skill {path}", partial(_diagnose_skill, path))
    if not installed:
        yield Health(name="skill", ok=True, detail="none is installed. See `danseo skills install --help`.")


def check_entries(home: Path, danseo: Danseo) -> Iterator[Health]:
    usual = {host.mcp_config.resolve(): host.is_cli_jaw for host in map(host_named, HOST_NAMES) if host.mcp_config}
    configs = usual | recorded_places(home).configs
    for path in sorted(filter(os.path.isfile, configs)):
        yield from _health(f"MCP entry in {path}", partial(_diagnose_entry, path, configs[path], danseo))


def unseen_by_server(danseo: Danseo, entry: Mapping[str, Any]) -> list[str]:
    """What to do about each thing that this shell has, and the server will not."""
    passed = {**_table(entry.get("env")), **dict.fromkeys(_words(entry.get("env_vars")))}
    variables = [name for name, value in os.environ.items() if value.strip() and name not in passed]
    keys = {name: key for key in danseo.known_keys() for name in key.variables}
    advice = []
    if unsaved := [name for name in variables if name in keys and not keys[name].is_saved]:
        advice.append(f"the MCP server will not get {', '.join(unsaved)} from this shell. Run `danseo keys save`.")
    if settings := [name for name in variables if _SETTING.fullmatch(name) and name not in keys]:
        advice.append(f"the MCP server will not get {', '.join(settings)} from this shell. Set the same in a profile.")
    return advice


def _health(name: str, diagnose: Callable[[], str | None]) -> Iterator[Health]:
    try:
        if detail := diagnose():
            yield Health(name=name, ok=True, detail=detail)
    except DanseoError as error:
        yield Health(name=name, ok=False, detail=str(error))


def _diagnose_skill(path: Path) -> str:
    text = read_text(path).replace("\r\n", "\n")
    if not (command := command_in(text)):
        raise DanseoError(f"it is from an earlier Danseo. {_AGAIN}")
    _require_lasting(command[0])
    if path.parent.is_symlink() and path.parents[1] == host_named("cli-jaw").skills.absolute():
        raise DanseoError(f"its folder is a link, which cli-jaw may skip. {_AGAIN}")
    if text != skill_text(command, _danseo_of(command).browser_commands):
        raise DanseoError(f"it is from another version of Danseo, or was edited. {_AGAIN}")
    return f"it is up to date, and runs {command[0]}."


def _diagnose_entry(path: Path, is_cli_jaw: bool, danseo: Danseo) -> str | None:
    if (entry := McpConfig(path, is_cli_jaw=is_cli_jaw).entry) is None or "url" in entry:
        return None
    program = str(entry.get("command", ""))
    _require_lasting(program)
    _danseo_of(_words(entry.get("args")))
    if find_spec("mcp") is None:
        raise DanseoError("the server needs the MCP SDK. Install Danseo with its `mcp` extra.")
    given = _table(entry.get("env"))
    if other := [name for name, folder in folder_variables().items() if given.get(name) != folder]:
        raise DanseoError(f"its {other[0]} is not that of this shell, so it has other keys and cases. {_AGAIN}")
    if advice := unseen_by_server(danseo, entry):
        raise DanseoError(" Also, ".join(advice))
    return f"it runs {program}."


def _require_lasting(program: str) -> None:
    if not (found := shutil.which(program)):
        raise DanseoError(f"its command, {program}, is not there. {_AGAIN}")
    if is_in_cache(Path(found).parent):
        raise DanseoError(f"its command, {program}, is in a cache that may be cleared. {INSTALL_FOR_GOOD}. {_AGAIN}")


def _danseo_of(command: list[str]) -> Danseo:
    try:
        return Danseo(command[command.index("--profile") + 1] if "--profile" in command[:-1] else None)
    except InputError as error:
        raise DanseoError(f"its profile cannot be used: {error}") from error


def _table(value: object) -> Mapping[str, Any]:
    return value if isinstance(value, Mapping) else {}


def _words(value: object) -> list[str]:
    return list(map(str, value)) if isinstance(value, list) else []
