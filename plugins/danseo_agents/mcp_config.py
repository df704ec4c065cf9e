"""A host's list of MCP servers: JSON, or Codex's TOML."""

import json
import os
from collections.abc import Mapping, MutableMapping
from pathlib import Path
from typing import Any

from danseo import InputError
from danseo.files import parse_json, read_text, user_path

SERVER_NAME = "danseo"
# They say where Danseo's keys and cases are, and a client would not pass them on.
_FOLDER_VARIABLES = ("DANSEO_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME")


def folder_variables() -> dict[str, str]:
    return {name: str(user_path(os.environ[name]).absolute()) for name in _FOLDER_VARIABLES if os.environ.get(name)}


class McpConfig:
    def __init__(self, path: Path, *, is_cli_jaw: bool) -> None:
        self._is_toml = path.suffix == ".toml"
        self._key = "mcp_servers" if self._is_toml else "servers" if is_cli_jaw else "mcpServers"
        self._config = self._parsed(path)
        if not isinstance(self._config, Mapping) or not isinstance(self._config.get(self._key, {}), Mapping):
            raise InputError(f"{path} is not an object with an object under {self._key!r}. Mend it, or move it away.")

    @property
    def entry(self) -> MutableMapping[str, Any] | None:
        entry = self._config.get(self._key, {}).get(SERVER_NAME)
        return entry if isinstance(entry, MutableMapping) else None

    def register(self, command: list[str]) -> bool:
        """Whether that changes anything. What the user added to the entry stays."""
        before = self.text
        wanted = {"command": command[0], "args": command[1:], "env": folder_variables()}
        if self.entry is None:
            if self._key in self._config:
                self._config[self._key][SERVER_NAME] = wanted
            else:
                self._config[self._key] = {SERVER_NAME: wanted}
        else:
            if isinstance(own := self.entry.get("env"), Mapping):
                wanted["env"] = {**own, **folder_variables()}
            self.entry.update({key: value for key, value in wanted.items() if self.entry.get(key) != value})
        return self.text != before

    @property
    def text(self) -> str:
        if self._is_toml:
            return str(self._config.as_string())
        text = json.dumps(self._config, ensure_ascii=False, indent=2) + "\n"
        return text.encode(errors="backslashreplace").decode()  # Half of a surrogate pair is escaped again.

    def _parsed(self, path: Path) -> Any:
        text = _text_of(path) if path.exists() else ""
        if not self._is_toml:
            try:
                return json.loads(text.strip() or "{}")
            except (ValueError, RecursionError):
                return parse_json(text, str(path))  # for its message
        import tomlkit

        try:
            return tomlkit.parse(text)
        except (tomlkit.exceptions.TOMLKitError, RecursionError) as error:
            raise InputError(f"{path} is not valid TOML: {error}.") from error


def _text_of(path: Path) -> str:
    """`read_text` would compose Hangul, and a host looks up its projects by their paths as macOS spells them."""
    try:
        return path.read_bytes().decode("utf-8-sig")
    except (UnicodeDecodeError, OSError):
        return read_text(path)
