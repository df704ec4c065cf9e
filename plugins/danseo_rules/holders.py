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
        """Whether the term's whole word is the name or a part of it: 수녕 for 김수녕, but not 북마산역 for 마산역."""
        word = _word_of(term)
        return len(word) > 1 and any(word in name or _abbreviates(word, name) for name in self._reading.names)

    def is_meant_by(self, phrase: Phrase) -> bool:
        members = (each for each in phrase.clause.phrases if each.bearer is phrase and each is not phrase)
        if any(term.text in self._reading.names for member in members for term in member.terms):
            return True
        spoken = [term for term in phrase.terms if not term.aside and term.value is None]
        if not spoken:
            return True
        head = spoken[-1]
        if head.text in lexicon.RELATIVES:
            return False
        if individuals := _individuals(phrase):
            return any(map(self.is_named, individuals))
        if any(term.text in self._reading.names for term in spoken[-2:]):
            return self.is_named(head) or _word_of(head) == head.text
        is_qualified = any(not self.is_named(term) for term in spoken[:-1]) or any(
            p.parent is phrase and p.case is Case.OF and any(t.is_name and not self.is_named(t) for t in p.terms)
            for p in phrase.clause.phrases
        )
        is_kind = self.is_named(head) or head.text in lexicon.KINDS or head.text in self._kind
        return (phrase.pointing and len(spoken) == 1) or (is_kind and not is_qualified)

    def is_another(self, phrase: Phrase) -> bool:
        """Plainly someone or something else: a relative, or another title or person."""
        is_marked = _individuals(phrase) or any(term.text in lexicon.RELATIVES for term in phrase.terms)
        return bool(is_marked) and not self.is_meant_by(phrase)

    def stranger(
        self, statement: Statement, anchor: Term, clause: Clause, index: int, matched: Collection[Term]
    ) -> Phrase | None:
        """The phrase that makes a clause one about another entity, if any."""
        if not self._reading.names:
            return None
        holders = [p for p in _holders(statement, clause) if not any(term in matched for term in p.terms)]
        if not statement.is_about_candidate:
            return self._other_owner(statement, anchor, clause, holders, matched)
        if anchor.kind is not Kind.VERB and any(
            self.is_named(t) for t in anchor.phrase.terms if t.start > anchor.start
        ):
            return None
        if not holders:
            return self._last_topic(index)
        nearest = holders[0]
        if nearest.pointing and (antecedent := self._last_topic(index) or self._last_introduced(index)):
            return antecedent
        if nearest.clause is not clause and nearest is not clause.modifies and not _binds_on(nearest):
            runs_on = all(each.link is Link.AND for each in clause.earlier()) and not clause.passive
            return nearest if (runs_on or nearest.case is Case.TOPIC) and self.is_another(nearest) else None
        own = [phrase for phrase in holders if phrase.clause is nearest.clause]
        is_meant = any(self._stands_for(phrase, clause) for phrase in own[-1:]) or (
            len(own) > 1 and self.is_meant_by(own[0]) and clause.stative
        )
        return None if is_meant else nearest

    def _other_owner(
        self, statement: Statement, anchor: Term, clause: Clause, holders: list[Phrase], matched: Collection[Term]
    ) -> Phrase | None:
        """A claim with a subject of its own still tells of the candidate: of its height, or its cast."""
        if any(self.is_named(term) for phrase in clause.phrases for term in phrase.terms):
            return None
        topics = [phrase for phrase in holders if phrase.case is Case.TOPIC or phrase is clause.modifies]
        # In a story, people come and go as the topic of earlier clauses.
        topics = [
            p
            for p in topics
            if p.clause is clause or p is clause.modifies or all(t.kind is not Kind.PERSON for t in p.terms)
        ]
        others = [phrase for phrase in topics if self.is_another(phrase)]
        if not any(term.is_name for term in statement.terms):
            parts = {
                term.phrase for term in matched if term.phrase.top.case in (Case.TOPIC, Case.SUBJECT) or term is anchor
            }
            owners = [p for p in anchor.clause.phrases if p.case is Case.OF and p.parent in parts]
            owners += [anchor.phrase] if anchor.aside else []
            others += [
                p
                for p in owners
                if not any(term in matched and not term.aside for term in p.terms)
                and (self.is_another(p) or (anchor.aside and not self.is_meant_by(p)))
            ]
        return others[0] if others else None

    def _stands_for(self, phrase: Phrase, clause: Clause) -> bool:
        """A modifier of a predicate noun describes that predicate's subject: X는 1978년에 설립된 기관이다."""
        outer = phrase.clause
        is_predicate = outer.verb is None and phrase.top is outer.predicate
        is_complement = phrase.top.case is Case.AS and not outer.marked(Case.OBJECT)
        is_noun = phrase is phrase.top or all(term.value or term.kind is Kind.PLACE for term in phrase.terms)
        if phrase is clause.modifies and is_noun and (is_predicate or is_complement) and not self.is_another(phrase):
            return all(map(self.is_meant_by, subjects(outer)[:1]))
        return self.is_meant_by(phrase)

    def _last_introduced(self, index: int) -> Phrase | None:
        """After 감독은 김철수이다, 그 is 김철수."""
        clauses = self._reading.words(index - 1).sentence.clauses[-1:] if self._reading.follows(index) else []
        introducing = [c for c in clauses if c.verb is None and not all(map(self.is_meant_by, subjects(c)))]
        return next((clause.predicate for clause in introducing if self.is_another(clause.predicate)), None)

    def _last_topic(self, index: int) -> Phrase | None:
        """A sentence without a subject goes on about the last one's."""
        if not self._reading.follows(index):
            return None
        clauses = self._reading.words(index - 1).sentence.clauses
        for phrase in (phrase for clause in clauses[-1:] for phrase in subjects(clause)[:1] or clause.phrases[:-1][:1]):
            if phrase.case not in (Case.TOPIC, Case.SUBJECT, Case.NONE):
                continue
            is_kept_up = phrase.case is Case.TOPIC or any(
                term.kind is Kind.TITLE or term.text in lexicon.RELATIVES for term in phrase.terms
            )
            if is_kept_up and self.is_another(phrase):
                return phrase
        return None


