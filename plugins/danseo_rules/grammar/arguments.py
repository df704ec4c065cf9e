"""Which phrases of a sentence belong to a predicate, and which words to a noun."""

from collections.abc import Iterator

from danseo.korean.values import DateValue
from danseo_rules import lexicon
from danseo_rules.grammar.tree import SUBJECTS, Case, Clause, Link, Phrase, Term


def arguments(clause: Clause) -> list[Phrase]:
    """A clause's own phrases, the noun that it modifies, and those that it shares with other clauses."""
    return [*clause.phrases, *filter(None, [clause.modifies]), *_shared(clause)]


def subjects(clause: Clause) -> list[Phrase]:
    return [phrase for phrase in (*clause.phrases, *_shared(clause)) if phrase.case in SUBJECTS]


def _shared(clause: Clause) -> Iterator[Phrase]:
    """A role that a clause leaves empty is filled by the nearest earlier clause that has it."""
    filled = {_slot(phrase) for phrase in clause.phrases}
    if Case.TOPIC in filled:
        filled.add(Case.SUBJECT)
    is_one_event = not clause.has(lexicon.LATER) and not any(
        p.topical and p.case not in SUBJECTS for p in clause.phrases
    )
    for earlier in clause.earlier():
        is_one_event = is_one_event and _continues(earlier)
        offered = [phrase for phrase in earlier.phrases if _is_shared(phrase, is_one_event)]
        yield from (phrase for phrase in offered if _slot(phrase) not in filled)
        filled |= {_slot(phrase) for phrase in earlier.phrases if phrase in offered or phrase.dates}
    if not filled & set(SUBJECTS):
        yield from _later_subject(clause)


def _later_subject(clause: Clause) -> list[Phrase]:
    """A clause without a subject has that of the clause it leads into, or of the predicate noun that it describes."""
    while clause.following and not clause.modifies and not clause.marked(*SUBJECTS):
        clause = clause.following
    head = clause.modifies
    if head is None:
        return clause.marked(Case.TOPIC)
    if head.terms and not (is_predicate_noun(head) or head.has(lexicon.FRAMES)):
        return [head] if head.case in SUBJECTS and not clause.marked(*SUBJECTS) else []
    return next((found for each in (head.clause, *head.clause.earlier()) if (found := each.marked(*SUBJECTS))), [])


def is_predicate_noun(phrase: Phrase) -> bool:
    """The B of A는 B이다 or A는 B로."""
    top, clause = phrase.top, phrase.clause
    return (top is clause.predicate and not clause.verb) or (top.case is Case.AS and not clause.marked(Case.OBJECT))


def _slot(phrase: Phrase) -> object:
    return DateValue if phrase.dates else phrase.case


def _continues(clause: Clause) -> bool:
    """A connective without tense joins two sides of one event, unless the first only opens a life or a career."""
    is_open = clause.link in (Link.AND, Link.GAP) and not (clause.past or clause.negated)
    return is_open and not clause.has_verb(lexicon.BEGINNINGS)


def _is_shared(phrase: Phrase, is_one_event: bool) -> bool:
    if phrase.dates:
        return is_one_event
    return (
        phrase.case in SUBJECTS
        or (phrase.topical and phrase.clause.link is not Link.BUT)
        or (is_one_event and phrase.case in (Case.OBJECT, Case.WITH, Case.WHEN, Case.IN))
    )


def modifies(term: Term, head: Term) -> bool:
    """Whether a word is in a noun's phrase, or hangs on it as a possessor or as the predicate of a modifier."""
    phrase: Phrase | None = term.phrase
    while phrase and phrase is not head.phrase:
        if phrase.case is Case.AND and phrase.bearer.case is not Case.OF:
            return False
        clause = phrase.clause
        is_said = phrase is clause.predicate and not (clause.negated or clause.moods)
        phrase = phrase.parent or (clause.modifies if is_said else None)
    return phrase is not None
