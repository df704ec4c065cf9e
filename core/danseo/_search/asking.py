"""One query to one backend: paced, retried within the deadline, and counted."""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from urllib.parse import urlencode

from danseo._search.pace import wait_for_turn
from danseo._search.replies import call, read_hits, read_reply
from danseo._search.rows import scrubbed
from danseo._search.setup import Setup
from danseo._search.shapes import plain_error
from danseo._search.unwrap import unwrap
from danseo.errors import BrowserError, DanseoError, InputError, ProviderError
from danseo.hookspecs.backends import Backend
from danseo.models.http import Request, Response
from danseo.models.page import FetchOptions
from danseo.models.payload import Payload
from danseo.models.plan import Filters
from danseo.models.search import BackendReport, SearchQuery, SearchResults
from danseo.runtime import Runtime
from danseo.urls import web_url

MAX_ATTEMPTS = 3
_FIRST_BACKOFF_S = {"rate-limit": 1.0, "unavailable": 0.25}
_BODY_IN_MESSAGE = 200


@dataclass
class Answer:
    report: BackendReport
    found: SearchResults = field(default_factory=lambda: SearchResults(results=[]))
    request: Request | None = None
    response: Response | None = None
    """The last one."""


def ask(runtime: Runtime, setup: Setup, query: SearchQuery, max_requests: int | None = None) -> Answer:
    """A provider's failure is in the answer's report."""
    backend = setup.backend
    filters, ignored = _split_filters(backend, query.filters)
    query = query.model_copy(update={"filters": filters})
    answer = Answer(BackendReport(name=backend.name, keyless=setup.is_keyless, ignored_filters=ignored))
    attempts = MAX_ATTEMPTS if max_requests is None else min(max_requests, MAX_ATTEMPTS)
    try:
        _check_setup(setup)
        if lookup := backend.lookup:
            answer.found = call(runtime, backend, lambda: read_hits(runtime, backend, lookup(query)))
        else:
            answer.request = call(runtime, backend, lambda: _described(setup, query))
            answer.found = _Exchange(runtime, setup, answer.request, answer).results(attempts)
    except DanseoError as error:
        # The user's own files are at fault: the corpus, or a recording that the described request went to.
        if isinstance(error, InputError) and (backend.serves_corpus or answer.request):
            raise
        failure = error if isinstance(error, ProviderError) else ProviderError("bad-request", str(error))
        answer.report.error_code = failure.code
        answer.report.error_message = scrubbed(_with_way_out(setup, failure), runtime.redact)
    del answer.found.results[query.count :]
    answer.report.results = len(answer.found.results)
    return answer


def full_url(request: Request) -> str:
    separator = "&" if "?" in request.url else "?"
    return f"{request.url}{separator}{urlencode(request.params)}" if request.params else request.url


