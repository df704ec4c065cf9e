"""A real server: `LLAMA_MODEL=model.gguf pytest -m llama`, with llama.cpp's llama-server on PATH.

HuggingFaceTB/SmolLM2-135M-Instruct is enough. It cannot read Korean, so this tests the wire and not the verdicts.
"""

import os
import socket
import subprocess
import time
from contextlib import suppress

import httpx
import pytest

pytestmark = pytest.mark.llama

KEY = "key-of-the-test-server"
ROWS, PASSAGES = ["The theatre opened in 1931."], ["The theatre opened in 1931."]
GRAMMAR = r'root ::= "{\"verdicts\":[{\"row\":1,\"verdict\":\"" ("supported" | "contradicted") "\",\"passages\":[1]}]}"'


@pytest.fixture
def start(monkeypatch):
    servers = []

    def start_server(*flags):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        fixed = ["--host", "127.0.0.1", "--port", str(port), "--threads", "1", "--parallel", "1", "--ctx-size", "1024"]
        server = subprocess.Popen(
            ["llama-server", "--model", os.environ["LLAMA_MODEL"], "--api-key", KEY, *fixed, *flags]
        )
        servers.append(server)
        monkeypatch.setenv("DANSEO_LLM_ENDPOINT", f"http://127.0.0.1:{port}/v1")
        monkeypatch.setenv("DANSEO_LLM_MODEL", "small")
        monkeypatch.setenv("DANSEO_LLM_API_KEY", KEY)
        while server.poll() is None:
            with suppress(httpx.TransportError):
                if httpx.get(f"http://127.0.0.1:{port}/health").is_success:
                    return
            time.sleep(0.2)
        pytest.fail("llama-server did not start")

    yield start_server
    for server in servers:
        server.kill()
        server.wait()


def test_a_reply_in_the_format_is_read_and_errors_are_named(start, ask, monkeypatch):
    start("--grammar", GRAMMAR)
    review = ask(ROWS, PASSAGES)
    assert (review.failure, review.verdicts[0].passages) == (None, (1,))
    assert review.usage.input_tokens > 200 > review.usage.output_tokens > 0
    assert "context" in ask(ROWS, PASSAGES * 200).failure
    monkeypatch.setenv("DANSEO_LLM_API_KEY", "another-key")
    assert "HTTP 401" in ask(ROWS, ["The theatre closed."]).failure


def test_a_reply_that_runs_out_of_tokens_is_a_failure(start, ask):
    start("--predict", "4", "--ignore-eos")
    assert "cut off" in ask(ROWS, PASSAGES).failure
