"""Cuts that no ending marks, before clauses without a verb of their own."""

from collections.abc import Iterable
from itertools import pairwise

from danseo.korean.values import DateValue
from danseo_rules.grammar.tree import SUBJECTS, Case, Clause, Link, Phrase

_RESTARTING = (*SUBJECTS, Case.IN, Case.AT, Case.WHEN, Case.RECIPIENT)
_LOOKAHEAD = 3


def split(clause: Clause) -> list[Clause]:
    return [part for half in _split_definition(clause) for part in _split_gaps(half)]


def is_dated(phrase: Phrase) -> bool:
    return any(date.edge != "until" for date in phrase.dates)


def _with_phrases(clause: Clause, phrases: Iterable[Phrase]) -> Clause:
    for phrase in phrases:
        clause.add(phrase)
    return clause


def _split_definition(clause: Clause) -> list[Clause]:
    """In A는 회사로, B가 세웠다, the 로 is a copula that ends a clause."""
    has_topic = False
    for place, phrase in enumerate(clause.phrases[:-1], 1):
        if phrase.case is Case.OBJECT:
            break
        has_topic = has_topic or phrase.case is Case.TOPIC
        if phrase.case is not Case.AS:
            continue
        after = [each.case for each in clause.phrases[place:]]
        has_subject = any(case in SUBJECTS for case in after)
        describes = len(after) > 1 and clause.stative and not (phrase.words and clause.verb)
        if (phrase.paused or (has_topic and (has_subject or describes))) and Case.AS not in after[:_LOOKAHEAD]:
            definition = _with_phrases(
                Clause(link=Link.AND, stative=True, past=True, tense="present"), clause.phrases[:place]
            )
            del clause.phrases[:place]
            return [definition, clause]
    return [clause]


def _role(phrase: Phrase) -> object:
    if is_dated(phrase):
        return DateValue
    return phrase.case if phrase.case in _RESTARTING else None


def _split_gaps(clause: Clause) -> list[Clause]:
    """Cut where a list starts over with a role that it has had: 감독은 A, 각본은 B."""
    parts, start = [], 0
    for index, (phrase, following) in enumerate(pairwise(clause.phrases), 1):
        if not (phrase.paused or phrase.case is Case.AND) or _role(phrase) in (DateValue, Case.TOPIC):
            continue
        ahead = clause.phrases[index : index + _LOOKAHEAD]
        role = _role(next((each for each in ahead if each.case is not Case.OF), following))
        if role and role in map(_role, clause.phrases[start : index - 1]):
            phrase.case = Case.NONE if phrase.case is Case.AND else phrase.case
            gapped = Clause(link=Link.GAP, moods=set(clause.moods), negated=clause.negated, passive=clause.passive)
            parts.append(_with_phrases(gapped, clause.phrases[start:index]))
            start = index
    del clause.phrases[:start]
    return [*parts, clause]
