"""Calling a backend's own code, so that its faults cost only its own results."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from danseo._search.rows import results_of
from danseo.errors import ProviderError
from danseo.hookspecs.backends import Backend, Hit
from danseo.models.payload import Payload
from danseo.models.search import SearchResults
from danseo.runtime import Runtime

T = TypeVar("T")


def call(runtime: Runtime, backend: Backend, work: Callable[[], T]) -> T:
    """What `work` returns. An unexpected exception is blamed on the plugin and becomes a `ProviderError`."""
    with runtime.registry.contained(backend):
        return work()
    plugin = runtime.registry.owner(backend)
    raise ProviderError("unavailable", f"plugin {plugin.name} ({plugin.package}): {plugin.faults[-1]}")


def read_reply(runtime: Runtime, backend: Backend, payload: Payload) -> SearchResults | None:
    """The results that the backend finds in a reply, or None if it finds no result list."""

    def read() -> SearchResults | None:
        hits = backend.normalize(payload) if backend.normalize else None
        if hits is None:
            return None
        results = read_hits(runtime, backend, hits)
        admitted = backend.warnings(payload) if backend.warnings else ()
        results.warnings = [runtime.redact(f"{backend.name}: {warning}") for warning in admitted]
        return results

    return call(runtime, backend, read)


def read_hits(runtime: Runtime, backend: Backend, hits: Iterable[Hit]) -> SearchResults:
    return results_of(map(_checked, hits), runtime.redact, found_by=[backend.name], any_url=bool(backend.open))


def _checked(hit: object) -> Hit:
    if not isinstance(hit, Hit):
        raise TypeError(f"it gave a {type(hit).__name__}, not a Hit")
    return hit
