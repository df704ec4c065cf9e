"""Result pages, modelled on the engines' markup."""

import base64
from html import escape
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from danseo import Danseo, Response, SearchQuery
from danseo.models.payload import Payload
from danseo.testing import check_backend
from danseo_browser_serp.backend import BACKEND
from danseo_browser_serp.engines import ENGINES
from danseo_browser_serp.links import unwrapped

FIRST, SECOND = "https://library.example/notice?no=7&page=2", "https://blog.example/%EC%86%94/12"
TITLE, SNIPPET = "솔바람도서관 <개관> 안내", "봄에 문을 연다."
_TITLE = "<b>솔바람도서관</b> &lt;개관&gt; 안내"


def bing_link(url):
    return f"https://www.bing.com/ck/a?!&amp;p=1&amp;u=a1{base64.urlsafe_b64encode(url.encode()).decode().rstrip('=')}"


PAGES = {
    "naver": f"""<div id="main_pack">
      <div id="power_link_body"><a class="title_link" href="https://shop.example/">도서관 가구 특가</a></div>
      <div><a href="https://ader.naver.com/v1/x"><span class="sds-comps-text-type-headline1">광고</span></a></div>
      <div class="fds-web-normal-doc-root"><a href="https://library.example/">library.example</a>
        <a href="https://keep.naver.com/">Keep에 바로가기</a>
        <a href="{escape(FIRST)}"><span class="sds-comps-text-type-headline1">{_TITLE}</span><i>새 창 열림</i></a>
        <a href="{escape(FIRST)}"><span class="sds-comps-text-type-body1"><span>2025.03.04.</span>{SNIPPET}</span></a>
      </div>
      <div><a href="{SECOND}"><span class="sds-comps-text-type-headline1">방문기</span></a>
        <span class="sds-comps-text-type-body1"><span>3주 전</span>다녀왔다.</span></div></div>""",
    "daum": f"""<div id="daumContent">
      <div class="ad_sch"><strong class="tit-g"><a href="https://shop.example/">도서관 가구 특가</a></strong></div>
      <template><c-card><c-doc-web><c-title data-href="{escape(FIRST)}">{_TITLE}</c-title>
        <c-contents-desc>{SNIPPET}</c-contents-desc></c-doc-web>
        <c-footer-desc>2025.03.04</c-footer-desc></c-card></template>
      <ul><li><strong class="tit-g"><a href="{SECOND}">방문기</a></strong>
        <p class="conts-desc">다녀왔다.</p></li></ul>
      <c-title data-href="?w=fusion&amp;q=more">더보기</c-title></div>""",
    "google": f"""<div id="tads"><a href="https://shop.example/"><h3>도서관 가구 특가</h3></a></div>
      <div id="rso"><div><a href="/url?q={quote(FIRST, safe="")}&amp;sa=U"><h3>{_TITLE}</h3><cite>library</cite></a>
        <div class="VwiC3b"><span class="YrbPuc"><span>2025. 3. 4.</span> — </span><span>{SNIPPET}</span></div></div>
      <div><a href="/search?q=more"><h3>이미지</h3></a></div>
      <div><a href="{SECOND}"><h3>방문기</h3></a><div class="VwiC3b">다녀왔다.</div></div></div>""",
    "bing": f"""<ol id="b_results">
      <li class="b_ad"><h2><a href="https://www.bing.com/aclk?ld=1">도서관 가구 특가</a></h2></li>
      <li class="b_algo"><h2><a href="{bing_link(FIRST)}">{_TITLE}</a></h2><div class="b_caption">
        <p><span class="algoSlug_icon">웹</span>
        <span class="news_dt">2025년 3월 4일</span>&nbsp;· {SNIPPET}</p></div></li>
      <li class="b_algo"><h2><a href="{bing_link("/images/search?q=more")}">이미지</a></h2></li>
      <li class="b_algo"><a href="{SECOND}"><h2>방문기</h2></a>
        <div class="b_caption"><p>다녀왔다.</p></div></li></ol>""",
}
BLOCKS = {
    "naver": "<h2>검색 서비스 이용이 제한되었습니다.</h2><button>제한 해제</button>",
    "daum": "<p>자동입력방지 문자를 입력해 주세요.</p>",
    "google": '<form id="captcha-form" action="index"><div class="g-recaptcha"></div></form>',
    "bing": '<div id="b_content"><div class="captcha">마지막 단계</div></div>',
}


