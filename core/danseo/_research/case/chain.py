"""Whether the evidence hangs together: from the answer, through slots and entities, to every constraint."""

from collections.abc import Iterator

from danseo._evidence.occurrence import occurs_in
from danseo._research.case.candidates import Candidates
from danseo._research.case.evidence import Attestation, Evidence
from danseo._research.case.slots import SOUGHT, Slots, speaks_of, subject_of
from danseo.korean.morphemes import content_words
from danseo.models.cases import Citation, Grounds

Node = str | int
"""A slot's name, or an entity's number."""


class Chain:
    def __init__(self, slots: Slots, evidence: Evidence, candidates: Candidates) -> None:
        self._slots, self._evidence, self._candidates = slots, evidence, candidates

    def loose_rows(self, answer: Attestation, rows: list[str], through: Citation | None = None) -> list[str]:
        """Those of the supported `rows` that nothing ties to the answer, even `through` a passage that names it."""
        support = {row: list(self._support(row)) for row in rows}
        links = [nodes for row in support.values() for nodes in row]
        links += [{bind.slot, *self._touched(bind.grounds)} for bind in self._slots.bindings.values()]
        links += [{slot, *entities} for slot, entities in self._candidates.entities.items()]
        reached = self._of_attestation(answer) | ({self._evidence.entity(through.candidate)} if through else set())
        while joined := [nodes for nodes in links if nodes & reached and not nodes <= reached]:
            reached.update(*joined)
        return [row for row in rows if not any(nodes & reached for nodes in support[row])]

    def naming(self, answer: Attestation, rows: list[str]) -> Citation | None:
        """A passage cited for a row that names the answer's subject, and so ties every row to it.

        Something of the same kind may be a rival that is mentioned in passing, so that takes a binding.
        """
        if not answer.grounds.citations:
            return None
        subject = subject_of(answer.grounds.citations)
        if not subject.definition or len(self._evidence.namesakes(subject.name)) != 1:
            return None
        cited = (c for row in rows for said in self._candidates.attested(row) for c in said.grounds.citations)
        for citation in (c for c in cited if c.candidate.definition and occurs_in(subject.name, c.text)):
            is_peer = _kind(citation.candidate.definition) == _kind(subject.definition)
            if not is_peer and not self.loose_rows(answer, rows, citation):
                return citation
        return None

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


def _kind(definition: str) -> list[str]:
    """The noun that a definition ends in: the 영화 of 대한민국의 영화이다."""
    return list(content_words(definition))[-1:]
