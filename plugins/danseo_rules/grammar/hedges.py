"""How far a hedge reaches: a plan, a rumour or a denial may cover clauses that do not show it themselves."""

from danseo_rules import lexicon
from danseo_rules.grammar.tree import SUBJECTS, Case, Clause, Link, Mood, Phrase

_CONDITIONS = {Mood.CONDITION, Mood.SOLE_CONDITION}
_SPREADING = {Mood.HEARSAY, Mood.PLAN, Mood.PURPOSE, Mood.ABILITY, Mood.DUTY, *_CONDITIONS}


def spread_hedges(clauses: list[Clause], *, is_question: bool) -> None:
    for clause in reversed(clauses):
        if _only_names(clause):
            clause.moods.discard(Mood.HEARSAY)
        clause.moods |= _own_hedges(clause) | _outer_hedges(clause) | ({Mood.QUESTION} if is_question else set())
    for clause in clauses:
        if clause.previous and _CONDITIONS & (clause.previous.moods - clause.moods):
            clause.moods.add(Mood.CONSEQUENCE)


def _first_word(phrase: Phrase | None) -> str:
    return phrase.terms[0].text if phrase and phrase.terms else ""


def _only_names(clause: Clause) -> bool:
    """The quoting form reports nothing in X라는 이름 or 했다는 점."""
    head = _first_word(clause.modifies)
    return head in ("점", "사실") or (head not in ("", "것") and clause.verb is None and not clause.marked(*SUBJECTS))


def _own_hedges(clause: Clause) -> set[Mood]:
    """개봉 예정이다 and (취소) hedge with a noun, and 당초 …이었으나 is overtaken by what follows."""
    nouns = [term for term in clause.terms if term.aside]
    if clause.verb is None and len(clause.predicate.terms) > 1:
        nouns += clause.predicate.words[-1:]
    overtaken = {Mood.UNDONE} if clause.link is Link.BUT and clause.has(lexicon.AT_FIRST) else set()
    return overtaken | {lexicon.HEDGES[noun.text] for noun in nouns if noun.text in lexicon.HEDGES}


def _outer_hedges(clause: Clause) -> set[Mood]:
    if clause.link is Link.ADNOMINAL:
        return _hedges_of_head(clause.modifies) if clause.modifies and not (clause.stative and clause.verb) else set()
    outer = clause.following
    if outer is None:
        return set()
    if clause.link is Link.QUOTE:
        return _as_reported_by(outer)
    if _undoes(outer, clause):
        return {Mood.UNDONE}
    if clause.link is Link.BUT:
        return set()
    if clause.past or clause.stative or clause.link not in (Link.AND, Link.GAP):
        return outer.moods & {Mood.HEARSAY}
    # 태어나 졸업하기 전까지, and 탈락하여, 나갈 수 없었다, tell of what happened before the purpose or the possibility.
    stands_apart = clause.predicate.paused or clause.has_verb({"태어나다", "출생"})
    return outer.moods & (_SPREADING - {Mood.PURPOSE, Mood.ABILITY} if stands_apart else _SPREADING)


def _undoes(outer: Clause, clause: Clause) -> bool:
    """수상했으나 취소되었다: what is called off is left unsaid, or is a word of the clause before."""
    heads = [phrase.head for phrase in outer.marked(Case.OBJECT, Case.SUBJECT)]
    return outer.has_verb(lexicon.UNDOING) and all(head is None or clause.has({head.text}) for head in heads)


def _as_reported_by(outer: Clause) -> set[Mood]:
    return set() if outer.has_verb(lexicon.VOUCHING) and not (outer.negated or outer.moods) else {Mood.HEARSAY}


def _hedges_of_head(head: Phrase) -> set[Mood]:
    """A modifier is taken for granted, unless it spells out a plan, a rumour or a 것 that is then doubted."""
    word, outer = _first_word(head), head.clause
    if word in lexicon.HEDGES and lexicon.HEDGES[word] is not Mood.CANDIDACY:
        return {lexicon.HEDGES[word]}
    if word not in ("것", "사실", "줄"):
        return set()
    if head.case in (Case.AS, Case.OBLIQUE) or word == "줄":
        return _as_reported_by(outer)
    return {Mood.UNDONE} if outer.predicate.has(lexicon.UNDOING) or (outer.negated and outer.verb is None) else set()
