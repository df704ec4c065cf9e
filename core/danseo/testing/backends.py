"""The checks of a backend."""

import copy
import datetime as dt
import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from danseo._backends import call_connected
from danseo._search.asking import full_url
from danseo._search.rows import results_of
from danseo._search.unwrap import unwrap
from danseo.errors import DanseoError, ProviderError
from danseo.hookspecs.backends import Backend, Hit
from danseo.hookspecs.context import Connection
from danseo.models.http import Request, Response
from danseo.models.page import Page
from danseo.models.payload import Payload
from danseo.models.plan import Filters
from danseo.models.search import SearchQuery
from danseo.testing.checking import AWKWARD_TEXT, require, require_type, survive
from danseo.urls import web_url

Sample = str | dict[str, Any] | list[Any] | Response
"""A reply: its text, its JSON, or a `Response` where the status or the URL matters."""

_ENDPOINT = "https://gateway.example/search-api"
_FOREIGN_REPLIES: tuple[Sample, ...] = ({"unrelated": 1}, "<html><body><p>점검 중입니다</p></body></html>", "안내문")
_FILTER_SAMPLES: dict[str, Any] = {"domains": ["korea.kr"], "since": dt.date(2024, 3, 1), "until": dt.date(2024, 3, 9)}


def check_backend(
    backend: Backend,
    *,
    replies: Sequence[tuple[Sample, Sequence[str]]] = (),
    errors: Sequence[tuple[Sample, str]] = (),
    lookups: Sequence[tuple[str, Sequence[str]]] = (),
    searches: Sequence[tuple[Sequence[Sample], Sequence[str]]] = (),
) -> None:
    """`replies` and `lookups` pair a reply or a query with its URLs, in order; `errors` pair a reply with its code.

    `searches` pair the replies that `search` gets, in turn, with the URLs that it finds.
    """
    has_role = backend.normalize or backend.search or backend.lookup or backend.open
    require(backend, has_role, "has no `normalize`, `lookup` or `open`, and no `search`")
    require(backend, bool(searches) == bool(backend.search), "needs `searches` to check if it has `search`")
    require(backend, bool(replies) == bool(backend.normalize), "needs `replies` to check if it has `normalize`")
    require(backend, bool(lookups) == bool(backend.lookup), "needs `lookups` to check if it has `lookup`")
    for sample, urls in replies:
        _check_reply(backend, _payload(sample), urls)
    for sample, code in errors:
        raised = _hits(backend, _payload(sample))
        is_right = isinstance(raised, ProviderError) and raised.code == code
        got = getattr(raised, "code", raised)
        require(backend, is_right, f"gave {got!r} for {sample!r}, instead of raising ProviderError({code!r})")
    if backend.normalize:
        _check_recognition(backend, [_payload(sample) for sample, _ in replies])
    if backend.request:
        _check_request(backend)
    for query, urls in lookups:
        _check_lookup(backend, query, urls)
    for samples, urls in searches:
        _check_search(backend, samples, urls)


def _payload(sample: Sample) -> Payload:
    if isinstance(sample, Response):
        return unwrap(sample.text, url=sample.url, status=sample.status)[0]
    return unwrap(sample if isinstance(sample, str) else json.dumps(sample))[0]


def _hits(backend: Backend, payload: Payload) -> list[Hit] | DanseoError | None:
    def read() -> list[Hit] | None:
        hits = backend.normalize(payload) if backend.normalize else None
        return None if hits is None else list(hits)

    return survive(backend, f"the reply {str(payload.json or payload.text)[:300]}", read)


def _check_urls(backend: Backend, hits: object, urls: Sequence[str]) -> None:
    checked = [require_type(backend, hit, Hit) for hit in require_type(backend, hits, list)]
    found = [row.url for row in results_of(checked, str, any_url=bool(backend.open)).results]
    require(backend, found == [web_url(url) or url for url in urls], f"found {found}, not {list(urls)}")


def _check_reply(backend: Backend, payload: Payload, urls: Sequence[str]) -> None:
    before = copy.deepcopy(payload)
    hits = _hits(backend, payload)
    _check_urls(backend, hits, urls)
    require(backend, payload == before, "changes the reply that it is given")
    require(backend, _hits(backend, payload) == hits, "reads one reply in two ways")
    for damaged in _damaged(payload.json):
        _hits(backend, replace(payload, json=damaged))


