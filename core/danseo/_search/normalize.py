"""From a reply that the caller already holds to URL candidates. Offline."""

from collections.abc import Iterator

from danseo._exclusions import exclude_results
from danseo._search.replies import read_reply
from danseo._search.rows import plain_text, results_of, scrubbed
from danseo._search.shapes import links, loose_rows, plain_error
from danseo._search.unwrap import unwrap
from danseo.errors import InputError, ProviderError
from danseo.files import KOREAN_ADDRESS, decode, validate
from danseo.hookspecs.backends import Backend
from danseo.models.payload import Payload
from danseo.models.search import SearchResults
from danseo.runtime import Runtime
from danseo.urls import given_url

_OWN_SCHEMA = SearchResults.model_fields["schema_version"].default
_COMMON_SHAPES = {"loose-rows": loose_rows, "links": links}


def normalize(
    runtime: Runtime, payload: bytes | str, *, backend: str | None = None, query: str = "", url: str | None = None
) -> SearchResults:
    """Read `payload` as the named backend's reply, or as whichever shape it has.

    Raises `ProviderError` for a provider's error reply, and `InputError` if it has no known result list.
    """
    readers = {reader.name: reader for reader in runtime.registry.all(Backend) if reader.normalize}
    url = url and given_url(url)
    text = payload if isinstance(payload, str) else decode(payload, url=url or KOREAN_ADDRESS)
    reply, is_error = unwrap(text, url=url)
    if reply.get("schemaVersion") == _OWN_SCHEMA:
        own = validate(SearchResults, scrubbed(reply.json, runtime.redact), "the reply")
        own.query, own.backend = query or own.query, backend or own.backend
        return exclude_results(runtime, own)

    label = backend or _stated(runtime, reply.get("backend"))
    try:
        results = _read(runtime, reply, is_error, readers.get(label))
    except ProviderError as error:
        message = runtime.redact(f"{label or 'the provider'} answered with an error: {error}")
        raise ProviderError(error.code, message, retry_after=error.retry_after) from None
    if results is None:
        raise InputError(
            f"the reply has no known result list. Give a reply of {', '.join(readers)}, JSON or CSV rows with a `url`, "
            "or a list of URLs or Markdown links."
        )

    results.backend = label or (results.shape if results.shape in readers else None) or results.backend
    results.query = query or _stated(runtime, reply.get("query", "original") or reply.get("query"))
    if label and label not in readers:
        results.warnings.append(
            f"no plugin reads {label!r}, so the reply was read as {results.shape}. Known: {', '.join(readers)}."
        )
    elif label and label != results.shape:
        results.warnings.append(f"the reply is not in the shape of {label}, so it was read as {results.shape}.")
    return exclude_results(runtime, results)


def _read(runtime: Runtime, reply: Payload, is_error: bool, named: Backend | None) -> SearchResults | None:
    """The first reading that is not all dropped rows; failing that, the first one."""
    first = None
    for shape, results in _readings(runtime, reply, is_error, named):
        results.shape = shape
        if results.results or not results.dropped:
            return results
        first = first or results
    if first is None and (error := plain_error(reply)):
        raise error
    return first


def _readings(
    runtime: Runtime, reply: Payload, is_error: bool, named: Backend | None
) -> Iterator[tuple[str, SearchResults]]:
    for backend in _candidates(runtime, reply, named):
        if results := read_reply(runtime, backend, reply):
            yield backend.name, results
    if is_error:
        raise reply.error(reply.text)
    for shape, read in _COMMON_SHAPES.items():
        hits = read(reply)
        # An empty list beside an error message is a failure, not zero hits.
        if hits or (hits is not None and not plain_error(reply)):
            yield shape, results_of(hits, runtime.redact)


def _candidates(runtime: Runtime, reply: Payload, named: Backend | None) -> Iterator[Backend]:
    if named:
        yield named
    yield from (other for other in runtime.registry.all(Backend) if other is not named and _owns(runtime, other, reply))


def _owns(runtime: Runtime, backend: Backend, reply: Payload) -> bool:
    with runtime.registry.contained(backend):
        return bool(backend.recognizes and backend.recognizes(reply))
    return False


def _stated(runtime: Runtime, value: object) -> str:
    return str(scrubbed(plain_text(value), runtime.redact))
