import pytest

from danseo import Page
from danseo_browser import connection
from support.dynamic_pages import FILLER, scripted
from support.site import article

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("browser")]

PAGED = """<table><tr><th>순위<th>책<tr><td>1<td id="book">바람의 집</table>
<a href="javascript:" onclick="book.textContent = '돌의 노래'">다음</a>
<span onclick="book.textContent = '물의 길'">끝</span> <span>같은 말</span> <span>같은 말</span>"""


def ref_of(cli, name):
    return next(
        node["ref"] for node in cli("snapshot", "--interactive", "--json").json["nodes"] if node["name"] == name
    )


def test_text_is_the_active_tab_as_a_page(cli, site):
    url = scripted(site, "솔바람도서관", "월요일에는 쉰다.")
    cli("new-tab", url)
    cli("new-tab", site.page(article("다른 탭")), "--no-activate")
    page = Page.model_validate(cli("text", "--json").json)
    assert (page.url, page.state, page.source, page.title) == (url, "ok", "browser", "솔바람도서관")
    assert "월요일에는 쉰다." in page.content
    assert "<p>월요일에는 쉰다.</p>" in cli("text", "--format", "html").stdout
    assert cli("network", "--json").json["entries"] == [{"url": f"{site.origin}/1", "type": "fetch", "status": 200}]


def test_an_error_page_in_a_tab_is_no_evidence(cli, site):
    cli("new-tab", site.page(article("안내", FILLER), 403))
    assert cli("text", "--json").json["state"] == "blocked"


def test_a_table_inside_a_frame_is_paged_by_ref_and_by_text(cli, site):
    cli("new-tab", site.page(article("대출 순위", FILLER, f'<iframe src="{site.page(PAGED)}"></iframe>')))
    assert cli("click", ref_of(cli, "다음")).status == 0
    assert cli("text", "--json").json["tables"][0]["rows"][1] == ["1", "돌의 노래"]
    assert cli("click", "끝").status == 0
    assert "물의 길" in cli("text").stdout
    assert "2 elements" in cli("click", "같은 말").stderr


def test_a_ref_that_now_names_another_element_is_not_clicked(cli, site):
    button = """<button onclick="fetch('/pressed'); this.textContent = '삭제'">열기</button>"""
    cli("new-tab", site.page(article("단추", FILLER, button)))
    ref = ref_of(cli, "열기")
    assert cli("click", "e999").status == 2
    assert cli("click", ref).status == 0
    assert "has changed" in cli("click", ref).stderr
    assert site.paths.count("/pressed") == 1


def test_a_click_reports_the_tab_that_it_opened(cli, site):
    cli(
        "new-tab",
        site.page(article("목록", FILLER, f'<a target="_blank" href="{site.page(article("새 창", FILLER))}">보기</a>')),
    )
    (opened,) = cli("click", "보기", "--json").json["openedTabs"]
    cli("tab-switch", opened)
    assert cli("text", "--json").json["title"] == "새 창"


def test_a_stuck_tab_costs_only_itself(cli, site, monkeypatch):
    stuck = cli(
        "new-tab", site.page(article("멈춘 탭", "<script>setTimeout(() => { for (;;); })</script>")), "--json"
    ).json["targetId"]
    cli("new-tab", site.page(article("안내", FILLER)).replace("127.0.0.1", "localhost"))
    assert cli("text", "--json").json["state"] == "ok"
    cli("tab-switch", stuck)
    monkeypatch.setattr(connection, "_TAB_ANSWERS_S", 0.5)
    outcome = cli("text")
    assert outcome.status == 1
    assert f"danseo tab-close {stuck}" in outcome.stderr


def test_without_a_tab_the_error_says_how_to_open_one(cli):
    assert "danseo new-tab" in cli("scroll", "down").stderr
