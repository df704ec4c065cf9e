"""Rendering in real Chromium. Pages that need no limits of their own are rendered in one batch, which is quicker."""

import threading

import pytest

from danseo import Danseo, FetchOptions, Renderer, Response, hookimpl
from danseo._fetch.render import render_pages
from danseo.errors import BrowserError
from support.chromium import LOOPBACK_ONLY
from support.dynamic_pages import FILLER, framed, scripted
from support.site import article

OPENS = "솔바람도서관은 2019년에 문을 열었다."


def render(*urls, **options):
    return render_pages(Danseo().runtime, urls, FetchOptions(allow_private_network=True, **options))


@pytest.fixture
def never():
    """A route's handler that does not answer."""
    over = threading.Event()
    yield lambda exchange: over.wait()
    over.set()


@pytest.mark.browser
def test_what_scripts_add_is_read(browser, site, never):
    shadow = f"<script>host.attachShadow({{mode: 'open'}}).innerHTML = '<p>{OPENS}</p><slot></slot>'</script>"
    timer = f"<script>setTimeout(() => root.innerHTML = '<p>{OPENS}</p><p>{FILLER}</p>', 600)</script>"
    legacy = article("안내", OPENS, FILLER).replace("utf-8", "euc-kr").encode("cp949")
    urls = [
        site.page(article("폴링", OPENS, FILLER, f"<script>fetch('{site.route(never)}')</script>")),
        scripted(site, "솔바람도서관", OPENS),
        site.page(article("그림자", f'<div id="host"><p>{FILLER}</p></div>{shadow}')),
        site.page(f'<title>타이머</title><div id="root"></div>{timer}'),
        site.page(article("알림", "<script>alert('공지')</script>", OPENS, FILLER)),
        site.page(legacy, headers={"Content-Type": "text/html"}),
        site.page(article("정책", OPENS, FILLER), headers={"Content-Security-Policy": "default-src 'none'"}),
        site.page(f"{OPENS}\n{FILLER}", headers={"Content-Type": "text/plain; charset=utf-8"}),
    ]
    for url, page in zip(urls, render(*urls), strict=True):
        assert (page.url, page.state, page.source) == (url, "ok", "browser")
        assert page.content.count(OPENS) == 1
        assert page.fetched_at
    assert "Danseo/" in site.requests[0].headers["User-Agent"]
    assert browser.tabs() == []


@pytest.mark.browser
def test_the_status_and_the_last_address_are_kept(browser, site):
    target = site.page(article("새 주소", OPENS, FILLER))
    moved, scripted_move, missing, cut = render(
        site.page("", 302, {"Location": target.replace("127.0.0.1", "localhost")}),
        site.page(f"<script>location.replace('{target}')</script>"),
        site.page(article("안내", OPENS, FILLER), 404),
        site.page(article("안내", OPENS, FILLER * 9)[:-90], headers={"Content-Length": 90_000}),
    )
    assert (moved.state, moved.final_url) == ("ok", target.replace("127.0.0.1", "localhost"))
    assert (scripted_move.state, scripted_move.final_url) == ("ok", target)
    assert missing.state == "not-found"
    assert cut.state == "truncated"


@pytest.mark.browser
def test_frames_are_read_in_their_places(browser, site):
    def frame(sentence, attributes="", status=200, host="127.0.0.1"):
        url = site.page(f"<p>{sentence}</p>", status).replace("127.0.0.1", host)
        return f'<iframe src="{url}" {attributes}></iframe>'

    frames = [
        frame("같은 사이트의 틀이다."),
        frame(f"바깥 틀이다. {frame('안쪽 틀이다.')}"),
        frame("다른 사이트의 큰 틀이다.", 'width="800" height="500"', host="localhost"),
        frame("광고 문구다.", 'width="728" height="90"', host="localhost"),
        frame("숨긴 문구다.", "hidden"),
        frame("오류 문구다.", status=500),
    ]
    menu, body = site.page("<p>차림표</p>"), site.page(article("본문", OPENS, FILLER))
    mixed, shell, frameset = render(
        site.page(article("틀", FILLER, *frames, "맺는 말이다.")),
        framed(site, "도서관 방문기", OPENS),
        site.page(f'<frameset cols="20%,80%"><frame src="{menu}"><frame src="{body}"></frameset>'),
    )
    places = [mixed.content.index(words) for words in ("같은 사이트", "바깥 틀", "안쪽 틀", "큰 틀", "맺는 말")]
    assert places == sorted(places)
    assert "문구다" not in mixed.content
    assert (shell.title, OPENS in shell.content) == ("도서관 방문기", True)
    assert OPENS in frameset.content


