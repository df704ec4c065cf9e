"""Replace the samples with your provider's. `check_backend` supplies the checks."""

import json

from danseo import Danseo, Response, SearchQuery
from danseo.testing import check_backend
from danseo_searxng import danseo_backends

(BACKEND,) = danseo_backends()

REPLY = {
    "query": "경주 첨성대",
    "results": [
        {"url": "https://example.org/a", "title": "첨성대", "content": "신라의 천문대", "publishedDate": None},
        {"url": "https://example.org/b", "title": "야간 개장", "content": "", "publishedDate": "2025-04-02T00:00:00"},
    ],
    "unresponsive_engines": [["google", "timeout"]],
}


def test_it_conforms():
    check_backend(
        BACKEND,
        replies=[
            (REPLY, ["https://example.org/a", "https://example.org/b"]),
            ({"results": [], "unresponsive_engines": []}, []),
        ],
        errors=[
            ({"results": [], "unresponsive_engines": [["naver", "CAPTCHA"]]}, "unavailable"),
            (Response("https://searx.example/search", b"Forbidden", status=403), "bad-request"),
            ("<title>403 Forbidden</title>", "bad-request"),
        ],
    )


def test_it_asks_for_json_in_the_set_language():
    query = SearchQuery(text="첨성대")
    request = BACKEND.request(query, {"endpoint": "https://searx.example", "language": "ko"})
    assert request.url == "https://searx.example/search"
    assert request.params == {"q": "첨성대", "format": "json", "language": "ko", "categories": "general"}


def test_danseo_finds_it_through_its_entry_point():
    found = Danseo("standalone").normalize(json.dumps(REPLY))
    assert found.backend == "searxng"
    assert [(row.title, row.date) for row in found.results] == [("첨성대", None), ("야간 개장", "2025-04-02")]
