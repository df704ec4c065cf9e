"""One query to one backend."""

from dataclasses import dataclass, field
from functools import partial
from urllib.parse import urlencode

from danseo._backends import Setup, call_connected, service_of
from danseo._net.retry import MAX_ATTEMPTS
from danseo._net.service import Service, require_sendable
from danseo._search.replies import call, read_hits, read_reply
from danseo._search.rows import scrubbed
from danseo._search.shapes import plain_error
from danseo._search.unwrap import unwrap
from danseo.errors import BrowserError, DanseoError, InputError, ProviderError
from danseo.hookspecs.backends import Backend, Hit
from danseo.hookspecs.context import Connection
from danseo.models.http import Request, Response
from danseo.models.page import FetchOptions
from danseo.models.payload import Payload
from danseo.models.plan import Filters
from danseo.models.search import BackendReport, SearchQuery, SearchResults
from danseo.profiles import ASKS_FOR_CONTACT
from danseo.runtime import Runtime

_BODY_IN_MESSAGE = 200


@dataclass
class Answer:
    report: BackendReport
    sent: list[tuple[Request, Response | None]]
    found: SearchResults = field(default_factory=lambda: SearchResults(results=[]))


def ask(
    runtime: Runtime, setup: Setup, query: SearchQuery, max_requests: int | None = None, attempts: int = MAX_ATTEMPTS
) -> Answer:
    """A provider's failure is in the answer's report."""
    backend, service = setup.backend, service_of(runtime, setup)
    service.budget, service.attempts, service.render = max_requests, attempts, partial(_render, runtime, setup)
    filters, ignored = _split_filters(backend, query.filters)
    answer = Answer(BackendReport(name=backend.name, keyless=setup.is_keyless, ignored_filters=ignored), service.sent)
    try:
        _check_setup(setup)
        answer.found = _results(runtime, setup, service, query.model_copy(update={"filters": filters}))
    except DanseoError as error:
        # The user's own files are at fault: the corpus, or a recording that a request went to.
        if isinstance(error, InputError) and (backend.serves_corpus or service.sent):
            raise
        failure = error if isinstance(error, ProviderError) else ProviderError("bad-request", str(error))
        answer.report.error_code = failure.code
        answer.report.error_message = scrubbed(_with_way_out(setup, failure), runtime.redact)
    del answer.found.results[query.count :]
    answer.report.requests, answer.report.results = service.spent, len(answer.found.results)
    return answer


def full_url(request: Request) -> str:
    separator = "&" if "?" in request.url else "?"
    return f"{request.url}{separator}{urlencode(request.params)}" if request.params else request.url


def _results(runtime: Runtime, setup: Setup, service: Service, query: SearchQuery) -> SearchResults:
    backend, connection = setup.backend, Connection(settings=setup.config, send=service.send)
    if lookup := backend.lookup:
        look_up = partial(call_connected, lookup, query, lambda: connection)
        return call(runtime, backend, lambda: read_hits(runtime, backend, look_up()))
    if backend.search:
        return call(runtime, backend, lambda: _paged(runtime, backend, query, connection))
    request = call(runtime, backend, lambda: require_sendable(backend.request and backend.request(query, setup.config)))
    if runtime.replay and not runtime.offline:
        runtime.client.replay_searches([query.text])
    return service.ask(request, partial(_read, runtime, backend))


def _paged(runtime: Runtime, backend: Backend, query: SearchQuery, connection: Connection) -> SearchResults:
    """It stops at the count of hits, so that a generator asks for no page too many."""
    hits: list[Hit] = []
    warnings = []
    try:
        for hit in backend.search(query, connection) if backend.search else ():
            hits.append(hit)
            if len(hits) >= query.count:
                break
    except ProviderError as error:
        if not hits:
            raise
        warnings.append(runtime.redact(f"{backend.name} stopped after {len(hits)} results: {error}"))
    return read_hits(runtime, backend, hits).model_copy(update={"warnings": warnings})


def _render(runtime: Runtime, setup: Setup, request: Request, timeout_s: float) -> Response:
    from danseo._fetch.render import render_response
    from danseo._net.loop import run

    # An endpoint that the user chose may be private; the provider's own pages may not lead there.
    is_own = setup.config["endpoint"] != (setup.backend.endpoint or "").rstrip("/")
    options = FetchOptions(timeout_ms=int(timeout_s * 1000) + 1, allow_private_network=is_own)
    try:
        return run(render_response(runtime, full_url(request), options))
    except BrowserError as error:
        raise ProviderError("unavailable", str(error)) from error


def _read(runtime: Runtime, backend: Backend, response: Response) -> SearchResults:
    if 300 <= response.status < 400:
        target = response.headers.get("location", "elsewhere")
        raise ProviderError("bad-request", f"its endpoint redirects to {target}; set the final address")
    # Redacted first: a message that is cut short could otherwise end in half a key.
    text = response.text if response.status < 400 else runtime.redact(response.text)
    try:
        payload, _ = unwrap(text, url=response.url, status=response.status)
        found = read_reply(runtime, backend, payload)
    except InputError:
        payload, found = Payload(text=text, status=response.status), None
    if found and response.status < 400:
        return found
    excerpt = runtime.redact(payload.text)[:_BODY_IN_MESSAGE] or "an empty body"
    raise plain_error(payload) or payload.error(f"HTTP {response.status} with no result list: {excerpt}")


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
    if setup.lacks_contact and error.code in ("auth", "blocked", "quota", "rate-limit"):
        message = f"{message} {ASKS_FOR_CONTACT}"
    if setup.is_keyless and variables and error.code in ("auth", "quota", "rate-limit"):
        return f"{message} Set {variables} to search with a key."
    if error.code == "auth" and variables:
        return f"{message} Check {variables}."
    if error.retry_after:
        return f"{message} Try again in {max(error.retry_after, 1):,.0f} s."
    return f"{message} Raise the plan's limit, or use another backend." if error.code == "quota" else message
