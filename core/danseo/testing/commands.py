"""The checks of a command."""

from pkgutil import resolve_name

import click
from click.testing import CliRunner

from danseo.hookspecs.commands import Command
from danseo.testing.checking import require, require_type, survive


def check_command(command: Command) -> None:
    """Its target must load, explain itself, and take the flags that every Danseo command takes."""
    require(command, command.summary.strip(), "has no summary")
    loaded = survive(command, f"loading {command.target}", lambda: resolve_name(command.target))
    target = require_type(command, loaded, click.Command)
    for leaf in target.commands.values() if isinstance(target, click.Group) else [target]:
        require(command, leaf.help, f"has no help text for {leaf.name}")
        shown = CliRunner().invoke(leaf, ["--help"]).output
        is_kit_command = "--json" in shown and "--profile" in shown
        require(command, is_kit_command, f"lacks --json or --profile in {leaf.name}; use danseo.commandkit.command")
