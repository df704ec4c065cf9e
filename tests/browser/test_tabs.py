import subprocess
import sys

import pytest

from support.site import article

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("browser")]

ROW_KEYS = {"targetId", "url", "title", "type", "pinned", "lastActiveAt", "lastActiveAtIso", "idleFor", "idleForMs"}


@pytest.fixture
def open_tab(cli, site):
    return lambda title, *flags: cli("new-tab", site.page(article(title)), *flags, "--json").json


def test_a_new_tab_becomes_the_active_one(open_tab, cli, browser):
    open_tab("첫째")
    created = open_tab("R&D <둘째>")
    assert created.keys() == {"ok", "status", "targetId", "url", "title", "activated", "lastActiveAt"}
    assert (created["status"], created["title"], created["activated"]) == ("created", "R&D <둘째>", True)

    active = cli("active-tab", "--json").json
    assert active["targetId"] == active["currentTargetId"] == active["persistedTargetId"] == created["targetId"]
    assert (active["ok"], active["port"], active["source"]) == (True, browser.port, "persisted-active-target")
    assert (active["url"], active["title"]) == (created["url"], created["title"])
    assert active["tab"].keys() == ROW_KEYS


def test_no_activate_keeps_the_active_tab_in_front(open_tab, cli, browser):
    first = open_tab("앞")
    second = open_tab("뒤", "--no-activate")
    assert (second["activated"], second["lastActiveAt"]) == (False, None)
    assert cli("active-tab", "--json").json["targetId"] == first["targetId"]
    rows = cli("tabs", "--json").json
    assert [(row["index"], row["title"]) for row in rows] == [(1, "앞"), (2, "뒤")]
    assert rows[1].keys() == ROW_KEYS | {"index"}
    assert rows[1]["idleFor"] == "untracked"


def test_a_url_reaches_the_server_as_it_was_given(cli, site):
    url = site.page(article("검색"), path="/find") + "?q=%B0%A1+a%26b&page=2#/tab"
    assert cli("new-tab", url, "--json").json["url"] == url
    assert site.requests[0].path == "/find?q=%B0%A1+a%26b&page=2"


def test_new_tab_without_a_url_is_blank(cli):
    assert cli("new-tab", "--json").json["url"] == "about:blank"


@pytest.mark.parametrize("url", ["javascript:void(0)", "data:text/html,hello", "서울 날씨"])
def test_only_web_addresses_are_opened(cli, browser, url):
    assert cli("new-tab", url).status == 2
    assert browser.tabs() == []


def test_switching_by_index_and_by_id(open_tab, cli):
    first, second = open_tab("하나"), open_tab("둘")
    by_index = cli("tab-switch", "2", "--json").json
    assert by_index == {"ok": True, "tab": 2, "targetId": first["targetId"], "title": "하나"}
    assert cli("active-tab", "--json").json["title"] == "하나"
    assert cli("tab-switch", second["targetId"], "--force", "--json").json["tab"] is None
    assert cli("active-tab", "--json").json["title"] == "둘"
    assert [cli("tab-switch", unknown).status for unknown in ("0", "3", "ABC")] == [1, 1, 1]


def test_closing_takes_an_id_and_closes_only_that_tab(open_tab, cli, browser):
    kept, closed = open_tab("남는 탭")["targetId"], open_tab("닫는 탭")["targetId"]
    assert cli("tab-close", closed, "--json").json == {
        "ok": True,
        "status": "closed",
        "closed": True,
        "targetId": closed,
    }
    for unknown in (closed, "1", f"../close/{kept}"):
        assert cli("tab-close", unknown, "--json").json["alreadyClosed"] is True
    assert [tab.id for tab in browser.tabs()] == [kept]
    active = cli("active-tab", "--json").json
    assert (active["targetId"], active["persistedTargetId"]) == (kept, None)


def test_the_tab_commands_import_no_playwright(site):
    script = """
import sys
from danseo.cli import main
for arguments in (["new-tab", sys.argv[1]], ["tabs"], ["active-tab"], ["tab-switch", "1"], ["tab-close", "x"]):
    assert main(arguments) == 0
assert not {"playwright", "asyncio", "httpx"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script, site.page(article("가벼운 명령"))], check=True)
