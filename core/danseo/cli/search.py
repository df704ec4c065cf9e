"""`research search` and `research normalize-results`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from danseo.commandkit import DATE, App, command, corpus_option, today_option
from danseo.commandkit.layout import readable_url, wrapped
from danseo.files import read_bytes

if TYPE_CHECKING:
    import datetime as dt

    from danseo.models.search import SearchResult, SearchResults

_SNIPPET_CHARS = 160
_VERTICALS = ["blog", "cafe", "news", "kin", "encyclopedia", "academic"]


@command("search")
@click.option("--query", required=True, help="A few key words, such as one query of a plan.")
@click.option("--backend", "backends", multiple=True, metavar="NAME", help="Search with this one; may be repeated.")
@corpus_option
@click.option("--count", type=click.IntRange(1, 1000), default=10, show_default=True, help="How many results.")
@click.option("--domain", "domains", multiple=True, metavar="HOST", help="Only this site; may be repeated.")
@click.option("--since", type=DATE, help="Only pages published on this day or later.")
@click.option("--until", type=DATE, help="Only pages published on this day or earlier.")
@click.option("--vertical", type=click.Choice(_VERTICALS), help="Only this kind of page.")
@today_option
@click.option("--record", metavar="FILE", help="Save the requests and replies, without keys, as WARC.")
@click.option("--replay", metavar="FILE", help="Answer from a recording instead of the web.")
def search(
    app: App,
    query: str,
    backends: tuple[str, ...],
    count: int,
    domains: tuple[str, ...],
    since: dt.date | None,
    until: dt.date | None,
    vertical: str | None,
) -> None:
    """Search the web or a corpus for URL candidates."""
    from danseo.models.plan import Filters

    filters = Filters(domains=list(domains), since=since, until=until, vertical=vertical)
    results = app.danseo.search(query, backends=backends, filters=filters, count=count)
    app.show(results, lambda: describe(results))


@command("normalize-results")
@click.option(
    "--file", required=True, metavar="FILE", help="A reply, MCP text, an SDK dump or a list of links; - is stdin."
)
@click.option("--backend", metavar="NAME", help="Whose reply it is. By default its shape decides.")
@click.option("--query", default="", help="The query that it answers.")
@click.option("--url", help="Where it came from; needed for a saved results page.")
def normalize_results(app: App, file: str, backend: str | None, query: str, url: str | None) -> None:
    """Turn a search reply that you hold into URL candidates."""
    results = app.danseo.normalize(read_bytes(file), backend=backend, query=query, url=url)
    app.show(results, lambda: describe(results))


def describe(results: SearchResults) -> str:
    answered = ", ".join(report.name for report in results.backends if not report.error_code)
    source = f"from {answered}" if answered else f"read as {results.shape or results.schema_version}"
    count = len(results.results)
    lines = [f"{count} result{'s' * (count != 1)}{f' for {results.query}' if results.query else ''}, {source}"]
    lines += [_describe_row(row, len(results.backends) > 1) for row in results.results]
    if results.dropped:
        lines.append("Dropped: " + ", ".join(f"row {row.rank} ({row.reason})" for row in results.dropped))
    if count:
        lines.append("These are leads. Only the pages themselves are evidence.")
    return "\n\n".join(lines)


def _describe_row(row: SearchResult, with_finders: bool) -> str:
    indent = " " * 4
    facts = [row.date, f"found by {', '.join(row.found_by)}" if with_finders else None]
    snippet = row.snippet[:_SNIPPET_CHARS] + "…" * (len(row.snippet) > _SNIPPET_CHARS)
    lines = [
        wrapped(" · ".join(filter(None, [row.title or "(no title)", *facts])), f"{row.rank:>2}. "),
        indent + readable_url(row.url),
    ]
    return "\n".join([*lines, wrapped(snippet, indent)] if snippet else lines)
