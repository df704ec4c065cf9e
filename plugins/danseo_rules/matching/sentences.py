"""Try a statement at each place where a sentence has its predicate."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from danseo_rules import lexicon
from danseo_rules.claims import Statement
from danseo_rules.grammar.tree import SUBJECTS, Case, Clause, Link, Term
from danseo_rules.matching.binding import Binder, hits_of
from danseo_rules.matching.candidate import Candidate
from danseo_rules.matching.match import Fault, Flaw, Match
from danseo_rules.matching.words import Hit, WordIndex
from danseo_rules.page import ParsedPage

_MOST_PREDICATES = 6


def sentence_matches(statement: Statement, page: ParsedPage, index: int, candidate: Candidate) -> list[Match]:
    """One match for each place at which the sentence has the predicate, the best first."""
    words = page.words(index)
    found = [
        Binder(Match(form, index, clause, {form.anchor: hit}), page, candidate).bind()
        for form in _forms(statement)
        for hit, clause in _predicates(form.anchor, words)
    ]
    if found:
        return sorted(found, key=lambda match: (bool(match.faults), match.statement is not statement, match.cost))
    absent = [t for t in statement.terms if t is statement.anchor or not hits_of(t, words)]
    return [Match(statement, index, faults=[Fault(Flaw.MISSING, term) for term in absent])]


def _forms(statement: Statement) -> Iterator[Statement]:
    """The statement, and if its verb only carries a noun, the statement with that noun as its predicate."""
    yield statement
    clause = statement.clause
    rest = tuple(phrase for phrase in statement.phrases if phrase is not clause.predicate)
    heads = [
        p.head
        for p in rest
        if p.clause is clause and p.case in (Case.OBJECT, Case.AS, Case.AT, Case.SUBJECT) and p.head
    ]
    if heads and not heads[0].date and clause.has_verb(lexicon.CARRIERS) and heads[0].text not in ("처음", "최초"):
        yield replace(statement, anchor=heads[0], phrases=rest)
    places = [phrase.head for phrase in clause.marked(Case.AT) if phrase.head and not phrase.dates]
    if places and clause.has_verb(lexicon.LOCATING) and clause.marked(*SUBJECTS) and not clause.negated:
        yield replace(statement, anchor=places[0], phrases=rest)


def _predicates(anchor: Term, words: WordIndex) -> Iterator[tuple[Hit, Clause]]:
    for hit in (hits_of(anchor, words) or words.opposites(anchor))[:_MOST_PREDICATES]:
        clause = hit.term.clause
        yield hit, clause
        if hit.term is clause.verb and len(clause.phrases) > 2:
            yield from ((hit, gap) for gap in takewhile(lambda each: each.link is Link.GAP, clause.earlier()))
