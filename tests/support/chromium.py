"""A real Chromium for tests, which can reach nothing but loopback."""

import json
import os
from contextlib import contextmanager
from importlib.util import find_spec

import pytest

from danseo.errors import BrowserError
from danseo_browser import chromium
from danseo_browser.devtools import DevTools
from danseo_browser.settings import Settings

LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
PIXEL_RATIO = 2


def require_chromium():
    """The program's path. Without a browser the test skips, or fails where REQUIRE_BROWSER is set."""
    give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
    if not find_spec("playwright"):
        give_up("Playwright is not installed: pip install -e '.[test]'")
    try:
        return chromium.find_program(Settings())
    except BrowserError as error:
        give_up(str(error))


@contextmanager
def running_chromium(folder):
    flags = [LOOPBACK_ONLY, "--disable-gpu", f"--force-device-scale-factor={PIXEL_RATIO}"]
    started = chromium.launch(Settings(executable_path=require_chromium(), flags=flags), folder, headed=False)
    try:
        yield DevTools(started.port)
    finally:
        chromium.end(started.pid, folder)


def write_profile(path, *, extend="standalone", cdp_port=None, private_hosts=(), **browser_settings):
    settings = {"flags": [LOOPBACK_ONLY], **browser_settings}
    lines = [
        f"extend = {json.dumps(extend)}",
        f"cdp_port = {cdp_port}" if cdp_port else "",
        f"private_hosts = {json.dumps(list(private_hosts))}",
        "[settings.browser]",
        *(f"{name} = {json.dumps(value)}" for name, value in settings.items()),
    ]
    path.write_text("\n".join(lines))
    return path
