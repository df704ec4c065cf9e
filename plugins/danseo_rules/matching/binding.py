"""Tie each word of a statement to the passage's predicate or to its own noun there."""

from danseo.korean.comparison import Fit, are_comparable, compare_values
from danseo.korean.values import Value
from danseo_rules import lexicon
from danseo_rules.grammar.arguments import arguments, modifies, subjects
from danseo_rules.grammar.parser import letters
from danseo_rules.grammar.roles import roles_of
from danseo_rules.grammar.tree import SUBJECTS, Case, Clause, Kind, Link, Mood, Phrase, Term
from danseo_rules.matching.assertion import assertion_faults
from danseo_rules.matching.candidate import Candidate
from danseo_rules.matching.match import Fault, Flaw, Match
from danseo_rules.matching.subjects import subject_faults
from danseo_rules.matching.words import Hit, WordIndex
from danseo_rules.page import ParsedPage

_CIRCUMSTANCES = {Case.AT, Case.IN, Case.WHEN, Case.OBLIQUE, Case.NONE}
_LOOSE = {Case.OBJECT, Case.AT, Case.IN, Case.WHEN, Case.OBLIQUE}
_SETTINGS = (Case.TOPIC, Case.IN, Case.AT, Case.NONE, Case.WHEN)


def hits_of(term: Term, words: WordIndex) -> list[Hit]:
    if term.value is None:
        return words.find(term)
    fitting = [each for each in words.terms if each.value and compare_values(term.value, each.value) is Fit.PROVES]
    spelled = [hit for hit in words.spelled([term.text]) if not (hit.term.value or hit.start > hit.term.start)]
    return [*(Hit(each, each.start, each.end) for each in fitting), *spelled]


def _with_edge(term: Term, clause: Clause) -> Value:
    """The date on which something began is its start, as if it had 부터."""
    assert term.value
    return term.date._replace(edge=term.date.edge or clause.edge) if term.date else term.value


