"""What a release stored still opens. Each folder holds files that the commit of its name wrote, and what it showed."""

import json
import shutil
from pathlib import Path

import pytest

from danseo import Danseo

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json"))
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


@pytest.fixture
def expected(release):
    return json.loads((release / "expected.json").read_text("utf-8"))


def test_a_case_keeps_its_status_quotes_and_references_and_can_go_on(release, expected, home):
    home.mkdir()
    shutil.copy(release / "cases.sqlite", home)
    cases = Danseo().cases
    shown = cases.show("k1", full=True)
    assert (shown.summary.status, shown.summary.weak) == (expected["status"], False)
    assert [[quote.ref, quote.quote] for row in shown.rows for quote in row.evidence] == expected["quotes"]
    assert {line.ref: line.text for line in cases.read("k1", "p1").lines} == expected["passages"]
    assert cases.retract("k1", "p1").summary.supported == []


def test_a_replay_repeats_the_recorded_searches_whatever_is_planned_today(release, expected, monkeypatch):
    monkeypatch.setattr("danseo._planning.plan.plan_queries", lambda *_: [])
    trajectory = Danseo(replay=release / "run.warc").rerun().trajectory
    assert [(step.query, len(step.urls)) for step in trajectory.queries] == [(q, 1) for q in expected["queries"]]
    assert [[fetch.url, fetch.state] for fetch in trajectory.fetches] == expected["pages"]


@pytest.mark.skipif(not shutil.which("printenv"), reason="the journal's agent is printenv")
def test_a_journal_is_resumed(release, cli, tmp_path):
    journal = shutil.copy(release / "eval.sqlite", tmp_path)
    flags = "--agent", "printenv SAVED_ANSWER", "--journal", journal, "--json"
    report = cli("eval", release / "questions.jsonl", *flags).json
    assert (report["resumed"], report["accuracy"]["correct"]) == (1, 1)
