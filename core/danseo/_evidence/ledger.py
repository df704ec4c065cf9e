"""The ledger, as a pure fold over findings."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, zip_longest
from typing import NamedTuple

from danseo._evidence.aliases import group_aliases, identity_key
from danseo._evidence.ask_leads import ASK_LEADS
from danseo._evidence.asked import ask_text, is_everyday, seeks_a_kind
from danseo._evidence.ranking import ask_worth, scores
from danseo._evidence.status import evidence_status, is_complete, is_open, row_status
from danseo.korean.names import name_key
from danseo.models.evidence import Finding, Identity
from danseo.models.ledger import Ask, AskValue, Candidate, CandidateName, Ledger, LedgerRow, Quote, Summary
from danseo.models.plan import ASK, Constraint, Plan

_QUOTES_PER_ROW = 3
_FAR_BEHIND = 0.4
_LEADER_GAIN = 1.4


class CandidateRows(NamedTuple):
    candidate: Candidate
    rows: list[LedgerRow]
    identities: list[Identity]
    findings: list[Finding]


def rank_candidates(plan: Plan, findings: Iterable[Finding]) -> list[CandidateRows]:
    """Complete candidates first, and then the likeliest."""
    findings = list(findings)
    groups = group_aliases(finding.candidate for finding in findings)
    group_of = {identity_key(identity): number for number, group in enumerate(groups) for identity in group}
    by_group: dict[int, list[Finding]] = defaultdict(list)
    for finding in findings:
        by_group[group_of[identity_key(finding.candidate)]].append(finding)
    ranked = [_rows_of(plan, groups[number], found) for number, found in by_group.items()]
    scored = zip(ranked, scores(plan, [(each.rows, each.findings) for each in ranked]), strict=True)
    return [each for each, _ in sorted(scored, key=lambda pair: (not pair[0].candidate.complete, -pair[1]))]


def build_ledger(plan: Plan, findings: Iterable[Finding]) -> Ledger:
    ranked = rank_candidates(plan, findings)
    leader = ranked[0] if ranked else None
    rows = leader.rows if leader else [_row(constraint, []) for constraint in plan.constraints]
    mandatory = [constraint for constraint in plan.constraints if constraint.mandatory]
    return Ledger(
        constraints=rows,
        candidates=[each.candidate for each in ranked],
        ask=_ask(plan, ranked),
        anchor_constraint_id=max(mandatory, key=lambda constraint: len(constraint.text)).id if mandatory else None,
        rivals=[each.candidate.name for each in ranked[1:] if each.candidate.complete],
        pending=[row.id for row in rows if is_open(row)],
        supported=[row.id for row in rows if row.status == "supported"],
        contradicted=[row.id for row in rows if row.status == "contradicted"],
        ready=bool(leader and leader.candidate.complete),
    )


def summarize(ledger: Ledger, *, needs_browser: bool = False) -> Summary:
    weak = [row.id for row in ledger.constraints if row.weak]
    leader = next(iter(ledger.candidates), None)
    return Summary(
        status="complete" if ledger.ready else "insufficient-evidence",
        ready=ledger.ready,
        candidate=CandidateName(name=leader.name, urls=leader.urls) if leader else None,
        supported=ledger.supported,
        pending=ledger.pending,
        contradicted=ledger.contradicted,
        anchor_constraint_id=ledger.anchor_constraint_id,
        rivals=ledger.rivals,
        weak=bool(weak),
        weak_constraints=weak,
        evidence_status=evidence_status(
            is_ready=ledger.ready, is_firm=not weak, needs_browser=needs_browser, has_support=bool(ledger.supported)
        ),
    )


def _ask(plan: Plan, ranked: list[CandidateRows]) -> Ask | None:
    """From the leading candidate or, for an everyday question, from whichever pages come closest."""
    if (text := ask_text(plan)) is None:
        return None
    is_settled = bool(ranked) and ranked[0].candidate.complete and seeks_a_kind(plan) and not plan.sides
    sources = ranked if is_everyday(plan) and not is_settled else ranked[:1]
    found = [finding for each in sources for finding in each.findings if finding.constraint_id == ASK]
    leading = sources[0].candidate.urls if sources else []
    closest = [finding for finding in found if not finding.judge]
    closest.sort(key=lambda finding: -ask_worth(finding) * (_LEADER_GAIN if finding.url in leading else 1))
    if plan.sides:
        closest = _by_turns(plan.sides, closest)
    else:
        closest = [finding for finding in closest if finding.closeness >= _FAR_BEHIND * closest[0].closeness]
    found = [*(finding for finding in found if finding.judge), *closest]
    leads = _quotes(found, max(ASK_LEADS, len(plan.sides)))
    shown = {(lead.url, lead.quote) for lead in leads}
    values: dict[str, AskValue] = {}
    for f in (finding for finding in found if (finding.url, finding.quote) in shown):
        for value in f.values:
            values.setdefault(value, AskValue(value=value, quote=f.quote, url=f.url, judge=f.judge))
    return Ask(text=text, leads=leads, values=list(values.values()))


def _by_turns(sides: list[str], findings: list[Finding]) -> list[Finding]:
    """The best finding on each side, then each one's second, and so on."""
    on_each = [[f for f in findings if name_key(side) in name_key(f"{f.title} {f.quote}")] for side in sides]
    for side, found in zip(sides, on_each, strict=True):
        found.sort(key=lambda finding: name_key(side) not in name_key(finding.title))
    return [*filter(None, chain.from_iterable(zip_longest(*on_each))), *findings]


