"""Finding, starting and ending the Chromium program."""

import os
import shutil
import subprocess
import time
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import psutil

from danseo.errors import BrowserError
from danseo.files import user_path
from danseo_browser.settings import Settings
from danseo_browser.state import OwnBrowser

_PROGRAMS = (
    "google-chrome",
    "google-chrome-stable",
    "chromium",
    "chromium-browser",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "%ProgramFiles%/Google/Chrome/Application/chrome.exe",
    "%ProgramFiles(x86)%/Google/Chrome/Application/chrome.exe",
    "%LocalAppData%/Google/Chrome/Application/chrome.exe",
)
_HOW_TO_GET = (
    "Install Chrome or Chromium (`apt install chromium`), or run `playwright install chromium`, "
    "or set CHROME_BINARY_PATH to the program."
)
FLAGS = (
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    # The last three would start processes of their own for each rendered page.
    "--disable-features=AutofillServerCommunication,MediaRouter,OptimizationHints,Translate,"
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
    "--password-store=basic",
    "--use-mock-keychain",
    # UDP would pass by the proxy that guards a rendered page.
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
)
_START_S = 40
_STOP_S = 5


def find_program(settings: Settings) -> str:
    if named := settings.executable_path or os.environ.get("CHROME_BINARY_PATH"):
        if program := shutil.which(user_path(named)):
            return program
        raise BrowserError(f"there is no browser at {named}. {_HOW_TO_GET}")
    installed = filter(None, (shutil.which(os.path.expandvars(name)) for name in _PROGRAMS))
    if program := next(installed, None) or _playwrights_own():
        return program
    raise BrowserError(f"no browser is installed. {_HOW_TO_GET}")


def can_sandbox() -> bool:
    """Chromium's sandbox does not start as root, nor in some containers."""
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    return not is_root and os.environ.get("CHROME_NO_SANDBOX") != "1"


def launch(settings: Settings, home: Path, *, headed: bool) -> OwnBrowser:
    """Start a Chromium that outlives this process, on a free port."""
    port_file = home / "profile" / "DevToolsActivePort"
    port_file.unlink(missing_ok=True)
    log_file = home / "chromium.log"
    command = [
        find_program(settings),
        *FLAGS,
        *([] if headed else ["--headless"]),
        *([] if can_sandbox() else ["--no-sandbox"]),
        *settings.flags,
        "--no-startup-window",
        "--window-size=1280,900",
        "--remote-debugging-port=0",
        _profile_flag(home),
    ]
    with log_file.open("wb") as log:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True)
    deadline = time.monotonic() + _START_S
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(FileNotFoundError, ValueError):
            port, identity = port_file.read_text().split()
            return OwnBrowser(pid=process.pid, port=int(port), identity=identity)
        time.sleep(0.02)
    end(process.pid, home)
    raise BrowserError(f"{command[0]} did not start. Its output is in {log_file}.")


def end(pid: int, home: Path) -> bool:
    """End the Chromium that was launched from this folder. False if the pid is gone, or is now another program's."""
    try:
        process = psutil.Process(pid)
        if _profile_flag(home) not in " ".join(process.cmdline()):
            return False
        family = [process, *process.children(recursive=True)]
        process.terminate()
    except psutil.Error:
        return False
    deadline = time.monotonic() + _STOP_S
    while any(map(_is_running, family)) and time.monotonic() < deadline:
        time.sleep(0.02)
    for member in filter(_is_running, family):
        with suppress(psutil.NoSuchProcess):
            member.kill()
    return True


def _is_running(process: psutil.Process) -> bool:
    # psutil's own wait takes a zombie for running, and nothing reaps orphans in many containers.
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def _profile_flag(home: Path) -> str:
    return f"--user-data-dir={(home / 'profile').resolve()}"


def _playwrights_own() -> str | None:
    if not find_spec("playwright"):
        return None
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        return shutil.which(playwright.chromium.executable_path)
