"""The ledger, as a pure fold over findings."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from danseo._evidence.aliases import group_aliases, identity_key
from danseo._evidence.ranking import scores
from danseo._evidence.status import evidence_status, is_complete, is_open, row_status
from danseo.models.evidence import Finding, Identity
from danseo.models.ledger import Ask, AskValue, Candidate, CandidateName, Ledger, LedgerRow, Quote, Summary
from danseo.models.plan import ASK, Constraint, Plan

_QUOTES_PER_ROW = 3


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
        ask=_ask(plan.ask, leader.findings if leader else []) if plan.ask else None,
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


def _ask(text: str, findings: list[Finding]) -> Ask:
    found = _closest_first([finding for finding in findings if finding.constraint_id == ASK])
    found.sort(key=lambda finding: finding.judge is None)
    values = [AskValue(value=value, quote=f.quote, url=f.url, judge=f.judge) for f in found for value in f.values]
    return Ask(text=text, leads=_quotes(found), values=values)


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


def _quotes(findings: list[Finding]) -> list[Quote]:
    distinct: dict[tuple[str, str], Finding] = {}
    for finding in findings:
        distinct.setdefault((finding.url, finding.quote), finding)
    return [
        Quote(
            **finding.model_dump(include=set(Quote.model_fields), by_alias=False),
            says=finding.withheld or (None if finding.status == "pending" else finding.status),
        )
        for finding in list(distinct.values())[:_QUOTES_PER_ROW]
    ]
