"""Saying who asks, keeping a site's pace, and leaving alone what is closed."""

import time

import pytest

from danseo import Danseo, FetchOptions, InputError, SearchResults
from support.net import FACT, NOTICE, PLAIN, read, read_all, redirect, resolve_names, with_profile
from support.providers import Providers
from support.research import QUESTION, RELEASED, SHOT, WATCHED, film
from support.site import article, serve

LOCAL = FetchOptions(allow_private_network=True)


def test_the_user_agent_gives_only_the_contact_that_is_set(site, tmp_path, monkeypatch):
    read(site.page(NOTICE))
    read(site.page(NOTICE), with_profile(tmp_path, 'contact = "https://team.example"'))
    monkeypatch.setenv("DANSEO_CONTACT", "me@example.org")
    read(site.page(NOTICE), with_profile(tmp_path, 'contact = "https://team.example"'))
    endings = [exchange.headers["User-Agent"].partition("agents")[2] for exchange in site.requests]
    assert endings == [")", "; https://team.example)", "; me@example.org)"]


@pytest.mark.parametrize("contact", ["me@example.org\r\nCookie: a=1", "홍길동@example.org", "a) Chrome (b"])
def test_a_contact_that_no_header_can_carry_is_refused(monkeypatch, contact):
    monkeypatch.setenv("DANSEO_CONTACT", contact)
    with pytest.raises(InputError, match="DANSEO_CONTACT"):
        Danseo()


def test_a_refusal_that_asks_for_an_agent_names_the_setting(site):
    assert "DANSEO_CONTACT" in read(site.page("Please set a User-Agent.", 403)).reason
    assert "DANSEO_CONTACT" not in read(site.page("Forbidden", 403)).reason


def timed_pages(site, count):
    times = []
    return [site.route(lambda e: (times.append(time.monotonic()), e.reply(NOTICE))) for _ in range(count)], times


def test_crawl_delay_holds_across_callers(site):
    site.page("User-agent: *\nCrawl-delay: 0.5\n", headers=PLAIN, path="/robots.txt")
    urls, times = timed_pages(site, 3)
    assert [page.state for page in [*read_all(urls[:2], found=True), read(urls[2], found=True)]] == ["ok"] * 3
    assert times[2] - times[0] > 0.8


@pytest.mark.parametrize("delay", ["600", "1e300"])
def test_a_turn_past_the_deadline_is_not_waited_for_and_replays_so(site, tmp_path, delay):
    site.page(f"User-agent: *\nCrawl-delay: {delay}\n", headers=PLAIN, path="/robots.txt")
    urls = [redirect(site, site.page(NOTICE)), site.page(NOTICE)]
    for use in ("record", "replay"):
        first, second = read_all(urls, Danseo(**{use: tmp_path / "a.warc"}), found=True, timeout_ms=300_000)
        assert (first.state, second.state, "takes a page every" in second.reason) == ("ok", "timeout", True)
    assert len(site.requests) == 3


def test_a_strict_host_has_its_own_pace_which_a_profile_can_change(site, tmp_path, monkeypatch):
    resolve_names(monkeypatch, **{"namu.wiki": ["127.0.0.1"]})
    urls = [site.page(NOTICE).replace("127.0.0.1", "namu.wiki") for _ in range(2)]
    assert [page.state for page in read_all(urls, timeout_ms=5000)] == ["ok", "timeout"]
    assert read(urls[1], with_profile(tmp_path, '[host_intervals]\n"namu.wiki" = 0'), timeout_ms=5000).state == "ok"


def test_a_profile_closes_a_domain_at_every_hop_and_to_browsers(site, tmp_path, monkeypatch):
    resolve_names(monkeypatch, **{"blog.portal": ["127.0.0.1"], "myportal": ["127.0.0.1"]})
    closed, other = (site.page(NOTICE).replace("127.0.0.1", host) for host in ("blog.portal.test", "myportal.test"))
    assert read(closed).state == "ok"
    danseo = with_profile(tmp_path, 'closed_hosts = ["Portal.test"]')
    pages = read_all([closed, redirect(site, closed), other], danseo)
    assert [page.state for page in pages] == ["refused", "refused", "ok"]
    report = danseo.verify(danseo.plan(FACT), [SearchResults(results=[{"url": closed}])], options=LOCAL)
    assert (report.escalation.actions, site.paths.count("/1")) == ([], 1)


@pytest.mark.parametrize("name", ["https://blog.naver.com", "blog.naver.com/me", "a.test:80", ""])
def test_a_closed_host_that_could_never_match_is_refused(tmp_path, name):
    with pytest.raises(InputError, match="is no domain"):
        with_profile(tmp_path, f'closed_hosts = ["{name}"]')


def test_a_profile_applies_robots_txt_to_named_urls(site, tmp_path):
    site.page("User-agent: *\nDisallow: /\n", headers=PLAIN, path="/robots.txt")
    url = site.page(NOTICE)
    assert [read(url, danseo).state for danseo in (None, with_profile(tmp_path, 'robots = "always"'))] == [
        "ok",
        "refused",
    ]


@pytest.fixture
def closed_and_open(site):
    site.page("User-agent: *\nDisallow: /closed\n", headers=PLAIN, path="/robots.txt")
    proof = site.page(article("소금길", film("소금길", RELEASED, SHOT, WATCHED)))
    return [*(f"{site.origin}/closed/{number}" for number in range(4)), proof, site.page(NOTICE)]


def test_closed_pages_cost_a_run_no_fetch(closed_and_open, monkeypatch):
    with serve() as provider:
        Providers(provider, monkeypatch).urls["tavily"] = closed_and_open
        report = Danseo().run(QUESTION, backends=["tavily"], options=LOCAL, max_fetches=1)
    assert (report.summary.status, report.trajectory.budget.fetches) == ("complete", 1)
    assert [candidate.fetch.state for candidate in report.candidates] == [*["refused"] * 4, "ok"]


def test_closed_pages_cost_verify_no_fetch_and_keep_their_browser_action(closed_and_open):
    danseo, results = Danseo(), SearchResults(results=[{"url": url} for url in closed_and_open])
    report = danseo.verify(danseo.plan("1999년에 문을 닫은 극장은?"), [results], options=LOCAL, max_results=1)
    assert [candidate.url for candidate in report.candidates] == closed_and_open[:5]
    assert [action.url for action in report.escalation.actions] == closed_and_open[:4]
