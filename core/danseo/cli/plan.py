"""`research plan`."""

import datetime as dt

import click

from danseo.commandkit import DATE, App, command, today_option


@command("plan")
@click.option("--query", required=True, metavar="TEXT", help="The question.")
@click.option("--max-queries", type=click.IntRange(1), default=3, show_default=True)
@today_option
@click.option("--since", type=DATE, help="Only pages from this day on count as evidence.")
def plan(app: App, query: str, max_queries: int, since: dt.date | None) -> None:
    """Take a question apart into conditions and focused queries. Offline."""
    made = app.danseo.plan(query, max_queries=max_queries, since=since)
    app.show(made, lambda: str(made))
