"""`--batch`: JSON Lines in and out, row for row."""

from collections.abc import Callable

import click

from danseo.commandkit import App
from danseo.errors import InputError
from danseo.files import M, parse_json, read_lines, validate
from danseo.models.base import Model


def answer_rows(app: App, path: str, model: type[M], answer: Callable[[M], Model]) -> None:
    """A bad row gets an error row in its place and costs only itself. The command then exits with 2."""
    failures = 0
    for number, line in read_lines(path):
        try:
            app.show_row(answer(validate(model, parse_json(line, "the row"), "the row")))
        except InputError as error:
            failures += 1
            app.show_row({"ok": False, "error": {"code": error.code, "message": f"{path}, line {number}: {error}"}})
    if failures:
        app.warn(f"{failures} of the rows could not be answered; each has an error row in its place.")
        raise click.exceptions.Exit(InputError.exit_code)
