"""What is sent to a Chat Completions server, and what is made of its faults."""

import gzip
import json
import threading

import pytest

from support.models import reply_of

ROWS, PASSAGES = ["1931년에 문을 열었다"], ["1931년에 영업을 시작하였다."]
PATH = "/v1/chat/completions"
KEY = "sk-test/0123456789abcdef"


@pytest.mark.parametrize(("tail", "query"), [("/v1", ""), ("/v1/", ""), (PATH, ""), (PATH, "?api-version=1")])
def test_it_sends_only_the_model_and_one_message(endpoint, ask, monkeypatch, tail, query):
    server = endpoint(reply_of(("supported", 1)))
    monkeypatch.setenv("DANSEO_LLM_ENDPOINT", server.origin + tail + query)
    assert ask(ROWS, PASSAGES).verdicts[0].status == "supported"
    (sent,) = server.requests
    assert (sent.command, sent.path, sent.headers["Authorization"]) == ("POST", PATH + query, None)
    assert json.loads(sent.body).keys() == {"model", "messages"}


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [
        (401, '{"error": {"message": "Wrong key"}}', "(Wrong key). Check DANSEO_LLM_API_KEY"),
        (400, '[{"error": {"message": "Too long"}}]', "HTTP 400 (Too long)"),
        (404, "", "often ends in /v1"),
        (503, "\x1b[2Jbusy", "HTTP 503 ([2Jbusy)"),
        (200, "<html>Sign in</html>", "no chat completion"),
        (200, '{"choices": []}', "no chat completion"),
    ],
)
def test_an_error_is_a_failure_that_names_its_cause(endpoint, ask, status, body, cause):
    endpoint("").page(body, status, {"Retry-After": 0}, PATH)
    assert cause in ask(ROWS, PASSAGES).failure


def test_a_reply_that_was_cut_off_is_not_taken(endpoint, ask):
    endpoint(reply_of(("supported", 1)), finish_reason="length")
    assert "cut off" in ask(ROWS, PASSAGES).failure


def test_content_in_parts_is_read_without_its_thoughts(endpoint, ask):
    endpoint(
        [{"type": "thinking", "text": reply_of(("pending",))}, {"type": "text", "text": reply_of(("supported", 1))}]
    )
    assert ask(ROWS, PASSAGES).verdicts[0].status == "supported"


def test_a_server_that_hangs_is_left(endpoint, ask, monkeypatch):
    monkeypatch.setenv("DANSEO_LLM_TIMEOUT_S", "0.3")
    finished = threading.Event()
    endpoint(lambda prompt: finished.wait(30))
    failure = ask(ROWS, PASSAGES).failure
    finished.set()
    assert "within" in failure


@pytest.mark.parametrize("is_error", [True, False])
def test_the_key_is_sent_but_never_shown_or_stored(endpoint, run_on_the_web, cli, monkeypatch, tmp_path, is_error):
    monkeypatch.setenv("DANSEO_LLM_API_KEY", KEY)
    server = endpoint(json.dumps({"verdicts": [{"row": 1, "verdict": "pending", "why": KEY}]}))
    if is_error:
        # The key stands where the message is shortened.
        server.page(json.dumps({"error": {"message": "x" * 185 + KEY}}), 401, path=PATH)
    outcomes = [run_on_the_web("--verbose", "--record", tmp_path / "recording"), cli("doctor")]
    assert server.requests[server.paths.index(PATH)].headers["Authorization"] == f"Bearer {KEY}"
    files = [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
    stored = [(gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data).decode(errors="replace") for data in files]
    assert any(PATH in text for text in stored)
    assert not [text for text in (*stored, *(o.stdout + o.stderr for o in outcomes)) if KEY[:12] in text]
