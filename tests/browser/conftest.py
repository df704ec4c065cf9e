import pytest

from danseo import Danseo
from danseo_browser import lifecycle, tabs
from support.chromium import require_chromium, running_chromium, write_profile


@pytest.fixture(scope="session")
def shared_chromium(tmp_path_factory):
    with running_chromium(tmp_path_factory.mktemp("chromium")) as devtools:
        yield devtools


@pytest.fixture
def use_profile(tmp_path, monkeypatch):
    def use(**keys):
        monkeypatch.setenv("DANSEO_PROFILE", str(write_profile(tmp_path / "profile.toml", **keys)))

    return use


@pytest.fixture
def browser(shared_chromium, use_profile):
    """The shared Chromium, as the host's browser. Only `localhost` passes the address guard."""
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
