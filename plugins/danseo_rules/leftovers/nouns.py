"""The words beside a matched noun or value that the claim does not have."""

from collections.abc import Iterator

from danseo_rules import lexicon
from danseo_rules.grammar.tree import SUBJECTS, Case, Kind, Phrase, Term
from danseo_rules.leftovers.coverage import Coverage
from danseo_rules.matching.candidate import Candidate
from danseo_rules.matching.match import Leftover, Match

_SYLLABLES_OF_A_NAME = 3
_NARROWS = "which may narrow or change the word beside it"


def noun_leftovers(match: Match, covered: Coverage, candidate: Candidate, *, is_event: bool) -> Iterator[Leftover]:
    limiters = {term.phrase.limiter for term in match.statement.terms}
    for phrase in dict.fromkeys(hit.term.phrase for hit in match.hits.values()):
        own = [term for term in phrase.terms if covered.has(term)]
        yield from (Leftover(term.text, "a longer word than the claim's") for term in own if covered.rest_of(term))
        members = [each for each in phrase.clause.phrases if each.bearer is phrase.bearer]
        # What only A did, A did. That does not hold of 씩, 또는 or an unknown particle.
        for each in (each for each in members if each.limiter not in {"", *limiters}):
            is_only = each.limiter == "만" and not each.clause.negated
            yield Leftover(covered.text_of(each.terms), f"limited by {each.limiter}", is_only)
        if match.statement.is_keyword or any(term.aside for term in own):
            continue
        judged = _Modifiers(match, phrase, own, candidate, is_event)
        for term in (term for term in phrase.terms if not term.aside and not covered.has(term)):
            kind = "a repeated word" if covered.repeats(term) else judged.of_word(term)
            yield Leftover(covered.sentence.text[term.start : term.end], kind or _NARROWS, bool(kind))
        for each in (each for each in phrase.dependents(Case.OF) if not covered.touches(each)):
            kind = judged.of_possessor(each)
            yield Leftover(covered.text_of(each.terms), kind or _NARROWS, bool(kind))
        for clause in covered.sentence.clauses:
            if clause.modifies is phrase and not covered.touches(clause.predicate):
                kind = judged.of_description()
                yield Leftover(covered.text_of(clause.terms), kind or _NARROWS, bool(kind))
        for each in (each for each in members if not covered.touches(each)):
            is_own_entry = (
                bool(each.words) or not any(term.value for term in own) or phrase.clause.has_verb(lexicon.CARRIERS)
            )
            yield Leftover(covered.text_of(each.terms), "another member of a list", is_own_entry)
        owned = phrase.bearer.parent
        # 23%의 높은 시청률 hangs on the noun, though the adjective comes first.
        owned = owned.clause.modifies if owned and owned is owned.clause.predicate and owned.clause.modifies else owned
        if owned and not (covered.touches(owned) or (owned.head and covered.repeats(owned.head))):
            is_within = own[-1].kind is Kind.PLACE and owned.top.case in (Case.IN, Case.AT) and _is_place(owned.head)
            kind = "a place within the claim's" if is_within else "of which the passage speaks instead"
            yield Leftover(covered.text_of(owned.terms), kind, is_within or owned.has({"하나", "일종"}))


def _is_person(term: Term) -> bool:
    return term.kind is Kind.PERSON or (term.kind is Kind.NAME and len(term.text) == _SYLLABLES_OF_A_NAME)


def _is_place(term: Term | None) -> bool:
    return term is not None and (term.kind is Kind.PLACE or term.text.endswith(lexicon.PLACE_ENDINGS))


