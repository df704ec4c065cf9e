"""Pages from backends and the cache."""

import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from danseo import Backend, Danseo, Extractor, Page, ProviderError, Response
from danseo._fetch.page_cache import PageCache
from support.net import FACT, NOTICE, PLAIN, extractor_saying, frame_around, in_turn, read, read_all, with_plugin


def shelf(documents, **fields):
    return Backend(name="shelf", priority=1000, open=documents.get, **fields)


def renaming(old, new):
    return Extractor(
        name="renames", extract=lambda response, below: None, canonical_url=lambda url: url.replace(old, new)
    )


def test_the_canonical_url_is_the_one_fetched(site):
    canonical = site.page(NOTICE, path="/post")
    page = read(site.origin + "/mobile", with_plugin(extractors=[renaming("mobile", "post")]))
    assert (page.url, page.final_url, site.paths) == (site.origin + "/mobile", canonical, ["/post"])


def test_a_frame_is_not_canonicalised_back_to_its_shell(site):
    shell = site.page(frame_around(site.page(NOTICE, path="/frame")), path="/post")
    assert read(shell, with_plugin(extractors=[renaming("frame", "post")])).state == "ok"


def test_a_backend_opens_pages_and_their_frames_without_guard_or_robots(site):
    outer, inner = site.origin + "/outer", site.origin + "/inner"
    documents = {outer: Response(outer, frame_around(inner).encode()), inner: Page(state="ok", content=FACT)}
    page = read(outer, with_plugin(backends=[shelf(documents)]), found=True, allow_private_network=False)
    assert (page.source, page.content, page.final_url, page.title) == ("backend", FACT, inner, "틀")
    assert site.requests == []


@pytest.mark.parametrize("serves_corpus", [True, False])
@pytest.mark.parametrize("has_corpus", [True, False])
def test_a_corpus_is_served_only_by_its_backends(tmp_path, serves_corpus, has_corpus):
    backend = shelf({"doc:1": Page(state="ok")}, serves_corpus=serves_corpus)
    danseo = with_plugin(backends=[backend], corpus=tmp_path if has_corpus else None, disable=["corpus"])
    assert read("doc:1", danseo).state == ("ok" if serves_corpus == has_corpus else "refused")


def test_offline_touches_no_network_and_leaves_a_shell_as_it_is(site):
    inner = site.page(NOTICE)
    danseo = with_plugin(backends=[shelf({"doc:1": Page(state="shell", follow=inner)})], offline=True)
    assert [page.state for page in read_all([inner, "doc:1"], danseo)] == ["refused", "shell"]
    assert site.requests == []


@pytest.mark.parametrize(("error", "state"), [(KeyError(), "ok"), (ProviderError("auth", "expired"), "error")])
def test_a_failing_backend_never_fails_the_call(site, error, state):
    def fail(url):
        raise error

    assert read(site.page(NOTICE), with_plugin(backends=[Backend(name="broken", open=fail)])).state == state


def test_a_second_reading_stays_off_the_network(site):
    site.page("User-agent: *\nDisallow: /closed", headers=PLAIN, path="/robots.txt")
    urls = [site.page(NOTICE), site.origin + "/gone", site.origin + "/closed"]
    first = read_all(urls, found=True)
    site.requests.clear()
    second = read_all(urls, found=True)
    assert [page.to_json() for page in second] == [page.to_json() for page in first]
    assert site.requests == []


def test_fresh_skips_and_renews_the_cache(site):
    url = site.route(in_turn(("어제의 안내문이다.", 200, PLAIN), ("오늘의 안내문이다.", 200, PLAIN)))
    assert [read(url, fresh=fresh).content[:2] for fresh in (False, False, True, False)] == ["어제"] * 2 + ["오늘"] * 2


def test_a_page_that_is_gone_leaves_the_cache_and_a_failure_does_not_evict_it(site):
    url = site.route(in_turn((NOTICE,), ("", 500), ("", 404)))
    states = [read(url, fresh=fresh).state for fresh in (False, True, False, True, False)]
    assert states == ["ok", "error", "ok", "not-found", "not-found"]


def test_the_cache_serves_nothing_that_would_now_be_refused(site):
    site.page("User-agent: *\nDisallow: /", headers=PLAIN, path="/robots.txt")
    url = site.page(NOTICE)
    assert read(url).state == "ok"
    assert read(url, allow_private_network=False).state == "refused"
    assert read(url, found=True).state == "refused"
    assert read(url, max_bytes=10).state == "too-large"
    assert read(url).state == "ok"


@pytest.mark.parametrize(
    "failure", [("", 500), ("", 403), ("",), (NOTICE, 200, {"Content-Length": 9000}), ("", 429, {"Retry-After": 99})]
)
def test_a_passing_failure_is_not_cached(site, failure):
    url = site.route(in_turn(failure, (NOTICE,)))
    assert [read(url).state == "ok" for _ in range(2)] == [False, True]


def test_other_extractors_read_the_page_anew(site):
    url = site.page(NOTICE)
    read(url)
    assert read(url, with_plugin(extractors=[extractor_saying(state="login")])).state == "login"


def test_a_home_that_cannot_be_written_costs_only_the_cache(site, tmp_path):
    (tmp_path / "file").touch()
    assert read(site.page(NOTICE), Danseo(home=tmp_path / "file" / "home")).state == "ok"


def test_a_corrupt_cache_is_replaced(site, home):
    url = site.page(NOTICE)
    read(url)
    next(home.glob("page-cache*")).write_bytes(b"not a database" * 100)
    assert [read(url).state for _ in range(2)] == ["ok", "ok"]
    assert len(site.requests) == 2


def test_a_page_expires(home):
    PageCache(home).put("key", Page(state="ok"))
    assert PageCache(home).get("key") == Page(state="ok")
    assert PageCache(home, lifetime_s=0).get("key") is None


def test_the_oldest_pages_make_room(home):
    cache = PageCache(home, max_bytes=30_000)
    for key in "abcd":
        cache.put(key, Page(state="ok", content=secrets.token_hex(10_000)))
    assert [key for key in "abcd" if cache.get(key)] == ["c", "d"]


def test_several_writers_share_a_new_cache(home):
    keys = [str(number) for number in range(24)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda key: PageCache(home).put(key, Page(state="ok", content=key)), keys))
    assert [PageCache(home).get(key).content for key in keys] == keys
