"""`danseo audit` and its MCP tool, on a real server."""

import asyncio
import json
import re
from pathlib import Path

import pytest
from mcp import Client

from danseo import Danseo
from danseo.testing import check_command, check_tool
from danseo_agents.server import make_server
from danseo_audit import danseo_commands, danseo_tools
from support.research import APP_SHELL
from support.site import article

TEXT = "물빛도서관은 춘천시에 있는 도서관이다. 장서는 12만 권이다. 주민과 함께 책을 읽는 모임을 달마다 연다."
NOTICE = article("물빛도서관", TEXT)
TRUE, FALSE = "장서는 12만 권입니다.", "장서는 21만 권입니다."


@pytest.fixture
def audit(cli):
    return lambda answer, *flags: cli(
        "audit", "-", "--allow-private-network", "--no-plugin", "rules", *flags, stdin=answer
    )


def statuses(outcome):
    return [statement["status"] for statement in outcome.json["statements"]]


def test_it_conforms():
    check_command(*danseo_commands())
    check_tool(*danseo_tools())


def test_each_page_is_fetched_once(audit, site):
    url = site.page(NOTICE)
    outcome = audit(f"{TRUE} {url}\n\n{FALSE} {url}#part\n\n{TRUE} {url}?utm_source=chat", "--json")
    assert (outcome.json["schemaVersion"], statuses(outcome)) == ("audit-v1", ["pending", "mismatch", "pending"])
    assert site.paths == ["/1"]


def test_problems_come_first_and_only_strict_fails(audit, site):
    url = site.page(NOTICE)
    answer = f"{TRUE} {url}\n\n{FALSE} {url}"
    lines = audit(answer).stdout.splitlines()
    assert lines[:2] == [f"mismatch, line 3: {FALSE}", "  the answer has 21만 권, the page 12만 권"]
    assert lines[-1] == "1 mismatch, 1 pending. Evidence: insufficient."
    assert [audit(answer).status, audit(answer, "--strict").status, audit(f"{TRUE} {url}", "--strict").status] == [
        0,
        1,
        0,
    ]


def test_the_guard_holds(cli, site, tmp_path):
    (tmp_path / "notice.txt").write_text(TEXT, "utf-8")
    answer = f"{TRUE} {site.page(NOTICE)}\n\n{TRUE} [파일]({(tmp_path / 'notice.txt').as_uri()})"
    outcome = cli("audit", "-", "--json", stdin=answer)
    assert (statuses(outcome), site.requests) == (["unreadable"] * 2, [])
    assert [page["action"] for page in outcome.json["pages"]] == [None, None]


def test_a_password_in_a_link_is_not_printed(audit, site):
    url = site.page(NOTICE).replace("//", "//me:hunter2@")
    for form in ("json", "html"):
        assert "hunter2" not in audit(f"{TRUE}[1]\n\n[1] {url}", "--format", form).stdout


def test_an_attachment_counts(audit, site):
    file = site.page("지원금은 한 가구에 30만 원이다.", headers={"Content-Type": "text/plain"}, path="/notice.pdf")
    url = site.page(article("모집 공고", TEXT, f'<p>첨부파일 <a href="{file}">공고문.pdf</a></p>'))
    found = audit(f"지원금은 30만 원입니다. 지원금은 50만 원입니다. {url}", "--json").json["statements"]
    assert [(each["status"], each["passages"][0]["url"]) for each in found] == [("pending", file), ("mismatch", file)]


def test_a_page_for_a_browser_is_handed_back(audit, site, tmp_path):
    url = site.page(APP_SHELL) + "?id=7"
    report = audit(f"{TRUE} {url}", "--json", "--profile", "agbrowse").json
    assert report["summary"]["evidenceStatus"] == "browse-needed"
    assert report["pages"][0]["action"]["argv"][0] == ["agbrowse", "new-tab", url, "--json"]
    saved = tmp_path / "page.txt"
    saved.write_text(TEXT, "utf-16")
    assert statuses(audit(f"{TRUE} {FALSE} {url}", "--json", "--page", f"{url}={saved}")) == ["pending", "mismatch"]
    assert "--page URL=" in audit(f"{TRUE} {url}", "--page", saved).stderr
    assert "no statement cites" in audit(f"{TRUE} {url}", "--page", f"{url}8={saved}").stderr


def test_no_browser_is_sent_to_a_dead_link(audit, site):
    dead, url = site.page("", 404), site.page(NOTICE)
    report = audit(f"{TRUE} {dead}\n\n{FALSE} {url} {dead}", "--json").json
    assert ["not-found" in each["reason"] for each in report["statements"]] == [True, True]
    assert (report["pages"][0]["action"], report["summary"]["evidenceStatus"]) == (None, "insufficient")


def test_a_cases_pages_are_not_fetched_again(cli, audit, site):
    url = site.page(NOTICE)
    cli("case", "open", "--query", "춘천시에 있는 도서관은?")
    cli("case", "add", "k1", "--url", url, "--allow-private-network")
    site.requests.clear()
    assert statuses(audit(f"{TRUE} {FALSE} {url}", "--case", "k1", "--fresh", "--json")) == ["pending", "mismatch"]
    assert site.requests == []


def test_a_case_stays_on_its_corpus(cli, audit):
    cli("case", "open", "--query", "백록담이 있는 산은?", "--corpus", "demo")
    assert statuses(audit("높이는 1,974m입니다. https://demo.example/hallasan", "--case", "k1", "--json")) == [
        "mismatch"
    ]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (" \n", "empty"),
        ("가" * 100_001, "100,000 characters"),
        ("1년이다. " * 1001, "1,000 statements"),
        ("1년과 " * 600 + "이다.", "line 1 has a sentence"),
        ("".join(f"{TRUE} https://pages.test/{number}\n\n" for number in range(51)), "50 pages"),
        ("PK\0\0", "not text"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_input_that_is_refused(audit, answer, cause):
    outcome = audit(answer, "--corpus", "demo")
    assert (outcome.status, cause in outcome.stderr) == (2, True)


def test_the_manual_shows_what_the_demo_prints_and_its_code_runs(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "110")
    page = (Path(__file__).parents[2] / "docs/audit.md").read_text("utf-8")
    assert f"```text\n{cli('audit', 'demo').stdout}```" in page
    namespace = {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], namespace)
    assert namespace["report"].summary.problems == 1


def test_the_mcp_tool(site):
    url = site.page(NOTICE)

    async def session():
        async with Client(make_server(lambda progress: Danseo(progress=progress))) as client:
            (tool,) = [tool for tool in (await client.list_tools()).tools if tool.name == "audit"]
            assert list(tool.input_schema["properties"]) == ["answer", "pages", "case"]
            assert "null" not in json.dumps(tool.input_schema)
            calls = [{"answer": f"{FALSE} {url}"}, {"answer": f"{FALSE} {url}", "pages": {url: NOTICE}}, {"answer": ""}]
            return [(await client.call_tool("audit", call)).content[0].text for call in calls]

    refused, held, empty = asyncio.run(session())
    assert ("refused" in refused, "the page 12만 권" in held, "empty" in empty, site.requests) == (True, True, True, [])
