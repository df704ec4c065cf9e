"""From the page that a host's browser shows to the evidence: by `--tab`, and by a pipe."""

import json
import os
import shlex
import subprocess
import sys
import time

import pytest

import support
from danseo import Danseo, FetchOptions, InputError
from danseo.hookspecs.renderers import TabReader
from danseo.testing import check_tab_reader
from support.dynamic_pages import FILLER, framed, lazy_table, scripted
from support.site import article

pytestmark = pytest.mark.browser

NAME = "솔바람도서관"
OPENED = f"{NAME}은 2019년 4월 2일에 개관했다."
QUESTION = "2019년 4월 2일에 개관한 도서관은?"
MARKUP = f"<article><h1>{NAME}</h1><p>{OPENED}</p><p>{FILLER}</p></article>"
HOSTS = ["agbrowse", "cli-jaw"]


@pytest.fixture
def use_host(browser, use_profile, nowhere, tmp_path, monkeypatch):
    """The profile's own port has no browser, so only the host can tell where one is."""
    for host in HOSTS:
        program = tmp_path / host
        argv = [sys.executable, "-P", f"{support.__path__[0]}/stand_in_host.py", host]
        program.write_text(f'#!/bin/sh\nexec {shlex.join(argv)} "$@"\n')
        program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("HOST_PORT", str(browser.port))
    return lambda host: use_profile(extend=host, cdp_port=nowhere.rpartition(":")[2])


@pytest.fixture
def follow(cli):
    """Run suggested commands as they are spelled, and give what the last one printed."""

    def run(*commands):
        printed = b""
        for stage in (stage for command in commands for stage in command.split(" | ")):
            program, *arguments = shlex.split(stage)
            if program == "danseo":
                printed = cli(*arguments, "--json", stdin=printed).json
            else:
                printed = subprocess.run(stage, shell=True, check=True, stdout=subprocess.PIPE).stdout
        return printed

    return run


@pytest.fixture
def case_on(cli):
    return lambda url: cli("case", "open", "--query", QUESTION, "--url", url, "--allow-private-network", "--json").json


@pytest.fixture
def plan(cli, tmp_path):
    (tmp_path / "plan.json").write_text(cli("research", "plan", "--query", QUESTION, "--json").stdout, "utf-8")
    return tmp_path / "plan.json"


def with_script(site, script, body=""):
    source = site.page(script, headers={"Content-Type": "text/javascript"})
    return site.page(f'<title>{NAME}</title>{body}<div id="root"></div><script src="{source}"></script>')


def slow_request(site, body=""):
    def answer(exchange):
        time.sleep(4)
        exchange.reply(MARKUP)

    return with_script(site, f"fetch('{site.route(answer)}').then(r => r.text()).then(t => root.innerHTML = t)", body)


def slow_timer(site, body=""):
    return with_script(site, f"setTimeout(() => root.innerHTML = {json.dumps(MARKUP)}, 4000)", body)


def framed_page(site):
    return framed(site, NAME, OPENED)


def long_page(site):
    menu = "<nav>" + "".join(f'<a href="/menu/{n}">메뉴 {n}</a>' for n in range(1500)) + "</nav>"
    script = site.page(f"root.innerHTML = {json.dumps(menu + MARKUP)}", headers={"Content-Type": "text/javascript"})
    return site.page(f'<!doctype html><title>{NAME}</title><div id="root"></div><script src="{script}"></script>')


@pytest.mark.parametrize(("host", "make_page"), [("agbrowse", framed_page), ("cli-jaw", long_page)])
def test_the_suggested_commands_bring_the_hosts_tab_into_the_case(use_host, case_on, follow, site, host, make_page):
    use_host(host)
    url = make_page(site)
    commands = case_on(url)["next"]["commands"]
    assert (commands[0].split()[0], commands[-1]) == (host, "danseo case add k1 --tab")
    update = follow(*commands)
    assert [(page["url"], page["state"], page["source"]) for page in update["pages"]] == [(url, "ok", "host")]
    assert update["summary"]["supported"] == ["c1"]
    assert update["next"]["action"] != "browse"


def test_a_table_that_loads_in_view_is_scrolled_to_first(browser, case_on, cli, site):
    url = lazy_table(site, NAME, ["도서관", "개관일"], [NAME, "2019년 4월 2일"])
    case_on(url)
    cli("case", "read", "k1", "--for", "c1")
    for command in cli("case", "next", "k1", "--json").json["commands"]:
        update = cli(*shlex.split(command)[1:], "--json").json
    assert "c1" in update["summary"]["supported"]


