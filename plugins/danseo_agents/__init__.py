"""For agents and their hosts: the MCP server, the skill, and the table of the hosts' commands."""

from __future__ import annotations

from typing import TYPE_CHECKING

from danseo import hookimpl

if TYPE_CHECKING:
    from collections.abc import Iterable

    from danseo import Check, Command, PluginContext


@hookimpl
def danseo_commands() -> Iterable[Command]:
    from danseo import Command

    yield Command(name="mcp", summary="Serve cases, plan, fetch and check over MCP.", target="danseo_agents.cli:mcp")
    yield Command(name="skills", summary="Install the skill for an agent.", target="danseo_agents.cli:skills")
    yield Command(
        name="surfaces", summary="Compare the hosts' commands with Danseo's.", target="danseo_agents.surfaces:surfaces"
    )


@hookimpl
def danseo_checks(context: PluginContext) -> Iterable[Check]:
    from functools import partial

    from danseo import Check
    from danseo_agents.checks import check_entries, check_skills

    yield Check(name="skill", priority=1, run=partial(check_skills, context.home))
    yield Check(name="mcp-entry", run=partial(check_entries, context.home))
