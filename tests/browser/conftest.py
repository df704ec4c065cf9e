from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest

from danseo import Danseo
from danseo._net import loop
from danseo_browser import connection, lifecycle, settling, tabs
from danseo_browser.commands import page
from support.chromium import require_chromium, running_chromium, write_profile


@pytest.fixture(scope="session")
def shared_chromium(tmp_path_factory):
    with running_chromium(tmp_path_factory.mktemp("chromium")) as devtools:
        yield devtools


@pytest.fixture(scope="session")
def shared_playwright(shared_chromium):
    from playwright.async_api import async_playwright

    playwright = loop.run(async_playwright().start())
    yield playwright
    loop.run(playwright.stop())


@pytest.fixture
def warm_playwright(shared_playwright, monkeypatch):
    """Starting Playwright takes most of a second, so calls share one, on one loop. With `own_browser` they do not."""

    @asynccontextmanager
    async def started():
        with connection.browser_errors():
            yield shared_playwright

    monkeypatch.setattr(connection, "_playwright", started)
    monkeypatch.setattr(page, "asyncio", SimpleNamespace(run=loop.run))


@pytest.fixture
def use_profile(tmp_path, monkeypatch):
    def use(**keys):
        monkeypatch.setenv("DANSEO_PROFILE", str(write_profile(tmp_path / "profile.toml", **keys)))

    return use


@pytest.fixture
def browser(shared_chromium, warm_playwright, use_profile, monkeypatch):
    """The shared Chromium, as the host's browser. Only `localhost` passes the address guard."""
    # Pages on loopback come to rest sooner than real ones.
    monkeypatch.setattr(settling, "_QUIET_S", 0.2)
    monkeypatch.setattr(settling, "_NEARLY_EMPTY_QUIET_S", 1.2)
    use_profile(cdp_port=shared_chromium.port, private_hosts=["localhost"])
    context = Danseo().plugin_context("browser")
    yield shared_chromium
    for tab in shared_chromium.tabs():
        tabs.close_tab(context, tab.id)


@pytest.fixture
def own_browser(use_profile):
    """No browser runs yet. The one that the test makes Danseo start is stopped afterwards."""
    use_profile(executable_path=require_chromium())
    context = Danseo().plugin_context("browser")
    yield context
    lifecycle.stop(context)
