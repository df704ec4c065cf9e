"""`danseo eval`: runs a file of questions, by Danseo alone or by an outside agent, and measures the results."""

from __future__ import annotations

from typing import TYPE_CHECKING

from danseo import hookimpl

if TYPE_CHECKING:
    from collections.abc import Iterable

    from danseo import Command


@hookimpl
def danseo_commands() -> Iterable[Command]:
    from danseo import Command

    yield Command(name="eval", summary="Run a file of questions, and score it.", target="danseo_eval.cli:eval_command")
