"""Redirects, frames, cookies, retries and the deadline."""

import ctypes
import sys
import threading
import time
from contextlib import ExitStack
from email.utils import formatdate

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from danseo import Danseo, Extractor, FetchOptions, Page
from danseo._fetch.read import pages_as_read
from support.net import FACT, NOTICE, frame_around, in_turn, read, read_all, redirect, resolve_names, with_plugin
from support.site import serve


@pytest.fixture
def pauses(monkeypatch):
    """The waits before retries, which are noted instead of waited."""
    noted = []

    async def pause(self, seconds):
        noted.append(seconds)

    monkeypatch.setattr("danseo._net.client.Client.pause", pause)
    return noted


def slow(seconds, *reply):
    return lambda exchange: (time.sleep(seconds), exchange.reply(*reply))


def test_a_page_tells_where_and_when_it_was_read(site):
    target = site.page(NOTICE)
    url = redirect(site, target)
    page = read(url)
    assert (page.state, page.url, page.final_url, page.source) == ("ok", url, target, "fetch")
    assert FACT in page.content
    assert abs(page.fetched_at.timestamp() - time.time()) < 60
    assert site.requests[0].headers["User-Agent"].startswith("Danseo/")


@pytest.mark.parametrize(("hops", "state"), [(10, "ok"), (11, "error")])
def test_ten_redirects_are_followed(site, hops, state):
    url = site.page(NOTICE)
    for _ in range(hops):
        url = redirect(site, url)
    assert read(url).state == state


@pytest.mark.parametrize(("encoding", "path"), [("utf-8", "/%EA%B3%B5%EC%A7%80"), ("cp949", "/%B0%F8%C1%F6")])
def test_a_location_in_raw_hangul_keeps_its_bytes(site, encoding, path):
    site.page(NOTICE, path=path)
    assert read(redirect(site, "/공지".encode(encoding).decode("latin-1"))).state == "ok"


def test_cookies_last_through_redirects_and_frames_but_not_to_the_next_page(site):
    cookie = "name=" + "손님".encode("cp949").decode("latin-1")
    inner = site.route(lambda exchange: exchange.reply(NOTICE, 200 if exchange.headers["Cookie"] == cookie else 403))
    assert read(redirect(site, site.page(frame_around(inner)), **{"Set-Cookie": cookie})).state == "ok"
    assert read(inner).state == "blocked"


def test_another_host_gets_no_cookie_and_only_the_origin_of_the_frame(site):
    with serve("127.0.0.2") as other:
        assert read(site.page(frame_around(other.page(NOTICE)), headers={"Set-Cookie": "a=1"})).state == "ok"
    assert (other.requests[0].headers["Cookie"], other.requests[0].headers["Referer"]) == (None, site.origin + "/")


@pytest.mark.parametrize(("depth", "state"), [(3, "ok"), (4, "error")])
def test_three_frames_are_followed(site, depth, state):
    url = site.page(NOTICE)
    for _ in range(depth):
        url = site.page(frame_around(url))
    assert read(url).state == state


def test_a_shell_around_a_missing_page_is_not_found(site):
    assert read(site.page(frame_around(site.origin + "/gone"))).state == "not-found"


def test_a_passing_failure_is_retried(site, pauses):
    assert read(site.route(in_turn(("", 503), ("", 502), (NOTICE,)))).state == "ok"
    assert pauses == [0.5, 1.0]


def test_a_dropped_connection_is_retried_twice(site, pauses):
    page = read(site.route(lambda exchange: None))
    assert (page.state, len(site.requests)) == ("error", 3)


def test_a_lasting_failure_is_not_retried(site):
    assert (read(site.page("", 500)).state, len(site.requests)) == ("error", 1)


@pytest.mark.parametrize(("as_date", "least"), [(False, 8), (True, 6)])
def test_retry_after_is_honoured(site, pauses, as_date, least):
    def limited(exchange):
        wait = formatdate(time.time() + 8, usegmt=True) if as_date else 8
        exchange.reply(NOTICE) if pauses else exchange.reply("", 429, {"Retry-After": wait})

    assert read(site.route(limited)).state == "ok"
    assert least <= pauses[0] <= 8


def test_a_wait_past_the_deadline_is_not_begun(site, pauses):
    page = read(site.page("", 429, {"Retry-After": 9}))
    assert (page.state, pauses) == ("blocked", [9])
    assert "rate limit" in page.reason
    assert "9 s" in page.reason


