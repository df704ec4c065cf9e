"""Each kind of file, as people's editors, shells and scripts save it, gives what the clean file gives."""

import json
import unicodedata
from pathlib import Path

import pytest

from support.research import APP_SHELL, QUESTION, RELEASED, SHOT, WATCHED, film, write_json
from support.site import article

TEXT = film("소금길", RELEASED, SHOT, WATCHED)
FIXTURE = Path(__file__).parents[2] / "fixtures/entity/one-page.json"


def decomposed(text):
    return unicodedata.normalize("NFD", text)


def escaped(text):
    """As Python and PowerShell write JSON by default, here from a Mac's decomposed text."""
    return "".join(letter if letter.isascii() else json.dumps(letter)[1:-1] for letter in decomposed(text)).encode()


SAVINGS = {
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "powershell": lambda text: f"{text}\n\n".replace("\n", "\r\n").encode("utf-16"),
    "cp949": lambda text: text.encode("cp949"),
    "mac": lambda text: decomposed(text).encode(),
    "escaped": escaped,
}


@pytest.fixture(params=SAVINGS)
def saved(request, tmp_path):
    def save(content, name="saved"):
        text = content if isinstance(content, str) else json.dumps(content, ensure_ascii=False, indent=2)
        (tmp_path / name).write_bytes(SAVINGS[request.param](text))
        return tmp_path / name

    return save


@pytest.fixture
def plan(cli):
    return cli("research", "plan", "--query", QUESTION, "--json").json


def lines(*rows):
    return "\n".join(json.dumps(row, ensure_ascii=False) for row in rows)


def test_a_plan_and_a_saved_page(cli, saved, plan):
    page = {"state": "ok", "url": "https://films.test/1", "title": "소금길", "content": TEXT}
    report = cli("research", "verify", "--plan", saved(plan, "plan"), "--page", saved(page), "--json").json
    assert (report["summary"]["status"], report["summary"]["candidate"]["name"]) == ("complete", "소금길")
    assert [row["text"] for row in report["ledger"]["constraints"]] == [c["text"] for c in plan["constraints"]]


def test_a_hosts_dom(cli, saved):
    outcome = cli("research", "check", "--claim", SHOT, "--file", saved({"html": article("소금길", TEXT)}), "--json")
    assert (outcome.json["status"], outcome.json["quote"]) == ("supported", SHOT)


def test_results(cli, saved):
    rows = [{"url": "https://films.test/1", "title": "영화 소금길의 촬영지", "snippet": TEXT}]
    (row,) = cli("research", "normalize-results", "--file", saved(rows), "--json").json["results"]
    assert (row["url"], row["title"]) == (rows[0]["url"], rows[0]["title"])


def test_an_enrichment(cli, saved, plan, tmp_path):
    (tmp_path / "shell.html").write_text(APP_SHELL, "utf-8")
    page = cli("extract", tmp_path / "shell.html", "--url", "https://films.test/1", "--json").stdout
    flags = ["--plan", write_json(tmp_path / "plan", plan), "--json"]
    enrichment = cli("research", "enrich-fetch", *flags, "--page", "-", stdin=page).json
    (action,) = cli("research", "browse-plan", *flags, "--enrichment", saved(enrichment)).json["actions"]
    assert (action["title"], action["reasons"]) == ("앱", ["dynamic-page-state"])


def test_batches(cli, saved, plan):
    planned = cli("research", "plan", "--batch", saved(lines(*[{"problem": QUESTION}] * 2))).stdout
    assert list(map(json.loads, planned.splitlines())) == [plan, plan]
    assert cli("research", "check", "--batch", saved(lines({"claim": SHOT, "text": TEXT}))).json["quote"] == SHOT


def test_a_corpus_and_a_question_file(cli, saved):
    corpus = saved(lines({"url": "https://films.test/1", "title": "소금길", "text": TEXT}), "corpus")
    questions = saved(lines({"problem": QUESTION, "answer": "소금길"}))
    assert cli("eval", questions, "--corpus", corpus, "--json").json["complete"] == 1


def test_a_fixture(cli, saved):
    assert cli("fixtures", "run", saved(FIXTURE.read_text("utf-8")), "--json").json["passed"] == 1


def test_a_profile(cli, saved):
    profile = saved('extend = "cli-jaw"\n[settings.wikipedia]\nnote = "사내 검색만 쓴다"\n', "team.toml")
    listed = cli("plugins", "--profile", profile, "--json").json
    assert {plugin["name"] for plugin in listed["plugins"] if plugin["state"] == "disabled"} == {
        "browser",
        "browser-serp",
    }


def test_half_of_a_surrogate_pair_costs_only_itself(cli, tmp_path):
    corpus = tmp_path / "corpus.jsonl"
    corpus.write_text(json.dumps({"url": "https://films.test/1", "title": "소금길 \ud83d", "text": TEXT}))
    (row,) = cli("research", "search", "--query", "통영", "--corpus", corpus, "--json").json["results"]
    assert row["title"] == "소금길 ?"
