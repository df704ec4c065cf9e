"""Each client against a server that enforces the provider's method, headers, parameters and limits."""

import datetime as dt

import pytest

from danseo import Backend, Danseo, Filters, ProviderError, SearchQuery
from support.providers import KEYS, OLD_NAVER_KEYS, sent

QUERY = '첨성대 "야간 개장" R&D #1'
RANGE = {"domains": ["korea.kr", "go.kr"], "since": dt.date(2025, 1, 2), "until": dt.date(2025, 3, 4)}


def search(providers, name, **options):
    providers.set_keys(name)
    return Danseo(today=dt.date(2025, 6, 1)).search(QUERY, backends=[name], **options)


@pytest.mark.parametrize("name", KEYS)
def test_a_search_is_accepted_and_read(providers, name):
    found = search(providers, name, count=1000)
    (row,) = found.results
    assert (row.snippet, row.found_by, row.rank) == ("요약", [name], 1)
    assert row.date == (None if name == "wikipedia" else "2025-03-04")
    assert QUERY in sent(providers.requests_to(name)[0]).values()
    assert (found.backends[0].requests, found.warnings) == (1, [])


@pytest.mark.parametrize(
    ("name", "spelled"),
    [
        (
            "perplexity",
            {
                "search_domain_filter": ["korea.kr", ".go.kr"],
                "search_after_date_filter": "01/01/2025",
                "search_before_date_filter": "03/05/2025",
            },
        ),
        (
            "exa",
            {
                "includeDomains": ["korea.kr", "go.kr"],
                "startPublishedDate": "2025-01-01T15:00:00.000Z",
                "endPublishedDate": "2025-03-04T14:59:59.999Z",
            },
        ),
        ("tavily", {"include_domains": ["korea.kr", "*.go.kr"], "start_date": "2025-01-02", "end_date": "2025-03-04"}),
        ("brave", {"q": f"{QUERY} site:korea.kr OR site:go.kr", "freshness": "2025-01-02to2025-03-04"}),
    ],
)
def test_domains_and_dates_go_in_the_providers_spelling(providers, name, spelled):
    found = search(providers, name, filters=Filters(**RANGE))
    assert spelled.items() <= sent(providers.requests_to(name)[0]).items()
    assert found.backends[0].ignored_filters == []


@pytest.mark.parametrize(
    ("name", "vertical", "trace"),
    [
        ("exa", "academic", '"category":"publication"'),
        ("tavily", "news", '"topic":"news"'),
        ("brave", "news", "/res/v1/news/search"),
        ("kakao", "cafe", "/v2/search/cafe"),
        ("naver", "cafe", "/search/v1/cafearticle"),
        ("naver", "encyclopedia", "/search/v1/encyc"),
    ],
)
def test_a_vertical_goes_in_the_providers_spelling(providers, name, vertical, trace):
    assert search(providers, name, filters=Filters(vertical=vertical)).results
    (exchange,) = providers.requests_to(name)
    assert trace in exchange.path + exchange.body.decode().replace(" ", "")


@pytest.mark.parametrize("name", ["kakao", "naver", "wikipedia"])
def test_a_filter_that_the_provider_lacks_is_reported(providers, name):
    found = search(providers, name, filters=Filters(**RANGE, vertical="academic"))
    assert found.backends[0].ignored_filters == ["domains", "since", "until", "vertical"]
    assert found.warnings == [f"{name} cannot filter by domains, since, until, vertical, and searched without."]


def test_tavilys_range_of_one_day_starts_the_day_before(providers):
    search(providers, "tavily", filters=Filters(since=dt.date(2025, 3, 1), until=dt.date(2025, 3, 1)))
    body = sent(providers.requests_to("tavily")[0])
    assert (body["start_date"], body["end_date"]) == ("2025-02-28", "2025-03-01")


@pytest.mark.parametrize(("query", "language"), [("첨성대 높이", "ko"), ("Cheomseongdae height", None)])
def test_tavily_favours_korean_for_a_korean_query(providers, query, language):
    Danseo().search(query, backends=["tavily"])
    assert sent(providers.requests_to("tavily")[0]).get("language") == language


