"""`danseo research run`."""

from typing import Any

import click

from danseo.cli.ledger_text import verification_text
from danseo.commandkit import DATE, App, command, corpus_option, fetch_options, judge_option, today_option
from danseo.errors import InputError


@command("run")
@click.option("--query", help="The question.")
@corpus_option
@click.option("--backend", "backends", multiple=True, metavar="NAME", help="Search only with these backends.")
@click.option("--max-searches", type=click.IntRange(1), default=3, show_default=True)
@click.option("--max-fetches", type=click.IntRange(1), default=15, show_default=True)
@click.option("--since", type=DATE, help="Older and undated pages give only leads.")
@fetch_options()
@judge_option
@today_option
@click.option("--record", metavar="FILE", help="Save the run's HTTP traffic as WARC, without keys.")
@click.option("--replay", metavar="FILE", help="Repeat a recorded run offline, with its question and settings.")
def run(app: App, /, query: str | None, **settings: Any) -> None:
    """Research a question from plan to ledger."""
    if app.runtime_flags["replay"]:
        report = app.danseo.rerun(query)
    elif query is None:
        raise InputError("give the question with --query TEXT, or a recording with --replay FILE.")
    else:
        report = app.danseo.run(query, **settings)
    app.show(report, lambda: verification_text(report))
