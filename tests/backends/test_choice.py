"""Which backends get a query, and how their results merge."""

import pytest

from danseo import Danseo, Filters, InputError, ProviderError
from support.providers import KEYS, sent
from support.site import article


@pytest.fixture
def profile(tmp_path):
    def write(text):
        path = tmp_path / "team.toml"
        path.write_text(text, "utf-8")
        return path

    return write


def test_with_no_key_the_keyless_backends_search_and_the_output_says_so(providers, cli):
    found = cli("research", "search", "--query", "첨성대", "--json").json
    assert providers.asked == ["tavily", "wikipedia"]
    assert [(report["name"], report["keyless"]) for report in found["backends"]] == [
        ("tavily", True),
        ("wikipedia", True),
    ]
    assert "went to tavily and wikipedia" in found["warnings"][0]


def test_a_run_with_no_key_and_no_corpus_still_searches(providers, cli):
    providers.urls["tavily"] = [providers.site.page(article("첨성대", "첨성대는 1962년에 국보로 지정된 천문대이다."))]
    done = cli("research", "run", "--query", "1962년에 국보로 지정된 천문대는?", "--allow-private-network", "--json")
    assert providers.asked == ["tavily", "wikipedia"]
    assert providers.urls["tavily"][0] in [candidate["url"] for candidate in done.json["candidates"]]
    assert "went to tavily and wikipedia" in " ".join(done.json["warnings"])


def test_with_a_key_the_keyless_backends_get_nothing(providers):
    providers.set_keys("exa")
    assert Danseo().search("첨성대").backend == "exa"
    assert providers.asked == ["exa"]


def test_naver_searches_only_when_named(providers):
    providers.set_keys(*KEYS)
    Danseo().search("첨성대")
    assert providers.asked == ["brave", "exa", "kakao", "perplexity", "tavily"]


def test_a_profile_that_lists_its_backends_never_falls_back(providers, profile):
    providers.set_keys("brave")
    danseo = Danseo(profile('backends = ["exa"]'))
    with pytest.raises(ProviderError, match="set EXA_API_KEY") as raised:
        danseo.search("첨성대")
    assert raised.value.code == "auth"
    with pytest.raises(InputError, match="only to exa, not to brave"):
        danseo.search("첨성대", backends=["brave"])
    assert providers.asked == []


def test_a_listed_backend_that_is_not_loaded_costs_only_itself(providers, profile):
    found = Danseo(profile('backends = ["gone", "wikipedia"]')).search("첨성대")
    assert found.backend == "wikipedia"
    assert "lists the backend gone" in found.warnings[0]


@pytest.mark.parametrize(
    ("table", "advice"),
    [
        ('endpont = "http://gateway.example"', "write `endpoint` for `endpont`"),
        ('key = "written-in-a-file"', "move `key` under [settings.exa] to the variable EXA_API_KEY"),
        ('timeout_s = "soon"', "give 0 to 3600 seconds"),
    ],
)
def test_a_wrong_setting_sends_the_query_nowhere(providers, profile, table, advice):
    providers.set_keys("exa")
    with pytest.raises(ProviderError) as raised:
        Danseo(profile(f"[settings.exa]\n{table}")).search("첨성대")
    assert advice in str(raised.value)
    assert providers.asked == []


def test_the_environment_overrides_the_profile(providers, profile, monkeypatch):
    path = profile('backends = ["tavily"]\n[settings.tavily]\ncountry = "south korea"')
    Danseo(path).search("첨성대")
    monkeypatch.setenv("DANSEO_TAVILY_COUNTRY", "japan")
    Danseo(path).search("첨성대")
    assert [sent(exchange)["country"] for exchange in providers.requests_to("tavily")] == ["south korea", "japan"]


def test_a_corpus_is_offline_whatever_keys_are_set(providers, tmp_path):
    providers.set_keys(*KEYS)
    corpus = tmp_path / "pages.jsonl"
    corpus.write_text('{"url": "https://example.org/a", "title": "첨성대", "text": "첨성대는 경주에 있다."}', "utf-8")
    danseo = Danseo(corpus=corpus)
    assert [row.found_by for row in danseo.search("첨성대").results] == [["corpus"]]
    with pytest.raises(InputError, match="offline"):
        danseo.search("첨성대", backends=["exa"])
    with pytest.raises(InputError):
        Danseo(corpus=tmp_path / "missing").search("첨성대")
    assert providers.asked == []


def test_an_offline_run_sends_nothing(providers):
    with pytest.raises(ProviderError, match="offline"):
        Danseo(offline=True).search("첨성대", backends=["wikipedia"])
    assert providers.asked == []


def test_results_merge_by_reciprocal_rank_on_canonical_urls(providers):
    providers.set_keys("exa", "kakao")
    providers.urls["exa"] = [
        "https://a.example/",
        "https://www.b.example/?utm_source=x",
        "https://blog.naver.com/kim/223",
    ]
    providers.urls["kakao"] = ["https://c.example/", "http://b.example/", "https://m.blog.naver.com/kim/223"]
    found = Danseo().search("첨성대", count=3)
    assert [(row.rank, row.url, row.found_by) for row in found.results] == [
        (1, "https://www.b.example/?utm_source=x", ["exa", "kakao"]),
        (2, "https://blog.naver.com/kim/223", ["exa", "kakao"]),
        (3, "https://a.example/", ["exa"]),
    ]


def test_typed_filters_are_tidied(providers, cli):
    flags = ["--domain", "https://WWW.korea.kr/news", "--since", "2025년 1월 2일", "--backend", "tavily"]
    shown = cli("research", "search", "--query", " 첨성대\u3000２０２５ ", *flags)
    assert "1 result for 첨성대 2025, from tavily" in shown.stdout
    body = sent(providers.requests_to("tavily")[0])
    assert (body["include_domains"], body["start_date"]) == (["www.korea.kr"], "2025-01-02")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"query": " "}, "1 to 10,000 characters"),
        ({"query": "가" * 10_001}, "1 to 10,000 characters"),
        ({"backends": ["altavista"]}, "Choose from: .*brave"),
        ({"count": 0}, "at least 1"),
        ({"filters": Filters(domains=["a b"])}, "not a domain"),
        ({"filters": Filters(since="2025-02-01", until="2025-01-01")}, "Swap the dates"),
    ],
)
def test_bad_input_is_refused_before_any_request(providers, options, cause):
    with pytest.raises(InputError, match=cause):
        Danseo().search(**{"query": "첨성대", **options})
    assert providers.asked == []