def _individuals(phrase: Phrase) -> list[Term]:
    """Its titles, and a person's name at its end or before a rank. Further in, the analyser's "person" is often none."""
    spoken = [term for term in phrase.terms if not term.aside and term.value is None]
    return [term for term in spoken if term.kind is Kind.TITLE or (term.kind is Kind.PERSON and term in spoken[-2:])]


def _abbreviates(word: str, name: str) -> bool:
    """한은 for 한국은행: syllables of the name in their order, from its first, and at most half of them."""
    syllables = iter(name)
    return word[0] == name[0] and 2 * len(word) <= len(name) and all(each in syllables for each in word)


def _word_of(term: Term) -> str:
    """The term with those that it touches."""
    word, end, has_term = "", -1, False
    for each in term.phrase.terms:
        if each.start != end or each.aside:
            if has_term:
                break
            word = ""
        word, end, has_term = word + each.text, each.end, has_term or each is term
    return word


def _binds_on(subject: Phrase) -> bool:
    """A topic holds for later clauses too, unless it is an attribute: 종교는 불교이며, 서울에서 활동했다."""
    lender = subject.clause
    is_attribute = lender.verb is None and len(subject.terms) == 1 and not subject.terms[0].is_name
    names_a_kind = any(term.text in lexicon.KINDS for term in lender.predicate.terms)
    return subject.case is Case.TOPIC and not (is_attribute and not names_a_kind)


def _holders(statement: Statement, clause: Clause) -> list[Phrase]:
    """The phrases that stand where the claim has the candidate, nearest first."""
    claimed = statement.clause
    found = subjects(clause)
    own = [phrase for phrase in found if phrase.clause is clause]
    if clause.verb and not clause.passive and not claimed.marked(Case.OBJECT):
        if (claimed.passive or takes_either_voice(claimed)) and clause.marked(Case.OBJECT):
            return clause.marked(Case.OBJECT)
        is_transitive = clause.verb.text in lexicon.MAKING or not takes_either_voice(clause)
        if claimed.passive and is_transitive:
            agents = [
                p for p in own if not any(term.text in lexicon.RELATIVES or term.kind is Kind.TITLE for term in p.terms)
            ]
            found = [
                phrase
                for phrase in found
                if phrase not in agents[-1:] or (phrase.case is Case.TOPIC and takes_either_voice(clause))
            ]
            own = [phrase for phrase in own if phrase in found]
    elif clause.verb and not clause.passive and claimed.passive:
        return clause.marked(Case.RECIPIENT)
    head = clause.modifies
    heads = [head] if head and any(term.text != "것" for term in head.terms) else []
    return [*own, *heads, *(phrase for phrase in found if phrase not in own)]
