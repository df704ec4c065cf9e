"""`danseo mcp` and `danseo skills`."""

import os
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

import click

from danseo import Danseo, InputError
from danseo.commandkit import App, command, corpus_option, judges_on_option, today_option
from danseo_agents.checks import unseen_by_server
from danseo_agents.hosts import HOST_NAMES, host_named
from danseo_agents.install import Change, mcp_change, record_places, skill_change
from danseo_agents.launcher import full_command, shell_command
from danseo_agents.mcp_config import McpConfig
from danseo_agents.skill import skill_text


@command("mcp")
@corpus_option
@judges_on_option
@today_option
def mcp(app: App) -> None:
    """Serve cases, plan, fetch and check over stdio. Only these flags can name a profile, corpus or judge."""
    _require_sdk()
    from danseo_agents.server import make_server

    def fresh(progress: Callable[[str, int, int], None] | None = None) -> Danseo:
        return Danseo(app.profile, enable=app.enable, disable=app.disable, progress=progress, **app.runtime_flags)

    fresh()  # A wrong flag fails here, not in every call.
    make_server(fresh).run("stdio")


@command("install")
@click.option("--host", type=click.Choice(HOST_NAMES), help="integrated is cli-jaw with agbrowse.")
@click.option("--target", type=click.Path(file_okay=False, path_type=Path), help="The agent's folder of skills.")
@click.option("--mcp", "with_mcp", is_flag=True, help="Also register the MCP server with the host.")
@click.option("--mcp-config", type=click.Path(dir_okay=False, path_type=Path), help="Register it in this file instead.")
@click.option("--dry-run", is_flag=True, help="Say what would change, and change nothing.")
def install(
    app: App, host: str | None, target: Path | None, with_mcp: bool, mcp_config: Path | None, dry_run: bool
) -> None:
    """Install one short skill in the host's spelling. Other skills and servers are kept."""
    if not (host or target):
        raise InputError(f"say where the skill goes: --target DIR, or --host with one of {', '.join(HOST_NAMES)}.")
    place = host_named(host)
    profile = _absolute(app.profile or place.profile or os.environ.get("DANSEO_PROFILE"))
    flags = ["--profile", profile] if profile else []
    danseo = Danseo(profile)
    text = skill_text([*shell_command(), *flags], danseo.browser_commands)
    changes, warnings = [skill_change(target or place.skills, text)], []
    if with_mcp or mcp_config:
        if not (path := mcp_config or place.mcp_config):
            raise InputError("this host has no list of MCP servers. Name your agent's file with --mcp-config.")
        _require_sdk()
        config = McpConfig(path, is_cli_jaw=place.is_cli_jaw)
        changes.append(mcp_change(path, config, [*full_command(), "mcp", *flags]))
        warnings = unseen_by_server(danseo, config.entry or {})
    if not dry_run:
        # An agent that lacks this shell's keys must fail, and not search elsewhere.
        danseo.expect_backends()
        for change in changes:
            change.apply()
        configs = {change.path: place.is_cli_jaw for change in changes[1:]}
        record_places(danseo.home / "plugins/agents", changes[0].path, configs)

    todo = ["run `cli-jaw mcp sync` to pass the server on to its agents"] if place.is_cli_jaw and changes[1:] else []
    files = [{"path": str(change.path), "action": change.action} for change in changes]
    app.show(
        {"ok": True, "dryRun": dry_run, "files": files, "next": todo, "warnings": warnings},
        lambda: "\n".join([*(_describe(change, dry_run) for change in changes), *todo]),
    )


skills = click.Group("skills", help="Install the skill for an agent.", commands=[install])


def _absolute(profile: str | None) -> str | None:
    """The agent will run in another folder."""
    return str(Path(profile).resolve()) if profile and Path(profile).is_file() else profile


def _describe(change: Change, dry_run: bool) -> str:
    return f"{'would be ' if dry_run else ''}{change.action}: {change.path}"


def _require_sdk() -> None:
    if find_spec("mcp") is None:
        raise InputError("the MCP server needs the MCP SDK. Install Danseo with its `mcp` extra.")
