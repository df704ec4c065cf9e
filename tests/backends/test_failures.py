"""Errors, retries, pacing, budgets and keys."""

import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from danseo import Danseo, ProviderError, Response
from danseo._search.search import search
from support.cli import run_process
from support.providers import KEYS, reply_of

EXA_KEY = KEYS["exa"]["EXA_API_KEY"]
AT_ONCE = {"Retry-After": 0}


def failure(name, **options):
    with pytest.raises(ProviderError) as raised:
        search(Danseo().runtime, "첨성대", backends=[name], **options)
    return raised.value


@pytest.mark.parametrize(
    ("name", "status", "body", "code", "requests"),
    [
        ("perplexity", 401, {"error": {"message": "No balance.", "type": "insufficient_quota"}}, "quota", 1),
        ("exa", 400, {"error": "the x-api-key is wrong"}, "auth", 1),
        ("tavily", 433, {"detail": {"error": "No more."}}, "quota", 1),
        ("brave", 422, {"error": {"code": "SUBSCRIPTION_TOKEN_INVALID", "detail": "No."}}, "auth", 1),
        ("kakao", 400, {"code": -10, "msg": "No more."}, "quota", 1),
        ("naver", 429, {"errorCode": "010", "errorMessage": "No more."}, "quota", 1),
        ("naver", 429, {"errorCode": "012", "errorMessage": "Slow down."}, "rate-limit", 3),
        ("wikipedia", 200, {"error": {"code": "ratelimited", "info": "Slow down."}}, "rate-limit", 3),
        ("exa", 402, "", "quota", 1),
        ("exa", 404, "<h1>Not here</h1>", "bad-request", 1),
        ("exa", 503, "<h1>점검 중</h1>", "unavailable", 3),
        ("exa", 500, {"results": []}, "unavailable", 3),
        ("exa", 200, "<h1>Sign in to the guest network</h1>", "unavailable", 1),
        ("exa", 200, '{"results": [', "unavailable", 1),
        ("exa", 200, {"status": "fine"}, "unavailable", 1),
    ],
)
def test_the_body_and_the_status_give_the_code(providers, name, status, body, code, requests):
    providers.set_keys(name)
    providers.fail(name, body, status, AT_ONCE)
    error = failure(name)
    assert error.code == code
    assert error.results.backends[0].requests == len(providers.requests_to(name)) == requests


def test_a_failing_backend_costs_only_its_own_results(providers, cli):
    providers.set_keys("exa", "kakao")
    providers.fail("exa", "", 401)
    done = cli("research", "search", "--query", "첨성대", "--json")
    assert (done.status, [row["foundBy"] for row in done.json["results"]]) == (0, [["kakao"]])
    assert [report["errorCode"] for report in done.json["backends"]] == ["auth", None]
    assert "Check EXA_API_KEY" in done.json["warnings"][0]


def test_a_failure_is_exit_1_and_no_hits_is_exit_0(providers, cli):
    providers.urls["tavily"] = []
    arguments = ("research", "search", "--query", "첨성대", "--backend", "tavily", "--json")
    empty = cli(*arguments)
    assert (empty.status, empty.json["results"]) == (0, [])
    providers.fail("tavily", {"error": {"code": "daily_cap", "message": "Used up.", "retry_after_seconds": 9000}}, 429)
    failed = cli(*arguments)
    assert (failed.status, failed.json["error"]["code"]) == (1, "quota")
    assert "Set TAVILY_API_KEY" in failed.json["error"]["message"]


def test_a_retry_waits_as_long_as_the_provider_asks(providers):
    providers.fail("wikipedia", "", 429, {"Retry-After": "0.3"}, times=1)
    started = time.monotonic()
    found = Danseo().search("첨성대", backends=["wikipedia"])
    assert time.monotonic() - started >= 0.3
    assert (len(found.results), found.backends[0].requests) == (1, 2)