@pytest.mark.parametrize(
    ("make_page", "body"),
    [
        (slow_request, f"<p>{FILLER * 3}</p>"),
        (slow_timer, ""),
        (slow_timer, "<p>불러오는 중입니다.</p>"),
    ],
    ids=["a request beside other text", "a timer", "a timer behind a notice"],
)
def test_data_that_comes_after_four_seconds_is_waited_for(browser, cli, site, make_page, body):
    cli("new-tab", make_page(site, body))
    page = Danseo().read_tab()
    assert (page.state, OPENED in page.content, page.warnings) == ("ok", True, [])


def test_a_render_waits_for_late_data_too(browser, cli, site):
    assert OPENED in cli("fetch", slow_timer(site), "--allow-private-network", "--json").json["content"]


def test_a_tab_that_is_still_loading_at_the_deadline_says_so(browser, cli, site):
    cli("case", "open", "--query", QUESTION)
    cli("new-tab", slow_request(site, f"<p>{FILLER * 3}</p>"))
    assert "still loading" in cli("case", "add", "k1", "--tab", "--timeout-ms", 100).stderr


@pytest.mark.parametrize("path", ["/main", "/2"], ids=["under another address", "as it was fetched"])
def test_a_page_that_stays_empty_in_the_tab_is_not_suggested_again(browser, case_on, cli, site, path):
    url = with_script(site, f"history.replaceState(null, '', '{path}')")
    case_on(url)
    cli("new-tab", url)
    update = cli("case", "add", "k1", "--tab", "--timeout-ms", 2000, "--json").json
    assert (update["pages"][0]["url"], update["next"]["action"]) == (f"{site.origin}{path}", "search")


def test_another_tab_does_not_pass_for_the_page_that_was_asked_for(browser, case_on, cli, site):
    wanted, other = scripted(site, NAME, OPENED), site.page(article("다른 곳", FILLER * 2))
    case_on(wanted)
    cli("new-tab", other)
    update = cli("case", "add", "k1", "--tab", "--json").json
    assert (update["pages"][0]["url"], update["summary"]["evidenceStatus"]) == (other, "browse-needed")


def test_of_agbrowses_tab_and_danseos_the_later_one_is_active(use_host, follow, cli, site):
    use_host("agbrowse")
    first, second, third = (site.page(article(title, FILLER)) for title in "가나다")
    follow(f"agbrowse new-tab {first}")
    assert cli("active-tab", "--json").json["url"] == first
    cli("new-tab", second)
    assert cli("active-tab", "--json").json["url"] == second
    follow(f"agbrowse new-tab {third}")
    assert cli("text", "--json").json["url"] == third


@pytest.mark.parametrize("saved", ["{", "[]", '{"port": "high"}', '{"activeTargetId": "closed"}'])
def test_a_state_file_that_tells_nothing_leaves_the_profiles_port(browser, use_profile, cli, site, tmp_path, saved):
    use_profile(extend="agbrowse", cdp_port=browser.port)
    (tmp_path / "browser-agent").mkdir()
    (tmp_path / "browser-agent/browser-state.json").write_text(saved)
    tab = browser.open(site.page(article(NAME)))
    assert cli("active-tab", "--json").json["targetId"] == tab.id


def test_if_cli_jaw_has_no_browser_that_of_another_instance_is_not_read(use_host, browser, use_profile, cli, tmp_path):
    use_profile(extend="cli-jaw", cdp_port=browser.port)
    (tmp_path / "cli-jaw").write_text("#!/bin/sh\nprintf 'running: false\\ntabs: 0\\ncdpUrl: n/a\\n'\n")
    cli("case", "open", "--query", QUESTION)
    outcome = cli("case", "add", "k1", "--tab")
    assert outcome.status == 1
    assert "no browser of cli-jaw is running" in outcome.stderr
    assert "cli-jaw browser get-dom --max-chars 10000000" in outcome.stderr


def test_verify_cites_the_tabs_address(browser, cli, site, plan):
    cli("new-tab", url := scripted(site, NAME, OPENED))
    report = cli("research", "verify", "--plan", plan, "--tab", "--json").json
    assert (report["summary"]["status"], report["ledger"]["constraints"][0]["evidence"][0]["url"]) == ("complete", url)


def test_an_audit_takes_the_tab_for_the_link_whose_frame_the_host_was_sent_to(use_host, follow, cli, site):
    use_host("cli-jaw")
    url = site.page(f'<title>블로그</title><iframe id="mainFrame" src="{scripted(site, NAME, OPENED)}"></iframe>')
    audit, answer = ["audit", "-", "--allow-private-network", "--json"], f"{OPENED.replace('2019', '2018')} {url}"
    before = cli(*audit, stdin=answer).json
    follow(before["pages"][0]["action"]["commands"][0])
    after = cli(*audit, "--tab", stdin=answer).json
    assert [report["statements"][0]["status"] for report in (before, after)] == ["unreadable", "mismatch"]