@dataclass
class _Exchange:
    runtime: Runtime
    setup: Setup
    request: Request
    answer: Answer

    def results(self, attempts: int) -> SearchResults:
        if self.runtime.offline:
            raise ProviderError("unavailable", "this run is offline, so no request is sent")
        if attempts < 1:
            raise ProviderError("quota", "the budget of requests is spent")
        deadline = time.monotonic() + float(self.setup.config["timeout_s"])
        send = self._sender()
        while True:
            self._wait_for_turn(deadline)
            self.answer.report.requests += 1
            self.answer.response = None
            try:
                self.answer.response = send(max(deadline - time.monotonic(), 0.001))
                return self._read(self.answer.response)
            except ProviderError as error:
                attempt = self.answer.report.requests
                pause = self._pause_after(error, attempt)
                if pause is None or attempt == attempts or time.monotonic() + pause >= deadline:
                    raise
            if not self.runtime.replay:
                time.sleep(pause)

    def _sender(self) -> Callable[[float], Response]:
        """Imports come first, so that they do not fall between taking a turn and using it."""
        from danseo._net.loop import run

        if self.request.render:
            return self._render
        client = self.runtime.client
        return lambda timeout_s: run(client.send(self.request, timeout_s=timeout_s))

    def _render(self, timeout_s: float) -> Response:
        from danseo._fetch.render import render_response
        from danseo._net.loop import run

        # An endpoint that the user chose may be private; the provider's own pages may not lead there.
        is_own = self.setup.config["endpoint"] != (self.setup.backend.endpoint or "").rstrip("/")
        options = FetchOptions(timeout_ms=int(timeout_s * 1000) + 1, allow_private_network=is_own)
        try:
            return run(render_response(self.runtime, full_url(self.request), options))
        except BrowserError as error:
            raise ProviderError("unavailable", str(error)) from error

    def _wait_for_turn(self, deadline: float) -> None:
        config = self.setup.config
        interval_s = 0 if self.runtime.replay else float(config["interval_s"])
        provider = self.runtime.redact(f"{self.setup.backend.name} {config['endpoint']}")
        if not wait_for_turn(self.runtime.home, provider, interval_s, deadline):
            raise ProviderError("rate-limit", f"it takes a request every {interval_s:g} s, and no turn came in time")

    def _read(self, response: Response) -> SearchResults:
        if 300 <= response.status < 400:
            target = response.headers.get("location", "elsewhere")
            raise ProviderError("bad-request", f"its endpoint redirects to {target}; set the final address")
        # Redacted first: a message that is cut short could otherwise end in half a key.
        text = response.text if response.status < 400 else self.runtime.redact(response.text)
        try:
            payload, _ = unwrap(text, url=response.url, status=response.status)
            found = read_reply(self.runtime, self.setup.backend, payload)
        except InputError:
            payload, found = Payload(text=text, status=response.status), None
        if found and response.status < 400:
            return found
        excerpt = self.runtime.redact(payload.text)[:_BODY_IN_MESSAGE] or "an empty body"
        raise plain_error(payload) or payload.error(f"HTTP {response.status} with no result list: {excerpt}")

    def _pause_after(self, error: ProviderError, attempt: int) -> float | None:
        """How long to wait before trying again, or None if that would not help."""
        response = self.answer.response
        answered_well = response is not None and response.status < 400
        if error.code not in _FIRST_BACKOFF_S or self.request.render or (answered_well and error.code == "unavailable"):
            return None
        if error.retry_after is None and response:
            error.retry_after = response.retry_after
        return _FIRST_BACKOFF_S[error.code] * 2.0 ** (attempt - 1) if error.retry_after is None else error.retry_after


def _described(setup: Setup, query: SearchQuery) -> Request:
    request = setup.backend.request(query, setup.config) if setup.backend.request else None
    if not isinstance(request, Request):
        raise TypeError(f"its `request` gave a {type(request).__name__}, not a Request")
    if not web_url(request.url):
        raise ValueError("the URL of its request is not http(s)")
    if not all(isinstance(text, str) for header in request.headers.items() for text in header):
        raise TypeError("a header of its request is not a str")
    json.dumps(request.json, allow_nan=False)  # raises here, where the plugin is blamed for it
    return request


def _check_setup(setup: Setup) -> None:
    if setup.lacks:
        raise ProviderError(
            "bad-request" if setup.missing_settings or setup.mistakes else "auth", "; ".join(setup.lacks)
        )
    for key in setup.backend.keys:
        if not (setup.config[key.name].isascii() and setup.config[key.name].isprintable()):
            raise ProviderError("auth", "the key has a character that no header can carry")


def _split_filters(backend: Backend, filters: Filters) -> tuple[Filters, list[str]]:
    """The filters that the backend passes on, and the names of the others."""
    passed = {*backend.filters, *(["vertical"] if filters.vertical in backend.verticals else [])}
    given = {name: value for name, value in filters if value}
    return Filters(**{name: given[name] for name in given.keys() & passed}), [n for n in given if n not in passed]


def _with_way_out(setup: Setup, error: ProviderError) -> str:
    message = str(error).rstrip(". ") + "."
    variables = " and ".join(key.env for key in setup.backend.keys)
    if setup.lacks:
        return f"{message} {setup.backend.note}".strip()
    if setup.is_keyless and variables and error.code in ("auth", "quota", "rate-limit"):
        return f"{message} Set {variables} to search with a key."
    if error.code == "auth" and variables:
        return f"{message} Check {variables}."
    if error.retry_after:
        return f"{message} Try again in {max(error.retry_after, 1):,.0f} s."
    return f"{message} Raise the plan's limit, or use another backend." if error.code == "quota" else message
