import os
import socket
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from danseo import InputError
from danseo.profiles import load_profile
from danseo_browser import chromium, connection, lifecycle
from danseo_browser.state import OwnBrowser, edit_state, read_state
from support.cli import run_process
from support.dynamic_pages import FILLER
from support.site import article


def processes_of(context):
    return [p for p in psutil.process_iter(["cmdline"]) if str(context.home) in " ".join(p.info["cmdline"] or ())]


@pytest.mark.browser
def test_the_browser_outlives_the_call_that_started_it_until_it_is_stopped(own_browser, cli):
    assert cli("browser", "status", "--json").json["running"] is False
    started = run_process("browser", "start", "--json").json
    assert (started["running"], started["owner"], started["tabs"]) == (True, "danseo", 0)
    assert cli("browser", "start", "--json").json == started
    assert processes_of(own_browser)

    assert cli("browser", "stop", "--json").json["stopped"] is True
    assert processes_of(own_browser) == []
    assert cli("browser", "stop", "--json").json["stopped"] is False


@pytest.mark.browser
def test_callers_that_start_at_once_share_one_browser(own_browser):
    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(lambda _: lifecycle.start(own_browser), range(3)))) == 1


@pytest.mark.browser
def test_new_tab_starts_a_browser_again_after_one_was_killed(own_browser, cli, site):
    cli("browser", "start")
    killed = psutil.Process(read_state(own_browser.home).own.pid)
    killed.kill()
    killed.wait()
    assert cli("new-tab", site.page(article("다시 시작", FILLER)), "--json").json["title"] == "다시 시작"
    assert FILLER.strip() in cli("text").stdout


@pytest.mark.browser
@pytest.mark.parametrize("host", ["agbrowse", "integrated"])
def test_the_hosts_browser_is_used_and_never_stopped(browser, use_profile, cli, site, host):
    use_profile(extend=host, cdp_port=browser.port)
    hosts_tab = browser.open(site.page(article("호스트의 탭")))
    started = cli("browser", "start", "--json").json
    assert (started["owner"], started["cdpUrl"]) == ("host", browser.url)
    assert cli("browser", "stop", "--json").json["stopped"] is False
    assert [tab.id for tab in browser.tabs()] == [hosts_tab.id]


@pytest.mark.browser
def test_a_port_and_pid_that_went_to_others_are_left_alone(shared_chromium, own_browser, cli):
    with edit_state(own_browser.home) as state:
        state.own = OwnBrowser(pid=os.getpid(), port=shared_chromium.port, identity="/devtools/browser/earlier")
    assert cli("browser", "status", "--json").json["running"] is False
    assert cli("browser", "stop", "--json").json["stopped"] is False
    assert shared_chromium.identity()


@pytest.mark.browser
def test_a_render_without_a_running_browser_leaves_none_behind(own_browser, cli, site):
    before = set(psutil.Process().children(recursive=True))
    url = site.page(article("안내", FILLER))
    page = cli("fetch", url, "--browser", "required", "--allow-private-network", "--json").json
    assert page["source"] == "browser"
    assert set(psutil.Process().children(recursive=True)) <= before
    assert cli("browser", "status", "--json").json["running"] is False


def test_another_program_on_the_hosts_port_is_no_browser(use_profile, cli, site):
    site.page("<p>hello</p>", path="/json/version")
    use_profile(cdp_port=site.server_port)
    assert cli("browser", "status", "--json").json["running"] is False


def test_without_a_running_browser_there_are_no_tabs(use_profile, cli):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        use_profile(cdp_port=unused.getsockname()[1])
        assert cli("tabs", "--json").json == []
        active = cli("active-tab", "--json")
        assert (active.status, active.json["ok"], active.json["tab"]) == (0, False, None)
        assert "danseo new-tab" in cli("tab-switch", "1").stderr


@pytest.fixture
def no_browser(monkeypatch):
    monkeypatch.delenv("CHROME_BINARY_PATH", raising=False)
    monkeypatch.setattr(chromium, "_PROGRAMS", ())
    monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", os.devnull)


def test_without_a_browser_the_error_says_how_to_get_one(no_browser, cli):
    outcome = cli("browser", "start", "--json")
    assert (outcome.status, outcome.json["error"]["code"]) == (1, "browser")
    assert "playwright install chromium" in outcome.json["error"]["message"]


def test_without_a_browser_a_shell_stays_a_shell_with_a_warning(no_browser, cli, site):
    url = site.page('<title>앱</title><div id="root"></div><script src="/app.js"></script>')
    outcome = cli("fetch", url, "--allow-private-network", "--json")
    assert (outcome.status, outcome.json["state"]) == (0, "shell")
    assert "no browser is installed" in outcome.json["warnings"][0]


def test_without_playwright_the_error_names_the_extra(monkeypatch, cli):
    monkeypatch.setattr(connection, "find_spec", lambda name: None)
    outcome = cli("text")
    assert outcome.status == 1
    assert "`browser` extra" in outcome.stderr


def test_a_program_that_exits_at_once_is_reported_with_its_log(cli, tmp_path):
    program = tmp_path / "chrome"
    program.write_text("#!/bin/sh\necho no display; exit 1\n")
    program.chmod(0o755)
    outcome = cli("browser", "start", "--chrome-path", program)
    assert outcome.status == 1
    assert "did not start" in outcome.stderr
    assert "chromium.log" in outcome.stderr


def test_a_misspelt_setting_is_bad_input(use_profile, cli):
    use_profile(executable="chrome")
    outcome = cli("browser", "start")
    assert outcome.status == 2
    assert "executable" in outcome.stderr


def test_agbrowses_port_variable_names_its_browser(monkeypatch):
    monkeypatch.setenv("CDP_PORT", "41234")
    assert [load_profile(name).cdp_port for name in ("agbrowse", "integrated", "cli-jaw")] == [41234, 41234, 9240]
    monkeypatch.setenv("CDP_PORT", "high")
    with pytest.raises(InputError, match="CDP_PORT=high"):
        load_profile("agbrowse")