def test_verify_cites_the_address_of_a_piped_page_or_asks_for_it(cli, plan):
    verify, url = ["research", "verify", "--plan", plan, "--page", "-", "--json"], "https://library.example/1"
    cited = cli(*verify, "--url", url, stdin=article(NAME, OPENED)).json
    assert (cited["ledger"]["constraints"][0]["evidence"][0]["url"], cited["warnings"]) == (url, [])
    assert "--url" in cli(*verify, stdin=article(NAME, OPENED)).json["warnings"][0]
    assert cli(*verify, "--url", url, "--url", url).status == 2


def test_a_step_reads_the_tab_only_for_a_caller_that_allows_it(browser, cli, site):
    cli("case", "open", "--query", QUESTION)
    cli("new-tab", scripted(site, NAME, OPENED))
    steps = [{"do": "add", "tab": True}]
    with pytest.raises(InputError, match="logins"):
        Danseo().cases.apply("k1", steps)
    assert cli("case", "apply", "k1", "-", "--json", stdin=json.dumps(steps)).json["summary"]["supported"] == ["c1"]


def test_what_is_no_web_page_or_too_large_is_not_added(browser, cli, site):
    cli("case", "open", "--query", QUESTION)
    cli("new-tab")
    assert "no web page" in cli("case", "add", "k1", "--tab").stderr
    cli("new-tab", site.page(article(NAME, OPENED)))
    assert "--max-bytes" in cli("case", "add", "k1", "--tab", "--max-bytes", 10).stderr
    assert cli("case", "add", "k1", "--tab", "--url", site.origin).status == 2
    assert cli("case", "show", "k1", "--full", "--json").json["pages"] == []


def test_a_tab_on_a_host_that_the_profile_closes_is_not_read(browser, cli, site, tmp_path, plan):
    (tmp_path / "closed.toml").write_text('extend = "profile.toml"\nclosed_hosts = ["127.0.0.1"]')
    cli("new-tab", site.page(article(NAME, OPENED)))
    outcome = cli("research", "verify", "--plan", plan, "--tab", "--profile", tmp_path / "closed.toml")
    assert (outcome.stdout, "closed_hosts" in outcome.stderr) == ("", True)


def test_an_offline_case_reads_no_tab(cli):
    cli("case", "open", "--query", QUESTION, "--corpus", "demo")
    assert "offline" in cli("case", "add", "k1", "--tab").stderr


def test_the_reader_conforms(browser, cli):
    (reader,) = Danseo().runtime.registry.all(TabReader)
    check_tab_reader(reader, open_tab=lambda url: cli("new-tab", url))


def test_a_caller_without_flags_is_told_the_profile_whose_browser_to_read(site):
    options = FetchOptions(allow_private_network=True)
    update = Danseo("cli-jaw").cases.open(QUESTION, urls=[scripted(site, NAME, OPENED)], options=options)
    assert update.next.commands[-1] == "danseo --profile cli-jaw case add k1 --tab"


@pytest.mark.parametrize("host", HOSTS)
def test_without_a_tab_reader_the_suggested_pipe_brings_a_long_page_whole(use_host, follow, cli, site, host):
    use_host(host)
    flags = ["--url", long_page(site), "--allow-private-network", "--no-plugin", "tab", "--json"]
    update = follow(*cli("case", "open", "--query", QUESTION, *flags).json["next"]["commands"])
    assert (update["pages"][0]["state"], update["pages"][0]["title"]) == ("ok", NAME)
    assert update["summary"]["supported"] == ["c1"]


def test_a_page_that_cli_jaw_cut_is_called_cut_and_asked_for_again(use_host, case_on, follow, site):
    use_host("cli-jaw")
    opening, _ = case_on(url := long_page(site))["next"]["commands"]
    update = follow(opening, f"cli-jaw browser get-dom | danseo case add k1 --page - --url {url}")
    assert (update["pages"][0]["state"], update["next"]["action"]) == ("truncated", "browse")


def test_a_shell_that_was_piped_too_early_is_asked_for_again(case_on, cli, site):
    case_on(url := scripted(site, NAME, OPENED))
    hand_in = ["case", "add", "k1", "--page", "-", "--url", url, "--json"]
    early = cli(*hand_in, stdin='<title>대기</title><div id="root"></div><script src="/app.js"></script>').json["next"]
    assert (early["action"], "too early" in early["reason"]) == ("browse", True)
    assert cli(*hand_in, stdin=article("다른 글", FILLER)).json["summary"]["evidenceStatus"] != "browse-needed"
