"""Focused queries for a plan, and follow-up queries for its leading candidate."""

from collections.abc import Collection, Sequence

from danseo._planning.drafting import Clue, Draft, clues_of, drafts, most_telling_first
from danseo._planning.routing import period_for, route_for, source_names
from danseo.hookspecs.routes import RouteRequest
from danseo.korean.keywords import Phrase, keywords
from danseo.models.plan import AtomicQuery, Plan
from danseo.runtime import Runtime

_FOLLOW_UP_WORDS = 7


def plan_queries(runtime: Runtime, plan: Plan, limit: int) -> list[AtomicQuery]:
    found = drafts(plan, runtime.today, limit, source_names(runtime, plan.source_hints))
    # A hint can mislead and a filter hides undated pages, so the last of several queries is left open.
    # The sides of a comparison are all searched alike.
    last_open = len(found) - 1 if len(found) > max(len(plan.sides), 1) else None
    return [_routed(runtime, plan, draft, is_open=place == last_open) for place, draft in enumerate(found)]


def follow_up_query(
    runtime: Runtime, plan: Plan, candidate: str, pending: Sequence[str], asked: Collection[str]
) -> AtomicQuery | None:
    """The candidate's name with the most telling pending constraint that has not been `asked` yet."""
    name = Clue(Phrase(tuple(candidate.split()[: _FOLLOW_UP_WORDS - 3]), 0), None)
    options = [
        (constraint, most_telling_first(clues))
        for constraint in plan.constraints
        if constraint.id in pending and constraint.mandatory
        if (clues := clues_of(constraint, plan.today or runtime.today))
    ]
    for constraint, clues in sorted(options, key=lambda option: -option[1][0].phrase.weight):
        draft = Draft("verification", max_words=_FOLLOW_UP_WORDS)
        draft.add(name)
        named = draft.text
        draft.fill([*clues, Clue(Phrase(tuple(keywords(constraint.subject or "")), 0), None)])
        if draft.text != named and draft.text not in asked:
            return _routed(runtime, plan, draft, is_open=False)
    return None


def _routed(runtime: Runtime, plan: Plan, draft: Draft, *, is_open: bool) -> AtomicQuery:
    covered = {clue.constraint_id for clue in draft.clues}
    constraints = [constraint for constraint in plan.constraints if constraint.id in covered]
    hints = [] if is_open else _hints_for(plan, covered)
    request = RouteRequest(query=draft.text, question=plan.problem, today=plan.today or runtime.today, since=plan.since)
    since, until = (None, None) if is_open else period_for(runtime, request, hints)
    route = route_for(runtime, request, hints)
    is_restricted = route.filters.domains or route.filters.vertical
    return AtomicQuery(
        constraint_ids=[constraint.id for constraint in constraints],
        query=draft.text,
        route=route.name,
        purpose="source-restricted-discovery" if draft.purpose == "discovery" and is_restricted else draft.purpose,
        url=route.url,
        filters=route.filters.model_copy(update={"since": since, "until": until}),
    )


def _hints_for(plan: Plan, covered: Collection[str | None]) -> list[str]:
    """The plan's hints, less those that belong only to conditions that this query leaves out."""
    here = {tag for c in plan.constraints if c.id in covered or not c.mandatory for tag in c.tags}
    tagged = {tag for constraint in plan.constraints for tag in constraint.tags}
    return [hint for hint in plan.source_hints if hint in here or hint not in tagged]
