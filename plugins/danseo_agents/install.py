"""The files that installing writes. Each change is worked out in full before any is applied."""

import json
import os
import shutil
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from danseo import InputError
from danseo.files import parse_json, read_text
from danseo_agents.skill import SKILL_ID

SERVER_NAME = "danseo"

Action = Literal["created", "updated", "unchanged"]


@dataclass(frozen=True)
class Change:
    path: Path
    text: str
    action: Action

    def apply(self) -> None:
        """By renaming, so that a crash leaves the old file whole."""
        if self.action == "unchanged":
            return
        if self.path.parent.name == SKILL_ID and self.path.parent.is_symlink():
            self.path.parent.unlink()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self.path.parent, prefix=".") as folder:
            draft = Path(folder) / self.path.name
            draft.write_text(self.text, encoding="utf-8", newline="\n")
            if self.path.exists():
                shutil.copymode(self.path, draft)
            draft.replace(self.path)


def cli_jaw_home() -> Path:
    return Path(os.environ.get("CLI_JAW_HOME") or "~/.cli-jaw").expanduser()


def skill_change(skills: Path, text: str) -> Change:
    """cli-jaw skips a linked folder, so a link is replaced with a real one."""
    path = skills / SKILL_ID / "SKILL.md"
    if not path.is_file():
        return Change(path, text, "created")
    return Change(path, text, "unchanged" if read_text(path) == text and not path.parent.is_symlink() else "updated")


def mcp_change(path: Path, flags: Sequence[str], *, is_cli_jaw: bool) -> Change:
    key = "servers" if is_cli_jaw else "mcpServers"
    old = read_text(path).strip() if path.exists() else ""
    config = parse_json(old or "{}", str(path))
    if not isinstance(config, dict) or not isinstance(servers := config.setdefault(key, {}), dict):
        raise InputError(f"{path} is not an object with an object under {key!r}. Mend it, or move it away.")
    before = servers.get(SERVER_NAME)
    launch = {"command": sys.executable, "args": ["-m", "danseo", "mcp", *flags]}
    servers[SERVER_NAME] = {"env": {}, **(before if isinstance(before, dict) else {}), **launch}
    action: Action = "unchanged" if servers[SERVER_NAME] == before else "updated" if path.exists() else "created"
    return Change(path.resolve(), json.dumps(config, ensure_ascii=False, indent=2) + "\n", action)
