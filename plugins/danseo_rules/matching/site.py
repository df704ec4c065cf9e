"""The place in a passage where a statement's predicate was found, and who plays which role there."""

from dataclasses import dataclass

from danseo_rules import lexicon
from danseo_rules.claims import Statement
from danseo_rules.grammar.reach import arguments, subjects
from danseo_rules.grammar.roles import Role, roles_of
from danseo_rules.grammar.tree import SUBJECTS, Case, Clause, Kind, Phrase, Term
from danseo_rules.matching.scene import Scene

_MEANS_VERBS = lexicon.WEAK_VERBS | lexicon.provers("사용")


@dataclass(frozen=True)
class Site:
    scene: Scene
    statement: Statement
    anchor: Term
    """The passage's word for the statement's anchor."""
    clause: Clause
    """The anchor's clause, or a gapped one that shares it."""

    def is_in_statement(self, stated: Term) -> bool:
        """In the claim A에서 만들고 B에서 판다, the first statement does not have B, which is a rival to A."""
        elsewhere = {term.text for term in self.scene.claim.terms} - {term.text for term in self.statement.terms}
        return self.scene.is_claimed(stated) and stated.text not in elsewhere

    def is_filled(self, claimed: Phrase) -> bool:
        """Whether the passage gives this phrase's role to something that the claim does not mention."""
        case = claimed.bearer.case
        if case is Case.NONE:
            return False
        rivals = subjects(self.clause) if case in SUBJECTS else [p for p in arguments(self.clause) if p.case is case]
        heads = [rival.head for rival in rivals if rival.head and not rival.head.date]
        # A 작품상 at the 청룡영화상 is one of its kind, and no rival to it.
        kind = claimed.head.text[-1] if claimed.head and case is Case.OBJECT else None
        return any(not self.is_in_statement(head) and head.text[-1] != kind for head in heads)

    def roles_agree(self, claimed: Phrase, stated: Phrase) -> bool:
        if self.anchor is not self.anchor.clause.verb or self.statement.anchor.kind is not Kind.VERB:
            return stated.bearer.case is not Case.THAN or claimed.bearer.case is Case.THAN
        if claimed.bearer.case is Case.AS and self._is_means(stated):
            return True
        phrase = stated if stated is self.clause.modifies else stated.top
        clause = self.clause if self.clause.verb else self.anchor.clause
        wanted, given = roles_of(claimed, self.statement.clause), roles_of(phrase, clause)
        if wanted & given:
            return True
        # 본회의를 통과하다 is 본회의에서 통과하다.
        are_loose = all(roles & (Role.PATIENT | Role.PLACE) for roles in (wanted, given))
        has_subject = phrase.case in SUBJECTS or claimed.bearer.case in SUBJECTS
        is_same_voice = clause.passive == self.statement.clause.passive
        return are_loose and is_same_voice and not has_subject and not self.is_filled(claimed)

    def _is_means(self, stated: Phrase) -> bool:
        """권유를 받아 입당했다 is 권유로 입당했다, and 산불의 피해 is 산불로 피해."""
        if stated.case is Case.OF:
            return any(map(self.scene.is_claimed, stated.top.words[-1:]))
        return stated.clause is not self.clause and stated.clause.has_verb(_MEANS_VERBS)
