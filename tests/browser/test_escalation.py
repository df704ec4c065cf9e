"""From a page that fetch cannot read to a supported constraint: by the suggested commands, and by `--browser`."""

import json

import pytest

from support.dynamic_pages import FILLER, framed, lazy_table, scripted
from support.site import article

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("browser")]

NAME = "솔바람도서관"
OPENED = f"{NAME}은 2019년 4월 2일에 개관했다."
QUESTION = "2019년 4월 2일에 개관한 도서관은?"


def closed_to_plain_clients(site):
    def answer(exchange):
        is_browser = "Chrome" in exchange.headers["User-Agent"]
        exchange.reply(article(NAME, OPENED, FILLER) if is_browser else "", 200 if is_browser else 406)

    return site.route(answer)


def dates_table(site):
    return lazy_table(site, NAME, ["도서관", "개관일"], [NAME, "2019년 4월 2일"])


@pytest.fixture
def verify(cli, tmp_path):
    def run(question, *urls, flags=()):
        plan, results = tmp_path / "plan.json", tmp_path / "results.json"
        plan.write_text(cli("research", "plan", "--query", question, "--json").stdout, "utf-8")
        results.write_text(json.dumps([{"url": url} for url in urls]))
        files = ["--plan", plan, "--results", results]
        return cli("research", "verify", *files, "--allow-private-network", *flags, "--json").json

    return run


@pytest.mark.parametrize(
    ("reason", "source", "make_page"),
    [
        ("naver-shell-or-iframe-risk", "네이버 블로그에 따르면, ", lambda site: framed(site, NAME, OPENED)),
        ("dynamic-page-state", "", lambda site: scripted(site, NAME, OPENED)),
        ("table-list-ordinal-requires-dom", "", dates_table),
        ("official-page-fetch-empty", "공식 홈페이지에 따르면, ", lambda site: scripted(site, NAME, OPENED)),
        ("fetch-insufficient-or-constraints-pending", "", closed_to_plain_clients),
    ],
)
def test_the_suggested_commands_end_with_the_constraint_supported(
    verify, cli, site, tmp_path, reason, source, make_page
):
    before = verify(source + QUESTION, make_page(site))
    assert before["summary"]["supported"] == []
    (action,) = before["escalation"]["actions"]
    assert reason in action["reasons"]

    for program, *arguments in action["argv"]:
        outcome = cli(*arguments)
        assert (program, outcome.status) == ("danseo", 0)
        if arguments[0] == "text":
            (tmp_path / "page.json").write_text(outcome.stdout, "utf-8")

    after = verify(source + QUESTION, flags=["--page", tmp_path / "page.json"])
    (constraint,) = (c for c in after["ledger"]["constraints"] if "2019" in c["text"])
    assert (constraint["status"], constraint["evidence"][0]["url"]) == ("supported", action["url"])


@pytest.mark.parametrize(("mode", "sources"), [("auto", ["browser", "fetch"]), ("required", ["browser", "browser"])])
def test_verify_renders_what_the_mode_asks_for(verify, site, mode, sources):
    site.page("User-agent: *\nDisallow: /closed", path="/robots.txt")
    urls = [scripted(site, NAME, OPENED), site.page(article("다른 곳", FILLER)), site.page("<p>닫힘", path="/closed")]
    report = verify(QUESTION, *urls, flags=["--browser", mode])
    assert [candidate["fetch"]["source"] for candidate in report["candidates"][:2]] == sources
    assert report["summary"]["status"] == "complete"
    assert "/closed" not in site.paths


def test_fetch_renders_a_shell_unless_told_not_to(cli, site):
    fetch = ["fetch", scripted(site, NAME, OPENED), "--allow-private-network", "--json"]
    assert cli(*fetch, "--browser", "never").json["state"] == "shell"
    page = cli(*fetch, "--selector", "p", "--trace").json
    assert (page["state"], page["chromeUsed"], page["content"]) == ("ok", True, OPENED)
    attempts = [(attempt["source"], attempt["verdict"]) for attempt in page["attempts"]]
    assert attempts == [("fetch", "browser_required"), ("browser", "strong_ok")]


def test_a_run_searches_a_rendered_result_page_and_records_its_browser_action(cli, site, monkeypatch):
    url = scripted(site, NAME, OPENED)
    hit = f'<li class="b_algo"><h2><a href="{url}">{NAME}</a></h2><p>{FILLER}</p></li>'
    engine = site.page(f'<ol id="b_results"></ol><script>b_results.innerHTML = {json.dumps(hit)}</script>')
    monkeypatch.setenv("DANSEO_BROWSER_SERP_ENDPOINT", engine)
    monkeypatch.setenv("DANSEO_BROWSER_SERP_ENGINE", "bing")
    flags = ["--backend", "browser-serp", "--max-searches", "1", "--browser", "auto", "--allow-private-network"]
    report = cli("research", "run", "--query", QUESTION, *flags, "--json").json
    assert report["summary"]["status"] == "complete"
    (action,) = report["trajectory"]["browserActions"]
    assert (action["url"], action["reason"], action["performed"]) == (url, "dynamic-page-state", True)
