"""The files that installing writes. Each change is worked out in full before any is applied."""

import shutil
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from danseo import InputError
from danseo.files import read_model, read_text
from danseo_agents.mcp_config import McpConfig
from danseo_agents.skill import SKILL_ID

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


class Places(BaseModel):
    """The skills and the lists of servers that were installed, so that `doctor` finds them."""

    skills: set[Path] = set()
    configs: dict[Path, bool] = {}
    """Each with whether it is cli-jaw's."""


def skill_path(skills: Path) -> Path:
    return skills / SKILL_ID / "SKILL.md"


def skill_change(skills: Path, text: str) -> Change:
    """cli-jaw skips a linked folder, so a link is replaced with a real one."""
    path = skill_path(skills)
    if not path.is_file():
        return Change(path, text, "created")
    return Change(path, text, "unchanged" if read_text(path) == text and not path.parent.is_symlink() else "updated")


def mcp_change(path: Path, config: McpConfig, command: list[str]) -> Change:
    action: Action = "unchanged" if not config.register(command) else "updated" if path.exists() else "created"
    return Change(path.resolve(), config.text, action)


def recorded_places(home: Path) -> Places:
    try:
        return read_model(Places, home / "installed.json")
    except InputError:
        return Places()


def record_places(home: Path, skill: Path, configs: dict[Path, bool]) -> None:
    known = recorded_places(home)
    places = Places(skills={*known.skills, skill.absolute()}, configs=known.configs | configs)
    with suppress(OSError):  # Installing needs no state folder.
        Change(home / "installed.json", places.model_dump_json(indent=2), "updated").apply()
