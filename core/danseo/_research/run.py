"""The whole loop under a budget: plan, search, read, judge, and search again."""

import datetime as dt
from collections.abc import Sequence

from pydantic import Field

from danseo._planning.plan import make_plan
from danseo._research.session import Session
from danseo._research.store import CaseStore
from danseo._research.trajectory import searches_spent, trace
from danseo._research.verify import follow_up, unasked_queries, verification
from danseo._search.search import SearchFailedError
from danseo.errors import DanseoError, ProviderError
from danseo.models.base import Model
from danseo.models.cases import SetupEntry
from danseo.models.log import PlanEntry
from danseo.models.page import FetchOptions
from danseo.models.plan import AtomicQuery
from danseo.models.report import RunReport
from danseo.runtime import Runtime

_ATTACHMENTS_PER_SEARCH = 2


class RunSettings(Model):
    backends: list[str] = Field(default_factory=list)
    options: FetchOptions = Field(default_factory=FetchOptions)
    max_searches: int = 3
    max_fetches: int = 15
    since: dt.date | None = None
    judges: list[str] = Field(default_factory=list)


def run(
    runtime: Runtime,
    question: str,
    settings: RunSettings,
    *,
    keep_case: bool,
    queries: Sequence[AtomicQuery] = (),
    counts_closed_pages: bool = False,
) -> RunReport:
    """`queries`, if given, are searched in place of those that the run would choose."""
    plan = make_plan(runtime, question, since=settings.since)
    session = Session(runtime, plan, settings.options, settings.judges)
    session.counts_closed_pages = counts_closed_pages
    session.read_urls(plan.urls[: settings.max_fetches])
    failures = _search_and_read(session, settings, queries)
    if failures and len(failures) == len(session.searches):
        raise failures[-1]
    _spend_remaining_fetches(session, settings)

    report = verification(session, settings.max_fetches)
    opening = PlanEntry(plan=plan, max_searches=settings.max_searches, max_fetches=settings.max_fetches)
    case = None
    if keep_case:
        setup = SetupEntry(corpus=str(runtime.corpus) if runtime.corpus else None, judges=settings.judges)
        try:
            case = CaseStore(runtime.home).create([opening, setup, *session.entries, *filter(None, [session.review])])
        except (OSError, DanseoError) as error:
            report.warnings.append(f"the run is not kept as a case: {error}")
    has_unread = bool(session.unread_results())
    trajectory = trace(
        opening, session.searches, session.pages, report, fetches=session.fetches_spent, has_unread=has_unread
    )
    return RunReport(**dict(report), case=case, problem=plan.problem, trajectory=trajectory)


def _search_and_read(session: Session, settings: RunSettings, queries: Sequence[AtomicQuery]) -> list[ProviderError]:
    """Returns the errors of the searches in which every backend failed."""
    failures: list[ProviderError] = []
    given = iter(queries)
    while (left := settings.max_searches - searches_spent(session.searches)) > 0 and _fetches_left(session, settings):
        query = next(given, None) if queries else _next_query(session, is_last=left == 1)
        if query is None:
            break
        if session.runtime.record:
            session.runtime.client.note({"search": query.to_json()})
        try:
            session.search(
                query.query, backends=settings.backends, filters=query.filters, max_requests=left, purpose=query.purpose
            )
        except SearchFailedError as error:
            failures.append(error)
            if error.code in ("auth", "quota"):
                break
            continue
        portion = -(-_fetches_left(session, settings) // min(left, 3))
        session.read(session.unread_results(session.searches[-1:]), portion)
        session.read_attachments(min(_fetches_left(session, settings), _ATTACHMENTS_PER_SEARCH))
    return failures


def _next_query(session: Session, *, is_last: bool) -> AtomicQuery | None:
    """Discovery comes first, unless the leading candidate already meets half of the constraints."""
    ledger = session.ledger()
    if ledger.ready or session.has_close_leads(ledger):
        return None
    planned = next(iter(unasked_queries(session)), None)
    is_promising = len(ledger.supported) >= len(ledger.pending)
    if planned and not (is_promising and is_last):
        return planned
    return follow_up(session, ledger) or planned


def _spend_remaining_fetches(session: Session, settings: RunSettings) -> None:
    session.read_attachments(_fetches_left(session, settings))
    if not session.ledger().ready:
        session.read(session.unread_results(), _fetches_left(session, settings))


def _fetches_left(session: Session, settings: RunSettings) -> int:
    return settings.max_fetches - session.fetches_spent
