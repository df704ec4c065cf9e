"""`danseo research check`."""

import click

from danseo.cli.batch import answer_rows
from danseo.commandkit import App, command, judge_option, today_option
from danseo.commandkit.layout import wrapped
from danseo.errors import InputError
from danseo.files import read_bytes
from danseo.models.base import Model
from danseo.models.evidence import CheckResult


class CheckRow(Model):
    claim: str
    text: str


@command("check")
@click.option("--claim", help="The sentence to test.")
@click.option("--file", metavar="FILE", help="A text, a saved page or document, or the JSON that fetch prints.")
@click.option("--batch", metavar="FILE", help="JSON Lines of {claim, text}; answers row for row.")
@judge_option
@today_option
def check(app: App, claim: str | None, file: str | None, batch: str | None, judges: tuple[str, ...]) -> None:
    """Judge one claim against one text."""
    if batch and claim is None and file is None:
        answer_rows(app, batch, CheckRow, lambda row: app.danseo.check(row.claim, row.text, judges=judges))
    elif claim is not None and file and not batch:
        result = app.danseo.check(claim, app.danseo.saved_page(read_bytes(file)), judges=judges)
        app.show(result, lambda: _for_people(result))
    else:
        raise InputError("give --claim TEXT and --file FILE, or --batch FILE.")


def _for_people(result: CheckResult) -> str:
    lines = [" ".join(filter(None, [result.status, result.judge and f"({result.judge})"]))]
    if result.quote:
        lines.append(wrapped(f"“{result.quote}”", "  lead: " if result.status == "pending" else "  "))
    if result.reason:
        lines.append(wrapped(result.reason, "  "))
    return "\n".join(lines)
