"""From a plan and search results to the ledger and the next step."""

from collections.abc import Sequence

from danseo._evidence.ledger import summarize
from danseo._planning.queries import follow_up_query
from danseo._research.escalate import browse_plan, fetch_summary
from danseo._research.session import Session
from danseo.models.ledger import Ledger
from danseo.models.log import SearchEntry
from danseo.models.page import FetchOptions, Page
from danseo.models.plan import AtomicQuery, Plan
from danseo.models.report import Enrichment, FetchedCandidate, FetchPolicy, NextStep, Verification
from danseo.models.search import SearchResult, SearchResults
from danseo.runtime import Runtime

FETCH_BUDGET = 15


def verify(
    runtime: Runtime,
    plan: Plan,
    results: Sequence[SearchResults],
    pages: Sequence[Page],
    options: FetchOptions | None,
    max_results: int,
    judges: Sequence[str],
) -> Verification:
    plan = plan.model_copy(update={"today": plan.today or runtime.today})
    session = Session(runtime, plan, options, judges)
    session.require_judges()
    session.entries += [SearchEntry(results=found) for found in results]
    session.add_pages(pages)
    handed_in = session.fetches_spent
    session.read(session.unread_results(), max_results)
    session.read_attachments(FETCH_BUDGET - (session.fetches_spent - handed_in))
    return verification(session, max_results)


def verification(session: Session, max_results: int) -> Verification:
    plan, ledger = session.plan, session.ledger()
    first = session.searches[0].results if session.searches else SearchResults(results=[])
    warnings = [warning for entry in session.searches for warning in entry.results.warnings]
    enrichment = Enrichment(
        plan_schema_version=plan.schema_version,
        result_schema_version=first.schema_version,
        query=first.query,
        fetch_policy=FetchPolicy(browser=session.options.browser, max_results=max_results),
        candidates=_fetched_candidates(session),
        ledger=ledger,
        summary=summarize(ledger),
        next_step=_next_step(session, ledger),
        warnings=list(dict.fromkeys([*warnings, *session.panel.warnings])),
        usage=session.panel.usage,
    )
    escalation = browse_plan(session.runtime, plan, enrichment)
    enrichment.summary = summarize(ledger, needs_browser=escalation.needs_browse)
    return Verification(**dict(enrichment), escalation=escalation)


def follow_up(session: Session, ledger: Ledger) -> AtomicQuery | None:
    """A query about the leading candidate, unless nothing speaks for it or a page rules it out."""
    if not ledger.supported or ledger.contradicted:
        return None
    return follow_up_query(session.runtime, session.plan, ledger.candidates[0].name, ledger.pending, _asked(session))


def unasked_queries(session: Session) -> list[AtomicQuery]:
    return [query for query in session.plan.atomic_queries if query.query not in _asked(session)]


def _asked(session: Session) -> set[str]:
    return {entry.results.query for entry in session.searches}


def _next_step(session: Session, ledger: Ledger) -> NextStep:
    if ledger.ready:
        return NextStep(type="finalize-ready", reason="all-mandatory-constraints-supported-by-fetched-pages")
    query = follow_up(session, ledger) or next(iter(unasked_queries(session)), None)
    if session.has_close_leads(ledger):
        return NextStep(type="read-leads", reason="every-pending-constraint-has-a-close-lead", query=query)
    is_required = session.plan.follow_up.browse_required
    return NextStep(
        type="browse-candidates",
        reason="plan-requires-browse-verification" if is_required else "fetch-insufficient-or-constraints-pending",
        query=query,
    )


def _fetched_candidates(session: Session) -> list[FetchedCandidate]:
    aims = {query.query: query.constraint_ids for query in session.plan.atomic_queries}
    aim_of = {r.url: aims.get(s.results.query, []) for s in reversed(session.searches) for r in s.results.results}
    supported: set[str] = set()
    candidates = []
    supports = [(page, finding.constraint_id) for page, finding in session.findings() if finding.status == "supported"]
    for rank, entry in enumerate(session.pages, 1):
        first_to_support = list(dict.fromkeys(row for page, row in supports if page == rank and row not in supported))
        supported.update(first_to_support)
        result = entry.result or SearchResult(url=entry.page.url)
        candidates.append(
            FetchedCandidate(
                rank=rank,
                url=result.url,
                title=result.title or entry.page.title or "",
                snippet=result.snippet,
                date=result.date,
                attached_to=entry.attached_to,
                discovery_constraint_ids=aim_of.get(result.url, []),
                constraint_ids=first_to_support,
                fetch=fetch_summary(entry.page),
            )
        )
    return candidates
