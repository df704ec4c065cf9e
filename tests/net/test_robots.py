import time

import pytest

from danseo import Danseo
from support.net import NOTICE, PLAIN, frame_around, in_turn, read, read_all, redirect
from support.site import serve

CLOSED = "User-agent: *\nDisallow: /\n"


def robots(site, text, status=200, headers=PLAIN):
    site.page(text, status, headers, "/robots.txt")


@pytest.mark.parametrize(
    ("rules", "state"),
    [
        (CLOSED, "refused"),
        ("\ufeff" + CLOSED.replace("\n", "\r\n"), "refused"),
        ("# 안내\n".encode("cp949") + CLOSED.encode(), "refused"),
        (CLOSED + "Allow: /w/\n", "ok"),
        ("User-agent: *\nDisallow: /*?no=\n", "refused"),
        ("User-agent: *\nDisallow: /w/문서\n", "refused"),
        ("User-agent: danseo\nDisallow: /\n\nUser-agent: *\nAllow: /\n", "refused"),
        ("User-agent: OtherBot\nDisallow: /\n", "ok"),
        (NOTICE, "ok"),
    ],
)
def test_the_rules_decide(site, rules, state):
    robots(site, rules)
    page = read(site.page(NOTICE, path="/w/%EB%AC%B8%EC%84%9C") + "?no=1", found=True)
    assert (page.state, len(site.requests)) == (state, 2 if state == "ok" else 1)
    assert state == "ok" or "robots" in page.reason


def test_a_named_url_is_the_callers_choice(site):
    robots(site, CLOSED)
    assert read(site.page(NOTICE)).state == "ok"
    assert "/robots.txt" not in site.paths


@pytest.mark.parametrize(("status", "state"), [(404, "ok"), (403, "ok"), (401, "ok"), (500, "refused")])
def test_a_missing_file_is_open_and_a_failing_one_closed(site, status, state):
    robots(site, CLOSED if status < 500 else "", status)
    assert read(site.page(NOTICE), found=True).state == state


def test_a_cut_off_file_is_closed(site):
    robots(site, "User-agent: *\n", headers={"Content-Length": 500})
    assert read(site.page(NOTICE), found=True).state == "refused"


def test_a_failure_is_not_remembered(site):
    site.route(in_turn(("", 500), ("", 404)), "/robots.txt")
    danseo, url = Danseo(), site.page(NOTICE)
    assert [read(url, danseo, found=True).state for _ in range(2)] == ["refused", "ok"]


def test_a_silent_site_is_asked_once_and_times_out(site):
    site.route(lambda exchange: time.sleep(3), "/robots.txt")
    pages = read_all([site.page(NOTICE) for _ in range(3)], found=True, timeout_ms=300)
    assert ({page.state for page in pages}, site.paths) == ({"timeout"}, ["/robots.txt"])


def test_the_file_may_redirect(site):
    redirect(site, site.page(CLOSED), "/robots.txt")
    assert read(site.page(NOTICE), found=True).state == "refused"


def test_a_file_that_redirects_for_ever_is_missing(site):
    redirect(site, "/robots.txt", "/robots.txt")
    assert read(redirect(site, site.page(NOTICE)), found=True).state == "ok"


@pytest.mark.parametrize("lead_to", [redirect, lambda site, url: site.page(frame_around(url))])
def test_every_hop_is_checked(site, lead_to):
    with serve() as other:
        robots(other, CLOSED)
        assert read(lead_to(site, other.page(NOTICE)), found=True).state == "refused"
    assert other.paths == ["/robots.txt"]


def test_the_file_is_fetched_once_for_an_origin(site):
    danseo = Danseo()
    for _ in range(2):
        read_all([site.page(NOTICE) for _ in range(3)], danseo, found=True)
    assert site.paths.count("/robots.txt") == 1


def test_fresh_asks_for_the_rules_again(site):
    site.route(in_turn((CLOSED,), ("",)), "/robots.txt")
    danseo, url = Danseo(), site.page(NOTICE)
    assert [read(url, danseo, found=True, fresh=fresh).state for fresh in (False, True)] == ["refused", "ok"]


def test_the_file_is_under_the_guard_too(site):
    page = read(site.page(NOTICE), found=True, allow_private_network=False)
    assert (page.state, site.requests) == ("refused", [])
    assert "robots" not in page.reason
