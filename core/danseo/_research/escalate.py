"""Which pages need a browser, why, and how the profile's host spells the action."""

import re
from collections.abc import Sequence

from danseo._fetch.extract import canonical_url
from danseo._fetch.tab import can_read_tab
from danseo._net.failure import is_closed_to_robots
from danseo.hookspecs.escalation import BrowserStep, EscalationPolicy, Situation
from danseo.models.page import Page
from danseo.models.plan import Plan
from danseo.models.report import (
    ActionCheck,
    BrowsePlan,
    BrowserAction,
    BrowseSummary,
    Enrichment,
    FetchedCandidate,
    FetchSummary,
)
from danseo.runtime import Runtime
from danseo.shell import command_line
from danseo.urls import host_of, web_url

_EXCERPT_CHARS = 800
_PLACEHOLDER = re.compile(r"\{(url|content_url)\}")
_PRIORITIES = ("high", "medium", "low")
_BY_TAB = "Once it is open, add --tab to `research verify` or `case add`, which then reads it whole."
_BY_PIPE = "Give what you read to `research verify` or `case add`, with --page FILE --url URL."


def fetch_summary(page: Page) -> FetchSummary:
    is_cut = len(page.content) > _EXCERPT_CHARS
    return FetchSummary(
        **page.model_dump(include=set(FetchSummary.model_fields), by_alias=False),
        ok=page.is_evidence and bool(page.content),
        verdict=page.verdict,
        text_excerpt=page.content[:_EXCERPT_CHARS] + ("..." if is_cut else ""),
        table_count=len(page.tables),
        list_count=len(page.lists),
        chrome_required=page.state == "shell",
        chrome_used=page.source == "browser",
    )


def policies_for(runtime: Runtime, situation: Situation) -> list[EscalationPolicy]:
    """The policies that would send a browser to this page, the most urgent first."""
    page = situation.page
    # A host's browser has no address guard, so it is never sent where the guard refused to go.
    is_off_limits = page.state == "refused" and not is_closed_to_robots(page.state, page.reason)
    if is_off_limits or runtime.corpus or not web_url(situation.url):
        return []
    applying = []
    for policy in runtime.registry.all(EscalationPolicy):
        with runtime.registry.contained(policy):
            if policy.applies(situation):
                applying.append(policy)
    specific = [policy for policy in applying if not policy.fallback]
    return sorted(specific or applying, key=lambda policy: _PRIORITIES.index(policy.urgency))


def browser_action(
    runtime: Runtime, plan: Plan, candidate: FetchedCandidate, pending: Sequence[str]
) -> BrowserAction | None:
    """The action for one page of an incomplete ledger, if any policy asks for one."""
    policies = policies_for(runtime, Situation(plan=plan, url=candidate.url, page=candidate.fetch, pending=(*pending,)))
    if not policies:
        return None
    url = web_url(candidate.url) or ""
    steps: list[BrowserStep] = ["open", "snapshot", *(step for policy in policies for step in policy.steps)]
    argv = _commands(runtime, steps, url, _content_url(runtime, url, candidate.fetch))
    for part in _parts_to_open(candidate.fetch, url):
        argv += _commands(runtime, ["open", "text"], part, part)
    explanations = [policy.explanation for policy in policies]
    if is_closed_to_robots(candidate.fetch.state, candidate.fetch.reason):
        explanations.append("The site closes this page to robots; whether to open it is your decision.")
    return BrowserAction(
        rank=candidate.rank,
        url=url,
        title=candidate.fetch.title or candidate.title,
        priority=policies[0].urgency,
        reasons=[policy.name for policy in policies],
        explanation=" ".join(explanations),
        commands=[command_line(arguments) for arguments in argv],
        argv=argv,
        verify=ActionCheck(
            pending_constraint_ids=list(pending),
            discovery_constraint_ids=candidate.discovery_constraint_ids,
            supported_constraint_ids=candidate.constraint_ids,
            ledger_status_before_browse="insufficient-evidence",
        ),
    )


def browse_plan(runtime: Runtime, plan: Plan, enrichment: Enrichment, max_actions: int = 5) -> BrowsePlan:
    summary = enrichment.summary
    candidates = [] if summary.status == "complete" else enrichment.candidates
    found = filter(None, (browser_action(runtime, plan, candidate, summary.pending) for candidate in candidates))
    actions = sorted(found, key=lambda action: (_PRIORITIES.index(action.priority), action.rank))[:max_actions]
    for action in actions:
        action.explanation += f" {_BY_TAB if can_read_tab(runtime) else _BY_PIPE}"
    return BrowsePlan(
        plan_schema_version=plan.schema_version,
        enrichment_schema_version=enrichment.schema_version,
        needs_browse=bool(actions),
        summary=BrowseSummary(
            action_count=len(actions),
            reasons=list(dict.fromkeys(reason for action in actions for reason in action.reasons)),
            pending=summary.pending,
            ledger_status_before_browse=summary.status,
        ),
        actions=actions,
    )


def _commands(runtime: Runtime, steps: Sequence[BrowserStep], url: str, content_url: str) -> list[list[str]]:
    templates = [tuple(template) for step in steps for template in runtime.profile.actions.get(step, [])]
    # Of two equal commands the later is kept, so that a page is read after it has been scrolled.
    distinct = reversed(dict.fromkeys(reversed(templates)))
    urls = {"url": url, "content_url": content_url}
    return [[_PLACEHOLDER.sub(lambda name: urls[name[1]], word) for word in template] for template in distinct]


def _parts_to_open(page: FetchSummary, url: str) -> list[str]:
    """The unread frames and next page. A host's browser reads only the top frame, so each is opened by itself.

    That browser has no address guard, and the page chose these addresses. So only those on the page's own host count.
    """
    host = host_of(page.final_url or url)
    urls = (web_url(part.url or "") for part in page.unread if part.kind in ("frame", "next-page"))
    return [part for part in urls if part and host_of(part) == host]


def _content_url(runtime: Runtime, url: str, page: FetchSummary) -> str:
    # Any other page may have ended at a login form or a data feed, which is not what a browser should open.
    awaits_script = page.state in ("shell", "empty") or page.unloaded_tables
    return (web_url(page.follow or page.final_url) if awaits_script else None) or canonical_url(runtime, url)
