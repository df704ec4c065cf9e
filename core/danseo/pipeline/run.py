"""The whole loop under a budget: plan, search, read, judge, and search again."""

import datetime as dt

from pydantic import Field

from danseo.errors import DanseoError, ProviderError
from danseo.models.base import Model
from danseo.models.cases import SetupEntry
from danseo.models.log import PlanEntry, SearchEntry
from danseo.models.page import FetchOptions
from danseo.models.plan import AtomicQuery
from danseo.models.report import RunReport
from danseo.pipeline.inquiry import Inquiry
from danseo.pipeline.plan import make_plan
from danseo.pipeline.search import SearchFailedError, search
from danseo.pipeline.trajectory import searches_spent, trace
from danseo.pipeline.verify import follow_up, unasked_queries, verification
from danseo.runtime import Runtime
from danseo.store import CaseStore

_ATTACHMENTS_PER_SEARCH = 2


class RunSettings(Model):
    backends: list[str] = Field(default_factory=list)
    options: FetchOptions = Field(default_factory=FetchOptions)
    max_searches: int = 3
    max_fetches: int = 15
    since: dt.date | None = None
    judges: list[str] = Field(default_factory=list)


def run(runtime: Runtime, question: str, settings: RunSettings, *, keep_case: bool) -> RunReport:
    plan = make_plan(runtime, question, since=settings.since)
    inquiry = Inquiry(runtime, plan, settings.options, settings.judges)
    failures = _search_and_read(inquiry, settings)
    if failures and len(failures) == len(inquiry.searches):
        raise failures[-1]
    _spend_remaining_fetches(inquiry, settings)

    report = verification(inquiry, settings.max_fetches)
    opening = PlanEntry(plan=plan, max_searches=settings.max_searches, max_fetches=settings.max_fetches)
    case = None
    if keep_case:
        setup = SetupEntry(corpus=str(runtime.corpus) if runtime.corpus else None)
        try:
            case = CaseStore(runtime.home).create([opening, setup, *inquiry.searches, *inquiry.pages])
        except (OSError, DanseoError) as error:
            report.warnings.append(f"the run is not kept as a case: {error}")
    trajectory = trace(opening, inquiry.searches, inquiry.pages, report, has_unread=bool(inquiry.unread_results()))
    return RunReport(**dict(report), case=case, problem=plan.problem, trajectory=trajectory)


def _search_and_read(inquiry: Inquiry, settings: RunSettings) -> list[ProviderError]:
    """Returns the errors of the searches in which every backend failed."""
    failures: list[ProviderError] = []
    while (left := settings.max_searches - searches_spent(inquiry.searches)) > 0 and _fetches_left(inquiry, settings):
        query = _next_query(inquiry, is_last=left == 1)
        if query is None:
            break
        try:
            results = search(
                inquiry.runtime, query.query, backends=settings.backends, filters=query.filters, max_requests=left
            )
        except SearchFailedError as error:
            failures.append(error)
            inquiry.searches.append(SearchEntry(results=error.results, purpose=query.purpose))
            if error.code in ("auth", "quota"):
                break
            continue
        inquiry.searches.append(SearchEntry(results=results, purpose=query.purpose))
        share = -(-_fetches_left(inquiry, settings) // min(left, 3))
        inquiry.read(inquiry.unread_results(inquiry.searches[-1:])[:share])
        inquiry.read_attachments(min(_fetches_left(inquiry, settings), _ATTACHMENTS_PER_SEARCH))
    return failures


def _next_query(inquiry: Inquiry, *, is_last: bool) -> AtomicQuery | None:
    """Discovery comes first, unless the leading candidate already meets half of the constraints."""
    ledger = inquiry.ledger()
    if ledger.ready:
        return None
    planned = next(iter(unasked_queries(inquiry)), None)
    is_promising = len(ledger.supported) >= len(ledger.pending)
    if planned and not (is_promising and is_last):
        return planned
    return follow_up(inquiry, ledger) or planned


def _spend_remaining_fetches(inquiry: Inquiry, settings: RunSettings) -> None:
    inquiry.read_attachments(_fetches_left(inquiry, settings))
    if not inquiry.ledger().ready:
        inquiry.read(inquiry.unread_results()[: _fetches_left(inquiry, settings)])


def _fetches_left(inquiry: Inquiry, settings: RunSettings) -> int:
    return settings.max_fetches - len(inquiry.pages)