def test_a_dripping_body_times_out(site):
    def drip(exchange):
        exchange.begin()
        for _ in range(200):
            exchange.wfile.write(b"<p>")
            time.sleep(0.05)

    assert read(site.route(drip), timeout_ms=300).state == "timeout"


def test_redirects_and_frames_share_one_deadline(site):
    inner = site.route(slow(0.4, NOTICE))
    outer = site.route(slow(0.4, frame_around(inner)))
    assert read(site.route(slow(0.4, "", 302, {"Location": outer})), timeout_ms=600).state == "timeout"


def test_the_wait_in_the_queue_is_not_counted(site):
    urls = [site.route(slow(0.2, NOTICE)) for _ in range(24)]
    assert {page.state for page in read_all(urls, timeout_ms=1000)} == {"ok"}


@pytest.mark.skipif(sys.platform == "win32", reason="calls the C library")
def test_an_extraction_that_holds_the_interpreter_costs_no_other_page_its_deadline(site):
    stalled = threading.Event()

    def extract(response, below):
        if response.body == b"heavy":
            ctypes.PyDLL(None).usleep(1_200_000)
            stalled.set()
        return Page(state="ok")

    danseo = with_plugin(extractors=[Extractor(name="heavy", priority=1000, extract=extract)])
    urls = [site.page("heavy"), site.route(lambda exchange: (stalled.wait(9), exchange.reply(NOTICE)))]
    assert [page.state for page in read_all(urls, danseo, timeout_ms=1000)] == ["ok", "ok"]


@pytest.mark.parametrize(("hosts", "most"), [(1, 4), (6, 16)])
def test_requests_at_once_are_limited_across_threads(hosts, most):
    active, peaks, full = [], [], threading.Event()

    def hold(exchange):
        active.append(exchange)
        peaks.append(len(active))
        if len(active) >= most:
            full.set()
        full.wait(9)
        time.sleep(0.1)
        active.pop()
        exchange.reply("")

    with ExitStack() as stack:
        sites = [stack.enter_context(serve(f"127.0.0.{number + 2}")) for number in range(hosts)]
        batches = [[site.route(hold) for site in sites for _ in range(3)] for _ in range(2)]
        threads = [threading.Thread(target=read_all, args=(batch,)) for batch in batches]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
    assert (max(peaks), len(peaks)) == (most, hosts * 6)


def test_pages_keep_their_order_and_a_repeated_url_is_fetched_once(site):
    steps = []
    late, missing = site.route(slow(0.1, NOTICE)), site.page("", 404)
    pages = read_all([late, "http://", missing, late], with_plugin(progress=lambda *step: steps.append(step)))
    assert [page.state for page in pages] == ["ok", "error", "not-found", "ok"]
    assert len(site.requests) == 2
    assert steps == [("reading", done, 3) for done in (1, 2, 3)]


def test_an_unknown_host_is_named(monkeypatch):
    resolve_names(monkeypatch, nowhere=[])
    page = read("http://nowhere.test/")
    assert page.state == "error"
    assert "nowhere.test" in page.reason
    assert "not found" in page.reason


def test_an_answer_that_is_not_http_is_an_error(site, pauses):
    assert read(site.route(lambda exchange: exchange.wfile.write(b"\x00\x01 hello\r\n\r\n"))).state == "error"


def test_a_page_is_handed_over_while_others_are_still_on_their_way(site):
    handed_over = threading.Event()
    late = site.route(lambda exchange: exchange.reply(NOTICE, 200 if handed_over.wait(5) else 500))
    early, states = site.page("", 404), []
    for _, page in pages_as_read(
        Danseo().runtime, [late, early], FetchOptions(allow_private_network=True), found=False
    ):
        states.append(page.state)
        handed_over.set()
    assert states == ["not-found", "ok"]


@settings(max_examples=15)
@given(st.text(st.characters(codec="latin-1", exclude_characters="\r\n\0\x0b\x0c"), max_size=30))
@example("a" * 70_000)
def test_no_location_or_cookie_breaks_a_reading(text):
    with serve() as site:
        page = read(redirect(site, f"/to/{text}", **{"Set-Cookie": f"a={text}; expires={text}"}), found=True)
    assert page.state in ("not-found", "error")


def test_a_url_that_is_not_unicode_is_an_error(site):
    assert read(site.origin + "/\ud800").state == "error"
