"""One form for predicates that Korean can say in several."""

from typing import Literal

from danseo.korean.values import DateValue, Quantity
from danseo_rules import lexicon
from danseo_rules.grammar.tree import Case, Clause, Kind, Link, Mood, Phrase

_EDGES: dict[str, Literal["from", "until"]] = {
    **dict.fromkeys(["시작", "개시"], "from"),
    **dict.fromkeys(["종료", "마치다", "끝내다", "끝나다"], "until"),
}
_THRESHOLD_VERBS = frozenset({"넘다", "넘기다", "넘어서다", "돌파", "초과"})
_POSSIBLE = {"가능": True, "불가능": False, "불가": False}
_IN_PROGRESS = "중"


def simplify(clause: Clause) -> None:
    """출연을 했다 is 출연했다, 방영을 시작했다 is 방영 with a start date, 교수가 되었다 is 교수이다."""
    verb = clause.verb
    if verb is None:
        _unwrap_progress(clause)
        _unwrap_birth(clause)
        # Only a verb takes an object, or a place of action: 결승에서 금메달 획득.
        if (
            not clause.stative
            and (clause.link is Link.AND or clause.marked(Case.OBJECT, Case.IN))
            and _is_action(clause.predicate)
        ):
            _split_off_verb(clause)
        return
    if verb.text in lexicon.PASSIVE_VERBS:
        verb.text, clause.passive = lexicon.PASSIVE_VERBS[verb.text], True
    if verb.text == "종영" and _has_date(clause):
        verb.text, clause.edge = "방영", "until"
    if verb.text in _THRESHOLD_VERBS:
        _make_thresholds(clause)
    if len(clause.phrases) < 2:
        return
    before = clause.phrases[-2]
    is_object = before.case in (Case.OBJECT, Case.TOPIC, Case.NONE)
    edge = _EDGES.get(verb.text)
    if (
        (edge == "from" or (edge and _has_date(clause)))
        and (is_object or before.case is Case.SUBJECT)
        and _is_action(before)
    ):
        clause.edge = edge
        _promote(clause, before)
    elif verb.text in _POSSIBLE and (is_object or before.case is Case.SUBJECT) and _is_action(before):
        clause.negated ^= not _POSSIBLE[verb.text]
        clause.moods.add(Mood.ABILITY)
        clause.stative = False
        _promote(clause, before)
    elif verb.text in ("하다", "당하다") and is_object and _is_action(before):
        clause.passive = verb.text == "당하다"
        _promote(clause, before)
    elif verb.text in ("되다", "하다") and before.case in (Case.SUBJECT, Case.AS, Case.NONE):
        clause.phrases.pop()
        clause.verb, before.case = None, Case.NONE


def _has_date(clause: Clause) -> bool:
    return any(isinstance(term.value, DateValue) for phrase in clause.phrases for term in phrase.terms)


def _is_action(phrase: Phrase) -> bool:
    return bool(phrase.terms) and phrase.terms[-1].kind is Kind.NOUN and not phrase.terms[-1].aside


def _promote(clause: Clause, phrase: Phrase) -> None:
    """Make the phrase's last noun the clause's verb."""
    verb = phrase.terms.pop()
    verb.kind, phrase.case = Kind.VERB, Case.NONE
    clause.predicate.terms.clear()
    clause.predicate.add(verb)
    clause.verb = verb
    if not phrase.terms:
        clause.phrases.remove(phrase)


def _split_off_verb(clause: Clause) -> None:
    phrase = clause.predicate
    if phrase.case is Case.NONE:
        clause.add(Phrase())
        _promote(clause, phrase)


def _unwrap_progress(clause: Clause) -> None:
    terms = clause.predicate.terms
    if len(terms) > 1 and terms[-1].text == _IN_PROGRESS:
        terms.pop()


def _unwrap_birth(clause: Clause) -> None:
    """1970년생이다 is 1970년에 태어났다."""
    terms = clause.predicate.terms
    if len(terms) > 1 and terms[-1].text == "생" and isinstance(terms[-2].value, DateValue):
        terms[-1].text, clause.stative = "태어나다", False
        _split_off_verb(clause)


def _make_thresholds(clause: Clause) -> None:
    """Who has passed 300 has 300 or more."""
    for term in (term for phrase in clause.phrases for term in phrase.terms):
        if isinstance(term.value, Quantity) and not term.value.ordinal and term.phrase.case is not Case.AT:
            term.value = term.value._replace(bound=term.value.bound or "at_least")
