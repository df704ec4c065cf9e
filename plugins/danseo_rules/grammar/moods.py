"""The mood and tense that a clause takes from the clauses around it."""

from danseo_rules import lexicon
from danseo_rules.grammar.tree import Case, Clause, Link, Mood


def spread_moods(clauses: list[Clause], *, is_question: bool) -> None:
    for clause in reversed(clauses):
        clause.moods |= _outer_moods(clause) | ({Mood.QUESTION} if is_question else set())
        if clause.tense is None and clause.following:
            clause.tense = clause.following.tense


def _outer_moods(clause: Clause) -> set[Mood]:
    head, outer = clause.modifies, clause.following
    if clause.link is Link.ADNOMINAL:
        is_reported = head is not None and head.case is Case.AS and not head.words[1:] and head.has({"것"})
        return _as_reported_by(head.clause) if head and is_reported else set()
    if outer is None or clause.link is Link.BUT:
        return set()
    if clause.link is Link.QUOTE:
        return _as_reported_by(outer)
    if clause.past or clause.stative or clause.link not in (Link.AND, Link.GAP) or clause.has_verb({"태어나다"}):
        return outer.moods & {Mood.HEARSAY, Mood.QUESTION}
    return outer.moods - {Mood.ABILITY} if clause.marked(Case.SUBJECT) else outer.moods


def _as_reported_by(outer: Clause) -> set[Mood]:
    return set() if outer.has_verb(lexicon.VOUCHING) and not (outer.negated or outer.moods) else {Mood.HEARSAY}
