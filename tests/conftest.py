import io
import os
import re
import sys

import pytest
from hypothesis import HealthCheck, settings

from danseo.cli import main
from support.cli import Outcome
from support.site import serve

settings.register_profile(
    "seeded", derandomize=True, max_examples=60, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

OUTSIDE_SETTINGS = re.compile(r"DANSEO_.*|.*_API_KEY.*|NAVER_.*|NCP_.*|KAKAO_.*|SEARXNG_.*|CDP_PORT|.*_PROXY", re.I)


@pytest.fixture(scope="session")
def nowhere():
    with serve() as server:
        yield server.origin


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, nowhere):
    """A state folder of the test's own, none of the developer's keys, profile or proxies, and no real provider."""
    for name in list(os.environ):
        if OUTSIDE_SETTINGS.fullmatch(name):
            monkeypatch.delenv(name)
    for keyless in ("TAVILY", "WIKIPEDIA"):
        monkeypatch.setenv(f"DANSEO_{keyless}_ENDPOINT", nowhere)
    monkeypatch.setenv("DANSEO_WIKIPEDIA_INTERVAL_S", "0")
    monkeypatch.setenv("BROWSER_AGENT_HOME", str(tmp_path / "browser-agent"))
    monkeypatch.setenv("DANSEO_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def site():
    with serve() as server:
        yield server


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run `danseo` with these arguments, in this process."""

    def run(*arguments, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        capsys.readouterr()
        status = main([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return run
