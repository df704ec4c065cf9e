"""Recording traffic without its secrets, and answering from a recording."""

import datetime as dt
import json
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from danseo._net.failure import FetchError
from danseo._net.warc import Exchange, WarcFile, read_exchanges
from danseo.models.http import Request
from danseo.urls import web_url, without_credentials

Redact = Callable[[str], str]


class Recorder:
    def __init__(self, path: Path, redact: Redact) -> None:
        self._file = WarcFile(path)
        self._redact = redact

    def add(self, exchange: Exchange) -> None:
        outcome = exchange.outcome
        if isinstance(outcome, FetchError):
            outcome = FetchError(outcome.state, self._redact(outcome.reason), retryable=outcome.retryable)
        else:
            headers = {name: self._redact(value) for name, value in outcome.headers.items()}
            # Latin-1 leaves every byte that is not part of a key as it was.
            body = self._redact(outcome.body.decode("latin-1")).encode("latin-1")
            outcome = replace(outcome, headers=headers, body=body)
        self._file.add(replace(exchange, request=public_request(exchange.request, self._redact), outcome=outcome))

    def note(self, data: Mapping[str, Any]) -> None:
        self._file.note(_redact_json(data, self._redact))


class Replay:
    def __init__(self, path: Path, redact: Redact) -> None:
        self._path = path
        self._redact = redact
        self._answers: dict[str, deque[Exchange]] = defaultdict(deque)
        for exchange in read_exchanges(path):
            self._answers[_identity(exchange.request)].append(exchange)
        self.queries: set[str] = set()
        """The searches of the recorded run. A later release may send other parameters with them."""

    def answer(self, request: Request) -> Exchange:
        """The recorded answers to a request in their order, and the last of them from then on."""
        public = public_request(request, self._redact)
        answers = self._answers.get(_identity(public)) or self._same_search(public)
        if not answers:
            missing = FetchError("error", f"the recording {self._path} holds no such request to {public.url}")
            return Exchange(request, missing, dt.datetime.now(dt.UTC))
        recorded = answers.popleft() if len(answers) > 1 else answers[0]
        outcome = recorded.outcome
        if not isinstance(outcome, FetchError):
            outcome = replace(outcome, url=request.url)
        return replace(recorded, request=request, outcome=outcome)

    def _same_search(self, request: Request) -> deque[Exchange] | None:
        asked = self.queries.intersection(fields_of(request).values())
        for answers in self._answers.values() if asked else ():
            recorded = answers[0].request
            if endpoint_of(recorded) == endpoint_of(request) and asked.issubset(fields_of(recorded).values()):
                return answers
        return None


def endpoint_of(request: Request) -> tuple[str, str]:
    return request.method, request.url.partition("?")[0]


def fields_of(request: Request) -> dict[str, str]:
    """The texts in the URL's query and in the body of a request, by where they stand."""

    def texts(data: Any, path: str) -> Iterator[tuple[str, str]]:
        if isinstance(data, str):
            yield path, data
        for name, value in (
            data.items() if isinstance(data, Mapping) else enumerate(data) if isinstance(data, list) else ()
        ):
            yield from texts(value, f"{path}.{name}")

    parts = {"url": dict(parse_qsl(urlsplit(request.url).query)), "json": request.json, "form": request.form}
    return dict(texts(parts, ""))


def public_request(request: Request, redact: Redact) -> Request:
    """The request with its parameters in its URL, and without keys, credentials or headers."""
    parts = urlsplit(without_credentials(web_url(redact(request.url)) or ""))
    params = urlencode({name: redact(str(value)) for name, value in request.params.items()})
    query = "&".join(filter(None, (parts.query, params)))
    body, form = (_redact_json(data, redact) for data in (request.json, request.form))
    return Request(parts._replace(query=query).geturl(), request.method, json=body, form=form)


def _identity(request: Request) -> str:
    fields = {name: str(value) for name, value in (request.form or {}).items()}
    return json.dumps([request.method, unquote(request.url, "latin-1"), request.json, fields], sort_keys=True)


def _redact_json(data: Any, redact: Redact) -> Any:
    if isinstance(data, Mapping):
        return {name: _redact_json(value, redact) for name, value in data.items()}
    if isinstance(data, list | tuple):
        return [_redact_json(value, redact) for value in data]
    return redact(data) if isinstance(data, str) else data
