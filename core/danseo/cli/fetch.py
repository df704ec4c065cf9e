"""`fetch` and `extract`."""

import functools
import unicodedata
from collections.abc import Callable
from typing import Any

import click

from danseo.commandkit import App, command, fetch_options
from danseo.commandkit.layout import columns, readable_url
from danseo.files import read_bytes
from danseo.models.excerpt import Excerpt, excerpt
from danseo.models.fetch_report import fetch_report, links_in
from danseo.models.http import Response
from danseo.models.page import FetchOptions, Link, Page
from danseo.urls import given_url

Narrow = Callable[[Page], Excerpt]

_links_option = click.option("--links", is_flag=True, help="List the links in the content instead of its text.")

# A call written for agbrowse still works, and is told what Danseo does not do.
_UNHEEDED: dict[str, tuple[tuple[object, ...], str]] = {
    "browser_session": (("existing", "user", "interactive"), "a page is never rendered with your logins"),
    "identity": (("chrome",), "Danseo always says who it is"),
    "no_public_endpoints": ((True,), "Danseo goes wherever the page itself gets its text"),
    "allow_third_party_reader": ((True,), "Danseo reads only the original"),
    "allow_archive": ((True,), "Danseo reads only the original"),
}


def part_options(function: Callable[..., Any]) -> Callable[..., Any]:
    """The flags that ask for one part of a page. The function gets them as one `narrow`."""

    @click.option("--find", metavar="TEXT", help="Only the lines that hold these words, with their headings.")
    @click.option("--table", type=click.IntRange(1), metavar="N", help="Only the Nth table.")
    @click.option("--offset", type=click.IntRange(0), default=0, metavar="N", help="Start at this character.")
    @click.option("--max-chars", type=click.IntRange(1), metavar="N", help="At most this many characters.")
    @functools.wraps(function)
    def call(*args: Any, find: str | None, table: int | None, offset: int, max_chars: int | None, **flags: Any) -> Any:
        def narrow(page: Page) -> Excerpt:
            # An unread page is a result to report, and not a wrong table number.
            number = table if page.is_evidence else None
            return excerpt(page, find=find, table=number, offset=offset, max_chars=max_chars)

        return function(*args, narrow=narrow, **flags)

    return call


@command("fetch")
@click.argument("url")
@part_options
@_links_option
@fetch_options(browser="auto")
@click.option("--no-browser", is_flag=True, help="The same as --browser never.")
@click.option("--selector", metavar="CSS", help="Only the first element that this matches.")
@click.option(
    "--browser-session",
    type=click.Choice(["none", "isolated", "existing", "user", "interactive"]),
    help="none is --browser never. All others are isolated: a page is never rendered with your logins.",
)
@click.option("--identity", type=click.Choice(["auto", "minimal", "chrome"]), hidden=True)
@click.option("--no-public-endpoints", is_flag=True, hidden=True)
@click.option("--allow-third-party-reader", is_flag=True, hidden=True)
@click.option("--allow-archive", is_flag=True, hidden=True)
@click.option("--trace", is_flag=True, help="List every request that was made.")
@click.option("--record", type=click.Path(dir_okay=False), help="Save the traffic as WARC.")
@click.option("--replay", type=click.Path(dir_okay=False), help="Answer from this WARC file, offline.")
def fetch(
    app: App,
    url: str,
    narrow: Narrow,
    options: FetchOptions,
    no_browser: bool,
    trace: bool,
    links: bool,
    **host_flags: str | bool | None,
) -> None:
    """Read a page or document from the web, as Markdown with its tables."""
    if no_browser or host_flags["browser_session"] == "none":
        options = options.model_copy(update={"browser": "never"})
    page = app.danseo.fetch(unicodedata.normalize("NFC", url).strip(), options)
    page.warnings += [
        f"--{flag.replace('_', '-')} has no effect: {why}"
        for flag, (values, why) in _UNHEEDED.items()
        if host_flags[flag] in values
    ]
    _show(app, page, options, narrow, links, trace)


@command("extract")
@click.argument("file")
@click.option("--url", help="Where the file came from, for site rules and relative links.")
@click.option("--content-type", metavar="TYPE", help="The Content-Type that it was served with.")
@part_options
@_links_option
def extract(app: App, file: str, url: str | None, content_type: str | None, narrow: Narrow, links: bool) -> None:
    """Read a saved page or document. Offline."""
    source = "" if url is None else given_url(url)
    response = Response(source, read_bytes(file), headers={"content-type": content_type} if content_type else {})
    _show(app, app.danseo.extract(response).model_copy(update={"source": "host"}), FetchOptions(), narrow, links)


def _show(app: App, page: Page, options: FetchOptions, narrow: Narrow, links: bool, trace: bool = False) -> None:
    part = narrow(page)
    app.show(fetch_report(page, options, part=part, trace=trace), lambda: _describe(page, part, links, trace))


def _describe(page: Page, part: Excerpt, links: bool, trace: bool) -> str:
    facts = [
        ("title", page.title),
        ("url", readable_url(page.final_url)),
        ("state", f"{page.state}: {page.reason}" if page.reason else page.state),
        ("date", page.date),
        ("fetched", page.fetched_at and f"{page.fetched_at.astimezone():%Y-%m-%d %H:%M %Z}"),
        ("tables", len(page.tables)),
        ("content at", page.follow),
        ("next page", page.next),
        *(("attachment", f"{each.name} {each.url}".strip()) for each in page.attachments),
        *(("request", f"{readable_url(each.url)}  {each.reason}") for each in (page.attempts if trace else ())),
    ]
    body = _link_list(links_in(page, part)) if links else part.content.strip()
    return "\n\n".join(filter(None, [columns(fact for fact in facts if fact[1]), body, _position(page, part)]))


def _link_list(links: list[Link]) -> str:
    return "\n".join(f"- {link.text}\n  {link.url}" for link in links) or "The content has no links."


def _position(page: Page, part: Excerpt) -> str:
    if part.matches == [] and page.content:
        return "No line holds all of those words."
    if part.next_offset is not None:
        shown = f"Characters {part.offset:,} to {part.next_offset:,} of {part.total_chars:,}"
        return f"{shown}. Read on with --offset {part.next_offset}."
    if part.offset >= part.total_chars > 0:
        return f"The text ends at {part.total_chars:,} characters."
    return ""
