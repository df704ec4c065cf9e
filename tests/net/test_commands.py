"""`danseo fetch` and `danseo extract`."""

import pytest

from danseo import Danseo, FetchOptions, Page
from support.cli import run_process
from support.net import FACT, NOTICE, redirect
from support.site import article

AGBROWSE_KEYS = {
    *("ok", "verdict", "source", "finalUrl", "browserMode", "browserSession", "identity", "chromeUsed"),
    *("chromeRequired", "title", "content", "summary", "attempts", "safetyFlags", "evidence", "warnings"),
    *("metadata", "contentBytes", "contentLimitBytes", "contentTruncated"),
}
TABLE = "<table><tr><th>구분<th>요금<tr><td>어른<td>900원<tr><td>어린이<td>무료</table>"


@pytest.fixture
def fetch(cli):
    return lambda *arguments: cli("fetch", *arguments, "--no-browser", "--allow-private-network")


def test_the_envelope_has_agbrowses_keys_and_is_the_page(fetch, site):
    url = site.page(article("개관 안내", FACT, TABLE))
    report = fetch(url, "--json", "--trace").json
    assert report.keys() >= AGBROWSE_KEYS | {"state", "date", "tables", "lists", "attachments", "follow", "fetchedAt"}
    assert (report["ok"], report["verdict"], report["browserMode"]) == (True, "strong_ok", "never")
    assert Page.model_validate(report | {"warnings": []}).model_dump(exclude={"blocks"}) == Danseo().fetch(
        url, FetchOptions(allow_private_network=True)
    ).model_dump(exclude={"blocks"})


def test_the_trace_is_given_when_asked_for(fetch, site):
    url = redirect(site, site.page(NOTICE))
    attempts = fetch(url, "--json", "--trace").json["attempts"]
    assert [(attempt["status"], attempt["verdict"]) for attempt in attempts] == [(302, "weak_ok"), (200, "strong_ok")]
    assert fetch(url, "--json").json["attempts"] == []
    assert "HTTP 302" in fetch(url, "--trace").stdout


def test_a_long_page_is_whole_unless_a_part_is_asked_for(fetch, site):
    url = site.page(
        article("긴 글", *(f"{number}번째 문단에는 도서관 소식이 이어서 실려 있다." for number in range(1500)))
    )
    whole, part = fetch(url, "--json").json, fetch(url, "--json", "--max-chars", 100).json
    assert whole["contentBytes"] > 65_536
    assert (whole["contentTruncated"], part["contentTruncated"]) == (False, True)
    assert part["content"] == whole["content"][: part["nextOffset"]]
    assert f"--offset {part['nextOffset']}" in fetch(url, "--max-chars", 100).stdout
    assert "1499번째" in fetch(url, "--find", "1499번째").stdout
    assert len(site.requests) == 1


def test_a_selector_gives_its_first_element(fetch, site):
    url = site.page(article("개관 안내", FACT, TABLE, "<footer><p>전화 문의</p><p>오시는 길</p></footer>"))
    table = fetch(url, "--selector", "article table", "--json").json
    assert (table["state"], table["title"], table["tables"][0]["rows"][1]) == ("ok", "개관 안내", ["어른", "900원"])
    assert FACT not in table["content"]
    assert fetch(url, "--selector", "footer p", "--json").json["content"] == "전화 문의"
    assert "오시는 길" in fetch(url, "--selector", "footer", "--json").json["content"]
    assert fetch(url, "--selector", "td", "--json").json["content"] == "어른"
    assert FACT in fetch(url, "--json").json["content"]

    missing = fetch(url, "--selector", "#none", "--json").json
    assert (missing["ok"], missing["state"], missing["content"]) == (False, "empty", "")
    assert [fetch(url, "--selector", wrong).status for wrong in ("p[", "", "p::before", "svg|a")] == [2] * 4


def test_a_call_written_for_agbrowse_works_and_is_told_what_has_no_effect(fetch, site):
    url = site.page(NOTICE)
    assert fetch(url, "--identity", "auto", "--browser-session", "isolated", "--json").json["warnings"] == []
    flags = ["--no-public-endpoints", "--allow-third-party-reader", "--allow-archive"]
    report = fetch(url, "--browser-session", "user", "--identity", "chrome", *flags, "--json").json
    assert (report["state"], report["identity"]) == ("ok", "minimal")
    assert [warning.split()[0] for warning in report["warnings"]] == ["--browser-session", "--identity", *flags]


def test_an_unread_page_is_a_result(cli, fetch, site):
    refused = cli("fetch", site.page(NOTICE), "--json", "--no-browser")
    assert (refused.status, refused.json["ok"], refused.json["state"]) == (0, False, "refused")
    assert refused.json["fetchedAt"] is None
    missing = fetch(site.origin + "/gone", "--table", 1)
    assert missing.status == 0
    assert "not-found: HTTP 404" in missing.stdout


@pytest.mark.parametrize("url", ["", "도서관 안내", "example.test/page", "http://", "http://[oops/"])
def test_a_malformed_url_is_bad_input(fetch, url):
    outcome = fetch(url, "--json")
    assert outcome.status == 2
    assert "https://" in outcome.json["error"]["message"]


def test_a_fetch_can_be_replayed(fetch, site, tmp_path):
    url = site.page(NOTICE)
    recorded = fetch(url, "--json", "--record", tmp_path / "page.warc").json
    assert fetch(url, "--json", "--replay", tmp_path / "page.warc").json == recorded
    assert len(site.requests) == 1
    assert fetch(url, "--replay", tmp_path / "other.warc").status == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_extract_goes_by_the_bytes_and_not_the_name(cli, tmp_path, encoding):
    path = tmp_path / "saved.pdf"
    path.write_bytes(NOTICE.replace('<meta charset="utf-8">', "").encode(encoding))
    report = cli("extract", path, "--json").json
    assert (report["state"], report["title"], report["source"]) == ("ok", "개관 안내", "host")
    assert FACT in report["content"]


def test_extract_reads_one_table_from_stdin(cli):
    page = article("개관 안내", FACT, TABLE)
    shown = cli("extract", "-", "--table", 1, stdin=page).stdout
    assert "| 어른 | 900원 |" in shown
    assert FACT not in shown
    assert "1 to 1" in cli("extract", "-", "--table", 2, stdin=page).stderr


def test_extract_refuses_a_missing_file_and_a_bad_url(cli, tmp_path):
    assert cli("extract", tmp_path / "gone.html").status == 2
    assert cli("extract", "-", "--url", "nowhere", stdin=NOTICE).status == 2


def test_a_cp949_console_gets_valid_json(site):
    arguments = "fetch", site.page(article("후기 😀", FACT)), "--no-browser", "--allow-private-network", "--json"
    outcome = run_process(*arguments, env={"PYTHONIOENCODING": "cp949"})
    assert (outcome.status, outcome.json["title"], outcome.stderr) == (0, "후기 😀", "")
