"""Where each host keeps its skills and its MCP servers."""

import os
from dataclasses import dataclass
from pathlib import Path

from danseo.files import user_path

HOST_NAMES = ("cli-jaw", "agbrowse", "integrated", "claude-code", "codex")


@dataclass(frozen=True)
class Host:
    skills: Path
    profile: str | None = None
    mcp_config: Path | None = None
    is_cli_jaw: bool = False


def host_named(name: str | None) -> Host:
    shared = Path.home() / ".agents/skills"
    if name in ("cli-jaw", "integrated"):
        home = _folder("CLI_JAW_HOME", "~/.cli-jaw")
        return Host(home / "skills", name, home / "mcp.json", is_cli_jaw=True)
    if name == "claude-code":
        config = _folder("CLAUDE_CONFIG_DIR", "~") / ".claude.json"
        return Host(_folder("CLAUDE_CONFIG_DIR", "~/.claude") / "skills", mcp_config=config)
    if name == "codex":
        return Host(shared, mcp_config=_folder("CODEX_HOME", "~/.codex") / "config.toml")
    return Host(shared, name)


def _folder(variable: str, default: str) -> Path:
    return user_path(os.environ.get(variable) or default)
