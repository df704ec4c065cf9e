"""The case commands that bring pages in and read them."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

import click

from danseo.cli.case.common import ListCommand, cases_of, one_of, show_result
from danseo.commandkit import (
    DATE,
    App,
    command,
    corpus_option,
    fetch_options,
    judges_on_option,
    tab_option,
    today_option,
)
from danseo.errors import InputError
from danseo.files import parse_json, read_bytes, read_text

if TYPE_CHECKING:
    from danseo.models.page import FetchOptions


backend_option = click.option(
    "--backend", "backends", multiple=True, metavar="NAME", help="Who searches, or whose reply it is."
)
max_results_option = click.option(
    "--max-results", type=click.IntRange(0, 15), default=5, show_default=True, help="Results to read for each search."
)


@command("open", cls=ListCommand)
@click.option("--query", required=True, help="The whole question.")
@click.option("--row", "rows", multiple=True, metavar="TEXT", help="One condition in your own words; repeat it.")
@click.option("--ask", metavar="TEXT", help="What is asked, in your own words.")
@click.option("--search", "searches", multiple=True, metavar="QUERY", help="Search at once; repeat it.")
@click.option("--url", "urls", multiple=True, metavar="URL...", help="Fetch these at once.")
@click.option("--kind", type=click.Choice(["identify", "collect"]), help="collect reports coverage, not an entity.")
@click.option("--each", multiple=True, metavar="LIST...", help="The items to cover, with commas between them.")
@click.option("--min-sources", type=click.IntRange(1), help="How many independent sources must be cited.")
@click.option("--max-searches", type=click.IntRange(0), help="The budget.  [default: DANSEO_MAX_SEARCHES, or 10]")
@click.option("--since", type=DATE, help="An older or undated page gives only leads.")
@backend_option
@max_results_option
@corpus_option
@judges_on_option
@today_option
@fetch_options()
def open_case(app: App, /, query: str, each: tuple[str, ...], **settings: Any) -> None:
    """Open a case for a question. With --search or --url, also print the passages to decide on."""
    items = [item for listed in each for item in re.split("[,，、\n]", listed) if item.strip()]
    show_result(app, cases_of(app).open(query, each=items, **settings))


@command("apply")
@click.argument("case")
@click.argument("file")
@backend_option
@max_results_option
@judges_on_option
@fetch_options()
def apply(app: App, /, case: str, file: str, **settings: Any) -> None:
    """Record a JSON array of steps from FILE or -: all of them, or none.

    A step is {"do": "add" | "attest" | "bind" | "amend", …} with the arguments of the MCP tool of that name.
    Here an add step may also be {"do": "add", "tab": true}.
    """
    show_result(app, cases_of(app).apply(case, parse_json(read_text(file), file), allow_tab=True, **settings))


@command("add", cls=ListCommand)
@click.argument("case")
@click.option(
    "--url",
    "urls",
    multiple=True,
    metavar="URL...",
    help="Fetch these, or links such as p1:a3; with --page, where it was read.",
)
@click.option("--search", metavar="QUERY", help="Search, and read the best results.")
@click.option("--results", metavar="FILE", help="The reply of a search that you made; its best results are read.")
@click.option("--query", default="", help="The query of --results.")
@click.option("--page", metavar="FILE", help="What your own browser read: HTML, text or page JSON.")
@tab_option
@backend_option
@max_results_option
@corpus_option
@judges_on_option
@fetch_options()
def add(
    app: App,
    case: str,
    urls: tuple[str, ...],
    search: str | None,
    results: str | None,
    query: str,
    page: str | None,
    tab: bool,
    backends: tuple[str, ...],
    max_results: int,
    options: FetchOptions,
) -> None:
    """Add pages: by URL, from a search, or from your own browser."""
    one_of(url=() if page else urls, search=search, results=results, page=page, tab=tab)
    cases = cases_of(app)
    if tab:
        update = cases.add_tab(case, options)
    elif page is not None:
        if len(urls) > 1:
            raise InputError("--page takes one --url.")
        update = cases.add_page(case, app.danseo.saved_page(read_bytes(page), url=next(iter(urls), None)))
    elif results is not None:
        found = app.danseo.normalize(read_bytes(results), backend=next(iter(backends), None), query=query)
        update = cases.add_results(case, found, options=options, max_results=max_results)
    elif search is not None:
        update = cases.search(case, search, backends=backends, options=options, max_results=max_results)
    else:
        update = cases.add_urls(case, urls, options)
    show_result(app, update)


@command("next")
@click.argument("case")
def next_action(app: App, case: str) -> None:
    """Give one action, with its command, its reason and the searches left."""
    show_result(app, cases_of(app).next(case))


@command("read")
@click.argument("case")
@click.argument("page", required=False)
@click.option("--for", "row", metavar="ROW", help="The passages closest to a constraint, an item or ask.")
@click.option("--find", metavar="TEXT", multiple=True, help="Passages with these words, or the closest. Repeatable.")
@click.option("--table", type=click.IntRange(1), help="One table of PAGE.")
@click.option("--links", is_flag=True, help="The links of PAGE, which `add --url p1:a3` follows.")
@click.option("--max-chars", type=click.IntRange(1), default=2000, show_default=True)
@click.option("--offset", type=click.IntRange(0), default=0, help="Skip this many lines.")
def read(
    app: App,
    case: str,
    page: str | None,
    row: str | None,
    find: tuple[str, ...],
    table: int | None,
    links: bool,
    max_chars: int,
    offset: int,
) -> None:
    """Read passages with their references. PAGE is p1, a table p1:t2, or a passage p1:7 to read on from."""
    one_of(required=False, **{"for": row, "find": find, "table": table})
    if table and not page:
        raise InputError("--table needs a page, as in `case read k1 p2 --table 1`.")
    ref = f"{page}:t{table}" if table else page
    show_result(app, cases_of(app).read(case, ref, row=row, find=find, offset=offset, max_chars=max_chars, links=links))
