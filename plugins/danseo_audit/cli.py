"""`danseo audit`."""

from pathlib import Path

import click

from danseo import FetchOptions, InputError, Page
from danseo.commandkit import App, command, corpus_option, fetch_options, judge_option, tab_option, today_option
from danseo.commandkit.layout import wrapped
from danseo.files import read_bytes, read_text
from danseo.urls import web_url
from danseo_audit.answer.reading import read_answer
from danseo_audit.auditing import audit_parts
from danseo_audit.html import as_html
from danseo_audit.text import as_text

DEMO = Path(__file__).parent / "demo.md"


@command("audit")
@click.argument("file", metavar="FILE|-")
@click.option("--page", "page_files", multiple=True, metavar="[URL=]FILE", help="A page that you read yourself.")
@tab_option
@click.option("--case", metavar="ID", help="Use this case's pages instead of fetching them again.")
@click.option("--format", "form", type=click.Choice(["text", "json", "html"]), default="text", show_default=True)
@click.option("--strict", is_flag=True, help="Exit with 1 if any statement has a problem.")
@corpus_option
@fetch_options()
@judge_option
@today_option
def audit_command(
    app: App,
    file: str,
    page_files: tuple[str, ...],
    tab: bool,
    case: str | None,
    form: str,
    strict: bool,
    options: FetchOptions,
    judges: tuple[str, ...],
) -> None:
    """Check each statement of a Markdown answer against the page that it links to. `demo` is a built-in answer."""
    if form == "html" and app.as_json:
        raise InputError("give --json or --format html, not both.")
    app.as_json |= form == "json"
    named = list(map(_url_and_file, page_files))
    if [file, *(path for _, path in named)].count("-") > 1:
        raise InputError("stdin can be read only once. Give - for one file, and paths for the others.")
    is_demo = file == "demo" and not Path(file).is_file()
    parts = read_answer(read_text(DEMO if is_demo else file))
    corpus = "demo" if is_demo else case and app.danseo.cases.corpus_of(case)
    if corpus and not app.danseo.corpus:
        app.runtime_flags["corpus"] = corpus
        del app.danseo
    pages = [_read_page(app, url, path) for url, path in named]
    if tab:
        pages.append(app.danseo.read_tab(options))
    report = audit_parts(app.danseo, parts, pages=pages, case=case, options=options, judges=judges)
    app.show(report, lambda: as_html(report, parts) if form == "html" else as_text(report, _wrap))
    if strict and report.summary.problems:
        raise click.exceptions.Exit(1)


def _url_and_file(argument: str) -> tuple[str | None, str]:
    url, _, file = argument.rpartition("=")
    return (url, file) if web_url(url) else (None, argument)


def _read_page(app: App, url: str | None, file: str) -> Page:
    page = app.danseo.saved_page(read_bytes(file), url=url)
    if not page.url:
        raise InputError(f"{file} does not say which link it belongs to. Write --page URL={file}.")
    return page


def _wrap(text: str, prefix: str) -> str:
    return wrapped(text, prefix, "    ")