class _Modifiers:
    """Says of each modifier in one phrase which harmless kind it is, or None."""

    def __init__(self, match: Match, phrase: Phrase, own: list[Term], candidate: Candidate, is_event: bool) -> None:
        last = own[-1]
        self._phrase, self._last, self._candidate = phrase, last, candidate
        self._is_verb = match.statement.anchor.kind is Kind.VERB and match.hits[match.statement.anchor].term is last
        names = [term for term in phrase.words if term.is_name and term.start <= last.start]
        is_titled = bool(names) and last.text.endswith(lexicon.TITLE_ENDINGS) and names[-1].kind is Kind.PERSON
        is_claimed_name = any(term.is_name and hit.term is last for term, hit in match.hits.items())
        self._name = last if last.is_name or is_claimed_name else names[-1] if is_titled else None
        if (
            match.statement.is_measure
            and last.kind is Kind.PERSON
            and not is_titled
            and last.text.endswith(("자", "원", "인"))
        ):
            # The analyser takes 이용자 for a person's name.
            self._name = None
        has_name = any(term.is_name for term in own) and not match.statement.is_measure
        self._name = self._name or (own[0] if has_name and phrase.case is Case.OF else None)
        self._first_name = self._name.start if self._name else 0
        # A modifier picks out a part of what a subject or an amount stands for. Of any other noun it tells more.
        is_indefinite = is_event or (phrase.case is Case.SUBJECT and phrase.clause.has_verb({"있다"}))
        is_subject = phrase.top.case in SUBJECTS and not (is_indefinite and not match.statement.is_measure)
        self._is_subject = phrase.top.case in SUBJECTS
        is_counted = any(term.quantity for term in phrase.terms) and not is_event
        self._may_add = not (
            is_subject or is_counted or match.statement.is_rank or (phrase.clause.negated and not phrase.parent)
        )
        # 명예 교수 is no 교수, and 예선 대상 no 대상. A place, a means or a companion stays one whatever its kind.
        is_circumstance = phrase.bearer.case not in (*SUBJECTS, Case.OBJECT, Case.NONE, Case.AS)
        is_status = last.text.endswith((*lexicon.TITLE_ENDINGS, "상", "위", "메달")) or phrase.clause.has_verb(
            lexicon.CARRIERS
        )
        is_specific = (
            len(own) > 1
            and not is_status
            and phrase.bearer.case in (*SUBJECTS, Case.OBJECT)
            and bool(phrase.clause.verb)
        )
        self._takes_any = self._may_add and (is_circumstance or is_specific or last.text.endswith(lexicon.WORKS))
        self._is_known = (
            (len(own) > 1 or any(term.is_name for term in own) or phrase.pointing)
            and not match.statement.is_rank
            and (is_event or not match.statement.is_measure)
            and (is_event or not match.statement.clause.verb or any(term.is_name for term in own))
        )

    def of_word(self, term: Term) -> str | None:
        last = self._last
        if term.text in lexicon.PADDING and (term.start < last.start or term.text not in ("중", "수준", "관련")):
            return "a word that adds nothing"
        if term.start > last.start:
            return self._of_follower(term)
        if (
            self._is_subject
            and term.text in lexicon.OCCUPATIONS
            and term.end < last.start
            and len(self._phrase.words) > 1
            and self._may_add
        ):
            return "an occupation"
        if (
            self._name
            and term.end <= self._first_name - (last.kind is not Kind.PERSON)
            and term.text not in lexicon.TIMES
        ):
            return "a description of a name"
        if self._candidate.is_named(term.text):
            return "the candidate's name"
        is_plain = (
            term.is_name
            or term.text in lexicon.PLAIN_MODIFIERS
            or (last.text in ("장관", "차관") and term.text.endswith("부"))
        )
        if (self._may_add and is_plain) or (self._takes_any and term.text not in lexicon.TIMES):
            return "a modifier that only tells more"
        is_counted = term.quantity and not term.quantity.ordinal and last.value is None and self._may_add
        return "a count" if is_counted or (last.date and term.value) else None

    def _of_follower(self, term: Term) -> str | None:
        last, phrase = self._last, self._phrase
        head = phrase.words[-1] if phrase.words else term
        if term.text in lexicon.LATER and self._is_verb:
            return "a word that puts it in the past"
        if last.kind is Kind.PLACE and phrase.case is Case.OF and term.text in ("지역", "대륙", "지방", "일대"):
            return "a word that adds nothing"
        if _is_person(last) and head.text.endswith(lexicon.TITLE_ENDINGS):
            return "a person's title" if term is head or term.is_name or len(term.text) > 1 else None
        if _is_place(last) and phrase.top.case in (Case.IN, Case.AT) and _is_place(head):
            return "a place within the claim's" if _is_place(term) or term.is_name or term.value else None
        if head.text.endswith(("학과", "학부")) and phrase.clause.has_verb({"졸업", "입학", "진학"}):
            return "a department of the school"
        if (
            term is head
            and (term.kind is Kind.TITLE or (term.kind is Kind.PERSON and not last.value))
            and not last.is_name
        ):
            return "the name of what the claim describes"
        if (
            term.quantity
            and last.value is None
            and self._may_add
            and (not term.quantity.ordinal or term.quantity.unit == "호")
        ):
            return "a count" if term.quantity.amount > 0 else None
        return "a time of day" if last.date and (term.quantity or term.text in lexicon.PLAIN_ADVERBS) else None

    def of_possessor(self, possessor: Phrase) -> str | None:
        if self._name:
            return "a description of a name"
        if possessor.words and self._candidate.is_meant_by(possessor):
            return "the candidate"
        is_subject = self._phrase.top.case in SUBJECTS
        is_plain = all(term.is_name or term.value for term in possessor.terms) or not is_subject
        return "a possessor that only tells more" if self._may_add and is_plain else None

    def of_description(self) -> str | None:
        return "a clause that only describes" if self._name or self._is_known or self._may_add else None
