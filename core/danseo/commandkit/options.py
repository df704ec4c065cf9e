"""Flags that several commands share."""

import datetime as dt
import functools
import re
import unicodedata
from collections.abc import Callable
from typing import Any

import click

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

_DAY_MS = 86_400_000


class _Date(click.ParamType[dt.date]):
    name = "date"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> dt.date:
        if isinstance(value, dt.date):
            return value
        text = unicodedata.normalize("NFKC", value).strip()
        match = re.fullmatch(r"(\d{4})\D+(\d\d?)\D+(\d\d?)\D?", text) or re.fullmatch(r"(\d{4})(\d\d)(\d\d)", text)
        year, month, day = map(int, match.groups()) if match else (0, 0, 0)
        try:
            return dt.date(year, month, day)
        except ValueError:
            self.fail(f"{value!r} is not a date. Write the year first, as in 2026-03-01.", param, ctx)


DATE = _Date()

today_option = click.option("--today", type=DATE, help="The day that relative dates such as 올해 are read against.")
corpus_option = click.option(
    "--corpus", metavar="PATH", help="Work offline on a folder of pages, JSON Lines or CSV; `demo` is built in."
)
judge_option = click.option("--judge", "judges", multiple=True, metavar="NAME", help="Also use this opt-in judge.")
judges_on_option = click.option(
    "--judge", "judges_on", multiple=True, metavar="NAME", help="Also use this opt-in judge."
)
"""Like `judge_option`, but it configures `app.danseo` and does not reach the function."""
tab_option = click.option("--tab", is_flag=True, help="Read the page that the browser's active tab shows.")


def fetch_options(browser: str = "never") -> Decorator:
    """The flags of a command that fetches. The function gets them as one `options: FetchOptions`."""

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        @click.option(
            "--browser",
            type=click.Choice(["never", "auto", "required"]),
            default=browser,
            show_default=True,
            help="Render pages in a browser: auto renders only those that need it.",
        )
        @click.option(
            "--timeout-ms", type=click.IntRange(1, _DAY_MS), help="The deadline for each page.  [default: 15000]"
        )
        @click.option("--max-bytes", type=click.IntRange(1), help="The largest response.  [default: 20000000]")
        @click.option("--allow-private-network", is_flag=True, help="Allow private and loopback addresses.")
        @click.option("--fresh", is_flag=True, help="Skip the page cache.")
        @functools.wraps(function)
        def call(*args: Any, **flags: Any) -> Any:
            from danseo.models.page import FetchOptions

            given = {name: flags.pop(name, None) for name in FetchOptions.model_fields}
            options = FetchOptions(**{name: value for name, value in given.items() if value is not None})
            return function(*args, options=options, **flags)

        return call

    return decorate
