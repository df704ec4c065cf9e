"""Which entities the slots stand for, and so which evidence counts for a row. Two candidates never add up."""

from collections import Counter
from collections.abc import Iterator

from danseo._evidence.ledger import build_ledger
from danseo._research.case.evidence import Attestation, Evidence, Judged
from danseo._research.case.log import CaseLog
from danseo._research.case.slots import SOUGHT, Slots
from danseo.models.cases import WaiveEntry
from danseo.models.evidence import Finding, Identity
from danseo.models.ledger import Candidate
from danseo.models.plan import Constraint

_ANSWERED = Constraint(id="answered", text="the answer", mandatory=False)
"""Among equal candidates, the one that the answer is about leads."""


class Candidates:
    def __init__(self, log: CaseLog, slots: Slots, evidence: Evidence) -> None:
        self._log, self._slots, self._evidence = log, slots, evidence
        waived = {waiver.row for waiver in log.of(WaiveEntry).values()}
        self.rows = [c for c in log.constraints if slots.subject(c.id) == SOUGHT and c.id not in waived]
        self.ranking = self._rank()
        """The candidates for x by entity, best first."""
        self.entities = {slot: self._entities_of(slot) for slot in slots.values}
        self.leader = None if SOUGHT in slots.values else next(iter(self.ranking), None)
        if self.leader is not None:
            self.entities[SOUGHT] = {self.leader}

    def name(self, entity: int) -> str:
        identity = self._evidence.entities[entity][0]
        return f"{identity.name} ({identity.qualifier})" if identity.qualifier else identity.name

    def value(self, slot: str | None) -> str | None:
        """A slot's value or, for an unbound x, the leading candidate if something speaks for it and nothing against."""
        if slot != SOUGHT or self.leader is None:
            return self._slots.values.get(slot or "")
        leading = self.ranking[self.leader]
        is_viable = leading.support and all(row.status != "contradicted" for row in leading.constraints)
        return self._evidence.entities[self.leader][0].name if is_viable else None

    def is_link(self, said: Attestation) -> bool:
        """While x is unknown, a hop or a sum of slots need not be about it. It must be tied to the answer instead."""
        return SOUGHT not in self._slots.values and (said.binds is not None or not said.grounds.citations)

    def attested(self, row: str) -> list[Attestation]:
        return [said for said in self._evidence.attested[row] if self._counts(said)]

    def judged(self, row: str) -> list[Judged]:
        slot = self._slots.subject(row)
        entities: set[int | None] = {*self.entities.get(self._slots.likely_subject(row) or "", ())}
        if slot == SOUGHT:
            links = filter(self.is_link, self._evidence.attested[row])
            entities |= {self._evidence.entity_of(said.grounds.citations) for said in links}
        return [j for j in self._evidence.judged[row] if self._evidence.entity(j.finding.candidate) in entities]

    def _counts(self, said: Attestation) -> bool:
        slot = self._slots.subject(said.row)
        entity = self._evidence.entity_of(said.grounds.citations)
        if slot is None or entity is None or entity in self.entities.get(slot, ()):
            return True
        if slot not in self._slots.values:
            return self.is_link(said)
        # The text has the value's name; that is enough, unless its page introduces a namesake.
        identity = self._evidence.entities[entity][0]
        is_namesake = any(entity in self._evidence.namesakes(name) for name in self._slots.names(slot))
        return not (is_namesake and (identity.definition or identity.qualifier))

    def _entities_of(self, slot: str) -> set[int]:
        """For each name of the value: the entities that the binding cites, or else the best supported namesake."""
        binds = [bind for bind in self._slots.bindings.values() if bind.slot == slot]
        cited = {
            self._evidence.entity(c.candidate) for bind in binds for c in bind.grounds.citations if not c.listed_by
        }
        rows = [row for row in self._log.rows.values() if self._slots.subject(row.id) == slot]
        support = Counter(int(f.candidate.name) for f in self._findings(rows) if f.status == "supported")
        entities: set[int] = set()
        for name in self._slots.names(slot):
            namesakes = sorted(self._evidence.namesakes(name), key=lambda entity: -support[entity])
            entities |= cited.intersection(namesakes) or set(namesakes[:1])
        return entities

    def _rank(self) -> dict[int, Candidate]:
        if not self.rows:
            return {}
        findings = list(self._findings(self.rows))
        contenders = {finding.candidate.name for finding in findings if finding.status == "supported"}
        answers = (f for f in self._attested(self._log.ask) if f.candidate.name in contenders)
        findings += [answer.model_copy(update={"constraint_id": _ANSWERED.id}) for answer in answers]
        plan = self._log.plan.model_copy(update={"constraints": [*self.rows, _ANSWERED]})
        ranked = {int(c.name): c for c in build_ledger(plan, findings).candidates}
        for candidate in ranked.values():
            candidate.support.pop(_ANSWERED.id, None)
        return {e: candidate for e, candidate in ranked.items() if not self._slots.is_rejected(SOUGHT, self.name(e))}

    def _findings(self, rows: list[Constraint]) -> Iterator[Finding]:
        """For the ledger, which is given each entity's number as its name, since they are grouped already."""
        for row in rows:
            for judged in self._evidence.judged[row.id]:
                numbered = _numbered(self._evidence.entity(judged.finding.candidate))
                yield judged.finding.model_copy(update={"candidate": numbered})
            yield from self._attested(row)

    def _attested(self, row: Constraint) -> Iterator[Finding]:
        for said in self._evidence.attested[row.id]:
            if (entity := self._evidence.entity_of(said.grounds.citations)) is not None:
                url = self._log.pages[said.grounds.citations[0].page].page.url
                yield Finding(constraint_id=row.id, candidate=_numbered(entity), status=said.status, url=url, quote="")


def _numbered(entity: int) -> Identity:
    return Identity(name=str(entity), shareable=False)
