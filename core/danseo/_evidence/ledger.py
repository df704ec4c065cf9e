"""The ledger, as a pure fold over findings."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from danseo._evidence.aliases import group_aliases, identity_key
from danseo._evidence.ranking import scores
from danseo._evidence.status import is_complete, is_open, row_status
from danseo.models.evidence import Finding, Identity
from danseo.models.ledger import Ask, Candidate, CandidateName, Ledger, LedgerRow, Quote, Summary
from danseo.models.plan import ASK, Constraint, Plan

_QUOTES_PER_ROW = 3


class _CandidateRows(NamedTuple):
    candidate: Candidate
    rows: list[LedgerRow]
    ask_leads: list[Quote]
    findings: list[Finding]


def build_ledger(plan: Plan, findings: Iterable[Finding]) -> Ledger:
    findings = list(findings)
    groups = group_aliases(finding.candidate for finding in findings)
    group_of = {identity_key(identity): number for number, group in enumerate(groups) for identity in group}
    by_group: dict[int, list[Finding]] = defaultdict(list)
    for finding in findings:
        by_group[group_of[identity_key(finding.candidate)]].append(finding)
    ranked = [_rows_of(plan, groups[number][0], found) for number, found in by_group.items()]
    scored = zip(ranked, scores(plan, [(each.rows, each.findings) for each in ranked]), strict=True)
    ranked = [each for each, _ in sorted(scored, key=lambda pair: (not pair[0].candidate.complete, -pair[1]))]

    leader = ranked[0] if ranked else None
    rows = leader.rows if leader else [_row(constraint, []) for constraint in plan.constraints]
    mandatory = [constraint for constraint in plan.constraints if constraint.mandatory]
    return Ledger(
        constraints=rows,
        candidates=[each.candidate for each in ranked],
        ask=Ask(text=plan.ask, leads=leader.ask_leads if leader else []) if plan.ask else None,
        anchor_constraint_id=max(mandatory, key=lambda constraint: len(constraint.text)).id if mandatory else None,
        rivals=[each.candidate.name for each in ranked[1:] if each.candidate.complete],
        pending=[row.id for row in rows if is_open(row)],
        supported=[row.id for row in rows if row.status == "supported"],
        contradicted=[row.id for row in rows if row.status == "contradicted"],
        ready=bool(leader and leader.candidate.complete),
    )


def summarize(ledger: Ledger) -> Summary:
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
    )


def _rows_of(plan: Plan, identity: Identity, findings: list[Finding]) -> _CandidateRows:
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
    return _CandidateRows(candidate, rows, _quotes(_closest_first(by_constraint[ASK])), findings)


def _row(constraint: Constraint, findings: list[Finding]) -> LedgerRow:
    row = LedgerRow(id=constraint.id, text=constraint.text, mandatory=constraint.mandatory)
    decided = [finding for finding in findings if finding.status != "pending"]
    status = row_status(finding.status for finding in decided)
    if status == "disputed":
        sides = {finding.status: finding for finding in decided}.values()
        row.leads = _quotes([finding.model_copy(update={"reason": "the pages disagree"}) for finding in sides])
    elif status != "pending":
        row.status, row.evidence = status, _quotes(decided)
        dissent = [finding for finding in findings if finding.withheld not in (None, row.status)]
        urls = {finding.url for finding in decided}
        row.leads = _quotes([*dissent, *(f for f in findings if f.status == "pending" and f.url in urls)])
    else:
        row.leads = _quotes(_closest_first(findings))
    return row


def _closest_first(findings: list[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: -finding.closeness)


def _quotes(findings: list[Finding]) -> list[Quote]:
    distinct = list({(finding.url, finding.quote): finding for finding in findings}.values())
    return [
        Quote(
            **finding.model_dump(include=set(Quote.model_fields), by_alias=False),
            says=finding.withheld or (None if finding.status == "pending" else finding.status),
        )
        for finding in distinct[:_QUOTES_PER_ROW]
    ]