def test_a_search_that_was_recorded_with_other_parameters_replays(providers, monkeypatch, tmp_path):
    monkeypatch.setenv("DANSEO_TAVILY_LANGUAGE", "en")
    recorded = Danseo(record=tmp_path / "a.warc").search(QUERY, backends=["tavily"])
    monkeypatch.delenv("DANSEO_TAVILY_LANGUAGE")
    assert Danseo(replay=tmp_path / "a.warc").search(QUERY, backends=["tavily"]).results == recorded.results


def test_wikipedia_is_asked_slowly_until_there_is_a_contact(providers, monkeypatch):
    monkeypatch.delenv("DANSEO_WIKIPEDIA_INTERVAL_S")
    monkeypatch.setenv("DANSEO_WIKIPEDIA_TIMEOUT_S", "3")
    search(providers, "wikipedia")
    with pytest.raises(ProviderError, match=r"every 6 s.*DANSEO_CONTACT"):
        search(providers, "wikipedia")
    monkeypatch.setenv("DANSEO_CONTACT", "team@example.org")
    assert search(providers, "wikipedia").results
    assert "team@example.org" in providers.requests_to("wikipedia")[-1].headers["User-Agent"]


def test_wikipedias_refusal_and_doctor_name_the_contact(providers, monkeypatch, cli):
    providers.fail("wikipedia", "Please respect our robot policy.", 403)
    with pytest.raises(ProviderError, match="DANSEO_CONTACT"):
        search(providers, "wikipedia")
    assert "DANSEO_CONTACT" in cli("doctor").stdout
    monkeypatch.setenv("DANSEO_CONTACT", "team@example.org")
    assert "DANSEO_CONTACT" not in cli("doctor").stdout


def test_braves_open_date_range_ends_today(providers):
    search(providers, "brave", filters=Filters(since=dt.date(2025, 1, 2)))
    assert sent(providers.requests_to("brave")[0])["freshness"] == "2025-01-02to2025-06-01"


@pytest.mark.parametrize(
    ("keys", "path"), [(OLD_NAVER_KEYS, "/v1/search/webkr.json"), (KEYS["naver"], "/search/v1/webkr")]
)
def test_naver_tells_the_platform_from_the_keys_whatever_their_variables(providers, monkeypatch, keys, path):
    for variable, value in zip(OLD_NAVER_KEYS, keys.values(), strict=True):
        monkeypatch.setenv(variable, value)
    assert Danseo().search(QUERY, backends=["naver"]).results
    assert providers.site.paths == [f"/naver{path}"]


@pytest.mark.parametrize(
    ("name", "query"), [("tavily", "가" * 401), ("brave", "가 " * 51)], ids=["characters", "words"]
)
def test_a_query_past_the_providers_limit_spends_no_request(providers, name, query):
    providers.set_keys(name)
    with pytest.raises(ProviderError, match="shorten the query") as raised:
        Danseo().search(query, backends=[name])
    assert (raised.value.code, providers.asked) == ("bad-request", [])


def test_wikipedias_titles_become_article_urls(providers):
    providers.urls["wikipedia"] = ["/C# (언어)?"]
    (row,) = search(providers, "wikipedia").results
    assert row.url == f"{providers.site.origin}/wikipedia/wiki/C%23_(%EC%96%B8%EC%96%B4)%3F"


@pytest.mark.parametrize(
    ("name", "keys", "url"),
    [
        ("perplexity", {}, "https://api.perplexity.ai/search"),
        ("exa", {}, "https://api.exa.ai/search"),
        ("tavily", {}, "https://api.tavily.com/search"),
        ("brave", {}, "https://api.search.brave.com/res/v1/web/search"),
        ("kakao", {}, "https://dapi.kakao.com/v2/search/web"),
        ("wikipedia", {}, "https://ko.wikipedia.org/w/api.php"),
        ("naver", {"id": "i" * 10, "secret": "s" * 40}, "https://naverapihub.apigw.ntruss.com/search/v1/webkr"),
        ("naver", {"id": "i" * 20, "secret": "s" * 10}, "https://openapi.naver.com/v1/search/webkr.json"),
    ],
)
def test_the_default_endpoint_is_the_documented_one(name, keys, url):
    """The request is only described, never sent."""
    backend = Danseo().runtime.registry.named(Backend, name)
    config = {"endpoint": backend.endpoint, "key": "k", **keys, **{s.name: s.default for s in backend.settings}}
    assert backend.request(SearchQuery(text=QUERY), config).url == url
