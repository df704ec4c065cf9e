"""Whether the evidence hangs together: from the answer, through slots and entities, to every constraint."""

from collections.abc import Iterator

from danseo._research.case.candidates import Candidates
from danseo._research.case.evidence import Attestation, Evidence
from danseo._research.case.slots import SOUGHT, Slots, speaks_of
from danseo.models.cases import Grounds

Node = str | int
"""A slot's name, or an entity's number."""


class Chain:
    def __init__(self, slots: Slots, evidence: Evidence, candidates: Candidates) -> None:
        self._slots, self._evidence, self._candidates = slots, evidence, candidates

    def loose_rows(self, answer: Attestation, rows: list[str]) -> list[str]:
        """Those of the supported `rows` that nothing ties to the answer."""
        support = {row: list(self._support(row)) for row in rows}
        links = [nodes for row in support.values() for nodes in row]
        links += [{bind.slot, *self._touched(bind.grounds)} for bind in self._slots.bindings.values()]
        links += [{slot, *entities} for slot, entities in self._candidates.entities.items()]
        reached = self._of_attestation(answer)
        while joined := [nodes for nodes in links if nodes & reached and not nodes <= reached]:
            reached.update(*joined)
        return [row for row in rows if not any(nodes & reached for nodes in support[row])]

    def _support(self, row: str) -> Iterator[set[Node]]:
        for judged in self._candidates.judged(row):
            if judged.finding.status == "supported":
                yield {self._evidence.entity(judged.finding.candidate)}
        yield from map(self._of_attestation, self._candidates.attested(row))

    def _of_attestation(self, said: Attestation) -> set[Node]:
        subject = self._slots.subject(said.row)
        is_of_subject = subject != SOUGHT or not self._candidates.is_link(said)
        return {*self._touched(said.grounds), *filter(None, [said.binds, subject if is_of_subject else None])}

    def _touched(self, grounds: Grounds) -> set[Node]:
        nodes: set[Node] = {*grounds.slots, *self._slots.named_in(grounds.citations)}
        leader = self._candidates.leader
        leading_name = self._candidates.value(SOUGHT) if leader is not None else None
        for citation in grounds.citations:
            entity = self._evidence.entity(citation.candidate)
            nodes.add(entity)
            is_on_leaders_page = citation.listed_by and self._evidence.entity(citation.listed_by) == leader
            names_leader = leading_name and speaks_of(citation, [leading_name])
            if is_on_leaders_page or (names_leader and entity not in self._evidence.namesakes(leading_name or "")):
                nodes.add(SOUGHT)
        return nodes
