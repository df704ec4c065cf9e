"""The plugin's commands, a module for each weight of imports."""

from danseo import PluginContext
from danseo.commandkit import App


def context_of(app: App) -> PluginContext:
    return app.danseo.plugin_context("browser")
