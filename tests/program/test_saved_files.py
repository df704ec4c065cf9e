"""Each kind of file, as people's editors, shells and scripts save it, gives what the clean file gives."""

import json
import unicodedata
from pathlib import Path

import pytest

from support.research import APP_SHELL, QUESTION, RELEASED, SHOT, WATCHED, film, write_json, write_rows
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


def test_json_in_a_chats_code_fence(cli, plan, tmp_path):
    (tmp_path / "plan").write_text(f"```json\r\n{json.dumps(plan)}\r\n```\r\n")
    page = f"```\n{json.dumps({'state': 'login', 'title': '소금길', 'content': TEXT})}\n```"
    report = cli("research", "verify", "--plan", tmp_path / "plan", "--page", "-", "--json", stdin=page).json
    assert (report["candidates"][0]["fetch"]["state"], report["summary"]["supported"]) == ("login", [])


@pytest.mark.parametrize("damage", ["warning: slow\n%s", "%.90s", "%s,"])
def test_a_damaged_envelope_is_not_read_as_text(cli, damage):
    page = json.dumps({"ok": False, "state": "blocked", "content": TEXT}, ensure_ascii=False, indent=2)
    outcome = cli("research", "check", "--claim", RELEASED, "--file", "-", stdin=damage % page)
    assert (outcome.status, "not valid JSON" in outcome.stderr) == (2, True)


def test_results_given_as_a_page_are_no_evidence(cli):
    rows = json.dumps([{"url": "https://films.test/1", "snippet": TEXT}])
    results = cli("research", "normalize-results", "--file", "-", "--json", stdin=rows).stdout
    outcome = cli("research", "check", "--claim", SHOT, "--file", "-", stdin=results)
    assert (outcome.status, "search-results-v1" in outcome.stderr) == (2, True)


@pytest.mark.parametrize("indent", [None, 2])
def test_an_array_in_place_of_json_lines_is_named(cli, indent):
    outcome = cli("research", "plan", "--batch", "-", stdin=json.dumps([{"problem": QUESTION}], indent=indent))
    assert (outcome.status, outcome.stdout, "JSON array" in outcome.stderr) == (2, "", True)


def test_a_results_date_is_not_guessed(cli):
    days = {"02/01/2024": None, "02.01.2024": None, "25/01/2024": "2024-01-25", "Jan 2, 2024": "2024-01-02"}
    rows = json.dumps([{"url": f"https://films.test/{number}", "date": day} for number, day in enumerate(days)])
    found = cli("research", "normalize-results", "--file", "-", "--json", stdin=rows).json["results"]
    assert [row["date"] for row in found] == list(days.values())


def test_a_corpus_date_that_is_not_read_is_named(cli, tmp_path):
    corpus = write_rows(tmp_path / "corpus", [{"url": "https://films.test/1", "text": TEXT, "date": "02/01/2024"}])
    assert "its date '02/01/2024' is not read" in cli("research", "run", "--query", QUESTION, "--corpus", corpus).stdout


def test_half_of_a_surrogate_pair_costs_only_itself(cli, tmp_path):
    corpus = tmp_path / "corpus.jsonl"
    corpus.write_text(json.dumps({"url": "https://films.test/1", "title": "소금길 \ud83d", "text": TEXT}))
    (row,) = cli("research", "search", "--query", "통영", "--corpus", corpus, "--json").json["results"]
    assert row["title"] == "소금길 ?"
