"""`danseo research plan`."""

import datetime as dt
from functools import partial

import click

from danseo.cli.batch import answer_rows
from danseo.commandkit import DATE, App, command, today_option
from danseo.errors import InputError
from danseo.models.base import Model
from danseo.models.plan import Plan


class PlanRow(Model):
    problem: str


@command("plan")
@click.option("--query", metavar="TEXT", help="The question.")
@click.option("--batch", metavar="FILE", help="JSON Lines of {problem}; answers row for row.")
@click.option("--max-queries", type=click.IntRange(0), default=3, show_default=True, help="At most; 0 means 3.")
@today_option
@click.option("--since", type=DATE, help="Only pages dated from this day on count as evidence.")
def plan(app: App, query: str | None, batch: str | None, max_queries: int, since: dt.date | None) -> None:
    """Take a question apart into conditions and focused queries, offline."""
    make = partial(app.danseo.plan, max_queries=max_queries or 3, since=since)
    if query is not None and batch is None:
        made = make(query)
        app.show(made, lambda: _for_people(made))
    elif batch is not None and query is None:
        answer_rows(app, batch, PlanRow, lambda row: make(row.problem))
    else:
        raise InputError("give either --query TEXT or --batch FILE.")


def _for_people(made: Plan) -> str:
    # Measuring the width of Hangul takes tables that JSON output need not wait for.
    from danseo.cli.plan_text import plan_text

    return plan_text(made)
