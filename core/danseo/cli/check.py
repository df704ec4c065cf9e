"""`danseo research check`."""

import click

from danseo.cli.batch import answer_rows
from danseo.commandkit import App, command, judge_option, today_option
from danseo.commandkit.layout import wrapped
from danseo.errors import InputError
from danseo.files import read_bytes
from danseo.models.base import Model
from danseo.models.evidence import CheckResult
from danseo.models.usage import usage_lines


class CheckRow(Model):
    claim: str
    text: str


@command("check")
@click.option("--claim", help="The sentence to test.")
@click.option("--file", metavar="FILE", help="A text, a saved page or document, or the JSON that fetch prints.")
@click.option("--batch", metavar="FILE", help="JSON Lines of {claim, text}; answers row for row.")
@click.option("--explain", is_flag=True, help="Show how the verdict came about.")
@judge_option
@today_option
def check(
    app: App, claim: str | None, file: str | None, batch: str | None, explain: bool, judges: tuple[str, ...]
) -> None:
    """Judge one claim against one text."""
    if batch and claim is None and file is None:
        answer_rows(
            app, batch, CheckRow, lambda row: app.danseo.check(row.claim, row.text, judges=judges, explain=explain)
        )
    elif claim is not None and file and not batch:
        result = app.danseo.check(claim, app.danseo.saved_page(read_bytes(file)), judges=judges, explain=explain)
        app.show(result, lambda: _for_people(result))
    else:
        raise InputError("give --claim TEXT and --file FILE, or --batch FILE.")


def _for_people(result: CheckResult) -> str:
    lines = [
        " ".join(
            filter(None, [result.status, "but weak" if result.weak else None, result.judge and f"({result.judge})"])
        )
    ]
    if result.quote:
        lines.append(wrapped(f"“{result.quote}”", "  lead: " if result.status == "pending" else "  "))
    if result.reason:
        lines.append(wrapped(result.reason, "  "))
    lines += [wrapped(line, "  · ") for line in result.explanation]
    return "\n".join([*lines, *usage_lines(result.usage)])
