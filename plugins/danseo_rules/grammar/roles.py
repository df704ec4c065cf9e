"""Who does what to whom. A role is the case that a phrase would have with an active verb."""

from danseo_rules import lexicon
from danseo_rules.grammar.tree import SUBJECTS, Case, Clause, Phrase

_ANY = frozenset(Case)
_ALSO = {
    Case.AT: {Case.IN, Case.AS, Case.RECIPIENT},
    Case.FROM: {Case.IN},
    Case.UNTIL: {Case.AS},
    Case.BY: {Case.SUBJECT, Case.AS},
    Case.WHEN: {Case.IN, Case.AS},
    Case.OBLIQUE: {Case.IN, Case.AS, Case.OBJECT},
    Case.NONE: set(Case),
}


def takes_either_voice(clause: Clause) -> bool:
    return clause.has_verb(lexicon.EITHER_VOICE)


def roles_of(phrase: Phrase, clause: Clause) -> frozenset[Case]:
    """`clause` is the one whose verb the phrase is read with: its own, or one that it is lent to or modified by."""
    case, filled = phrase.bearer.case, {each.case for each in clause.phrases}
    if clause.modifies is phrase.bearer:
        # The noun that a clause modifies fills a role that the clause leaves empty.
        return _ANY - (filled & ({Case.OBJECT} if clause.passive else {Case.SUBJECT, Case.OBJECT}))
    if case in SUBJECTS:
        return _roles_of_subject(case, filled, clause)
    if clause.passive and case is Case.RECIPIENT and Case.SUBJECT not in filled:
        # A에게 역전당했다 has its agent in A, but 상이 A에게 수여되었다 need not.
        return frozenset({Case.SUBJECT})
    is_agent = clause.passive and case in (Case.AT, Case.RECIPIENT, Case.FROM)
    return frozenset({case, *_ALSO.get(case, ()), *([Case.SUBJECT] if is_agent else [])})


def _roles_of_subject(case: Case, filled: set[Case], clause: Clause) -> frozenset[Case]:
    if clause.stative or (case is Case.TOPIC and Case.SUBJECT in filled):
        is_free = clause.stative or clause.passive or takes_either_voice(clause)
        return _ANY - ({Case.THAN} if is_free else {Case.THAN, Case.SUBJECT})
    if clause.passive:
        return frozenset({Case.RECIPIENT if Case.OBJECT in filled else Case.OBJECT})
    may_undergo = Case.OBJECT not in filled and (case is Case.TOPIC or takes_either_voice(clause))
    return frozenset({Case.SUBJECT, Case.OBJECT, Case.IN} if may_undergo else {Case.SUBJECT})
