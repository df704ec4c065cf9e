"""Recordings as WARC 1.1 files.

An exchange is a `request` record and then a `response` record, or a `metadata` record if the request failed.
"""

import datetime as dt
import json
import threading
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import responses
from io import BytesIO
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from pydantic import TypeAdapter

from danseo._net.failure import FetchError
from danseo.errors import InputError
from danseo.models.http import Request, Response
from danseo.models.page import PageState

_NOTE_URI = "urn:danseo:note"
_FORM = "application/x-www-form-urlencoded"
_SECONDS = "Danseo-Seconds"


@dataclass(frozen=True)
class Exchange:
    request: Request
    outcome: Response | FetchError
    at: dt.datetime
    seconds: float = 0
    """What it took of the deadline."""

    def result(self) -> Response:
        if isinstance(self.outcome, FetchError):
            raise self.outcome
        return self.outcome


class WarcFile:
    """A new recording, compressed if its name ends in `.gz`. It is whole after every write."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.Lock()
        with self._writer("wb") as writer:
            writer.write_record(writer.create_warcinfo_record("", {"software": "danseo"}))

    def add(self, exchange: Exchange) -> None:
        request, outcome = exchange.request, exchange.outcome
        fields = {"WARC-Date": exchange.at.strftime("%Y-%m-%dT%H:%M:%S.%fZ")}
        with self._writer("ab") as writer:
            asked = _write(writer, request.url, "request", _request_block(request), fields)
            fields |= {"WARC-Concurrent-To": asked, _SECONDS: repr(exchange.seconds)}
            if isinstance(outcome, FetchError):
                failure = {"state": outcome.state, "reason": outcome.reason, "retryable": outcome.retryable}
                _write(writer, request.url, "metadata", json.dumps(failure).encode(), fields)
            else:
                fields |= {"WARC-Truncated": "disconnect"} if outcome.truncated else {}
                _write(writer, request.url, "response", _response_block(outcome), fields)

    def note(self, data: Mapping[str, Any]) -> None:
        with self._writer("ab") as writer:
            _write(writer, _NOTE_URI, "metadata", json.dumps(data).encode(), {})

    @contextmanager
    def _writer(self, mode: str) -> Iterator[Any]:
        from warcio.warcwriter import WARCWriter

        try:
            with self._lock, self._path.open(mode) as file:
                yield WARCWriter(file, gzip=self._path.suffix == ".gz", warc_version="1.1")
        except OSError as error:
            raise InputError(f"cannot record to {self._path}: {error.strerror}. Choose another path.") from error


def read_notes(path: Path) -> list[dict[str, Any]]:
    """The data of each `Client.note`, in order."""
    with _records(path) as records:
        return [dict(json.loads(body)) for record, body in records if _field(record, "WARC-Target-URI") == _NOTE_URI]


def recorded_responses(path: Path) -> Iterator[tuple[Request, Response]]:
    """The requests that were answered, in order. A request's parameters are in its URL."""
    for exchange in read_exchanges(path):
        if isinstance(exchange.outcome, Response):
            yield exchange.request, exchange.outcome


def read_exchanges(path: Path) -> Iterator[Exchange]:
    requests: dict[str, Request] = {}
    with _records(path) as records:
        for record, body in records:
            url = _field(record, "WARC-Target-URI")
            if record.rec_type == "request":
                requests[_field(record, "WARC-Record-ID")] = _request(record, url, body)
            elif seconds := _field(record, _SECONDS):
                at = dt.datetime.fromisoformat(_field(record, "WARC-Date"))
                outcome = _response(record, url, body, at) if record.rec_type == "response" else _failure(body)
                yield Exchange(requests.pop(_field(record, "WARC-Concurrent-To")), outcome, at, float(seconds))
            elif record.rec_type == "response":
                raise ValueError("another program wrote it")
        if requests:
            raise EOFError("it ends before the answer to a request")


def _write(writer: Any, url: str, kind: str, block: bytes, fields: Mapping[str, str]) -> str:
    content_type = "application/json" if kind == "metadata" else ""
    record = writer.create_warc_record(url, kind, BytesIO(block), len(block), content_type, dict(fields))
    writer.write_record(record)
    return _field(record, "WARC-Record-ID")


def _request_block(request: Request) -> bytes:
    parts = urlsplit(request.url)
    target = parts._replace(scheme="", netloc="").geturl()
    body = urlencode(request.form or {}) or ("" if request.json is None else json.dumps(request.json))
    headers = {"host": parts.netloc} | ({"content-type": _FORM if request.form else "application/json"} if body else {})
    return _message(f"{request.method} {target} HTTP/1.1", headers, body.encode())


def _response_block(response: Response) -> bytes:
    return _message(f"HTTP/1.1 {response.status} {responses.get(response.status, '')}", response.headers, response.body)


def _message(first_line: str, headers: Mapping[str, str], body: bytes) -> bytes:
    lines = [first_line, *(f"{name}: {value}" for name, value in headers.items()), f"content-length: {len(body)}"]
    return "\r\n".join([*lines, "", ""]).encode() + body


def _request(record: Any, url: str, body: bytes) -> Request:
    method = record.http_headers.protocol
    if record.http_headers.get_header("content-type") == _FORM:
        return Request(url, method, form=dict(parse_qsl(body.decode(), keep_blank_values=True)))
    return Request(url, method, json=json.loads(body or "null"))


def _response(record: Any, url: str, body: bytes, at: dt.datetime) -> Response:
    headers = {name: value for name, value in record.http_headers.headers if name != "content-length"}
    status = int(record.http_headers.get_statuscode())
    return Response(url, body, status, headers, bool(_field(record, "WARC-Truncated")), at)


def _failure(body: bytes) -> FetchError:
    failure = json.loads(body)
    state: PageState = TypeAdapter(PageState).validate_python(failure["state"])
    return FetchError(state, str(failure["reason"]), retryable=bool(failure["retryable"]))


def _field(record: Any, name: str) -> str:
    return str(record.rec_headers.get_header(name, ""))


@contextmanager
def _records(path: Path) -> Iterator[Iterator[tuple[Any, bytes]]]:
    """Each record with its body. Whatever is wrong with the file, here or in the block, is an `InputError`."""
    from warcio.archiveiterator import WARCIterator
    from warcio.exceptions import ArchiveLoadFailed
    from warcio.statusandheaders import StatusAndHeadersParserException

    faults = (ArchiveLoadFailed, StatusAndHeadersParserException, zlib.error, EOFError)
    # warcio leaves a missing part of a record as None, and trips over it later.
    symptoms = (AttributeError, LookupError, TypeError, ValueError)
    try:
        with path.open("rb") as file:
            yield _whole(WARCIterator(file, check_digests="raise"))
    except OSError as error:
        raise InputError(f"cannot read the recording {path}: {error.strerror}. Make one with --record.") from error
    except (*faults, *symptoms) as error:
        cause = " ".join(str(error).split())[:100]
        raise InputError(f"{path} is not a whole WARC recording ({cause}). Make one with --record.") from error


def _whole(records: Iterator[Any]) -> Iterator[tuple[Any, bytes]]:
    record = None
    for record in records:
        body = record.raw_stream.read()
        if not record.digest_checker.passed:
            raise EOFError("a record is cut off")
        yield record, body
    if record is None:
        raise EOFError("it is empty")
