import pytest

from support.providers import Providers


@pytest.fixture(autouse=True)
def providers(home, site, monkeypatch):
    """For every test, so that none can reach a real provider."""
    return Providers(site, monkeypatch)
