"""The one browser that is kept alive between calls: the host's if it answers, or else Danseo's own."""

from typing import Any

from danseo import PluginContext
from danseo.errors import BrowserError
from danseo_browser.devtools import DevTools
from danseo_browser.hosts import host_browser
from danseo_browser.settings import settings_of
from danseo_browser.state import State, edit_state, read_state


def running(context: PluginContext) -> DevTools | None:
    return host_browser(context) or _own(read_state(context.home))


def require_running(context: PluginContext) -> DevTools:
    if devtools := running(context):
        return devtools
    whose = f" of {context.browser_host}" if context.browser_host else ""
    raise BrowserError(f"no browser{whose} is running. Open a page with `{open_command(context)}`.")


def open_command(context: PluginContext) -> str:
    if context.browser_host == "cli-jaw":
        return "cli-jaw browser navigate URL"
    return f"{context.browser_host or 'danseo'} new-tab URL"


def start(context: PluginContext, *, headed: bool = False, program: str | None = None) -> DevTools:
    """The running browser, which is started if there is none."""
    if devtools := running(context):
        return devtools
    from danseo_browser import chromium

    settings = settings_of(context)
    settings.executable_path = program or settings.executable_path
    with edit_state(context.home) as state:
        if devtools := _own(state):
            return devtools
        if state.own:
            # One that has stopped answering would still hold the profile folder.
            chromium.end(state.own.pid, context.home)
        state.own = chromium.launch(settings, context.home, headed=headed)
        return DevTools(state.own.port)


def stop(context: PluginContext) -> bool:
    """End Danseo's own browser, and never the host's. False if there was none."""
    from danseo_browser import chromium

    with edit_state(context.home) as state:
        own, state.own = state.own, None
        return own is not None and chromium.end(own.pid, context.home)


def status(context: PluginContext) -> dict[str, Any]:
    devtools = running(context)
    if devtools is None:
        return {"running": False, "tabs": 0, "cdpUrl": None, "owner": None}
    owner = "danseo" if devtools == _own(read_state(context.home)) else "host"
    return {"running": True, "tabs": len(devtools.tabs()), "cdpUrl": devtools.url, "owner": owner}


def _own(state: State) -> DevTools | None:
    # Once Danseo's browser has ended, its port may go to somebody else's.
    if state.own and (devtools := DevTools(state.own.port)).identity() == state.own.identity:
        return devtools
    return None