@pytest.mark.browser
def test_a_render_has_none_of_the_users_cookies(browser, cli, site):
    cli("new-tab", site.page(article("로그인"), headers={"Set-Cookie": "session=mine; Max-Age=30"}))
    url = site.page(article("안내", OPENS, FILLER), path="/notice")
    cli("new-tab", url)
    render(url)
    cookies = [request.headers["Cookie"] for request in site.requests if request.path == "/notice"]
    assert cookies == ["session=mine", None]


@pytest.mark.browser
def test_a_page_that_hangs_costs_only_itself(browser, cli, site, never):
    stuck_tab = cli("new-tab", site.page(article("멈춘 탭", "<script>alert('')</script>")), "--json").json["targetId"]
    silent, looping, good = render(
        site.route(never),
        site.page("<script>for (;;);</script>"),
        site.page(article("안내", OPENS, FILLER)),
        timeout_ms=6000,
    )
    assert "within 6 s" in silent
    assert "within 6 s" in looping
    assert OPENS in good.content
    assert [tab.id for tab in browser.tabs()] == [stuck_tab]


@pytest.mark.browser
def test_a_page_that_crashes_costs_only_itself(own_browser, use_profile, cli, site):
    use_profile(flags=[LOOPBACK_ONLY, "--js-flags=--max-old-space-size=32"])
    cli("browser", "start")
    hoard = "<script>onload = () => { for (const all = []; ; ) all.push(new Array(1e5).fill(0.5)) }</script>"
    crashed, good = render(site.page(article("메모리", hoard)), site.page(article("안내", OPENS, FILLER)))
    assert "crash" in crashed
    assert OPENS in good.content
    assert cli("tabs", "--json").json == []


@pytest.mark.browser
def test_what_cannot_be_rendered_says_why(browser, site):
    heavy = site.page("//" + "x" * 200_000, headers={"Content-Type": "text/javascript"})
    outcomes = render(
        site.page(article("무거운 쪽", FILLER, f'<script src="{heavy}"></script>')),
        site.page(article("부푸는 쪽", FILLER, "<script>document.body.append('가 '.repeat(50000))</script>")),
        site.page(b"data", headers={"Content-Disposition": "attachment; filename=a.hwp"}),
        site.page("<svg xmlns='http://www.w3.org/2000/svg'/>", headers={"Content-Type": "image/svg+xml"}),
        "data:text/html,hello",
        max_bytes=100_000,
    )
    for outcome, words in zip(
        outcomes, ["--max-bytes", "--max-bytes", "Download", "image/svg", "only http"], strict=True
    ):
        assert words in outcome


def with_renderers(*functions, **settings):
    class Plugin:
        @hookimpl
        def danseo_renderers(self):
            return [Renderer(name=f"r{number}", render=render) for number, render in enumerate(functions)]

    return Danseo(disable=["browser"], extra_plugins={"team": Plugin()}, **settings)


async def answers(request):
    return Response(request.url, article("안내", OPENS, FILLER).encode(), headers={"content-type": "text/html"})


def test_a_faulty_renderer_is_named_and_the_next_one_is_tried(site):
    async def raises(request):
        raise KeyError("page")

    async def returns_text(request):
        return "<html>"

    async def declines(request):
        raise BrowserError("no licence")

    danseo = with_renderers(raises, returns_text, declines, answers)
    (page,) = render_pages(danseo.runtime, [site.origin], FetchOptions())
    assert OPENS in page.content
    raised, mistyped = (fault for fault in danseo.plugin_faults if "team" in fault)
    assert "KeyError" in raised
    assert "not Response" in mistyped


def test_nothing_is_rendered_offline_or_without_a_renderer(site):
    assert "offline" in render_pages(with_renderers(answers, offline=True).runtime, [site.origin], FetchOptions())[0]
    assert "no renderer" in render_pages(with_renderers().runtime, [site.origin], FetchOptions())[0]
