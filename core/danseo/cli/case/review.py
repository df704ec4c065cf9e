"""The case commands that show, report, list and remove."""

import io
import sys
from typing import Literal

import click

from danseo.cli.case.common import cases_of, one_of, show_result
from danseo.commandkit import App, command

_LISTED_CHARS = 60
_LISTED_CASES = 30


@command("show")
@click.argument("case")
@click.option("--pending", is_flag=True, help="Only the rows that are not settled.")
@click.option("--full", is_flag=True, help="Every quote, page and entry.")
def show(app: App, case: str, pending: bool, full: bool) -> None:
    """Show the slots, the rows and the status."""
    one_of(required=False, pending=pending, full=full)
    show_result(app, cases_of(app).show(case, pending=pending, full=full))


@command("report")
@click.argument("case")
@click.option("--format", "form", type=click.Choice(["md", "html", "json"]), default="md", show_default=True)
def report(app: App, case: str, form: Literal["md", "html", "json"]) -> None:
    """Give the answer, the chain, each dated quote with its link, and the gaps."""
    from danseo.cases import render_report

    full = cases_of(app).show(case, full=True)
    app.as_json = app.as_json or form == "json"
    if form == "html" and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # As the page declares, whatever the locale.
    app.show(full, lambda: render_report(full, "html" if form == "html" else "md"))


@command("list")
@click.option("--all", "everything", is_flag=True, help=f"Not only the latest {_LISTED_CASES}.")
def list_cases(app: App, everything: bool) -> None:
    """List the cases, the latest first."""
    from danseo.commandkit.layout import columns

    listed = cases_of(app).listing(None if everything else _LISTED_CASES)
    rows = [(row.case, row.status, row.question[:_LISTED_CHARS], row.evidence_note) for row in listed]
    app.show({"cases": [row.to_json() for row in listed]}, lambda: columns(rows) or "no cases")


@command("rm")
@click.argument("case")
def remove(app: App, case: str) -> None:
    """Remove a case for good."""
    cases_of(app).remove(case)
    app.show({"ok": True, "case": case}, lambda: f"removed {case}")