def _rows_of(plan: Plan, identities: list[Identity], findings: list[Finding]) -> CandidateRows:
    identity = identities[0]
    by_constraint: dict[str, list[Finding]] = defaultdict(list)
    for finding in findings:
        by_constraint[finding.constraint_id].append(finding)
    rows = [_row(constraint, by_constraint[constraint.id]) for constraint in plan.constraints]
    candidate = Candidate(
        name=f"{identity.name} ({identity.qualifier})" if identity.qualifier else identity.name,
        urls=list(dict.fromkeys(finding.url for finding in findings)),
        complete=is_complete(rows),
        support={row.id: [quote.url for quote in row.evidence] for row in rows if row.status == "supported"},
        constraints=[row.model_copy(update={"leads": []}) for row in rows],
    )
    return CandidateRows(candidate, rows, identities, findings)


def _row(constraint: Constraint, findings: list[Finding]) -> LedgerRow:
    row = LedgerRow(id=constraint.id, text=constraint.text, mandatory=constraint.mandatory)
    decided = [finding for finding in findings if finding.status != "pending"]
    status = row_status(finding.status for finding in decided)
    if status == "disputed":
        sides = {finding.status: finding for finding in decided}.values()
        row.leads = _quotes([finding.model_copy(update={"reason": "the pages disagree"}) for finding in sides])
    elif status != "pending":
        row.status, row.evidence = status, _quotes(sorted(decided, key=lambda finding: finding.weak))
        row.weak = all(finding.weak for finding in decided)
        dissent = [finding for finding in findings if finding.withheld not in (None, row.status)]
        urls = {finding.url for finding in decided}
        row.leads = _quotes([*dissent, *(f for f in findings if f.status == "pending" and f.url in urls)])
    else:
        row.leads = _quotes(_closest_first(findings))
    return row


def _closest_first(findings: list[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: -finding.closeness)


def _quotes(findings: list[Finding], most: int = _QUOTES_PER_ROW) -> list[Quote]:
    distinct: dict[tuple[str, str], Finding] = {}
    for finding in findings:
        distinct.setdefault((finding.url, finding.quote), finding)
    return [
        Quote(
            **finding.model_dump(include=set(Quote.model_fields), by_alias=False),
            says=finding.withheld or (None if finding.status == "pending" else finding.status),
        )
        for finding in list(distinct.values())[:most]
    ]
