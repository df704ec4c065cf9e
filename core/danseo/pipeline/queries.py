"""Focused queries for a plan, and follow-up queries for its leading candidate."""

from collections.abc import Collection, Sequence

from danseo.hookspecs.routes import RouteRequest
from danseo.korean.keywords import keywords
from danseo.models.plan import AtomicQuery, Plan
from danseo.pipeline.routing import route_for
from danseo.runtime import Runtime


def plan_queries(runtime: Runtime, plan: Plan, limit: int) -> list[AtomicQuery]:
    words = keywords(plan.problem) or [plan.problem]
    ids = [c.id for c in plan.constraints]
    return [_routed(runtime, plan, " ".join(words[i : i + 8]), ids) for i in range(0, len(words), 8)][:limit]


def follow_up_query(
    runtime: Runtime, plan: Plan, candidate: str, pending: Sequence[str], asked: Collection[str]
) -> AtomicQuery | None:
    for c in plan.constraints:
        text = " ".join([candidate, *keywords(c.text)[:5]])
        if c.id in pending and text not in asked:
            return _routed(runtime, plan, text, [c.id])
    return None


def _routed(runtime: Runtime, plan: Plan, text: str, ids: list[str]) -> AtomicQuery:
    route = route_for(runtime, RouteRequest(query=text, question=plan.problem, today=runtime.today), ())
    return AtomicQuery(constraint_ids=ids, query=text, route=route.name, url=route.url, filters=route.filters)
