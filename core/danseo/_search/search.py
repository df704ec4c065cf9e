"""One query to the chosen backends, side by side, and their results merged."""

import unicodedata
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import cast

from danseo._backends import Setup
from danseo._exclusions import exclude_results
from danseo._logging import timed
from danseo._search.asking import Answer, ask
from danseo._search.choice import choose, unloaded_backends
from danseo._search.merge import merge
from danseo.errors import InputError, ProviderCode, ProviderError
from danseo.models.plan import Filters
from danseo.models.search import BackendReport, SearchQuery, SearchResult, SearchResults
from danseo.runtime import Runtime
from danseo.urls import host_of, url_key

MAX_QUERY_CHARS = 10_000


class SearchFailedError(ProviderError):
    """Every backend failed. The code is the first one's, and `results.backends` says how each fared."""

    def __init__(self, results: SearchResults) -> None:
        code = cast("ProviderCode", results.backends[0].error_code)
        super().__init__(code, " ".join(map(_failure, results.backends)))
        self.results = results


@timed("search")
def search(
    runtime: Runtime,
    query: str,
    *,
    backends: Sequence[str] = (),
    filters: Filters | None = None,
    count: int = 10,
    max_requests: int | None = None,
) -> SearchResults:
    """The best `count` results. `max_requests` caps each backend's requests, retries included."""
    asked = make_query(runtime, query, filters or Filters(), count)
    setups = choose(runtime, backends)
    if not setups:
        raise InputError("no backend can search. Run `danseo doctor` to see what each one lacks, or give --corpus.")
    answers = _ask_all(runtime, setups, asked, max_requests)
    results = SearchResults(
        backend="+".join(answer.report.name for answer in answers),
        query=asked.text,
        results=_merged(runtime, answers)[:count],
        dropped=[row for answer in answers for row in answer.found.dropped],
        backends=[answer.report for answer in answers],
        warnings=list(_warnings(runtime, answers, backends)),
    )
    if all(report.error_code for report in results.backends):
        raise SearchFailedError(results)
    return exclude_results(runtime, results)


def make_query(runtime: Runtime, query: str, filters: Filters, count: int) -> SearchQuery:
    text = " ".join(unicodedata.normalize("NFKC", query).encode(errors="replace").decode().split())
    if not 0 < len(text) <= MAX_QUERY_CHARS:
        raise InputError(f"a query has 1 to {MAX_QUERY_CHARS:,} characters, not {len(text):,}. Give a few key words.")
    if count < 1:
        raise InputError(f"the count of results is at least 1, not {count}.")
    if filters.since and filters.until and filters.since > filters.until:
        raise InputError(f"the date range ends ({filters.until}) before it begins ({filters.since}). Swap the dates.")
    filters = filters.model_copy(update={"domains": [_host(domain) for domain in filters.domains]})
    return SearchQuery(text=text, filters=filters, count=count, today=runtime.today)


def _host(domain: str) -> str:
    if host := host_of(domain if "://" in domain else f"https://{domain.strip()}").strip("*."):
        return host
    raise InputError(f"{domain!r} is not a domain. Write it as in korea.kr.")


def _ask_all(runtime: Runtime, setups: list[Setup], query: SearchQuery, max_requests: int | None) -> list[Answer]:
    if any(setup.backend.uses_network for setup in setups):
        runtime.client  # noqa: B018  (made once, here, rather than by each thread)
    pool = ThreadPoolExecutor(len(setups))
    try:
        # A lookup stays on the caller's thread, to which its database connection may be bound.
        sent = [None if s.backend.lookup else pool.submit(ask, runtime, s, query, max_requests) for s in setups]
        return [
            future.result() if future else ask(runtime, setup, query)
            for setup, future in zip(setups, sent, strict=True)
        ]
    finally:
        pool.shutdown(wait=False)  # so that an interrupt is not held up


def _merged(runtime: Runtime, answers: list[Answer]) -> list[SearchResult]:
    if len(answers) == 1:
        return answers[0].found.results
    from danseo._fetch.extract import canonical_url

    # Providers spell one site with and without www.
    return merge(
        (answer.found.results for answer in answers),
        lambda url: url_key(canonical_url(runtime, url)).removeprefix("www."),
    )


def _warnings(runtime: Runtime, answers: list[Answer], named: Sequence[str]) -> Iterator[str]:
    reports = [answer.report for answer in answers]
    if not named and not runtime.corpus:
        yield from unloaded_backends(runtime)
        if runtime.profile.backends is None and all(report.keyless for report in reports):
            names = " and ".join(report.name for report in reports)
            yield f"no key is set, so the query went to {names}, which need none. See `danseo doctor`."
    for answer in answers:
        yield from answer.found.warnings
        if answer.report.error_code:
            yield _failure(answer.report)
        elif ignored := answer.report.ignored_filters:
            yield f"{answer.report.name} cannot filter by {', '.join(ignored)}, and searched without."


def _failure(report: BackendReport) -> str:
    return f"{report.name} failed ({report.error_code}): {report.error_message}"
