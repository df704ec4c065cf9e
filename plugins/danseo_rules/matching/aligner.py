"""Try a statement at each place where a passage has its predicate, and keep the best."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from danseo_rules import lexicon
from danseo_rules.claims import Statement
from danseo_rules.grammar.tree import Link
from danseo_rules.matching.alignment import Alignment, Fault, Flaw
from danseo_rules.matching.assertion import assertion_faults
from danseo_rules.matching.binding import bind
from danseo_rules.matching.holders import stranger
from danseo_rules.matching.order import bind_by_order
from danseo_rules.matching.predication import predicates
from danseo_rules.matching.scene import Scene
from danseo_rules.matching.site import Site

_MOST_ANCHORS = 6


def align(statement: Statement, scene: Scene) -> Alignment:
    tries = [_align_at(site) for reading in _readings(statement) for site in _sites(reading, scene)]
    if tries:
        return min(tries, key=lambda each: (bool(each.faults), each.statement is not statement, each.cost))
    absent = [term for term in statement.terms if term is statement.anchor or not scene.has(term)]
    return Alignment(statement, scene.index, faults=[Fault(Flaw.MISSING, term) for term in absent])


def _readings(statement: Statement) -> Iterator[Statement]:
    """The statement, and if its verb is weak, the statement with the verb's noun as its predicate."""
    yield statement
    clause = statement.clause
    rest = tuple(phrase for phrase in statement.phrases if phrase is not clause.predicate)
    heads = [phrase.head for phrase in rest if phrase.clause is clause and phrase.head]
    nouns = [head for head in heads if not head.date and head.text not in lexicon.TURNS]
    if nouns and clause.has_verb(lexicon.WEAK_VERBS):
        yield replace(statement, anchor=next((noun for noun in nouns if not noun.value), nouns[0]), phrases=rest)


def _sites(statement: Statement, scene: Scene) -> Iterator[Site]:
    for anchor in (scene.find(statement.anchor) or scene.opposites(statement.anchor))[:_MOST_ANCHORS]:
        clause = anchor.clause
        yield Site(scene, statement, anchor, clause)
        # 2009년 데뷔, 2012년 해체했다 shares no verb: the second clause has nothing to match 데뷔.
        if anchor is clause.verb and len(clause.phrases) > 2:
            for gapped in takewhile(lambda each: each.link is Link.GAP, clause.earlier()):
                yield Site(scene, statement, anchor, gapped)


def _align_at(site: Site) -> Alignment:
    statement, scene = site.statement, site.scene
    alignment = bind(site)
    bind_by_order(site, alignment)
    alignment.faults += assertion_faults(site, alignment)
    if statement.is_keyword and statement.anchor.text not in scene.claim.kind:
        return alignment
    matched = set(alignment.matches.values())
    if not predicates(site, matched):
        alignment.faults.append(Fault(Flaw.UNBOUND, statement.anchor))
    if other := stranger(site, matched):
        alignment.faults.append(Fault(Flaw.HOLDER, statement.anchor, " ".join(term.text for term in other.terms)))
    return alignment
