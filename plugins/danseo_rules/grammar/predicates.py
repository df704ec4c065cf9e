"""One form for predicates that Korean can say in several."""

from typing import Literal

from danseo_rules import lexicon
from danseo_rules.grammar.tree import Case, Clause, Kind, Mood, Phrase, Term

_EDGES: dict[str, Literal["from", "until"]] = {
    **dict.fromkeys(["시작", "개시"], "from"),
    **dict.fromkeys(["종료", "마치다", "끝내다", "끝나다"], "until"),
}
_POSSIBLE = {"가능": True, "불가능": False, "불가": False}


def simplify(clause: Clause) -> None:
    if clause.verb is None:
        _simplify_nominal(clause)
        return
    verb = clause.verb
    if verb.text in lexicon.PASSIVE_VERBS:
        verb.text, clause.passive = lexicon.PASSIVE_VERBS[verb.text], True
    heads = [phrase.head.text for phrase in clause.marked(Case.OBJECT) if phrase.head]
    if verb.text == "받다" and any(head.endswith(("상", "메달")) for head in heads):
        verb.text = "수상"
    if verb.text in lexicon.provers("넘다"):
        _make_thresholds(clause)
    if len(clause.phrases) > 1:
        _merge_with_noun(clause, verb, clause.phrases[-2])


def _merge_with_noun(clause: Clause, verb: Term, noun: Phrase) -> None:
    """방영을 시작했다 is 방영 with a start, 신청이 가능하다 is 신청할 수 있다, and 교수가 되었다 is 교수이다."""
    is_argument = _is_action(noun) and noun.case in (Case.OBJECT, Case.TOPIC, Case.NONE, Case.SUBJECT)
    edge = _EDGES.get(verb.text)
    if is_argument and (edge == "from" or (edge and _has_date(clause))):
        clause.edge = edge
        _promote(clause, noun)
    elif is_argument and verb.text in _POSSIBLE:
        clause.negated ^= not _POSSIBLE[verb.text]
        clause.moods.add(Mood.ABILITY)
        clause.stative = False
        _promote(clause, noun)
    elif verb.text in ("되다", "하다") and noun.case in (Case.SUBJECT, Case.AS, Case.NONE):
        clause.phrases.pop()
        clause.verb, noun.case = None, Case.NONE


def _simplify_nominal(clause: Clause) -> None:
    """방영 중이다 is 방영, and 운행 개시 is 운행 with a start."""
    phrase = clause.predicate
    if len(phrase.terms) > 1 and phrase.terms[-1].text == "중":
        phrase.terms.pop()
        clause.tense = clause.tense if clause.past else "ongoing"
    if len(phrase.terms) > 1 and (edge := _EDGES.get(phrase.terms[-1].text)) and _has_date(clause):
        phrase.terms.pop()
        clause.edge = edge


def _has_date(clause: Clause) -> bool:
    return any(term.date for term in clause.terms)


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


def _make_thresholds(clause: Clause) -> None:
    """Who has passed 300 has 300 or more."""
    for term in clause.terms:
        if term.quantity and not term.quantity.ordinal and term.phrase.case is not Case.AT:
            term.value = term.quantity._replace(bound=term.quantity.bound or "at_least")
