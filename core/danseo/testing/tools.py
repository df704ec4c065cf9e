"""The checks of an MCP tool."""

from inspect import Parameter, signature
from pkgutil import resolve_name
from typing import Any

from danseo.hookspecs.tools import Tool
from danseo.testing.checking import require, survive


def check_tool(tool: Tool) -> None:
    """Its target must load and explain itself, and the server must be able to write a schema for it."""
    function: Any = survive(tool, f"loading {tool.target}", lambda: resolve_name(tool.target))
    require(tool, callable(function) and function.__doc__, "is no function with a docstring")
    parameters = list(signature(function).parameters.values())
    require(tool, parameters, "does not take a Danseo as its first argument")
    for parameter in parameters[1:]:
        require(tool, parameter.annotation is not Parameter.empty, f"has no type for {parameter.name}")
