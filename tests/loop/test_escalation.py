import json
import shlex

import pytest

from danseo import Danseo
from support.research import APP_SHELL, QUESTION, film, page_of, plan_of
from support.site import article

EMPTY_CHART = article(
    "대출 순위", "많이 빌려 간 책을 보여 드립니다.", "<table id=chart></table><script src=/c.js></script>"
)


@pytest.mark.parametrize(
    ("question", "body", "status", "reason"),
    [
        (QUESTION, APP_SHELL, 200, "dynamic-page-state"),
        ("가람시청 공식 홈페이지의 3월 공지사항 제목은?", "", 200, "official-page-fetch-empty"),
        ("가람도서관 대출 순위표에서 7번째 책은?", EMPTY_CHART, 200, "table-list-ordinal-requires-dom"),
        ("네이버 블로그에서 가평 캠핑장 후기를 찾아줘", "", 403, "naver-shell-or-iframe-risk"),
        (QUESTION, "", 403, "fetch-insufficient-or-constraints-pending"),
    ],
)
def test_each_reason(verify, site, question, body, status, reason):
    escalation = verify([site.page(body, status)], question=question)["escalation"]
    assert escalation["summary"]["reasons"] == [reason]


def test_a_page_that_was_read_whole_needs_no_browser(verify, site):
    assert verify([site.page(article("소금길", film("소금길")))])["escalation"]["needsBrowse"] is False


def test_no_browser_is_sent_to_an_address_that_the_guard_refused(research, site):
    report = research("verify", [site.page(APP_SHELL)], "--json").json
    assert report["candidates"][0]["fetch"]["state"] == "refused"
    assert report["escalation"]["actions"] == []


def test_a_page_closed_to_robots_is_left_to_the_caller(verify, site):
    site.page("User-agent: *\nDisallow: /\n", path="/robots.txt")
    action = verify([site.page(APP_SHELL)], "--browser", "auto")["escalation"]["actions"][0]
    assert "robots" in action["explanation"]
    assert site.paths == ["/robots.txt"]


@pytest.mark.parametrize(
    ("profile", "program"),
    [("standalone", "danseo"), ("agbrowse", "agbrowse"), ("cli-jaw", "cli-jaw"), ("integrated", "agbrowse")],
)
def test_actions_are_spelled_for_the_profile_and_a_url_stays_one_word(verify, site, profile, program):
    url = f"{site.page(APP_SHELL)}?q=$(id);&r=`id`"
    action = verify([url], "--profile", profile)["escalation"]["actions"][0]
    assert {argv[0] for argv in action["argv"]} == {program}
    assert url in action["argv"][0]
    assert list(map(shlex.split, action["commands"])) == action["argv"]


def test_browse_plan_on_an_enrichment_file_agrees_with_verify(cli, research, verify, site, tmp_path):
    urls = [site.page("", 403), site.page(APP_SHELL)]
    enrichment = research("enrich-fetch", urls, "--allow-private-network", "--json").stdout
    flags = ["--plan", tmp_path / "plan.json", "--enrichment", "-", "--json"]
    planned = cli("research", "browse-plan", *flags, stdin=enrichment).json
    assert "escalation" not in json.loads(enrichment)
    assert planned == verify(urls)["escalation"]
    assert [action["rank"] for action in planned["actions"]] == [2, 1]
    assert len(cli("research", "browse-plan", *flags, "--max-actions", 1, stdin=enrichment).json["actions"]) == 1


@pytest.mark.parametrize(("profile", "opens_frame"), [("standalone", False), ("agbrowse", True), ("cli-jaw", True)])
def test_a_host_that_reads_only_the_top_frame_is_sent_to_the_content(verify, site, profile, opens_frame):
    frame = site.page(APP_SHELL)
    url = site.page(f'<title>블로그</title><iframe id="mainFrame" src="{frame}"></iframe>')
    (action,) = verify([url], "--profile", profile)["escalation"]["actions"]
    assert action["url"] == url
    assert (frame if opens_frame else url) in action["argv"][0]


def test_a_host_opens_a_blog_post_without_its_frame_and_not_the_login_form_that_fetch_met():
    post = page_of("", url="https://blog.naver.com/garam/12", final_url="https://nid.naver.com/login", state="login")
    (action,) = Danseo("agbrowse", offline=True).verify(plan_of("산이다"), pages=[post]).escalation.actions
    assert action.argv[0][2] == "https://blog.naver.com/PostView.naver?blogId=garam&logNo=12"