@pytest.fixture
def normalize(cli):
    def run(html, engine=None):
        address = ["--url", ENGINES[engine].search_url] if engine else []
        flags = ["--backend", "browser-serp", "--file", "-", *address, "--json"]
        return cli("research", "normalize-results", *flags, stdin=html)

    return run


def rows(outcome):
    return [(row["url"], row["title"], row["snippet"], row["date"]) for row in outcome.json["results"]]


@pytest.mark.parametrize("engine", ENGINES)
def test_results_come_unwrapped_and_without_ads(normalize, engine):
    expected = [(FIRST, TITLE, SNIPPET, "2025-03-04"), (SECOND, "방문기", "다녀왔다.", None)]
    assert rows(normalize(PAGES[engine], engine)) == expected
    assert rows(normalize(PAGES[engine].encode("utf-16"))) == expected


@pytest.mark.parametrize("engine", ENGINES)
def test_a_captcha_is_blocked_but_a_result_about_one_is_not(normalize, engine):
    outcome = normalize(BLOCKS[engine], engine)
    assert (outcome.status, outcome.json["error"]["code"]) == (1, "blocked")
    phrase = ENGINES[engine].blocked_phrases[0]
    assert rows(normalize(PAGES[engine].replace("다녀왔다.", phrase), engine))[1][2] == phrase


def test_the_backend_conforms():
    check_backend(
        BACKEND,
        replies=[(page, [FIRST, SECOND]) for page in PAGES.values()],
        errors=[(Response(ENGINES["daum"].search_url, b"<p>slow down</p>", 429), "blocked")],
    )


def test_no_results_differs_from_a_page_that_cannot_be_read(normalize):
    assert rows(normalize('<div id="main_pack"><div class="api_noresult_wrap">검색결과가 없습니다.</div></div>')) == []
    assert normalize('<div id="main_pack"></div>', "naver").status == 2


def test_unknown_markup_still_gives_its_links(normalize):
    links = f'<a href="{SECOND}">솔바람도서관에 다녀온 이야기</a><a href="https://a.example/">더보기</a>'
    assert [row[0] for row in rows(normalize(f'<div id="main_pack">{links}</div>', "naver"))] == [SECOND]


def test_a_link_that_hides_its_target_is_kept_for_fetch_to_follow(normalize):
    outcome = normalize('<div id="rso"><a href="/goto?url=CAESqg"><h3>방문기</h3></a></div>', "google")
    assert rows(outcome)[0][0] == "https://www.google.com/goto?url=CAESqg"


def test_a_snippet_that_opens_with_a_day_is_not_dated_by_it(normalize):
    sentence = "2019년 4월 2일 개관했다."
    assert rows(normalize(PAGES["google"].replace("다녀왔다.", sentence)))[1][2:] == (sentence, None)


@pytest.mark.parametrize("engine", ENGINES)
def test_the_engine_setting_chooses_the_search_page(engine):
    request = BACKEND.request(SearchQuery(text="솔바람 & 도서관"), {"endpoint": BACKEND.endpoint, "engine": engine})
    assert (engine in request.url, request.render) == (True, True)
    assert request.params["query" if engine == "naver" else "q"] == "솔바람 & 도서관"


def test_a_saved_page_is_recognised_without_naming_the_backend():
    assert Danseo().normalize(PAGES["bing"]).backend == "browser-serp"


@given(st.text(st.characters(categories=["L", "N"]), min_size=1).map(lambda path: f"https://a.example/{quote(path)}"))
def test_redirects_unwrap_to_any_target(url):
    assert unwrapped(bing_link(url).replace("&amp;", "&")) == url
    assert unwrapped(f"https://www.google.co.kr/url?sa=t&q=&url={quote(url, safe='')}") == url


@given(st.sampled_from(list(PAGES.values())), st.integers(0, 900), st.integers(0, 200), st.text(max_size=20))
def test_a_damaged_page_gives_web_addresses_or_nothing(page, start, length, noise):
    hits = BACKEND.normalize(Payload(text=page[:start] + noise + page[start + length :]))
    assert all(hit.url.startswith("http") for hit in hits or ())
