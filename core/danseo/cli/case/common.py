"""What the case commands share."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from danseo.errors import InputError

if TYPE_CHECKING:
    from danseo.cases import Cases
    from danseo.commandkit import App
    from danseo.models.case_report import CaseReport, CaseUpdate, NextAction, Reading


class ListCommand(click.Command):
    """A repeatable option takes every value up to the next option: `--cite p1:4 p1:5`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = {name: p for p in self.params if isinstance(p, click.Option) for name in p.opts}
        lists = {name for name, option in options.items() if option.multiple and (option.metavar or "").endswith("...")}
        spread: list[str] = []
        running = None
        for argument in args:
            name = argument.partition("=")[0]
            if name in options or argument.startswith("--"):
                running = name if name in lists else None
            elif running and spread[-1] != running:
                spread.append(running)
            spread.append(argument)
        return super().parse_args(ctx, spread)


def cases_of(app: App) -> Cases:
    from danseo.cases import Cases

    chosen = {"--profile": [app.profile] if app.profile else [], "--plugin": app.enable, "--no-plugin": app.disable}
    return Cases(app.danseo.runtime, [word for flag, values in chosen.items() for v in values for word in (flag, v)])


def show_result(app: App, result: CaseUpdate | CaseReport | Reading | NextAction) -> None:
    from danseo.cases import as_text

    app.show(result, lambda: as_text(result))


def one_of(*, required: bool = True, **flags: object) -> None:
    given = [name for name, value in flags.items() if value not in (None, False, ())]
    if len(given) > 1 or (required and not given):
        names = ", ".join(f"--{name}" for name in flags)
        raise InputError(f"give {'exactly' if required else 'at most'} one of {names}.")
