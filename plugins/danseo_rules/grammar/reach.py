"""Which words of a sentence belong to a predicate, and which to a noun."""

from collections.abc import Iterator
from enum import IntEnum

from danseo.korean.values import DateValue
from danseo_rules import lexicon
from danseo_rules.grammar.tree import SUBJECTS, Case, Clause, Link, Phrase, Term

_PLACES = (Case.IN, Case.AT)
_EVENT_VERBS = lexicon.provers("개최") | lexicon.provers("벌어지다")


class Distance(IntEnum):
    OWN = 0
    LENT = 1
    ASIDE = 2
    """In a modifier of one of the clause's nouns, or in another cell of its row."""


def arguments(clause: Clause) -> list[Phrase]:
    """A clause's own phrases, the noun that it modifies, and what earlier clauses lend it."""
    head = clause.modifies
    # In 가장 높은 곳은 X이다, it is X that is highest.
    is_cleft = head is not None and head.case in SUBJECTS and head.clause.verb is None and _is_abstract(head)
    heads = [] if head is None else head.clause.phrases if is_cleft else [head]
    return [*clause.phrases, *heads, *_lent(clause)]


def _is_abstract(phrase: Phrase) -> bool:
    return all(term.text in lexicon.KINDS or term.text in lexicon.PADDING for term in phrase.terms)


def subjects(clause: Clause) -> list[Phrase]:
    return [phrase for phrase in (*clause.phrases, *_lent(clause)) if phrase.case in SUBJECTS]


def sets_new_scene(clause: Clause) -> bool:
    """2009년은 or 2회에서는: where and when an earlier clause took place no longer holds."""
    return any(phrase.topical and any(term.value for term in phrase.terms) for phrase in clause.phrases)


def _lent(clause: Clause) -> Iterator[Phrase]:
    """A role that a clause leaves empty is filled by the nearest earlier clause that has it."""
    filled = {_slot(phrase) for phrase in clause.phrases}
    if Case.TOPIC in filled:
        filled.add(Case.SUBJECT)
    tight = not clause.has(lexicon.LATER)
    for earlier in clause.earlier():
        tight = tight and _is_same_occasion(earlier)
        for phrase in earlier.phrases:
            is_old_scene = sets_new_scene(clause) and phrase.topical and phrase.case not in SUBJECTS
            if _slot(phrase) not in filled and _is_lent(phrase, tight) and not is_old_scene:
                yield phrase
        filled |= {_slot(phrase) for phrase in earlier.phrases if _is_lent(phrase, tight) or _slot(phrase) is DateValue}
    if not filled & set(SUBJECTS):
        yield from _later_subject(clause)


def _later_subject(clause: Clause) -> list[Phrase]:
    """A clause without a subject has that of the clause it leads into, or of the predicate noun that it describes."""
    while clause.following and not clause.modifies and not clause.marked(*SUBJECTS):
        clause = clause.following
    head = clause.modifies
    if head is None:
        return clause.marked(Case.TOPIC)
    outer = head.clause
    describes = head.top is outer.predicate or (head.top.case is Case.AS and not outer.marked(Case.OBJECT))
    if not describes and [term.text for term in head.terms] != ["것"]:
        return [head] if head.case in SUBJECTS and not clause.marked(*SUBJECTS) else []
    return next((found for each in (outer, *outer.earlier()) if (found := each.marked(*SUBJECTS))), [])


def _slot(phrase: Phrase) -> object:
    if phrase.dates:
        return DateValue
    return phrase.case


def _is_same_occasion(clause: Clause) -> bool:
    """A connective without tense joins two sides of one event, unless the first only opens a life or a career."""
    return clause.link in (Link.AND, Link.GAP) and not clause.past and not clause.has_verb(lexicon.BEGINNINGS)


def _is_lent(phrase: Phrase, tight: bool) -> bool:
    if _slot(phrase) is DateValue:
        return tight
    if phrase.case in SUBJECTS or phrase.topical:
        return True
    if phrase.clause.negated and phrase.case is not Case.OBJECT:
        return False
    is_predicate_noun = phrase.clause.verb is None and phrase is phrase.clause.predicate
    return tight and not is_predicate_noun and phrase.case in (Case.OBJECT, Case.WITH, Case.AS, Case.WHEN, *_PLACES)


def distance(term: Term, clause: Clause) -> Distance | None:
    """How a term is tied to a clause's predicate. None if it is out of reach."""
    if term.clause is clause or _is_same_cell(term.clause, clause):
        return Distance.OWN
    reached = arguments(clause)
    if term.phrase.top in reached or term.phrase in reached:
        return Distance.LENT
    if clause.cell is not None:
        return Distance.ASIDE
    if _is_shared_ahead(term, clause):
        return Distance.LENT
    head = term.clause.modifies
    if head is None or head.top not in reached:
        return None
    is_event = term.clause.has_verb(_EVENT_VERBS) and head.top.case in _PLACES
    is_description = term.clause.verb is None and term.phrase.top is term.clause.predicate and not term.clause.negated
    return Distance.ASIDE if is_event or is_description or term is term.clause.verb else None


def _is_shared_ahead(term: Term, clause: Clause) -> bool:
    """Verbs in series share an object that only the second has: 골라 책을 샀다."""
    in_series = clause.following is term.clause and _is_same_occasion(clause) and clause.link is Link.AND
    return in_series and term.phrase.top.case is Case.OBJECT and not clause.marked(Case.OBJECT)


def _is_same_cell(one: Clause, other: Clause) -> bool:
    return one.cell is not None and one.cell == other.cell and (one.is_label or other.is_label)


def are_near(one: Term, other: Term) -> bool:
    """In one noun phrase: side by side, as possessor and possessed, or as a modifier and its noun."""
    return _is_same_cell(one.clause, other.clause) or _leads_to(one, other) or _leads_to(other, one)


def _leads_to(term: Term, head: Term) -> bool:
    phrase: Phrase | None = term.phrase
    while phrase and phrase is not head.phrase:
        if phrase.case is Case.AND and phrase.bearer.case is not Case.OF:
            return False
        is_argument = phrase.clause is term.clause and (phrase.head is term or phrase.case is not Case.SUBJECT)
        phrase = phrase.parent or (phrase.clause.modifies if is_argument else None)
    return phrase is not None
