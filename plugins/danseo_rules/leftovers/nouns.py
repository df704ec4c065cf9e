"""The words beside a matched noun or value that the claim does not have."""

from collections.abc import Iterator

from danseo_rules import lexicon
from danseo_rules.grammar.tree import SUBJECTS, Case, Kind, Link, Phrase, Term
from danseo_rules.leftovers.coverage import Coverage
from danseo_rules.matching.assertion import is_presupposed
from danseo_rules.matching.candidate import Candidate
from danseo_rules.matching.match import Leftover, Match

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
        if match.statement.is_keyword:
            continue
        judged = _Modifiers(match, phrase, own, candidate, is_event)
        for term in (term for term in phrase.terms if not term.aside and not covered.has(term)):
            kind = "a repeated word" if covered.repeats(term) else judged.of_word(term)
            yield Leftover(covered.sentence.text[term.start : term.end], kind or _NARROWS, bool(kind))
        for each in (each for each in phrase.dependents(Case.OF) if not covered.touches_within(each)):
            kind = judged.of_possessor(each)
            yield Leftover(covered.text_of(each.terms), kind or _NARROWS, bool(kind))
        for clause in covered.sentence.clauses:
            if clause.modifies is phrase and not covered.touches(clause.predicate) and clause.link is Link.ADNOMINAL:
                kind = judged.of_description()
                yield Leftover(covered.text_of(clause.terms), kind or _NARROWS, bool(kind))
        for each in (each for each in members if not covered.touches(each)):
            is_own_entry = bool(each.words) or not any(term.value for term in own)
            yield Leftover(covered.text_of(each.terms), "another member of a list", is_own_entry)
        owned = phrase.bearer.parent
        if owned and not (covered.touches(owned) or (owned.head and covered.repeats(owned.head))):
            is_within = own[-1].kind is Kind.PLACE and owned.top.case in (Case.IN, Case.AT) and _is_place(owned.head)
            kind = "a place within the claim's" if is_within else "of which the passage speaks instead"
            yield Leftover(covered.text_of(owned.terms), kind, is_within or owned.has({"하나", "일종"}))


def _is_place(term: Term | None) -> bool:
    return term is not None and (term.kind is Kind.PLACE or term.text.endswith(lexicon.PLACE_ENDINGS))


class _Modifiers:
    """Says of each modifier in one phrase which harmless kind it is, or None."""

    def __init__(self, match: Match, phrase: Phrase, own: list[Term], candidate: Candidate, is_event: bool) -> None:
        statement, clause, last = match.statement, phrase.clause, own[-1]
        self._phrase, self._last, self._candidate = phrase, last, candidate
        self._is_verb = statement.anchor.kind is Kind.VERB and match.hits[statement.anchor].term is last
        persons = [term for term in phrase.words if term.kind is Kind.PERSON and term.end <= last.start]
        is_name = last.is_name or any(term.is_name and hit.term is last for term, hit in match.hits.items())
        self._name = last if is_name else next(iter(persons), None)
        # A modifier picks out a part of what a subject, an amount or a rule stands for. Elsewhere it tells more.
        is_subject = phrase.top.case in SUBJECTS
        is_some = is_event or (phrase.case is Case.SUBJECT and clause.has_verb({"있다"}))
        is_part = (is_subject or any(term.quantity for term in phrase.terms)) and not is_some
        is_scoped = statement.is_rank or (is_subject and statement.is_measure) or (clause.negated and not phrase.parent)
        self._may_add = not (is_part or is_scoped)
        is_rule = bool(clause.verb) and not (is_event or clause.has_verb(lexicon.LOCATING))
        self._is_free = self._may_add and not (is_rule and phrase.top.case is not Case.OBJECT)
        # A place, a means or a compound subject stays one whatever its kind, but 은퇴한 교수 is no 교수.
        is_circumstance = phrase.bearer.case not in (*SUBJECTS, Case.OBJECT, Case.NONE, Case.AS)
        is_person = last.text.endswith(lexicon.TITLE_ENDINGS) and phrase.bearer.case not in (Case.IN, Case.AT)
        is_stable = (is_circumstance or (is_event and is_subject and len(own) > 1)) and not is_person
        self._takes_any = self._is_free and (is_stable or last.text.endswith(lexicon.WORKS))
        self._is_free &= not (is_person and phrase is clause.predicate)
        is_particular = any(term.is_name for term in own) or (len(own) > 1 and not is_rule)
        self._is_known = is_particular and not statement.is_rank and (is_event or not statement.is_measure)
        self._is_known |= is_presupposed(match)

    def of_word(self, term: Term) -> str | None:
        last = self._last
        if term.start > last.start:
            return self._of_follower(term)
        if self._candidate.is_named(term.text):
            return "the candidate's name"
        if term.text in lexicon.TIMES:
            return None
        if self._name and (term is self._name or term.end <= self._name.start - (last.kind is not Kind.PERSON)):
            return "a description of a name" if last.kind is not Kind.PLACE or term.is_name or _is_place(term) else None
        is_count = term.quantity and (not term.quantity.ordinal or not term.clause.verb) and last.value is None
        is_ministry = last.text in ("장관", "차관", "산하") and term.text.endswith("부")
        is_plain = term.is_name or is_count or is_ministry or term.text in lexicon.PLAIN_MODIFIERS | lexicon.PADDING
        return "a modifier that only tells more" if self._takes_any or (self._may_add and is_plain) else None

    def _of_follower(self, term: Term) -> str | None:
        last, phrase = self._last, self._phrase
        head = phrase.words[-1] if phrase.words else term
        if term.text in lexicon.LATER and self._is_verb:
            return "a word that puts it in the past"
        if term.text in ("내", "측", "자체", "소속") or (term.text in ("지역", "대륙") and last.kind is Kind.PLACE):
            return "a word that adds nothing"
        if last.kind is Kind.PERSON and head.text.endswith(lexicon.TITLE_ENDINGS):
            return "a person's title" if len(term.text) > 1 else None
        if _is_place(last) and phrase.top.case in (Case.IN, Case.AT) and _is_place(head):
            return "a place within the claim's" if _is_place(term) or term.value else None
        if head.text.endswith(("학과", "학부")) and phrase.clause.has_verb({"졸업", "입학", "진학"}):
            return "a department of the school"
        if (
            term is head
            and (term.kind is Kind.TITLE or (term.kind is Kind.PERSON and not last.value))
            and not last.is_name
        ):
            return "the name of what the claim describes"
        is_count = term.quantity and term.quantity.amount > 0 and (self._may_add if last.value is None else last.date)
        return "a count or a time of day" if is_count else None

    def of_possessor(self, possessor: Phrase) -> str | None:
        if self._name or (possessor.words and self._candidate.is_meant_by(possessor)):
            return "a description of a name"
        # 패션의 수도 is no capital.
        is_plain = any(term.is_name or term.value for term in possessor.terms)
        is_argument = self._phrase.top.case not in (*SUBJECTS, Case.NONE)
        return "a possessor that only tells more" if self._may_add and (is_plain or is_argument) else None

    def of_description(self) -> str | None:
        return "a clause that only describes" if self._name or self._is_known or self._is_free else None
