import json

import pytest

from support.research import APP_SHELL, QUESTION, RELEASED, SHOT, WATCHED, film
from support.site import article, serve

KEY = "tvly-secret-0123456789"


@pytest.fixture
def recorded(cli, tmp_path, monkeypatch):
    """A recorded run, whose server is gone and whose key and endpoint are no longer set."""
    with serve() as site, monkeypatch.context() as env:
        legacy = article("소금길", film("소금길", RELEASED, SHOT)).replace("utf-8", "euc-kr").encode("cp949")
        target = site.page(legacy, headers={"Content-Type": "text/html"})
        site.page("User-agent: *\nDisallow: /closed\n", path="/robots.txt")
        closed = site.page(article("소금길", film("소금길", WATCHED)), path="/closed")
        urls = [site.page("", 302, {"Location": target}), site.page(APP_SHELL), site.page("", 404), closed]
        reply = {"query": "q", "results": [{"url": url, "title": "소금길", "content": KEY} for url in urls]}
        site.page(json.dumps(reply), headers={"Content-Type": "application/json"}, path="/search")
        env.setenv("TAVILY_API_KEY", KEY)
        env.setenv("DANSEO_TAVILY_ENDPOINT", site.origin)
        flags = ["--query", QUESTION, "--allow-private-network", "--record", tmp_path / "run.warc", "--json"]
        report = cli("research", "run", *flags).json
    return tmp_path / "run.warc", report


def test_a_replay_gives_the_same_ledger_offline_and_without_the_key(cli, recorded):
    recording, report = recorded
    replayed = cli("research", "run", "--replay", recording, "--json").json
    assert report["summary"]["supported"] == ["c1", "c2"]
    assert replayed["ledger"] == report["ledger"]
    assert replayed["trajectory"] == report["trajectory"]
    assert replayed["trajectory"]["queries"][0]["backends"][0]["keyless"] is False
    assert KEY.encode() not in recording.read_bytes()


def test_a_recording_becomes_a_fixture_that_passes_until_it_is_corrected(cli, recorded, tmp_path):
    file = tmp_path / "reported/bug.json"
    assert cli("fixtures", "new", recorded[0], file).status == 0
    assert cli("fixtures", "run", file).status == 0
    assert cli("fixtures", "new", recorded[0], file).status == 2

    fixture = json.loads(file.read_text("utf-8"))
    assert len(fixture["expectedLedger"]["supported"]) == 2
    fixture["expectedLedger"]["status"] = "complete"
    file.write_text(json.dumps(fixture))
    assert cli("fixtures", "run", file).status == 1


def test_a_recording_answers_only_its_own_question(cli, recorded):
    outcome = cli("research", "run", "--replay", recorded[0], "--query", "다른 질문은?")
    assert outcome.status == 2
    assert "another question" in outcome.stderr


@pytest.mark.parametrize("flags", [["--corpus", "demo"], ["--browser", "auto"]])
def test_a_run_that_could_not_be_replayed_is_not_recorded(cli, tmp_path, flags):
    assert cli("research", "run", "--query", QUESTION, "--record", tmp_path / "run.warc", *flags).status == 2


def test_a_replay_repeats_the_recorded_searches_whatever_is_planned_today(cli, recorded, monkeypatch):
    recording, report = recorded
    monkeypatch.setattr("danseo._planning.plan.plan_queries", lambda *_: [])
    replayed = cli("research", "run", "--replay", recording, "--json").json
    assert replayed["trajectory"]["queries"] == report["trajectory"]["queries"]
