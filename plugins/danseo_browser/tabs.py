"""The tab commands, with agbrowse's JSON."""

import datetime as dt
import time
from collections.abc import Callable
from typing import Any

from danseo import PluginContext
from danseo.errors import BrowserError
from danseo.urls import given_url, host_of
from danseo_browser import lifecycle
from danseo_browser.devtools import DevTools, Target
from danseo_browser.hosts import host_port, host_tab
from danseo_browser.state import State, edit_state, read_state

Json = dict[str, Any]

BLANK = "about:blank"
_WAIT_S = 3


def list_tabs(context: PluginContext) -> list[Json]:
    devtools = lifecycle.running(context)
    state = read_state(context.home)
    return [{"index": index, **_row(tab, state)} for index, tab in enumerate(devtools.tabs() if devtools else [], 1)]


def current_tab(context: PluginContext, devtools: DevTools) -> Target | None:
    """The tab that Danseo or the host last chose, or if that is gone the browser's most recently used."""
    tabs, state = devtools.tabs(), read_state(context.home)
    own, hosts = _with_id(tabs, state.active_tab), host_tab(context, tabs)
    if hosts and (not own or hosts.chosen_at_ms is None or hosts.chosen_at_ms > state.last_active_at.get(own.id, 0)):
        return hosts.target
    return own or next(iter(tabs), None)


def active_tab(context: PluginContext) -> Json:
    devtools = lifecycle.running(context)
    tab = current_tab(context, devtools) if devtools else None
    state = read_state(context.home)
    return {
        "ok": tab is not None,
        "port": devtools.port if devtools else host_port(context),
        "persistedTargetId": state.active_tab,
        "currentTargetId": tab and tab.id,
        "targetId": tab and tab.id,
        "tab": tab and _row(tab, state),
        "url": tab and tab.url,
        "title": tab.title if tab else "",
        "source": "persisted-active-target" if tab and tab.id == state.active_tab else "current-playwright-page",
    }


def new_tab(context: PluginContext, url: str, *, activate: bool) -> Json:
    if url != BLANK:
        given_url(url)  # Only checked: its fragment may choose what the page shows.
    devtools = lifecycle.start(context)
    previous = current_tab(context, devtools)
    tab = devtools.open(url)
    # Chromium always opens a tab in front.
    if front := tab if activate else previous:
        _activate(context, devtools, front)
    tab = _await_tab(devtools, tab, lambda found: found is None or url == BLANK or _has_title(found)) or tab
    return {
        "ok": True,
        "status": "created",
        "targetId": tab.id,
        "url": tab.url or url,
        "title": tab.title,
        "activated": activate,
        "lastActiveAt": read_state(context.home).last_active_at.get(tab.id),
    }


def switch_tab(context: PluginContext, index_or_id: str) -> Json:
    devtools = lifecycle.require_running(context)
    tabs = devtools.tabs()
    by_index = {str(index): tab for index, tab in enumerate(tabs, 1)}.get(index_or_id)
    tab = by_index or _with_id(tabs, index_or_id)
    if tab is None:
        raise BrowserError(f"there is no tab {index_or_id}. `danseo tabs` lists the indexes and target ids.")
    _activate(context, devtools, tab)
    return {"ok": True, "tab": int(index_or_id) if by_index else None, "targetId": tab.id, "title": tab.title}


def close_tab(context: PluginContext, target_id: str) -> Json:
    devtools = lifecycle.require_running(context)
    closed = {"ok": True, "status": "closed", "closed": True, "targetId": target_id}
    tab = _with_id(devtools.tabs(), target_id)
    if tab:
        devtools.close(tab)
        if _await_tab(devtools, tab, lambda found: found is None):
            raise BrowserError(f"the tab {target_id} did not close. It may be asking whether to leave the page.")
    with edit_state(context.home) as state:
        if state.active_tab == target_id:
            state.active_tab = None
    return closed if tab else {**closed, "alreadyClosed": True}


def _activate(context: PluginContext, devtools: DevTools, tab: Target) -> None:
    devtools.activate(tab)
    with edit_state(context.home) as state:
        alive = {other.id for other in devtools.tabs()}
        state.last_active_at = {id_: at for id_, at in state.last_active_at.items() if id_ in alive}
        state.last_active_at[tab.id] = _now_ms()
        state.active_tab = tab.id


def _await_tab(devtools: DevTools, tab: Target, is_ready: Callable[[Target | None], bool]) -> Target | None:
    """The tab as it is once it is ready or the wait is over. None if it is gone."""
    deadline = time.monotonic() + _WAIT_S
    while not is_ready(found := _with_id(devtools.tabs(), tab.id)) and time.monotonic() < deadline:
        time.sleep(0.03)
    return found


def _has_title(tab: Target) -> bool:
    """The title is empty until the server answers, and then the address until the page names itself."""
    return bool(tab.title) and not tab.title.startswith(host_of(tab.url).removeprefix("www."))


def _with_id(tabs: list[Target], target_id: str | None) -> Target | None:
    return next((tab for tab in tabs if tab.id == target_id), None)


def _row(tab: Target, state: State) -> Json:
    row: Json = {"targetId": tab.id, "url": tab.url, "title": tab.title, "type": "page", "pinned": False}
    at = state.last_active_at.get(tab.id)
    if at is None:
        return {**row, "lastActiveAt": None, "idleForMs": None, "idleFor": "untracked", "lastActiveAtIso": None}
    idle_ms = _now_ms() - at
    iso = dt.datetime.fromtimestamp(at / 1000, dt.UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
    return {**row, "lastActiveAt": at, "idleForMs": idle_ms, "idleFor": _age(idle_ms), "lastActiveAtIso": iso}


def _age(ms: int) -> str:
    units = {"d": 86_400_000, "h": 3_600_000, "m": 60_000, "s": 1000}
    return next((f"{ms // length}{unit}" for unit, length in units.items() if ms >= length), "now")


def _now_ms() -> int:
    return time.time_ns() // 1_000_000
