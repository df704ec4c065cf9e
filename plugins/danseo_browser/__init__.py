"""Chromium: rendering pages, and commands for its tabs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from danseo import hookimpl

if TYPE_CHECKING:
    from collections.abc import Iterable

    from danseo import Command, PluginContext, Renderer

_COMMANDS = {
    "browser": ("lifecycle:browser", "Start, stop or check the browser that is kept alive between calls."),
    "tabs": ("tabs:list_tabs", "List the browser's tabs."),
    "active-tab": ("tabs:active_tab", "Show the tab that commands act on."),
    "new-tab": ("tabs:new_tab", "Open a URL in a new tab."),
    "tab-switch": ("tabs:tab_switch", "Make a tab the active one."),
    "tab-close": ("tabs:tab_close", "Close a tab by its target id."),
    "text": ("page:text", "Read the active tab, with its frames."),
    "snapshot": ("page:snapshot", "List the active tab's elements, with refs to click."),
    "click": ("page:click_element", "Click an element of the active tab."),
    "scroll": ("page:scroll", "Scroll the active tab."),
    "network": ("page:network", "List the data that the active tab's scripts requested."),
    "vision-click": ("page:vision_click", "Click what a description names, found in a screenshot."),
}


@hookimpl
def danseo_renderers(context: PluginContext) -> Iterable[Renderer]:
    from danseo import Renderer
    from danseo_browser.renderer import ChromiumRenderer

    renderer = ChromiumRenderer(context)
    return [Renderer(name="chromium", render=renderer.render, diagnose=renderer.diagnose)]


@hookimpl
def danseo_commands() -> Iterable[Command]:
    from danseo import Command

    return [
        Command(name=name, summary=summary, target=f"danseo_browser.commands.{target}")
        for name, (target, summary) in _COMMANDS.items()
    ]
