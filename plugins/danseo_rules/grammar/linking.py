"""How a sentence hangs together: what a modifier modifies, what a phrase hangs on, and which clauses form a chain."""

from itertools import pairwise

from danseo_rules import lexicon
from danseo_rules.grammar.splitting import is_dated, split
from danseo_rules.grammar.tree import Case, Clause, Link, Phrase

_DEPENDENT = (Case.OF, Case.AND, Case.THAN)
_COMPLEMENTS = (Case.SUBJECT, Case.AT, Case.WITH, Case.NONE)


def link_clauses(clauses: list[Clause]) -> list[Clause]:
    _attach_modifiers(clauses)
    parts = [part for clause in clauses for part in split(clause)]
    for part in parts:
        _attach_phrases(part)
    _chain(parts)
    return parts


def _attach_modifiers(clauses: list[Clause]) -> None:
    """A modifier has closed over all that preceded it, so it hands on what belongs to the next predicate."""
    for clause, following in pairwise(clauses):
        if clause.link is not Link.ADNOMINAL:
            continue
        clause.modifies = next(filter(_can_be_described, following.phrases), following.phrases[0])
        count = _foreign_phrases(clause)
        following.phrases[:0] = clause.phrases[:count]
        for phrase in clause.phrases[:count]:
            phrase.clause = following
        del clause.phrases[:count]


def _can_be_described(phrase: Phrase) -> bool:
    """In 새로 온 15살의 소년, it is the boy who came."""
    return not phrase.is_adverb and (bool(phrase.words) or phrase.case is not Case.OF)


def _foreign_phrases(modifier: Clause) -> int:
    """How many leading phrases are not a modifier's own. It has no topic, and an adjective has one complement."""
    arguments = modifier.phrases[:-1]
    if not (modifier.stative or modifier.has_verb(lexicon.LOCATING)):
        subjects = [place for place, phrase in enumerate(arguments, 1) if phrase.case is Case.SUBJECT]
        topics = [place for place, phrase in enumerate(arguments, 1) if phrase.topical]
        return max([0, *topics, *subjects[:-1]])
    if arguments and arguments[-1].case in _COMPLEMENTS and not is_dated(arguments[-1]):
        arguments.pop()
    while arguments and arguments[-1].case in _DEPENDENT:
        arguments.pop()
    return len(arguments)


def _attach_phrases(clause: Clause) -> None:
    following: Phrase | None = None
    for phrase in reversed(clause.phrases):
        if phrase.case is Case.OF:
            phrase.parent = following or clause.modifies
        elif phrase.case is Case.AND and following:
            phrase.parent = following
        elif phrase.case is Case.AND:
            phrase.case = Case.WITH if clause.verb else Case.NONE
        is_verb = clause.verb is not None and phrase is clause.predicate
        if not (is_verb or phrase.is_adverb or (is_dated(phrase) and phrase.case is Case.NONE)):
            following = phrase


def _chain(clauses: list[Clause]) -> None:
    """A connective ties its clause to the next that is no modifier; one without tense may tie it to a modifier."""
    waiting: Clause | None = None
    for index, clause in enumerate(clauses):
        is_modifier = clause.link is Link.ADNOMINAL
        if is_modifier and not (waiting and waiting is clauses[index - 1] and _is_inside(waiting, clause)):
            continue
        if waiting:
            waiting.following, clause.previous = clause, waiting
        waiting = None if clause.link is Link.FINAL else clause
        if is_modifier:
            waiting = _release(clause)


def _is_inside(clause: Clause, modifier: Clause) -> bool:
    can_join = not modifier.stative or (modifier.past and not modifier.marked(Case.SUBJECT))
    is_open = clause.link is Link.AND and not clause.past and not clause.marked(Case.TOPIC)
    return clause.link is Link.GAP or (is_open and can_join)


def _release(modifier: Clause) -> Clause | None:
    """Cut a modifier's chain off where it runs into the main one, which then goes on waiting."""
    inner = modifier
    while inner.previous and _is_inside(inner.previous, modifier):
        inner = inner.previous
        inner.modifies = modifier.modifies
    outer, inner.previous = inner.previous, None
    return outer
