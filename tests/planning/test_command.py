import json

import pytest

from danseo import InputError, Plan
from danseo.files import validate

QUESTION = "감독은 강릉에서 태어났고 작년에 데뷔했다. 이 영화의 제목은?"


def test_json_is_the_v1_envelope_with_the_ask(cli):
    plan = cli("research", "plan", "--query", QUESTION, "--today", "2031-03-01", "--max-queries", 1, "--json").json
    assert (plan["schemaVersion"], plan["problem"], plan["ask"]) == ("research-plan-v1", QUESTION, "이 영화의 제목은?")
    assert plan["constraints"][1] == {
        "id": "c2",
        "text": "작년에 데뷔했다",
        "mandatory": True,
        "tags": ["date"],
        "subject": "감독",
    }
    [query] = plan["atomicQueries"]
    assert "2030년" in query["query"]
    assert plan["followUp"]["searchResultRole"] == "url-candidates"


def test_text_shows_conditions_freshness_and_queries(cli):
    text = cli("research", "plan", "--query", QUESTION, "--since", "2026.3.1").stdout
    assert "  c2  작년에 데뷔했다 (about 감독)" in text
    assert "only pages dated 2026-03-01 or later" in text
    assert "  1. 강릉" in text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--query", " ?"], "empty"),
        (["--query", "가" * 10_001], "10,000"),
        (["--query", "영화", "--batch", "-"], "either"),
        ([], "either"),
        (["--query", "영화", "--max-queries", "-1"], "--max-queries"),
        (["--batch", "missing.jsonl"], "missing.jsonl"),
    ],
)
def test_bad_input_names_its_cause(cli, arguments, cause):
    outcome = cli("research", "plan", *arguments, "--json")
    assert outcome.status == 2
    assert cause in outcome.json["error"]["message"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_batch_answers_row_for_row_and_a_bad_row_costs_only_itself(cli, tmp_path, encoding):
    lines = ['{"problem": "거북선 구조"}', "{broken", '{"problem": ""}', '{"query": "x"}', '{"problem": "첨성대 높이"}']
    batch = tmp_path / "questions.jsonl"
    batch.write_bytes("\r\n".join(lines).encode(encoding))
    outcome = cli("research", "plan", "--batch", batch)
    rows = [json.loads(line) for line in outcome.stdout.splitlines()]
    assert outcome.status == 2
    assert [row.get("problem") for row in rows] == ["거북선 구조", None, None, None, "첨성대 높이"]
    assert "line 2" in rows[1]["error"]["message"]


@pytest.mark.parametrize(
    ("constraints", "cause"),
    [
        ([{"id": "c1", "text": "가"}, {"id": "c1", "text": "나"}], "two constraints have the id 'c1'"),
        ([{"id": "c1", "text": " "}], "needs a text"),
        ([{"id": "ask", "text": "가"}], "kept for what is asked"),
    ],
)
def test_an_edited_plan_is_checked(constraints, cause):
    with pytest.raises(InputError, match=cause):
        validate(Plan, {"problem": "가", "constraints": constraints}, "plan.json")


def test_zero_queries_means_the_default_as_in_agbrowse(cli):
    arguments = ["research", "plan", "--query", QUESTION, "--json"]
    assert cli(*arguments, "--max-queries", 0).json == cli(*arguments).json