def test_a_wait_past_the_deadline_is_not_begun(providers):
    providers.fail("wikipedia", "", 429, {"Retry-After": 600})
    error = failure("wikipedia")
    assert "Try again in 600 s" in str(error)
    assert error.results.backends[0].requests == 1


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"retry-after-ms": 90_000, "Retry-After": 600}, 90),
        ({"X-RateLimit-Limit": "1, 2000", "X-RateLimit-Remaining": "0, 0", "X-RateLimit-Reset": "1, 700"}, 700),
        ({"X-RateLimit-Limit": "1, 2000", "X-RateLimit-Remaining": "0, 5", "X-RateLimit-Reset": "50, 700"}, 50),
        ({"X-RateLimit-Limit": "1, 0", "X-RateLimit-Remaining": "0, 0", "X-RateLimit-Reset": "50, 700"}, 50),
    ],
)
def test_each_providers_way_to_ask_for_a_wait(providers, headers, seconds):
    providers.fail("wikipedia", "", 429, headers)
    assert f"Try again in {seconds} s" in str(failure("wikipedia"))


def test_a_reset_may_be_a_moment():
    limits = {"x-ratelimit-limit": "10", "x-ratelimit-remaining": "0", "x-ratelimit-reset": "1767225630"}
    headers = {**limits, "date": "Thu, 01 Jan 2026 00:00:00 GMT"}
    assert [Response("", b"", status, headers).retry_after for status in (429, 503)] == [30, None]


def test_a_silent_provider_ends_at_the_deadline(providers, monkeypatch):
    monkeypatch.setenv("DANSEO_WIKIPEDIA_TIMEOUT_S", "0.2")
    released = threading.Event()
    providers.overrides["wikipedia"] = lambda _: released.wait(30)
    error = failure("wikipedia")
    released.set()
    assert (error.code, error.results.backends[0].requests) == ("unavailable", 1)


@pytest.mark.parametrize("budget", [0, 1, 2])
def test_retries_stay_within_the_budget(providers, budget):
    providers.fail("wikipedia", "", 503, AT_ONCE)
    assert failure("wikipedia", max_requests=budget).results.backends[0].requests == budget
    assert len(providers.site.requests) == budget


def test_a_redirect_is_not_followed_with_the_key(providers):
    providers.set_keys("exa")
    providers.fail("exa", "", 307, {"Location": providers.site.page("", path="/elsewhere")})
    assert "redirects to" in str(failure("exa"))
    assert providers.site.paths == ["/exa/search"]


@pytest.fixture
def refusals(providers, monkeypatch):
    """Brave at its own pace, on a server that allows one request a second."""
    monkeypatch.delenv("DANSEO_BRAVE_INTERVAL_S")
    providers.set_keys("brave")
    allowed, refused, lock = [], [], threading.Lock()

    def limit(exchange):
        with lock:
            too_soon = bool(allowed) and time.monotonic() - allowed[-1] < 1
            (refused if too_soon else allowed).append(time.monotonic())
        if too_soon:
            exchange.reply(json.dumps({"error": {"code": "RATE_LIMITED", "detail": "Slow down."}}), 429)
        return too_soon

    providers.overrides["brave"] = limit
    return refused


def test_three_searches_at_once_all_pass_a_limit_of_one_a_second(providers, refusals):
    with ThreadPoolExecutor(3) as pool:
        found = list(pool.map(lambda query: Danseo().search(query), ["첨성대", "불국사", "석굴암"]))
    assert [len(one.results) for one in found] == [1, 1, 1]
    assert sum(one.backends[0].requests for one in found) == 3 + len(refusals)
    # Unpaced, two are refused at once and one again. A busy machine can still delay one request into the next.
    assert len(refusals) <= 1