class Binder:
    def __init__(self, match: Match, page: ParsedPage, candidate: Candidate) -> None:
        assert match.clause
        self.match, self.page, self.candidate = match, page, candidate
        self.statement, self.clause, self.words = match.statement, match.clause, page.words(match.index)
        self.anchor = match.hits[self.statement.anchor].term
        self.arguments = arguments(self.clause)

    def bind(self) -> Match:
        match = self.match
        for phrase in self.statement.phrases:
            for term in sorted(phrase.terms, key=lambda term: (term is not phrase.head, -term.start)):
                if term not in match.hits and (fault := self._bind(term, self._noun_of(term))):
                    match.faults.append(fault)
        match.faults += [*assertion_faults(match, self.words), *subject_faults(match, self.page, self.candidate)]
        return match

    def _noun_of(self, term: Term) -> Term | None:
        """The passage's word for the noun that a term modifies in the claim."""
        phrase = term.phrase
        owner = phrase.bearer.parent
        noun = phrase.head if term is not phrase.head else owner.head if owner else None
        return self.match.hits[noun].term if noun in self.match.hits else None

    def _bind(self, term: Term, noun: Term | None) -> Fault | None:
        # A whole word comes before a part of a longer one, and then the nearest.
        place = (noun or self.anchor).start
        hits = sorted(hits_of(term, self.words), key=lambda hit: (hit.is_part, abs(hit.end - place)))
        flaws = [(hit, self._flaw(term, hit.term, noun)) for hit in hits]
        tied = [hit for hit in hits if self._has_the_same_neighbour(term, hit)]
        tied += [hit for hit, flaw in flaws if flaw is None]
        tied += [hit for hit, flaw in flaws if flaw is Flaw.UNBOUND and self._fills_a_gap(term, hit.term, noun)]
        opposed = self.words.opposites(term)
        tied = [hit for hit in tied if not any(each.end == hit.end and each.start < hit.start for each in opposed)]
        if bound := next((hit for hit in tied if self._has_edge(term, hit.term)), None):
            self.match.hits[term] = bound
            return None
        if term.value:
            # In a series (1987년 46%, 1988년 53%), the parser may tie the wrong amount to the claimed date.
            is_series = hits and term.quantity and any(each.date for each in self.statement.terms)
            fault = None if is_series else self._value_fault(term, noun)
            return fault or Fault(Flaw.UNBOUND if hits else Flaw.MISSING, term)
        if any(flaw is Flaw.ROLE for _, flaw in flaws):
            return Fault(Flaw.ROLE, term)
        if self._is_understood(term, noun):
            return None
        for hit in opposed:
            if self._flaw(term, hit.term, noun) is None:
                self.match.hits[term] = hit
                return Fault(Flaw.OPPOSITE, term, hit.term.text)
        return Fault(Flaw.UNBOUND if hits else Flaw.MISSING, term)

    def _has_the_same_neighbour(self, term: Term, hit: Hit) -> bool:
        """Whether both texts go on from the word to the same matched word in the same letters, however they parse."""
        following = min(
            (each for each in self.statement.terms if each.start >= term.end), key=lambda each: each.start, default=None
        )
        if following not in self.match.hits or hit.end > self.match.hits[following].start:
            return False
        if following is self.statement.anchor and self.statement.clause.passive != self.clause.passive:
            return False
        is_outside = hit.term.phrase.top not in self.arguments and term is term.phrase.head and not term.phrase.parent
        if is_outside and self.clause.modifies and not self.clause.modifies.has(lexicon.FRAMES):
            return False
        claimed = self.statement.text[term.end : following.start]
        return letters(claimed) == letters(self.words.sentence.text[hit.end : self.match.hits[following].start])

    def _fills_a_gap(self, term: Term, stated: Term, noun: Term | None) -> bool:
        """Whether a word from elsewhere in the sentence can take a place that the passage leaves empty."""
        claimed, phrase = term.phrase.bearer, stated.phrase.bearer
        if term.value or stated.clause.negated or stated.clause.moods - self.clause.moods - {Mood.CONDITION}:
            return False
        matched = [hit.term for hit in self.match.hits.values()]
        if noun:
            is_free = all(
                each.terms[0] in matched for each in (noun.phrase, *noun.phrase.dependents(Case.OF)) if each.terms
            )
            return phrase.top in self.arguments or (is_free and not term.is_name)
        if claimed.case in SUBJECTS or claimed is self.statement.clause.modifies:
            head = self.clause.modifies
            is_empty = not (
                (head and not head.has(lexicon.FRAMES)) or any(each.terms for each in subjects(self.clause))
            )
            return is_empty and (phrase.case in SUBJECTS or phrase.topical) and not self.page.names
        if any(each.case is claimed.case and each.terms and not each.has(lexicon.FRAMES) for each in self.arguments):
            return False
        if claimed.case is Case.OBJECT:
            # Two verbs of one event share an object, which may stand with the second.
            return phrase.case is Case.OBJECT and stated.clause is self.clause.following and not self.clause.past
        is_alike = phrase.case is claimed.case or {phrase.case, claimed.case} <= _CIRCUMSTANCES
        return is_alike and not term.is_name

    def _has_edge(self, term: Term, stated: Term) -> bool:
        if not (term.date and stated.date):
            return True
        return compare_values(_with_edge(term, self.statement.clause), _with_edge(stated, self.clause)) is Fit.PROVES

    def _flaw(self, term: Term, stated: Term, noun: Term | None) -> Flaw | None:
        """Why a word of the passage does not stand where the claim has it."""
        phrase = stated.phrase
        if noun:
            is_setting = phrase.bearer in self.arguments and phrase.bearer.case in _SETTINGS
            return None if modifies(stated, noun) or is_setting else Flaw.UNBOUND
        if self.anchor.kind is not Kind.VERB and phrase is self.anchor.phrase:
            return None
        if (
            phrase is not phrase.top
            and self.anchor.kind is not Kind.VERB
            and phrase.parent is self.anchor.phrase
            and self.statement.anchor.kind is Kind.VERB
        ):
            return None
        if phrase.top not in self.arguments and phrase not in self.arguments:
            # 2014년에 열린 대회에서 dates what happened there.
            event = stated.clause.modifies if stated.clause.has_verb({"열다", "개최"}) else None
            return None if event and event in self.arguments and event.case is Case.IN else Flaw.UNBOUND
        is_label = (
            phrase.head is not stated
            and term.phrase.case in (Case.AT, Case.IN)
            and any(each.quantity for each in stated.followers)
        )
        if term.quantity and phrase.words and phrase.head is not stated and not term.phrase.words and stated.followers:
            # The 2회 of 제2회 대회 counts the noun after it.
            return Flaw.UNBOUND
        if (
            term.quantity
            and self.anchor.kind is Kind.VERB
            and (term.phrase.case is Case.AS) != (phrase.case is Case.AS)
        ):
            # 50명으로 줄었다 is not 50명 줄었다.
            return Flaw.ROLE
        if term.date or term.kind is Kind.ADVERB or is_label or self._roles_agree(term.phrase, phrase):
            return None
        return Flaw.ROLE

    def _roles_agree(self, claimed: Phrase, stated: Phrase) -> bool:
        own = self.statement.clause
        stated = stated if stated is self.clause.modifies else stated.top
        if self.statement.anchor.kind is Kind.VERB and self.anchor.kind is Kind.VERB:
            clause = self.anchor.clause if self.clause.link is Link.GAP else self.clause
            # 본회의를 통과하다 is 본회의에서 통과하다, if nothing else has that particle.
            cases = {claimed.bearer.case, stated.case}
            is_free = (
                stated.clause is clause and own.passive == clause.passive and not clause.marked(claimed.bearer.case)
            )
            is_loose = is_free and cases <= _LOOSE and cases != {Case.AT, Case.IN}
            return is_loose or bool(roles_of(claimed, own) & roles_of(stated, clause))
        sides = (*SUBJECTS, Case.NONE)
        if claimed.bearer.case in sides or claimed is own.modifies:
            return stated.case in (*sides, Case.OBJECT, Case.AS, Case.AT) or stated is self.clause.modifies
        return claimed.bearer.case is stated.case

    def _value_fault(self, term: Term, noun: Term | None) -> Fault | None:
        """The one value that stands in the claimed one's place and rules it out. Two might add up to it."""
        claimed = _with_edge(term, self.statement.clause)
        values = {each: _with_edge(each, self.clause) for each in self.words.terms if each.value}
        rivals = [e for e in values if are_comparable(claimed, values[e]) and self._flaw(term, e, noun) is None]
        rivals = [each for each in rivals if not each.aside] or rivals
        if len(rivals) != 1 or compare_values(claimed, values[rivals[0]]) is not Fit.EXCLUDES:
            return None
        rival = rivals[0]
        self.match.hits[term] = Hit(rival, rival.start, rival.end)
        return Fault(Flaw.VALUE, term, self.words.sentence.text[rival.start : rival.end])

    def _is_understood(self, term: Term, noun: Term | None) -> bool:
        """Whether the passage need not have a word: padding, or what the title or a heading supplies."""
        phrase, index = term.phrase, self.match.index
        if term.text in lexicon.PADDING and len(phrase.terms) > 1:
            return True
        if phrase is self.statement.clause.modifies and phrase is phrase.clause.predicate and self.page.names:
            # The 화가 of 1941년생 화가 is a statement of its own, about the same candidate.
            return not self.clause.modifies and any(map(self.candidate.is_meant_by, self.clause.marked(Case.TOPIC)))
        if phrase.top.case not in SUBJECTS:
            is_heading = any(term.text == letters(heading) for heading in self.page.headings(index))
            return phrase.case is Case.IN and is_heading and not self.clause.marked(Case.IN)
        if noun:
            return self.candidate.is_named(term.text) and not noun.phrase.dependents(Case.OF)
        own = [*subjects(self.clause), self.clause.modifies] if self.clause.modifies else subjects(self.clause)
        is_candidate = "".join(word.text for word in phrase.words) in self.candidate.names
        return is_candidate and all(map(self.candidate.is_meant_by, own[:1]))
