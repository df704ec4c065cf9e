"""Stands in for `agbrowse` and `cli-jaw browser`, on the Chromium whose port is in HOST_PORT.

Like them, it opens a page without waiting for its data, and leaves another tab in front.
"""

import json
import os
import sys
from pathlib import Path

from danseo_browser.devtools import DevTools

host, command, *arguments = [word for word in sys.argv[1:] if word != "browser"]
devtools = DevTools(int(os.environ["HOST_PORT"]))
state = Path(os.environ["BROWSER_AGENT_HOME"], "browser-state.json" if host == "agbrowse" else "server-memory.json")


def active_url():
    active = json.loads(state.read_text())["activeTargetId"]
    return next(tab.url for tab in devtools.tabs() if tab.id == active)


if command in ("new-tab", "navigate"):
    tab = devtools.open(arguments[0])
    devtools.open("about:blank")
    state.parent.mkdir(exist_ok=True)
    state.write_text(json.dumps({"pid": None, "port": devtools.port, "activeTargetId": tab.id}))
elif command == "status":
    sys.stdout.write(f"running: true\ntabs: 2\ncdpUrl: {devtools.url}\nowner: jaw-owned\n")
elif command == "evaluate":
    sys.stdout.write(json.dumps(active_url()) + "\n")
elif command == "get-dom":
    from playwright.sync_api import sync_playwright

    default = 20_000 if host == "cli-jaw" else None
    limit = int(arguments[arguments.index("--max-chars") + 1]) if "--max-chars" in arguments else default
    with sync_playwright() as playwright:
        pages = playwright.chromium.connect_over_cdp(devtools.url).contexts[0].pages
        sys.stdout.write(next(page for page in pages if page.url == active_url()).content()[:limit] + "\n")
