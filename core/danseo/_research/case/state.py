"""The state of a case, as a pure fold over its log."""

from collections.abc import Sequence
from functools import cached_property

from danseo._evidence.status import is_complete, is_open, row_status
from danseo._research.case.candidates import Candidates
from danseo._research.case.chain import Chain
from danseo._research.case.coverage import independent_sources, is_sponsored
from danseo._research.case.evidence import Attestation, Evidence, Judged
from danseo._research.case.log import CaseLog
from danseo._research.case.quotes import cited_quotes, judged_quotes
from danseo._research.case.slots import SOUGHT, Slots
from danseo._research.trajectory import searches_spent
from danseo.models.case_report import CaseRow, CaseStatus, CaseSummary, Coverage, RowStatus, SearchBudget
from danseo.models.cases import Entry, WaiveEntry
from danseo.models.ledger import CandidateName
from danseo.models.plan import ASK, Constraint

_QUOTES_PER_ROW = 3
_WEAKEST_LEAD = 0.15
"""Below this, a lead shares little more than a syllable or two with its row."""


class CaseState:
    def __init__(self, case: str, entries: Sequence[Entry]) -> None:
        self.case = case
        self.log = CaseLog(entries)
        self.slots = Slots(self.log)
        self.evidence = Evidence(self.log, self.slots)

    def after(self, *entries: Entry) -> "CaseState":
        return CaseState(self.case, [*self.log.entries, *entries]) if entries else self

    @cached_property
    def candidates(self) -> Candidates:
        return Candidates(self.log, self.slots, self.evidence)

    @cached_property
    def rows(self) -> dict[str, CaseRow]:
        rows = {row.id: self._row(row) for row in self.log.rows.values()}
        for waiver in self.log.of(WaiveEntry).values():
            if waiver.row in rows:
                rows[waiver.row].status, rows[waiver.row].reason = "waived", waiver.why
        if self.log.collects:
            self._hold_to_coverage(rows)
        else:
            self._hold_to_chain(rows)
        return rows

    @cached_property
    def searches(self) -> SearchBudget:
        used = searches_spent(self.log.searches)
        return SearchBudget(used=used, max=self.log.max_searches, left=max(self.log.max_searches - used, 0))

    @cached_property
    def coverage(self) -> Coverage | None:
        if not self.log.collects:
            return None
        covered = [item for item in self.log.items if self.rows[item.id].status == "supported"]
        return Coverage(
            covered=[item.text for item in covered],
            missing=[item.text for item in self.log.items if item not in covered],
            sources=[f"p{page}" for page in self._sources],
            min_sources=self.log.setup.min_sources,
            sponsored=[f"p{page}" for page, entry in self.log.pages.items() if is_sponsored(entry.page)],
        )

    @cached_property
    def summary(self) -> CaseSummary:
        rows = self.rows.values()
        pending = [row.id for row in rows if is_open(row)]
        is_ready = is_complete(rows) and not self.evidence.unjudged
        complete: CaseStatus = "complete-with-waivers" if self._with("waived") else "complete"
        others = list(self.candidates.ranking.items())[1:] if self.candidates.leader is not None else []
        anchor = max(self.log.constraints, key=lambda constraint: len(constraint.text), default=None)
        weak = [row.id for row in rows if row.weak and row.status == "supported"]
        return CaseSummary(
            weak=bool(weak),
            weak_constraints=weak,
            supplied=[
                row.id for row in rows if row.status == "supported" and any(q.source == "host" for q in row.evidence)
            ],
            status=complete if is_ready else "insufficient-evidence",
            ready=is_ready,
            completion=("judged" if self._is_all_judged() else "attested") if is_ready else None,
            candidate=self._candidate(),
            supported=self._with("supported"),
            pending=pending,
            contradicted=self._with("contradicted"),
            disputed=self._with("disputed"),
            waived=self._with("waived"),
            anchor_constraint_id=anchor.id if anchor else None,
            rivals=[self.candidates.name(entity) for entity, candidate in others if candidate.complete],
            answer=self.rows[ASK].answer if self.rows[ASK].status == "supported" else None,
        )

    def _with(self, status: RowStatus) -> list[str]:
        return [row.id for row in self.rows.values() if row.status == status]

    def _is_all_judged(self) -> bool:
        """An alias joins candidates on the agent's word alone."""
        proved = [self.rows[c.id] for c in self.log.constraints if self.rows[c.id].status == "supported"]
        has_alias = any(bind.aliases for bind in self.slots.bindings.values())
        return bool(proved) and not has_alias and all(any(not q.entry for q in row.evidence) for row in proved)

    def _candidate(self) -> CandidateName | None:
        leader = self.candidates.leader
        if leader is not None:
            return CandidateName(name=self.candidates.name(leader), urls=self.candidates.ranking[leader].urls)
        if SOUGHT not in self.slots.values:
            return None
        urls = (quote.url for row in self.rows.values() if row.slot == SOUGHT for quote in row.evidence)
        return CandidateName(name=self.slots.values[SOUGHT], urls=list(dict.fromkeys(urls)))

    def _attested(self, row: str) -> list[Attestation]:
        """A new answer takes the place of the one before, unless answers are being collected."""
        attested = self.candidates.attested(row)
        return attested[-1:] if row == ASK and not self.log.collects else attested

    def _row(self, row: Constraint) -> CaseRow:
        if self.log.collects and row in self.log.constraints:
            return CaseRow(id=row.id, text=row.text, mandatory=False, status="scope")
        attested, judged = self._attested(row.id), self.candidates.judged(row.id)
        decided = {side: [j for j in judged if j.finding.status == side] for side in ("contradicted", "supported")}
        leads = sorted((j for j in judged if j.finding.closeness >= _WEAKEST_LEAD), key=lambda j: -j.finding.closeness)
        view = CaseRow(
            id=row.id,
            text=row.text,
            mandatory=row.mandatory,
            slot=self.slots.subject(row.id),
            answer="; ".join(dict.fromkeys(said.answer for said in attested if said.answer)) or None,
            calc=next((said.grounds.calc for said in reversed(attested) if said.grounds.calc), None),
            evidence=[
                *(q for said in attested for q in cited_quotes(self.log, said.entry, said.grounds, said.status)),
                *(q for side in decided.values() for q in judged_quotes(side[:_QUOTES_PER_ROW])),
            ],
        )
        verdicts = [*(said.status for said in attested), *(j.finding.status for j in judged)]
        disputed = next((said for said in attested if said.grounds.dispute), None)
        view.status = row_status(verdicts, is_disputed=disputed is not None)
        view.was = self.log.was.get(row.id)
        if view.status == "supported":
            view.reason = _weakness(view, attested, decided["supported"])
            view.weak = view.reason is not None
        elif disputed:
            view.reason = f"e{disputed.entry}: {disputed.grounds.dispute}"
        elif view.status == "disputed":
            against = ", ".join(quote.ref for quote in view.evidence if quote.says == "contradicted")
            view.reason = f"the evidence disagrees; against it: {against or 'a calculation'}"
        elif view.status == "pending":
            view.leads = judged_quotes(leads[:_QUOTES_PER_ROW])
            view.reason = self._why_pending(row.id)
        return view

    def _why_pending(self, row: str) -> str | None:
        slot = self.slots.subject(row)
        if slot not in (None, SOUGHT) and slot not in self.slots.values:
            return f"its subject {slot} has no value"
        for said in self.evidence.attested[row][-1:]:
            cited = self.candidates.name(self.evidence.entity_of(said.grounds.citations) or 0)
            own = ", ".join(map(self.candidates.name, self.candidates.entities.get(slot or "", ())))
            return (
                f"e{said.entry} is about {cited}, but {slot} is {own}. Bind {slot} to choose between them, "
                f"or bind another slot with --subject-of {row}"
            ) + ("" if said.grounds.because else ". If the page is about the right one, attest again with --because")
        return None

    def _hold_to_chain(self, rows: dict[str, CaseRow]) -> None:
        if rows[ASK].status != "supported":
            return
        proved = [c.id for c in self.log.constraints if rows[c.id].status == "supported"]
        chain = Chain(self.slots, self.evidence, self.candidates)
        answer = self._attested(ASK)[0]
        loose = chain.loose_rows(answer, proved)
        if loose and (link := chain.naming(answer, proved)):
            rows[ASK].weak = True
            rows[ASK].reason = rows[ASK].reason or f"it is tied to the rows only by its subject's name in {link.ref}"
        elif loose:
            rows[ASK].status, rows[ASK].weak = "pending", False
            rows[ASK].reason = (
                f"nothing ties the answer's citation to the evidence for {', '.join(loose)}. "
                "Bind the value that leads from the one to the other, or cite a passage that names it"
            )

    def _hold_to_coverage(self, rows: dict[str, CaseRow]) -> None:
        ask, wanted = rows[ASK], self.log.setup.min_sources or 0
        missing = [item.text for item in self.log.items if rows[item.id].status not in ("supported", "waived")]
        if ask.status == "disputed":
            return
        if missing:
            ask.status, ask.reason = "pending", f"{len(missing)} of {len(self.log.items)} items have no cited answer"
        elif len(self._sources) < wanted:
            ask.status, ask.reason = "pending", f"{len(self._sources)} of {wanted} independent sources are cited"
        elif covered := [rows[item.id] for item in self.log.items if rows[item.id].status == "supported"]:
            ask.status = "supported"
            ask.answer = ask.answer or "; ".join(f"{row.text}: {row.answer}" for row in covered)

    @cached_property
    def _sources(self) -> list[int]:
        answers = (said for row in (*self.log.items, self.log.ask) for said in self._attested(row.id))
        cited = (c.page for said in answers if not said.grounds.dispute for c in said.grounds.citations)
        return independent_sources({page: self.log.pages[page].page for page in cited})


def _weakness(row: CaseRow, attested: Sequence[Attestation], judged: Sequence[Judged]) -> str | None:
    """Whose word a supported row rests on, unless one of its supports is firm."""
    if row.was:
        return f"it rests on the agent's wording; the row was: {row.was}"
    if any(not said.grounds.weakness for said in attested) or any(not each.finding.weak for each in judged):
        return None
    if not attested:
        return f"it rests on the word of {judged[0].finding.judge}: {judged[0].finding.reason}"
    grounds = attested[-1].grounds
    return f"it rests on the agent's word: {grounds.weakness}" + (
        f" (because: {grounds.because})" if grounds.because else ""
    )
