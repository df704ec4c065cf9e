import click

from danseo.commandkit import App, command
from danseo_browser import tabs
from danseo_browser.commands import context_of

_NO_TAB = "No tab is open. Open one with `danseo new-tab URL`."


@command("tabs")
def list_tabs(app: App) -> None:
    """List the browser's tabs, the most recently used first."""
    rows = tabs.list_tabs(context_of(app))
    app.show(rows, lambda: "\n".join(f"{row['index']}. {_described(row)}" for row in rows) or _NO_TAB)


@command("active-tab")
def active_tab(app: App) -> None:
    """Show the tab that commands act on."""
    active = tabs.active_tab(context_of(app))
    app.show(active, lambda: _described(active) if active["ok"] else _NO_TAB)


@command("new-tab")
@click.argument("url", default=tabs.BLANK)
@click.option("--no-activate", is_flag=True, help="Leave the active tab as it is.")
def new_tab(app: App, url: str, no_activate: bool) -> None:
    """Open URL in a new tab, starting the browser if need be."""
    created = tabs.new_tab(context_of(app), url, activate=not no_activate)
    app.show(created, lambda: f"created tab: {created['targetId']} ({created['url']})")


@command("tab-switch")
@click.argument("index_or_id")
@click.option("--force", is_flag=True, expose_value=False, help="Accepted for agbrowse's sake. Danseo locks no tab.")
def tab_switch(app: App, index_or_id: str) -> None:
    """Make a tab the active one, by its index in `danseo tabs` or its target id."""
    switched = tabs.switch_tab(context_of(app), index_or_id)
    app.show(switched, lambda: f"switched to tab: {switched['targetId']} ({switched['title']})")


@command("tab-close")
@click.argument("target_id")
def tab_close(app: App, target_id: str) -> None:
    """Close the tab with this target id."""
    closed = tabs.close_tab(context_of(app), target_id)
    outcome = "no open tab has the target id" if closed.get("alreadyClosed") else "closed tab:"
    app.show(closed, lambda: f"{outcome} {target_id}")


def _described(tab: tabs.Json) -> str:
    # Importing the layout module would add a tenth to a call with --json.
    from danseo.commandkit.layout import readable_url

    return f"{tab['title'] or '(untitled)'}\n   {readable_url(tab['url'])}\n   targetId: {tab['targetId']}"
