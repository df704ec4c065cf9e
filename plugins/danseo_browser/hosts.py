"""Which browser and which tab the profile's host is using."""

import json
import os
import re
import shutil
import subprocess
from contextlib import suppress
from dataclasses import dataclass

from pydantic import Field

from danseo import PluginContext
from danseo.files import user_path
from danseo.models.base import Model
from danseo_browser.devtools import DevTools, Target

_CLI_JAW_ANSWERS_S = 10


@dataclass(frozen=True)
class HostTab:
    target: Target
    chosen_at_ms: float | None = None
    """When the host last saved its choice, if it saves one."""


class _AgbrowseState(Model):
    port: int | None = Field(default=None, gt=0, lt=65536)
    active_target_id: str | None = None
    saved_at_ms: float = 0


def saved_port(context: PluginContext) -> int | None:
    """The port as far as files tell it."""
    return (_agbrowse_state().port if context.browser_host == "agbrowse" else None) or context.cdp_port


def host_port(context: PluginContext) -> int | None:
    """The port that the host's own commands would use, or else the profile's."""
    if context.browser_host == "cli-jaw" and (status := _ask_cli_jaw("status")):
        # If its browser is not running, one on the default port belongs to another instance.
        running = re.search(r"^cdpUrl: http://[\w.]+:(\d{1,5})\b", status, re.MULTILINE)
        return int(running[1]) if running else None
    return saved_port(context)


def host_browser(context: PluginContext) -> DevTools | None:
    if (port := host_port(context)) and (devtools := DevTools(port)).identity():
        return devtools
    return None


def host_tab(context: PluginContext, tabs: list[Target]) -> HostTab | None:
    """The one of `tabs` that the host's own commands act on, if the host tells."""
    if context.browser_host == "agbrowse":
        state = _agbrowse_state()
        return next((HostTab(tab, state.saved_at_ms) for tab in tabs if tab.id == state.active_target_id), None)
    if context.browser_host == "cli-jaw" and len(tabs) > 1:
        # Its `active-tab` names none until a `tab-switch`, although its commands act on one.
        with suppress(ValueError):
            url = json.loads(_ask_cli_jaw("evaluate", "location.href").strip().rpartition("\n")[2])
            return next((HostTab(tab) for tab in tabs if tab.url == url), None)
    return None


def _agbrowse_state() -> _AgbrowseState:
    """agbrowse too goes on without a file that it cannot read."""
    path = user_path(os.environ.get("BROWSER_AGENT_HOME") or "~/.browser-agent") / "browser-state.json"
    try:
        state = _AgbrowseState.model_validate_json(path.read_bytes())
        return state.model_copy(update={"saved_at_ms": path.stat().st_mtime * 1000})
    except (OSError, ValueError):
        return _AgbrowseState()


def _ask_cli_jaw(*arguments: str) -> str:
    """Its server keeps the port and the tab in memory. Nothing, if it does not answer."""
    if program := shutil.which("cli-jaw"):
        with suppress(OSError, subprocess.SubprocessError):
            return subprocess.run(
                [program, "browser", *arguments],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=_CLI_JAW_ANSWERS_S,
                check=True,
            ).stdout
    return ""
