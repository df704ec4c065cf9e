"""Five things that a sound trajectory shows, whatever the answer is."""

from danseo.korean.text import squash
from danseo.models.base import Model
from danseo.models.plan import Plan
from danseo.models.report import BrowsePlan, RunReport


class Measures(Model):
    focused_query_made: bool
    url_candidate_kept: bool
    original_fetched_or_required: bool
    constraint_state_visible: bool
    escalation_reason_visible: bool


LABELS = {
    "focusedQueryMade": "focused query made",
    "urlCandidateKept": "URL candidate kept",
    "originalFetchedOrRequired": "original fetched or explicitly required",
    "constraintStateVisible": "constraint state visible",
    "escalationReasonVisible": "escalation reason visible",
}


def measure(plan: Plan, report: RunReport, escalation: BrowsePlan) -> Measures:
    """`escalation` has an action for every page that needs one, not just the first few."""
    rows = {row.id: row for row in report.ledger.constraints}
    return Measures(
        focused_query_made=any(is_focused(step.query, plan) for step in report.trajectory.queries),
        url_candidate_kept=bool(report.candidates),
        original_fetched_or_required=any(page.fetch.ok for page in report.candidates) or escalation.needs_browse,
        constraint_state_visible=bool(rows)
        and all(constraint.id in rows for constraint in plan.constraints)
        and all(row.status == "pending" or row.evidence for row in rows.values()),
        escalation_reason_visible=not unescalated(report, escalation),
    )


def is_focused(query: str, plan: Plan) -> bool:
    """Shorter than the question. A question with a single condition may be searched as it is."""
    return len(squash(query)) < len(squash(plan.problem)) or len(plan.constraints) <= 1


def unescalated(report: RunReport, escalation: BrowsePlan) -> list[str]:
    """The pages of an incomplete run that fetch could not read and that no browser action names.

    A refusal is explicit in itself, and for a private address it must not be escalated.
    """
    named = {action.rank for action in escalation.actions}
    unread = [page for page in report.candidates if not page.fetch.ok and page.fetch.state != "refused"]
    return [] if report.summary.ready else [page.url for page in unread if page.rank not in named]
