"""For agents and their hosts: the MCP server, the skill, and the table of the hosts' commands."""

from __future__ import annotations

from typing import TYPE_CHECKING

from danseo import hookimpl

if TYPE_CHECKING:
    from collections.abc import Iterable

    from danseo import Command


@hookimpl
def danseo_commands() -> Iterable[Command]:
    from danseo import Command

    yield Command(name="mcp", summary="Serve cases, plan, fetch and check over MCP.", target="danseo_agents.cli:mcp")
    yield Command(name="skills", summary="Install the skill for an agent.", target="danseo_agents.cli:skills")
    yield Command(
        name="surfaces", summary="Compare the hosts' commands with Danseo's.", target="danseo_agents.surfaces:surfaces"
    )
