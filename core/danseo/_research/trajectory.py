"""What a run did, and which stage lost it, read from its log."""

from collections.abc import Sequence

from danseo.models.log import PageEntry, PlanEntry, SearchEntry
from danseo.models.page import PageState
from danseo.models.report import (
    BrowserStep,
    Budget,
    Failure,
    FetchStep,
    QueryStep,
    Trajectory,
    Verification,
)

_EXTRACTION_STATES: tuple[PageState, ...] = ("shell", "empty", "unsupported")


def searches_spent(searches: Sequence[SearchEntry]) -> int:
    return sum(max([1, *(backend.requests for backend in entry.results.backends)]) for entry in searches)


def trace(
    opening: PlanEntry,
    searches: Sequence[SearchEntry],
    pages: Sequence[PageEntry],
    report: Verification,
    *,
    fetches: int,
    has_unread: bool,
) -> Trajectory:
    budget = Budget(
        max_searches=opening.max_searches,
        searches=searches_spent(searches),
        max_fetches=opening.max_fetches,
        fetches=fetches,
    )
    failures = [*_search_failures(searches), *_page_failures(pages)]
    lost_at = None if report.summary.ready else _lost_at(report, pages, failures, budget, has_unread)
    return Trajectory(
        budget=budget,
        queries=[
            QueryStep(
                query=entry.results.query,
                purpose=entry.purpose,
                backends=entry.results.backends,
                urls=[result.url for result in entry.results.results],
            )
            for entry in searches
        ],
        fetches=[FetchStep.model_validate({**dict(entry.page), "attached_to": entry.attached_to}) for entry in pages],
        browser_actions=_browser_steps(pages, report),
        failures=failures if lost_at is None or lost_at in failures else [*failures, lost_at],
        lost_at=lost_at,
    )


def _browser_steps(pages: Sequence[PageEntry], report: Verification) -> list[BrowserStep]:
    sent = [
        BrowserStep(
            url=entry.page.url,
            reason=entry.browser_reason,
            performed=entry.browser_failure is None,
            outcome=entry.browser_failure or entry.page.state,
        )
        for entry in pages
        if entry.browser_reason
    ]
    return sent + [BrowserStep(url=a.url, reason=a.reasons[0], performed=False) for a in report.escalation.actions]


def _search_failures(searches: Sequence[SearchEntry]) -> list[Failure]:
    return [
        Failure(stage="search", detail=f"{backend.name}: {backend.error_code}: {backend.error_message}")
        for entry in searches
        for backend in entry.results.backends
        if backend.error_code
    ]


def _page_failures(pages: Sequence[PageEntry]) -> list[Failure]:
    return [
        Failure(
            stage="extraction" if page.state in _EXTRACTION_STATES or page.state == "ok" else "fetch",
            detail="a script loads its table"
            if page.state == "ok"
            else ": ".join(filter(None, [page.state, page.reason])),
            url=page.url,
        )
        for page in (entry.page for entry in pages)
        if page.state != "ok" or page.unloaded_tables
    ]


def _lost_at(
    report: Verification, pages: Sequence[PageEntry], failures: list[Failure], budget: Budget, has_unread: bool
) -> Failure:
    """The first explanation that fits, from the most certain to the least."""
    ledger = report.ledger
    if not ledger.pending:
        return Failure(stage="planning", detail="the question states no condition that a page could prove")
    if not pages:
        return failures[0] if failures else Failure(stage="search", detail="no query found a result")
    if report.next_step.type == "read-leads":
        return Failure(stage="judging", detail=f"passages come close to {', '.join(ledger.pending)}; read the leads")
    if unreadable := [failure for failure in failures if failure.url]:
        return unreadable[0]
    if has_unread and budget.fetches == budget.max_fetches:
        return Failure(stage="budget", detail=f"all {budget.fetches} fetches are spent, and results are left unread")
    if report.next_step.query and budget.searches >= (budget.max_searches or 0):
        return Failure(stage="budget", detail=f"all {budget.searches} searches are spent, and a query is left to try")
    return Failure(stage="search", detail=f"no page that was found proves {', '.join(ledger.pending)}")
