"""The hooks. Each yields small, named, typed objects, and may take a `context` or nothing.

Every command imports every plugin, so a plugin does its heavy imports inside its hooks or later.
docs/hooks.md has a sample of each hook, and `danseo.testing` has its checks.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import pluggy

if TYPE_CHECKING:
    from collections.abc import Iterable

    from danseo.hookspecs.backends import Backend
    from danseo.hookspecs.checks import Check
    from danseo.hookspecs.commands import Command
    from danseo.hookspecs.context import PluginContext
    from danseo.hookspecs.escalation import EscalationPolicy
    from danseo.hookspecs.extractors import Extractor
    from danseo.hookspecs.judges import Judge
    from danseo.hookspecs.renderers import Renderer, TabReader
    from danseo.hookspecs.routes import RouteProvider
    from danseo.hookspecs.tools import Tool

hookimpl = pluggy.HookimplMarker("danseo")
_hookspec = pluggy.HookspecMarker("danseo")


@_hookspec
def danseo_backends(context: PluginContext) -> Iterable[Backend]:
    """Search backends: from a query to a request, and from the reply to URL candidates."""
    return ()


@_hookspec
def danseo_route_providers(context: PluginContext) -> Iterable[RouteProvider]:
    """Source hints, and where a query with that hint should go."""
    return ()


@_hookspec
def danseo_extractors(context: PluginContext) -> Iterable[Extractor]:
    """Readers of sites and file formats: from a response to a page."""
    return ()


@_hookspec
def danseo_escalation_policies(context: PluginContext) -> Iterable[EscalationPolicy]:
    """Reasons to send a browser to a page."""
    return ()


@_hookspec
def danseo_judges(context: PluginContext) -> Iterable[Judge]:
    """From a claim and passages to a verdict with a quote."""
    return ()


@_hookspec
def danseo_renderers(context: PluginContext) -> Iterable[Renderer]:
    """From a URL to the response that a browser sees."""
    return ()


@_hookspec
def danseo_tab_readers(context: PluginContext) -> Iterable[TabReader]:
    """What the active tab of the user's browser shows, for `--tab`."""
    return ()


@_hookspec
def danseo_commands(context: PluginContext) -> Iterable[Command]:
    """Further commands of the `danseo` program."""
    return ()


@_hookspec
def danseo_tools(context: PluginContext) -> Iterable[Tool]:
    """Further tools of the MCP server."""
    return ()


@_hookspec
def danseo_checks(context: PluginContext) -> Iterable[Check]:
    """Further things for `danseo doctor` to look at."""
    return ()