def test_the_pace_holds_across_processes(providers, monkeypatch):
    monkeypatch.setenv("DANSEO_WIKIPEDIA_INTERVAL_S", "600")
    Danseo().search("첨성대", backends=["wikipedia"])
    second = run_process("research", "search", "--query", "불국사", "--backend", "wikipedia", "--json")
    assert second.json["error"]["code"] == "rate-limit"
    assert len(providers.site.requests) == 1


def test_a_state_folder_that_cannot_be_made_does_not_stop_a_search(monkeypatch, tmp_path):
    monkeypatch.delenv("DANSEO_WIKIPEDIA_INTERVAL_S")
    (tmp_path / "file").touch()
    assert Danseo(home=tmp_path / "file" / "home").search("첨성대", backends=["wikipedia"]).results


ECHO = {
    "results": [
        {"url": f"https://a.example/?k={EXA_KEY}", "title": f"{EXA_KEY[:5]}<b>{EXA_KEY[5:]}</b>"},
        {EXA_KEY: 1},
    ],
    "warnings": [{"message": EXA_KEY}],
}


@pytest.mark.parametrize(
    ("body", "status"),
    [(ECHO, 200), ({"error": f"bad key {EXA_KEY}"}, 401), ("x" * 190 + EXA_KEY, 400), ("x" * 190 + EXA_KEY, 200)],
    ids=["rows", "error", "cut-error", "cut-page"],
)
def test_an_echoed_key_is_in_no_result_or_error_of_the_api(providers, body, status):
    providers.set_keys("exa", "kakao")
    providers.fail("exa", body, status)
    shown = Danseo().search("첨성대").model_dump_json()
    assert "[redacted]" in shown
    assert EXA_KEY[:9] not in shown


@pytest.mark.parametrize("echo", ["ab/cd+ef", "ab\\/cd+ef", "ab%2Fcd%2Bef"])
def test_a_key_is_redacted_as_json_and_urls_spell_it(providers, monkeypatch, echo):
    monkeypatch.setenv("EXA_API_KEY", "ab/cd+ef")
    providers.fail("exa", f'{{"error": "{echo}"}}', 401)
    assert Danseo().try_backend("exa", "첨성대").reply.body == '{"error": "[redacted]"}'


def test_a_key_in_a_saved_reply_is_redacted(providers):
    providers.set_keys("exa")
    assert EXA_KEY not in Danseo().normalize(json.dumps(ECHO), backend="exa").model_dump_json()
    with pytest.raises(ProviderError, match=r"bad key \[redacted\]"):
        Danseo().normalize(json.dumps({"error": f"bad key {EXA_KEY}"}), backend="exa")


def test_a_key_that_no_header_can_carry_is_not_sent_or_shown(providers, monkeypatch):
    monkeypatch.setenv("EXA_API_KEY", "first-half\n둘째")
    error = failure("exa")
    assert (error.code, providers.asked) == ("auth", [])
    assert "first-half" not in str(error)


def test_a_recording_holds_no_key_and_replays_without_one(providers, monkeypatch, tmp_path):
    providers.set_keys("exa")
    providers.fail("exa", "", 429, AT_ONCE, times=1)
    recorded = Danseo(record=tmp_path / "run.warc").search("첨성대", backends=["exa"])
    assert EXA_KEY.encode() not in (tmp_path / "run.warc").read_bytes()
    monkeypatch.delenv("EXA_API_KEY")
    monkeypatch.setenv("DANSEO_EXA_INTERVAL_S", "600")
    assert Danseo(replay=tmp_path / "run.warc").search("첨성대", backends=["exa"]) == recorded
    assert len(providers.site.requests) == 2


def test_what_a_provider_admits_is_passed_on(providers):
    providers.set_keys("exa")
    notice = {"code": "RESTRICTIONS_RELAXED", "message": "The site was ignored."}
    providers.fail("exa", {**reply_of("exa", ["https://a.example/"]), "notices": [notice]}, 200)
    assert Danseo().search("첨성대").warnings == ["exa: The site was ignored."]
