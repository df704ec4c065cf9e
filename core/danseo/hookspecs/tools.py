"""Tools of the MCP server."""

from dataclasses import dataclass

from danseo.hookspecs.context import Extension


@dataclass(frozen=True, kw_only=True)
class Tool(Extension):
    target: str
    """`module:attribute` of a function, imported only when the server starts.

    It takes a `Danseo` and then the tool's parameters, and returns text. Its docstring is what the agent reads.
    """
    read_only: bool = False
    uses_web: bool = False
