"""Whom a clause is about. A claim that names no subject is about the candidate."""

from collections.abc import Collection

from danseo_rules import lexicon
from danseo_rules.claims import Statement
from danseo_rules.grammar.tree import Case, Clause, Kind, Link, Phrase, Term
from danseo_rules.reach import subjects
from danseo_rules.reading import Reading
from danseo_rules.roles import takes_either_voice


class Candidate:
    def __init__(self, reading: Reading, kind: str) -> None:
        self._reading = reading
        self._kind = kind

    def is_named(self, term: Term) -> bool:
        return len(term.text) > 1 and any(term.text in name or name in term.text for name in self._reading.names)

    def is_meant_by(self, phrase: Phrase) -> bool:
        head = phrase.head
        if head is None:
            return True
        if head.text in lexicon.RELATIVES:
            return False
        spoken = [term for term in phrase.terms if not term.aside and term.value is None]
        titles = [term for term in spoken if term.kind in (Kind.TITLE, Kind.PERSON)]
        if titles:
            return any(self._is_exactly(title) for title in titles)
        if self.is_named(head) and not any(term.is_name and not self.is_named(term) for term in spoken[-2:-1]):
            return True
        is_kind = head.text in lexicon.KINDS or head.text in self._kind
        return phrase.pointing or (is_kind and len(spoken) == 1) or any(map(self._is_exactly, spoken[-2:]))

    def _is_exactly(self, term: Term) -> bool:
        """부산행 is not 부산행 2, but 수녕 is 김수녕."""
        return any(term.text in name and (term.kind is not Kind.TITLE or name.startswith(term.text)) for name in self._reading.names)

    def is_another(self, phrase: Phrase) -> bool:
        """Plainly someone or something else: a relative, or another title or person."""
        is_marked = any(t.text in lexicon.RELATIVES or (t.kind in (Kind.TITLE, Kind.PERSON) and not t.aside) for t in phrase.terms)
        return is_marked and not self.is_meant_by(phrase)

    def stranger(self, statement: Statement, clause: Clause, index: int, matched: Collection[Term]) -> Phrase | None:
        """The phrase that makes a clause one about another entity, if any."""
        if not self._reading.names:
            return None
        holders = [p for p in _holders(statement, clause) if not any(term in matched for term in p.terms)]
        if not statement.is_about_candidate:
            heads = [phrase for phrase in holders if phrase.case is Case.TOPIC or phrase is clause.modifies]
            return next((phrase for phrase in heads if self.is_another(phrase) and not self._shares(phrase, clause)), None)
        if any(self.is_meant_by(phrase) for phrase in holders if phrase.clause is clause or phrase is clause.modifies):
            return next((p for p in holders if p.clause is clause and self.is_another(p)), None)
        if holders:
            nearest = holders[0]
            is_loose = nearest.case is Case.SUBJECT and nearest.clause is not clause and nearest is not clause.modifies
            if is_loose:
                runs_on = all(each.link is Link.AND for each in clause.earlier()) and not clause.passive
                return nearest if runs_on and self.is_another(nearest) else None
            return None if self._stands_for(nearest, clause) else nearest
        return self._last_topic(index)

    def _shares(self, phrase: Phrase, clause: Clause) -> bool:
        return any(self.is_named(term) for other in clause.phrases if other is not phrase for term in other.terms)

    def _stands_for(self, phrase: Phrase, clause: Clause) -> bool:
        if phrase is clause.modifies and phrase.clause.verb is None and phrase.top is phrase.clause.predicate:
            return all(map(self.is_meant_by, subjects(phrase.clause)[:1]))
        return self.is_meant_by(phrase) or (phrase is clause.modifies and _is_apposed(phrase, self))

    def _last_topic(self, index: int) -> Phrase | None:
        """A sentence without a subject goes on about the last one's."""
        if not self._reading.follows(index):
            return None
        clauses = self._reading.words(index - 1).sentence.clauses
        topics = [phrase for clause in clauses[-1:] for phrase in subjects(clause)[:1]]
        return next((p for p in topics if self.is_another(p) and (p.case is Case.TOPIC or p.head and p.head.kind is Kind.TITLE)), None)


def _is_apposed(phrase: Phrase, candidate: Candidate) -> bool:
    """In 1978년에 설립된 기관으로, the noun describes the sentence's subject."""
    described = phrase.top.case is Case.AS and not phrase.top.clause.marked(Case.OBJECT)
    return described and all(map(candidate.is_meant_by, subjects(phrase.clause)[:1]))


def _holders(statement: Statement, clause: Clause) -> list[Phrase]:
    """The phrases that stand where the claim has the candidate, nearest first."""
    claimed = statement.clause
    undergoes = claimed.passive or (takes_either_voice(claimed) and not claimed.marked(Case.OBJECT))
    if undergoes and not clause.passive and clause.verb and not claimed.marked(Case.OBJECT) and clause.marked(Case.OBJECT):
        return clause.marked(Case.OBJECT)
    if claimed.passive and not clause.passive and clause.verb and not takes_either_voice(clause):
        return clause.marked(Case.RECIPIENT)
    found = subjects(clause)
    own = [phrase for phrase in found if phrase.clause is clause]
    head = [clause.modifies.top if clause.modifies.case is Case.OF and not clause.modifies.terms else clause.modifies] if clause.modifies else []
    if clause.link is Link.ADNOMINAL and head and all(term.text == "것" for term in head[0].terms):
        head = []
    return [*own, *head, *(phrase for phrase in found if phrase not in own)]
