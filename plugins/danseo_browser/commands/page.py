import asyncio
import unicodedata

import click

from danseo import Page
from danseo.commandkit import App, command
from danseo.commandkit.layout import columns, readable_url
from danseo.errors import InputError
from danseo_browser import actions, vision
from danseo_browser.commands import context_of
from danseo_browser.reading import read_tab

_double_option = click.option("--double", is_flag=True, help="Click twice.")


@command("text")
@click.option("--format", "form", type=click.Choice(["text", "html"]), default="text", help="What to print.")
@click.option("--timeout-ms", type=click.IntRange(1), default=15_000, help="How long a new page is waited for.")
def text(app: App, form: str, timeout_ms: int) -> None:
    """Read the active tab, with its frames.

    With --json it is a page, which `research verify --page`, `research check --file` and `case add --page` take.
    """
    tab = asyncio.run(read_tab(context_of(app), timeout_ms / 1000))
    response = tab.response
    page = app.danseo.extract(response)
    page.url, page.source = tab.url, "browser"
    if form == "html":
        app.show({**page.to_json(), "html": response.text}, lambda: response.text)
    else:
        app.show(page, lambda: _described(page))


@command("snapshot")
@click.option("--interactive", is_flag=True, help="Only links, buttons and other controls.")
@click.option("--max-nodes", type=click.IntRange(1), help="At most this many.")
def snapshot(app: App, interactive: bool, max_nodes: int | None) -> None:
    """List the elements of the active tab and its frames, with refs for `danseo click`."""
    found = asyncio.run(actions.snapshot(context_of(app), interactive=interactive, max_nodes=max_nodes))
    rows = [(node["ref"], node["role"], node["name"]) for node in found["nodes"]]
    app.show(found, lambda: columns(rows) or "The page has no such elements.")


@command("click")
@click.argument("ref_or_text")
@_double_option
@click.option("--right", is_flag=True, help="Use the right button.")
def click_element(app: App, ref_or_text: str, double: bool, right: bool) -> None:
    """Click a ref from `danseo snapshot`, or the one element that has exactly this text."""
    clicked = asyncio.run(actions.click(context_of(app), _named(ref_or_text), double=double, right=right))
    opened = [f"It opened a tab: danseo tab-switch {target_id}" for target_id in clicked["openedTabs"]]
    app.show(clicked, lambda: "\n".join([f"clicked {ref_or_text}", *opened]))


@command("scroll")
@click.argument("direction", type=click.Choice(list(actions.DIRECTIONS)))
@click.option("--amount", type=click.IntRange(1, 1_000_000), default=500, show_default=True, help="In CSS pixels.")
def scroll(app: App, direction: str, amount: int) -> None:
    """Scroll the active tab, and wait for what that loads."""
    scrolled = asyncio.run(actions.scroll(context_of(app), direction, amount))
    app.show(scrolled, lambda: f"scrolled {direction} {amount}px")


@command("network")
@click.option("--filter", "containing", default="", metavar="TEXT", help="Only URLs that contain this.")
def network(app: App, containing: str) -> None:
    """List the data that the active tab's scripts have requested. `danseo fetch` may read it directly."""
    found = asyncio.run(actions.data_requests(context_of(app), containing))
    rows = [(entry["status"] or "-", readable_url(entry["url"])) for entry in found["entries"]]
    app.show(found, lambda: columns(rows) or "The page's scripts made no such requests.")


@command("vision-click")
@click.argument("target", nargs=-1, required=True)
@click.option("--provider", type=click.Choice(["codex"]), default="codex", help="Who looks at the screenshot.")
@_double_option
def vision_click(app: App, target: tuple[str, ...], provider: str, double: bool) -> None:
    """Click what TARGET describes, for an element that has no ref. A miss clicks nothing and exits with 1."""
    description = _named(" ".join(target))
    result = asyncio.run(vision.vision_click(context_of(app), description, double=double))
    x, y = result["clicked"].values()
    app.show({**result, "provider": provider}, lambda: f"clicked {description!r} at ({x}, {y})")


def _named(text: str) -> str:
    if not text.strip():
        raise InputError("say what to click.")
    return unicodedata.normalize("NFC", text.strip())


def _described(page: Page) -> str:
    state = f"{page.state} ({page.reason})" if page.reason else page.state
    return f"{page.title or '(untitled)'}\n{readable_url(page.final_url)}\nstate: {state}\n\n{page.content}".rstrip()
