import datetime as dt
from urllib.parse import parse_qs, urlsplit

import pytest

from danseo import Danseo, Filters, RouteProvider, hookimpl
from danseo.hookspecs.routes import Route
from danseo.korean.mentions import mentions


@pytest.mark.parametrize(
    ("question", "hints"),
    [
        ("정책 발표를 한 대표는?", []),
        ("대학교 앞 카페에서 산책을 한 지식인은?", []),
        ("네이버에서 처음 개발한 검색 엔진은?", []),
        ("두 번째 국립공원은?", []),
        ("네이버 카페에 올라온 중고 자전거 글", ["naver"]),
        ("나무위키의 거북선 문서", ["namuwiki"]),
        ("기상청 자료에서 강수량은?", ["official"]),
        ("이 책을 옮긴 사람은?", ["bookstore"]),
        ("갯벌을 다룬 논문의 저자는?", ["academic"]),
        ("표에서 세 번째 항목은?", ["structured"]),
        ("출전 선수 중 키가 가장 큰 사람은?", ["structured"]),
        ("2011.3.4에 개통한 노선은?", ["date"]),
        ("작년 우승 팀은?", ["date"]),
    ],
)
def test_hints_come_from_words(plan, question, hints):
    assert plan(question).source_hints == hints


@pytest.mark.parametrize(
    ("question", "route", "host", "filters"),
    [
        ("속초 물회 블로그 후기", "naver_search", "search.naver.com", {"vertical": "blog"}),
        ("네이버 지식인 전입신고 방법", "naver_search", "kin.naver.com", {"vertical": None, "domains": []}),
        ("나무위키 거북선 구조", "namuwiki", "namu.wiki", {"domains": ["namu.wiki"]}),
        ("수소차 보조금 공고", "official_site", "www.google.com", {"domains": ["go.kr", "korea.kr", "or.kr", "re.kr"]}),
        ("한빛전자 공식 홈페이지 보증 기간", "official_site", "www.google.com", {"domains": []}),
        ("갯벌 도감 목차", "bookstore", "search.kyobobook.co.kr", {}),
        ("갯벌 탄소 논문", "academic", "scholar.google.com", {"vertical": "academic"}),
        ("C++ & 파이썬 #비교", "google_kr", "www.google.com", {"domains": [], "vertical": None}),
    ],
)
def test_a_route_has_a_results_page_and_filters(plan, question, route, host, filters):
    query = plan(question).atomic_queries[0]
    url = urlsplit(query.url)
    assert (query.route, url.hostname) == (route, host)
    assert any(value.startswith(query.query) for [value] in parse_qs(url.query).values())
    assert filters.items() <= query.filters.model_dump().items()


def test_the_last_of_several_queries_is_unrestricted(plan):
    first, *_, last = plan("2026년 수소차 보조금 지역별 차이 최신 기준 찾아봐").atomic_queries
    assert (first.filters.since, first.purpose) == (dt.date(2026, 1, 1), "source-restricted-discovery")
    assert last.filters == Filters()


@pytest.mark.parametrize(
    ("question", "since", "until"),
    [
        ("2012년 7월에 개봉한 영화는?", None, None),
        ("2024년 2월에 올라온 채용 공고를 찾아줘", "2024-02-01", "2024-02-29"),
        ("작년에 게시된 산불 보도자료를 찾아줘", "2025-01-01", "2025-12-31"),
    ],
)
def test_dates_filter_only_what_dates_the_page(plan, question, since, until):
    filters = plan(question).atomic_queries[0].filters.to_json()
    assert (filters["since"], filters["until"]) == (since, until)


def test_hints_give_browse_reasons(plan):
    assert plan("네이버 블로그 맛집 순위").follow_up.browse_reasons == [
        "naver-shell-or-iframe-risk",
        "table-list-ordinal-requires-dom",
    ]
    assert not plan("거북선 구조").follow_up.browse_required


def with_provider(**fields):
    provider = RouteProvider(name="patent", priority=99, **{"detect": lambda text: mentions(text, {"특허"}), **fields})
    plugin = type("Patents", (), {"danseo_route_providers": hookimpl(lambda self: [provider])})()
    return Danseo(extra_plugins={"patents": plugin})


def test_a_plugin_adds_a_hint_and_its_route():
    danseo = with_provider(route=lambda request: Route(name="office", url=request.url("https://patents.example/?q=")))
    made = danseo.plan("drone 특허")
    assert made.source_hints == ["patent"]
    assert made.atomic_queries[0].url == "https://patents.example/?q=drone%20%ED%8A%B9%ED%97%88"


@pytest.mark.parametrize(
    "fields",
    [{"detect": lambda text: 1 / 0}, {"route": lambda request: "a string"}, {"period": lambda request: (1, 2)}],
)
def test_a_faulty_provider_costs_only_its_own_route(fields):
    danseo = with_provider(**fields)
    assert danseo.plan("드론 특허").atomic_queries[0].route == "google_kr"
    assert any("RouteProvider 'patent'" in fault for fault in danseo.plugin_faults)


def test_without_route_providers_a_query_has_no_route():
    [query] = Danseo(disable=["web", "korea", "naver"]).plan("드론 특허").atomic_queries
    assert (query.query, query.route, query.url) == ("드론 특허", "", "")