def _damaged(value: Any) -> Iterator[Any]:
    """Copies with one field missing or null, as providers leave them. Of a list, the first item stands for all."""
    if isinstance(value, dict):
        for name, inner in value.items():
            yield {other: kept for other, kept in value.items() if other != name}
            yield from ({**value, name: changed} for changed in (None, *_damaged(inner)))
    elif isinstance(value, list) and value:
        yield from ([changed, *value[1:]] for changed in _damaged(value[0]))


def _check_recognition(backend: Backend, own: list[Payload]) -> None:
    recognizes = backend.recognizes or (lambda _: False)
    for sample in _FOREIGN_REPLIES:
        payload = _payload(sample)
        hits = _hits(backend, payload)
        require(backend, not isinstance(hits, list), f"reads {sample!r} as a result list; return None for it")
        require(backend, not survive(backend, repr(sample), partial(recognizes, payload)), f"claims {sample!r}")
    require(backend, not backend.recognizes or any(map(recognizes, own)), "recognizes none of its own replies")


def _config(backend: Backend) -> dict[str, str]:
    return {
        "endpoint": _ENDPOINT,
        **{setting.name: "sample" if setting.default is None else setting.default for setting in backend.settings},
        **{key.name: f"sample-{key.name}-0123456789" for key in backend.keys},
    }


def _connection(backend: Backend, samples: Sequence[Sample] = (), sent: list[Request] | None = None) -> Connection:
    """It answers with the samples in turn, and then as a provider that is down."""
    left = list(samples)

    def send(request: Request) -> Response:
        if sent is not None:
            sent.append(request)
        if not left:
            raise ProviderError("unavailable", "no sample reply is left")
        sample = left.pop(0)
        if isinstance(sample, Response):
            return sample
        text = sample if isinstance(sample, str) else json.dumps(sample)
        return Response(request.url, text.encode(), headers={"content-type": "application/json; charset=utf-8"})

    return Connection(settings=_config(backend), send=send)


def _check_search(backend: Backend, samples: Sequence[Sample], urls: Sequence[str]) -> None:
    sent: list[Request] = []
    query, connection = SearchQuery(text=AWKWARD_TEXT), _connection(backend, samples, sent)
    _check_urls(
        backend, survive(backend, repr(query), lambda: backend.search and [*backend.search(query, connection)]), urls
    )
    require(backend, any(map(_holds_query, sent)), "garbles the query; use `params`")


def _holds_query(request: Request) -> bool:
    sent = json.dumps(
        [parse_qsl(urlsplit(full_url(request)).query), request.json, dict(request.form or {})], ensure_ascii=False
    )
    return json.dumps(AWKWARD_TEXT, ensure_ascii=False)[1:-1] in sent


def _check_request(backend: Backend) -> None:
    config = _config(backend)

    def described(given: dict[str, str] = config, **filters: Any) -> Request:
        query = SearchQuery(text=AWKWARD_TEXT, filters=Filters(**filters), today=dt.date(2024, 3, 10))
        request = survive(backend, f"the query {query!r}", lambda: backend.request and backend.request(query, given))
        return require_type(backend, request, Request)

    plain = described()
    require(backend, plain.url.startswith(_ENDPOINT), 'sends its request elsewhere than to config["endpoint"]')
    require(backend, _holds_query(plain), "garbles the query; use `params`")
    for key in backend.keys:
        require(backend, described({**config, key.name: "another-key"}) != plain, f"does not send its key {key.name!r}")
    for name in backend.filters:
        require(backend, name in _FILTER_SAMPLES, f"declares {name!r}; the filters are {', '.join(_FILTER_SAMPLES)}")
        require(backend, described(**{name: _FILTER_SAMPLES[name]}) != plain, f"declares {name} but does not send it")
    for vertical in backend.verticals:
        described(vertical=vertical)


def _check_lookup(backend: Backend, query: str, urls: Sequence[str]) -> None:
    connect = partial(_connection, backend)

    def look_up(text: str) -> list[Hit] | DanseoError:
        lookup, query = backend.lookup, SearchQuery(text=text)
        return survive(backend, repr(text), lambda: list(call_connected(lookup, query, connect) if lookup else ()))

    _check_urls(backend, look_up(query), urls)
    look_up(AWKWARD_TEXT)
    if opener := backend.open:
        for url in urls:
            document = survive(backend, url, partial(call_connected, opener, web_url(url) or url, connect))
            require(backend, isinstance(document, Page | Response), f"opens {url} as {document!r}")
