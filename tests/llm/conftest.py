import json
import shlex
import sys

import pytest

from danseo import Claim, Danseo, Judge, PagePassages, Passage, ReviewRequest
from support.site import article


@pytest.fixture
def ask():
    """The judge's own review of these rows and passages, before the core checks it."""

    def review(rows, passages, profile=None, **fields):
        shown = tuple(Passage(number=number, text=text) for number, text in enumerate(passages, 1))
        claims = tuple(Claim(text=row) for row in rows)
        request = ReviewRequest(claims=claims, pages=(PagePassages(title="", passages=shown),), **fields)
        return Danseo(profile).runtime.registry.named(Judge, "llm").review(request)

    return review


@pytest.fixture
def endpoint(site, monkeypatch):
    """Make a loopback server the model. `reply` is its text, or a function from the prompt to the text."""
    monkeypatch.setenv("DANSEO_LLM_ENDPOINT", f"{site.origin}/v1")
    monkeypatch.setenv("DANSEO_LLM_MODEL", "small")

    def serve(reply, finish_reason="stop"):
        def answer(exchange):
            text = reply(json.loads(exchange.body)["messages"][0]["content"]) if callable(reply) else reply
            choice = {"message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
            body = {"choices": [choice], "usage": {"prompt_tokens": 70, "completion_tokens": 9}}
            exchange.reply(json.dumps(body), headers={"Content-Type": "application/json"})

        site.route(answer, "/v1/chat/completions")
        return site

    return serve


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Make this Python source the model's command."""

    def install(source, *arguments):
        script = tmp_path / "my model.py"
        script.write_text(source, encoding="utf-8")
        monkeypatch.setenv("DANSEO_LLM_COMMAND", shlex.join([sys.executable, str(script), *map(str, arguments)]))

    return install


@pytest.fixture
def run_on_the_web(cli, site, monkeypatch):
    """`research run` with the judge, where a loopback search finds one loopback page."""
    text = "바다극장은 통영에 있는 극장이다. 1931년에 영업을 시작하였다. " + "좌석은 붉은색이다. " * 30
    results = [{"url": site.page(article("바다극장", text)), "title": "바다극장", "content": text[:40]}]
    search = site.page(json.dumps({"results": results}), headers={"Content-Type": "application/json"}, path="/search")
    monkeypatch.setenv("DANSEO_TAVILY_ENDPOINT", search.removesuffix("/search"))
    question = ["--query", "1931년에 문을 연 극장은?", "--backend", "tavily", "--allow-private-network"]
    return lambda *flags: cli("research", "run", *question, "--judge", "llm", "--json", *flags)
