import pytest

from support.site import article

APP = "<script src='/app.js'></script>"
SITE = "<header><a href='/login'>로그인</a><input type=password></header>{}<footer>전화 120, 이용약관</footer>"


@pytest.mark.parametrize(
    ("state", "body"),
    [
        ("blocked", "<h1>검색 서비스 이용이 제한되었습니다.</h1><p>잠시 후 다시 시도해 주세요.</p>"),
        (
            "blocked",
            "<p>웹 방화벽 보안 정책에 의해 요청이 차단되었습니다.</p><table><tr><th>Client IP<td>192.0.2.1</table>",
        ),
        ("blocked", f"<title>Just a moment...</title><noscript>Enable JavaScript and cookies</noscript>{APP}"),
        ("blocked", "<script src='https://ct.captcha-delivery.com/c.js'></script>"),
        ("blocked", "<title>불법·유해정보사이트에 대한 차단 안내</title><img src='a.png'>"),
        ("blocked", "<h2>서비스 접속 대기 중입니다</h2><p>앞에 1,204명이 있습니다.</p>"),
        ("login", "<title>통합 로그인</title><form><label>아이디<input></label><input type=password></form>"),
        ("login", "<form><input name=id><input type=password><p>비밀번호를 잊으셨나요?</p></form>"),
        ("login", SITE.format("<p>회원만 읽을 수 있는 글입니다.</p>")),
        ("login", "<script>alert('로그인 후 이용하실 수 있습니다.'); location.href='/login';</script>"),
        ("not-found", SITE.format("<h2>죄송합니다.</h2><p>찾으시는 페이지가 존재하지 않습니다.</p>")),
        ("not-found", "<script>alert('삭제된 게시물입니다.'); history.back();</script>"),
        ("not-found", "<title>404 Not Found</title><hr>nginx"),
        ("not-found", "<p>불편을 드려 죄송합니다.</p><p>요청하신 페이지를<br>찾을 수 없습니다.</p>"),
        ("blocked", "<p>잠깐이면 됩니다.</p><script>window._cf_chl_opt = {}</script>"),
        ("shell", f"<main></main><div>책임은 판매자에게 있습니다.</div><script>{'f();' * 3000}</script>"),
        ("error", "<p>시스템 점검 중입니다. 이용에 불편을 드려 죄송합니다.</p>"),
        ("shell", f"<h1>순위</h1><div id='app'></div>{APP}"),
        ("shell", f"<p>이 앱을 쓰려면 JavaScript를 활성화해야 합니다.</p><div id='x'></div>{APP}"),
        ("shell", SITE.format(f"<main><h1>목록</h1><p>불러오는 중입니다.</p></main>{APP}")),
        ("empty", ""),
        ("empty", "<h1>포스터</h1><img src='poster.png'>"),
        ("ok", "<p>내일은 휴관합니다.</p>"),
        ("ok", SITE.format(f"<p>내일은 휴관합니다.</p><div id='app'></div>{APP}")),
        ("ok", "<p>공사로 등산로 접근이 제한됩니다.</p>"),
        ("ok", article("접속 차단", "그 사이트에는 “접속이 차단되었습니다”라는 문구만 떴다.")),
        ("ok", article("Access Denied", "《Access Denied》는 2011년에 나온 음반이다.")),
        ("ok", article("오류 해결법", "페이지를 찾을 수 없습니다 라는 문구가 보이면 캐시를 지워 보세요.")),
        (
            "ok",
            article("수강 신청", "신청은 3월 2일부터 받습니다. 정원은 40명입니다.", "로그인 후 이용하실 수 있습니다."),
        ),
    ],
)
def test_states(read, state, body):
    page = read(body)

    assert page.state == state
    assert state == "ok" or page.reason


@pytest.mark.parametrize(
    "body",
    [
        "<meta http-equiv='Refresh' content=\"0; URL='/real'\">",
        "<frameset><frame name=top src='/bar'><frame src='/real'><frame name=hidden src='/count'></frameset>",
        "<iframe src='/count' width=0></iframe><iframe src='../real'></iframe>",
        "<base href='https://example.org/'><p>이동 중입니다.</p><script>top.location.replace('real')</script>",
        "<body onload=\"location.href='/real'\">",
    ],
)
def test_a_shell_says_where_its_content_is(read, body):
    page = read(body)

    assert (page.state, page.follow) == ("shell", "https://example.org/real")


@pytest.mark.parametrize(
    "extra",
    [
        "<meta http-equiv=refresh content='600;url=/logout'>",
        "<iframe src='/map'></iframe>",
        "<script>function list() { location.href = '/list'; }</script>",
    ],
)
def test_a_page_with_text_is_not_left_for_another(read, extra):
    page = read(f"<p>내일은 휴관합니다.</p>{extra}")

    assert (page.state, page.follow) == ("ok", None)


def test_a_function_that_nothing_calls_forwards_nowhere(read):
    page = read(
        "<div></div><script>function out() { alert('로그인이 필요합니다.'); location.href = '/logout'; }</script>"
    )

    assert (page.state, page.follow) == ("shell", None)


def test_a_shell_leads_to_a_browser_step(danseo, read):
    page = read(f"<h1>순위</h1><div id='app'></div>{APP}")
    report = danseo.verify(danseo.plan("2020년에 개봉한 영화는?"), pages=[page]).to_json()

    assert [action["url"] for action in report["escalation"]["actions"]] == [page.url]
