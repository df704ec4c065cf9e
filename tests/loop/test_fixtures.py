import json
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest

from danseo import Danseo, hookimpl
from danseo.testing.fixtures import fixture_files, run_fixture
from support.research import write_json

FIXTURES = Path(__file__).parents[2] / "fixtures"
FILES = fixture_files(FIXTURES)


def altered(tmp_path, name, **changes):
    fixture = json.loads((FIXTURES / f"{name}.json").read_text("utf-8"))
    return write_json(tmp_path / "wrong.json", {**fixture, **changes})


@pytest.mark.parametrize("file", FILES, ids=lambda file: f"{file.parent.name}/{file.stem}")
def test_the_fixture_passes(file):
    result = run_fixture(file)
    assert result.faults == []
    assert all(held for _, held in result.measures)


def test_there_are_five_of_each_class():
    counts = Counter(file.parent.name for file in FILES)
    assert len(counts) == 5
    assert min(counts.values()) >= 5


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"expectedHints": ["academic"]}, "the source hint 'academic' is lost"),
        ({"expectedQueryTerms": ["속초"]}, "no query holds '속초'"),
        ({"expectedLedger": {"status": "complete"}}, "the status is insufficient-evidence, not complete"),
        ({"expectedLedger": {"status": "complete", "supported": ["300만"]}}, "'300만' is pending, not supported"),
        ({"expectedLedger": {"status": "complete", "pending": ["속초"]}}, "'속초' is in no constraint"),
        ({"expectedEscalation": "none"}, "the escalation is fetch, not none"),
        ({"fetchedPages": []}, "is not among fetchedPages"),
        ({"problem": "소금길"}, "the full question is the only query"),
    ],
)
def test_a_wrong_fixture_fails_the_gate(cli, tmp_path, changes, fault):
    outcome = cli("fixtures", "run", altered(tmp_path, "entity/two-halves", **changes))
    assert outcome.status == 1
    assert fault in outcome.stdout


def test_an_unreadable_source_that_nothing_escalates_fails_the_gate(tmp_path):
    pages = [{"url": "https://films.example/1", "state": "timeout"}]
    file = altered(tmp_path, "entity/two-halves", mockSearchResults=[{"url": pages[0]["url"]}], fetchedPages=pages)
    result = run_fixture(file, Danseo(disable=["web"]))
    assert "fetch cannot verify https://films.example/1, and nothing escalates it" in result.faults
    assert not result.measures.escalation_reason_visible


def test_a_plugin_that_fails_fails_the_gate():
    plugin = SimpleNamespace(danseo_judges=hookimpl(lambda: 1 / 0))
    result = run_fixture(FIXTURES / "entity/one-page.json", Danseo(extra_plugins={"broken": plugin}))
    assert "broken" in result.faults[0]


def test_a_misspelt_key_or_an_answer_is_refused(cli, tmp_path):
    outcome = cli("fixtures", "run", altered(tmp_path, "entity/one-page", answer="소금길"))
    assert outcome.status == 2
    assert "answer" in outcome.stderr


def test_the_report_records_each_trajectory(cli):
    (fixture,) = cli("fixtures", "run", FIXTURES / "table/book-shell.json", "--json").json["fixtures"]
    trajectory = fixture["trajectory"]
    assert trajectory["budget"]["maxSearches"] == 3
    assert trajectory["queries"][0]["urls"] == [trajectory["fetches"][0]["url"]]
    assert trajectory["browserActions"][0]["reason"] == "dynamic-page-state"
    assert trajectory["lostAt"]["stage"] == "extraction"
