import json

import pytest

from danseo import Danseo
from support.research import RELEASED, film, write_json, write_rows
from support.site import article


@pytest.mark.parametrize(
    ("claim", "status"),
    [("2019년에 개봉했다", "supported"), ("2018년에 개봉했다", "contradicted"), ("부산에서 촬영했다", "pending")],
)
def test_a_claim_against_a_file(cli, tmp_path, claim, status):
    (tmp_path / "page.html").write_text(article("소금길", film("소금길", RELEASED)), encoding="utf-8")
    assert (
        cli("research", "check", "--claim", claim, "--file", tmp_path / "page.html", "--json").json["status"] == status
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_a_text_on_stdin_in_any_encoding(cli, encoding):
    text = f"{film('소금길', RELEASED)}\r\n".encode(encoding)
    outcome = cli("research", "check", "--claim", "２０１９년에 개봉했다", "--file", "-", "--json", stdin=text)
    assert outcome.json.items() >= {"status": "supported", "quote": RELEASED, "judge": "rules", "reason": None}.items()


def test_a_saved_error_page_is_no_evidence(cli, tmp_path):
    page = write_json(tmp_path / "page.json", {"state": "not-found", "content": RELEASED})
    outcome = cli("research", "check", "--claim", RELEASED, "--file", page)
    assert outcome.stdout.startswith("pending")
    assert "not-found" in outcome.stdout


def test_a_batch_is_answered_row_for_row(cli, tmp_path):
    rows = [{"claim": claim, "text": film("소금길", RELEASED)} for claim in (RELEASED, "상을 받았다")]
    outcome = cli("research", "check", "--batch", write_rows(tmp_path / "rows.jsonl", rows))
    assert [json.loads(line)["status"] for line in outcome.stdout.splitlines()] == ["supported", "pending"]


def test_a_bad_row_is_answered_with_an_error_and_costs_only_itself(cli, tmp_path):
    rows = [{"claim": " ", "text": "글"}, {"text": "글"}, {"claim": RELEASED, "text": RELEASED}]
    outcome = cli("research", "check", "--batch", write_rows(tmp_path / "rows.jsonl", rows), "--json")
    answers = [json.loads(line) for line in outcome.stdout.splitlines()]
    assert outcome.status == 2
    assert [answer.get("status") for answer in answers] == [None, None, "supported"]
    assert "line 2" in answers[1]["error"]["message"]


def test_the_only_row_of_a_markdown_table_is_read(cli, tmp_path):
    row = {"claim": "담당부서는 공원과이다", "text": "| 담당부서 | 공원과 | 조회수 | 31 |\n|---|---|---|---|"}
    (tmp_path / "post.md").write_text(row["text"], encoding="utf-8")
    from_file = cli("research", "check", "--claim", row["claim"], "--file", tmp_path / "post.md", "--json").json
    assert (from_file["status"], Danseo().check(**row).status) == ("supported", "supported")
