"""`danseo mcp` and `danseo skills`."""

import shutil
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

import click

from danseo import Danseo, InputError
from danseo.commandkit import App, command, corpus_option, judges_on_option, today_option
from danseo_agents.install import Change, cli_jaw_home, mcp_change, skill_change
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
@click.option("--host", type=click.Choice(["cli-jaw", "agbrowse", "integrated"]), help="integrated is both of them.")
@click.option("--target", type=click.Path(file_okay=False, path_type=Path), help="The agent's folder of skills.")
@click.option("--mcp", "with_mcp", is_flag=True, help="Also register the MCP server in the host's mcp.json.")
@click.option("--mcp-config", type=click.Path(dir_okay=False, path_type=Path), help="Register it in this file instead.")
@click.option("--dry-run", is_flag=True, help="Say what would change, and change nothing.")
def install(
    app: App, host: str | None, target: Path | None, with_mcp: bool, mcp_config: Path | None, dry_run: bool
) -> None:
    """Install one short skill in the host's spelling. Other skills and servers are kept."""
    if not (host or target):
        raise InputError("say where the skill goes: --host cli-jaw, --host agbrowse, or --target DIR.")
    profile = _absolute(app.profile) or host
    flags = ["--profile", profile] if profile else []
    is_cli_jaw = host in ("cli-jaw", "integrated")
    folder = target or (cli_jaw_home() if is_cli_jaw else Path.home() / ".agents") / "skills"
    changes = [skill_change(folder, skill_text(flags, Danseo(profile).browser_commands))]
    if with_mcp or mcp_config:
        if not (mcp_config or is_cli_jaw):
            raise InputError("this host has no list of MCP servers. Name your agent's file with --mcp-config.")
        _require_sdk()
        changes.append(mcp_change(mcp_config or cli_jaw_home() / "mcp.json", flags, is_cli_jaw=is_cli_jaw))
    for change in () if dry_run else changes:
        change.apply()

    warnings = [] if shutil.which("danseo") else ["the skill calls `danseo`, which is not on PATH."]
    todo = ["run `cli-jaw mcp sync` to pass the server on to its agents"] if is_cli_jaw and len(changes) > 1 else []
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
