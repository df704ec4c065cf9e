"""`danseo research plan`."""

import datetime as dt
from functools import partial

import click

from danseo.cli.batch import answer_rows
from danseo.commandkit import DATE, App, command, today_option
from danseo.commandkit.layout import readable_url, wrapped
from danseo.errors import InputError
from danseo.models.base import Model
from danseo.models.plan import AtomicQuery, Constraint, Plan


class PlanRow(Model):
    problem: str


@command("plan")
@click.option("--query", metavar="TEXT", help="The question.")
@click.option("--batch", metavar="FILE", help="JSON Lines of {problem}; answers row for row.")
@click.option("--max-queries", type=click.IntRange(1), default=3, show_default=True, help="The most queries to plan.")
@today_option
@click.option("--since", type=DATE, help="Only pages dated from this day on count as evidence.")
def plan(app: App, query: str | None, batch: str | None, max_queries: int, since: dt.date | None) -> None:
    """Take a question apart into conditions and focused queries, offline."""
    make = partial(app.danseo.plan, max_queries=max_queries, since=since)
    if query is not None and batch is None:
        made = make(query)
        app.show(made, lambda: _for_people(made))
    elif batch is not None and query is None:
        answer_rows(app, batch, PlanRow, lambda row: make(row.problem))
    else:
        raise InputError("give either --query TEXT or --batch FILE.")


def _for_people(made: Plan) -> str:
    width = len(made.constraints[-1].id) if made.constraints else 0
    facts = {
        "Asked": made.ask,
        "Sought": made.target,
        "Hints": ", ".join(made.source_hints),
        "Fresh": f"only pages dated {made.since} or later are evidence" if made.since else None,
        "Browser": ", ".join(made.follow_up.browse_reasons),
    }
    sections = [
        ["Conditions", *(_condition(constraint, width) for constraint in made.constraints)]
        if made.constraints
        else ["No conditions: the question states nothing that a page could prove."],
        [wrapped(value, f"{label:<9}") for label, value in facts.items() if value],
        ["Queries", *(_query(number, query) for number, query in enumerate(made.atomic_queries, 1))],
    ]
    return "\n\n".join("\n".join(section) for section in sections if section)


def _condition(constraint: Constraint, width: int) -> str:
    about = f" (about {constraint.subject})" if constraint.subject else ""
    optional = "" if constraint.mandatory else " (narrows the search; needs no proof)"
    return wrapped(constraint.text + about + optional, f"  {constraint.id:<{width}}  ")


def _query(number: int, query: AtomicQuery) -> str:
    filters = query.filters
    notes = [
        query.purpose,
        " ".join(query.constraint_ids),
        filters.vertical,
        " ".join(filters.domains),
        f"from {filters.since}" if filters.since else None,
        f"to {filters.until}" if filters.until else None,
    ]
    lines = [wrapped(query.query, f"  {number}. "), wrapped("; ".join(filter(None, notes)), "     ")]
    return "\n".join([*lines, f"     {readable_url(query.url)}"] if query.url else lines)
