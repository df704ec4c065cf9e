import click

from danseo.commandkit import App, command
from danseo.commandkit.layout import columns
from danseo_browser import lifecycle
from danseo_browser.commands import context_of


@command("start")
@click.option("--headed/--headless", default=False, help="Show a window, or not (the default).")
@click.option("--chrome-path", metavar="PROGRAM", help="The Chrome or Chromium to start.")
def start(app: App, headed: bool, chrome_path: str | None) -> None:
    """Start a browser, unless Danseo's own or the host's is running."""
    lifecycle.start(context_of(app), headed=headed, program=chrome_path)
    _show_status(app)


@command("stop")
def stop(app: App) -> None:
    """Stop the browser that Danseo started. The host's is left running."""
    stopped = lifecycle.stop(context_of(app))
    app.show({"ok": True, "stopped": stopped}, lambda: "stopped" if stopped else "Danseo has no browser running.")


@command("status")
def status(app: App) -> None:
    """Say whether a browser is running, and whose it is."""
    _show_status(app)


def _show_status(app: App) -> None:
    report = lifecycle.status(context_of(app))
    rows = [(f"{key}:", str(value).lower()) for key, value in report.items() if value is not None]
    app.show({"ok": True, **report}, lambda: columns(rows))


browser = click.Group("browser", [start, stop, status], help="The browser that is kept alive between calls.")
