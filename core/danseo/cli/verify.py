"""`danseo research verify`, and its two halves: `enrich-fetch` and `browse-plan`."""

import datetime as dt
from collections.abc import Callable
from itertools import zip_longest
from pathlib import Path
from typing import Any

import click

from danseo.cli.ledger_text import browse_plan_text, verification_text
from danseo.commandkit import DATE, App, command, corpus_option, fetch_options, judge_option, tab_option, today_option
from danseo.errors import InputError
from danseo.files import read_bytes, read_model
from danseo.models.page import FetchOptions, Page
from danseo.models.plan import Plan
from danseo.models.report import Enrichment, Verification
from danseo.models.search import SearchResults
from danseo.urls import given_url

_NO_ADDRESS = "stdin"
_plan_option = click.option("--plan", "plan_file", required=True, metavar="FILE", help="What `research plan` printed.")


def _verify_options(function: Callable[..., Any]) -> Callable[..., Any]:
    for option in (
        click.argument("more_results", nargs=-1, metavar=""),
        corpus_option,
        today_option,
        judge_option,
        click.option("--trace", is_flag=True, help="Only echoed in fetchPolicy, as agbrowse does."),
        click.option("--since", type=DATE, help="Older and undated pages give only leads."),
        fetch_options(),
        click.option("--max-results", type=click.IntRange(0), default=5, show_default=True, help="Results to read."),
        tab_option,
        click.option("--url", "page_urls", multiple=True, metavar="URL", help="Where each --page was read, in order."),
        click.option("--page", "page_files", multiple=True, metavar="FILE", help="A page that you read yourself."),
        click.option("--results", "results_files", multiple=True, metavar="FILE...", help="Search results."),
        _plan_option,
    ):
        function = option(function)
    return function


@command("verify")
@_verify_options
def verify(app: App, /, **flags: Any) -> None:
    """Read the results' pages; print the ledger and the next step."""
    report = _verify(app, **flags)
    app.show(report, lambda: verification_text(report))


@command("enrich-fetch")
@_verify_options
def enrich_fetch(app: App, /, **flags: Any) -> None:
    """As verify, without the browser actions in its JSON."""
    report = _verify(app, **flags)
    app.show(report.model_dump(mode="json", exclude={"escalation"}), lambda: verification_text(report))


@command("browse-plan")
@_plan_option
@click.option("--enrichment", required=True, metavar="FILE", help="What `research enrich-fetch` printed.")
@click.option("--max-actions", type=click.IntRange(0), default=5, show_default=True)
def browse_plan(app: App, plan_file: str, enrichment: str, max_actions: int) -> None:
    """Name the pages that need a browser, with reasons and commands."""
    _check_stdin(plan_file, enrichment)
    plan, enriched = read_model(Plan, plan_file), read_model(Enrichment, enrichment)
    result = app.danseo.browse_plan(plan, enriched, max_actions=max_actions)
    app.show(result, lambda: browse_plan_text(result))


def _verify(
    app: App,
    plan_file: str,
    results_files: tuple[str, ...],
    more_results: tuple[str, ...],
    page_files: tuple[str, ...],
    page_urls: tuple[str, ...],
    tab: bool,
    max_results: int,
    options: FetchOptions,
    since: dt.date | None,
    trace: bool,
    judges: tuple[str, ...],
) -> Verification:
    if not results_files and not page_files and not tab:
        raise InputError("give search results with --results FILE, or a page that you read with --page FILE or --tab.")
    if page_urls and len(page_urls) != len(page_files):
        raise InputError("give one --url for each --page, in the same order.")
    _check_stdin(plan_file, *results_files, *more_results, *page_files)
    plan = read_model(Plan, plan_file)
    plan.since = since or plan.since
    results = [_read_results(app, file) for file in (*results_files, *more_results)]
    pages = [_read_page(app, file, url) for file, url in zip_longest(page_files, page_urls)]
    report = app.danseo.verify(
        plan,
        results,
        pages=[*pages, app.danseo.read_tab(options)] if tab else pages,
        options=options,
        max_results=max_results,
        judges=judges,
    )
    report.fetch_policy.trace = trace
    if any(page.url == _NO_ADDRESS for page in pages):
        report.warnings.append("the page from stdin has no address to cite. Give it with --url, or use --tab.")
    return report


def _check_stdin(*files: str) -> None:
    if files.count("-") > 1:
        raise InputError("stdin can be read only once. Give - for one file, and paths for the others.")


def _read_results(app: App, file: str) -> SearchResults:
    data = read_bytes(file)
    try:
        return app.danseo.normalize(data)
    except InputError as error:
        raise InputError(f"{file}: {error}") from error


def _read_page(app: App, file: str, url: str | None) -> Page:
    page = app.danseo.saved_page(read_bytes(file), url=None if url is None else given_url(url))
    page.url = page.url or (_NO_ADDRESS if file == "-" else Path(file).resolve().as_uri())
    return page
