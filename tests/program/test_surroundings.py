"""Closed streams, a state folder that cannot be written, and Ctrl-C."""

import json
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from support.research import QUESTION, RELEASED, SHOT, WATCHED, film, write_rows
from support.site import article

pytestmark = pytest.mark.skipif(os.name == "nt", reason="they need a POSIX shell and signals")

DANSEO = [sys.executable, "-m", "danseo"]


def redirected(redirection, *arguments):
    command = ["sh", "-c", f'"$@" {redirection}', "sh", *DANSEO, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_closed_streams_are_empty_ones():
    assert redirected("<&- >&- 2>&-", "extract", "-", "--json").returncode == 0


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no device that is always full")
def test_a_full_disk_is_reported_on_stderr():
    done = redirected(">/dev/full", "research", "plan", "--query", QUESTION, "--json")
    assert done.returncode != 0
    assert done.stderr.startswith("error: No space left")
    assert "Traceback" not in done.stderr


@pytest.fixture
def unwritable_home(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("DANSEO_HOME", str(tmp_path / "file/home"))


@pytest.mark.parametrize("arguments", [["tabs"], ["research", "search", "--query", "산", "--corpus", "demo"]])
def test_what_needs_the_state_folder_says_how_to_move_it(cli, unwritable_home, arguments):
    outcome = cli(*arguments)
    assert outcome.status == 2
    assert "Set DANSEO_HOME" in outcome.stderr


def test_a_run_that_cannot_be_kept_still_gives_its_ledger(cli, unwritable_home, site, monkeypatch):
    url = site.page(article("소금길", film("소금길", RELEASED, SHOT, WATCHED)))
    site.page(json.dumps({"results": [{"url": url}]}), path="/search")
    monkeypatch.setenv("DANSEO_TAVILY_ENDPOINT", site.origin)
    report = cli(
        "research", "run", "--query", QUESTION, "--backend", "tavily", "--allow-private-network", "--json"
    ).json
    assert (report["summary"]["status"], report["case"]) == ("complete", None)
    assert "not kept" in report["warnings"][-1]


@pytest.mark.parametrize("arguments", [["research", "search", "--query", "산"], ["eval", "questions.jsonl"]])
def test_an_interrupt_does_not_wait_for_a_silent_provider(site, tmp_path, monkeypatch, arguments):
    asked, released = threading.Event(), threading.Event()
    site.route(lambda _: (asked.set(), released.wait()), "/search")
    monkeypatch.setenv("DANSEO_TAVILY_ENDPOINT", site.origin)
    monkeypatch.setenv("DANSEO_TAVILY_TIMEOUT_S", "600")
    write_rows(tmp_path / "questions.jsonl", [{"problem": QUESTION}])
    # A shell that runs the tests in the background has their children ignore the signal.
    program = "import signal, danseo.cli; signal.signal(signal.SIGINT, signal.default_int_handler); danseo.cli.main()"
    process = subprocess.Popen([sys.executable, "-c", program, *arguments], cwd=tmp_path)
    try:
        assert asked.wait(60)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    finally:
        released.set()
        process.kill()
