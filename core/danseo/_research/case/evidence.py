"""The findings and attestations that still count, each under the entity that it is about."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from danseo._evidence.aliases import group_aliases, identity_key
from danseo._evidence.findings import judge_page
from danseo._evidence.judges import JudgePanel
from danseo._research.case.log import CaseLog
from danseo._research.case.slots import Slots, is_called, subject_of
from danseo._research.reviewing import Numbered, as_reviewed
from danseo.models.cases import AttestEntry, Citation, Grounds, JudgementEntry
from danseo.models.evidence import Finding, Identity, Status
from danseo.models.plan import ASK, Constraint


@dataclass(frozen=True)
class Judged:
    page: int
    finding: Finding


@dataclass(frozen=True)
class Attestation:
    entry: int
    row: str
    status: Status
    grounds: Grounds
    answer: str | None = None
    binds: str | None = None
    """The slot that the row leads to."""


class Evidence:
    def __init__(self, log: CaseLog, slots: Slots) -> None:
        self._wordings = {row.id: slots.worded(row) for row in log.constraints}
        self.unjudged: dict[int, list[Constraint]] = {}
        """For each page, the constraints that it has not been judged for as they now read."""
        self.judged: dict[str, list[Judged]] = defaultdict(list)
        self.unreviewed: list[Numbered] = []
        """The findings as the judges of single claims made them."""
        self._read_findings(log)

        self.attested: dict[str, list[Attestation]] = defaultdict(list)
        for said in sorted(_attestations(log, slots), key=lambda attestation: attestation.entry):
            is_current = said.row in log.rows and said.grounds.claim == slots.worded(log.rows[said.row]).text
            if is_current and slots.holds(said.grounds) and slots.fits(said.row, said.grounds):
                self.attested[said.row].append(said)

        grounds = [said.grounds for row in self.attested.values() for said in row]
        cited = [c for g in [*grounds, *(bind.grounds for bind in slots.bindings.values())] for c in g.citations]
        found = [judged.finding.candidate for row in self.judged.values() for judged in row]
        self.entities = group_aliases([*found, *(i for c in cited for i in (c.candidate, c.listed_by) if i)])
        self._places = {identity_key(i): place for place, group in enumerate(self.entities) for i in group}

    def entity(self, identity: Identity) -> int:
        return self._places[identity_key(identity)]

    def entity_of(self, citations: list[Citation]) -> int | None:
        return self.entity(subject_of(citations)) if citations else None

    def namesakes(self, name: str) -> list[int]:
        return [place for place, group in enumerate(self.entities) if is_called(group[0], [name])]

    def _read_findings(self, log: CaseLog) -> None:
        later: dict[int, list[JudgementEntry]] = defaultdict(list)
        for judgement in log.of(JudgementEntry).values():
            later[judgement.page].append(judgement)
        for page, entry in log.pages.items():
            rounds = [(log.plan.constraints, entry.findings), *((j.constraints, j.findings) for j in later[page])]
            current = {c.id: found for rows, found in rounds for c in rows if c == self._wordings.get(c.id)}
            for row, findings in {**current, ASK: entry.findings}.items():
                self.unreviewed += [(page, finding) for finding in findings if finding.constraint_id == row]
            missing = [wording for row, wording in self._wordings.items() if row not in current]
            if missing and entry.page.is_evidence:
                self.unjudged[page] = missing
        for page, finding in as_reviewed(self.unreviewed, log.review, list(self._wordings.values()), log.pages):
            self.judged[finding.constraint_id].append(Judged(page, finding))


def judge_again(panel: JudgePanel, log: CaseLog, evidence: Evidence) -> Iterator[JudgementEntry]:
    """The stored pages, judged for the constraints that have changed since."""
    for number, constraints in evidence.unjudged.items():
        plan = log.plan.model_copy(update={"constraints": constraints})
        findings = judge_page(panel, plan, log.pages[number].page, log.notice_of(number))
        yield JudgementEntry(
            page=number, constraints=constraints, findings=[f for f in findings if f.constraint_id != ASK]
        )


def _attestations(log: CaseLog, slots: Slots) -> Iterator[Attestation]:
    for number, entry in log.of(AttestEntry).items():
        yield Attestation(
            number, entry.row, "contradicted" if entry.contradicts else "supported", entry.grounds, entry.answer
        )
    for number, bind in slots.bindings.items():
        if bind.via:
            yield Attestation(number, bind.via, "supported", bind.grounds, binds=bind.slot)
