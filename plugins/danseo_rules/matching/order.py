"""A second look at words that the parse could not tie to the predicate.

A long sentence is easily misparsed. Where it has the claim's words in the claim's order, they are taken to mean the
same, unless something on the way to the predicate takes a word's place.
"""

from danseo.korean.comparison import Fit, are_comparable, compare_values
from danseo_rules import lexicon
from danseo_rules.grammar.reach import sets_new_scene
from danseo_rules.grammar.tree import SUBJECTS, Case, Kind, Link, Phrase, Term
from danseo_rules.matching.alignment import Alignment, Flaw
from danseo_rules.matching.site import Site

_LOOSE = (Flaw.UNBOUND, Flaw.ROLE)
_CIRCUMSTANCES = {Case.IN, Case.AT, Case.AS, Case.WHEN, Case.OBLIQUE, Case.FROM}
_PARTIES = {Case.SUBJECT, Case.RECIPIENT, Case.BY}
_WORDS_BETWEEN = 3
"""How many words the passage may put between two that are neighbours in the claim."""


def bind_by_order(site: Site, alignment: Alignment) -> None:
    """Clear the faults of the loose words, if each stands where the claim has it and no word is missing."""
    loose = {fault.term for fault in alignment.having(*_LOOSE)}
    if not loose or any(alignment.having(Flaw.MISSING)):
        return
    if site.statement.anchor in loose or site.clause.cell is not None:
        return
    matches = {term: stated for term, stated in alignment.matches.items() if term not in loose}
    # Heads first, since a modifier has to stand before the very word that its head was found in.
    for term in sorted(loose, key=lambda term: -term.start):
        found = sorted(site.scene.find(term), key=lambda each: (_claimed_beside(site, each), each.start), reverse=True)
        stated = next((each for each in found if _is_in_place(site, term, each, matches)), None)
        if stated is None:
            return
        matches[term] = stated
    alignment.matches = matches
    alignment.faults = [fault for fault in alignment.faults if fault.flaw not in _LOOSE]


def _claimed_beside(site: Site, stated: Term) -> int:
    return sum(map(site.scene.is_claimed, stated.phrase.terms))


def _is_in_place(site: Site, term: Term, stated: Term, matches: dict[Term, Term]) -> bool:
    owned = term.phrase.bearer.parent
    noun = next((each for each in (*term.followers, *(owned.terms if owned else ())) if each in matches), None)
    goal = matches[noun] if noun else site.anchor
    if noun is None and _fills_the_gap(site, term, stated):
        return True
    between = [each for each in site.scene.words.terms if stated.start < each.start < goal.start and not each.aside]
    if any(sets_new_scene(clause) for clause in {each.clause for each in between} - {stated.clause}):
        return False
    if stated.start > goal.start or stated.aside or _is_cut_off(site, stated):
        return False
    if term.value and any(_is_rival_value(term, each) for each in (*between, *goal.phrase.terms)):
        return False
    if noun:
        return _still_modifies(term, stated, goal, between)
    if term.quantity and term.phrase.words:
        return False
    return _still_dates(site, stated, between) if term.date else _still_takes_part(site, term, stated, between)


def _fills_the_gap(site: Site, term: Term, stated: Term) -> bool:
    """장군이 이끈 수군의 배 says 장군이 수군을 이끌었다."""
    head = site.clause.modifies
    if head is None or site.clause.verb is None or stated.aside or term.value:
        return False
    # The noun may follow its count: 이끈 천 명의 수군.
    is_head = stated.phrase is (head if head.words else head.parent)
    case = term.phrase.bearer.case
    return is_head and case in (Case.OBJECT, Case.SUBJECT) and not site.clause.marked(case)


def _is_cut_off(site: Site, stated: Term) -> bool:
    """A word of another clause that is negated or hedged, or that has its own share of a common verb."""
    clause = stated.clause
    is_gapped = Link.GAP in (clause.link, site.clause.link)
    return clause is not site.clause and bool(clause.negated or clause.moods - site.clause.moods or is_gapped)


def _is_rival_value(term: Term, stated: Term) -> bool:
    claimed, value = term.value, stated.value
    return bool(
        claimed and value and are_comparable(claimed, value) and compare_values(claimed, value) is not Fit.PROVES
    )


def _still_modifies(term: Term, stated: Term, noun: Term, between: list[Term]) -> bool:
    """호주의 게임 개발사 is a 호주의 개발사, and A, B, C의 역 is A의 역."""
    phrase = stated.phrase
    if any(each.text in lexicon.RELATIVES for each in between):
        return False
    if phrase is noun.phrase:
        return True
    if phrase.case is Case.AND:
        return (
            term.phrase.bearer.case is Case.OF
            and phrase.top is noun.phrase.top
            and bool(noun.phrase.dependents(Case.OF))
        )
    leads_on = phrase.case in (Case.OF, Case.NONE) or (stated.clause.modifies is noun.phrase and not term.is_name)
    has_subject = any(each.phrase.case in SUBJECTS and each.phrase is not noun.phrase for each in between)
    return leads_on and len(between) <= _WORDS_BETWEEN and not has_subject


def _still_dates(site: Site, stated: Term, between: list[Term]) -> bool:
    """A date holds until the next one. One before a modifier is the modifier's, unless that is in the present tense."""
    clause = stated.clause
    head = clause.modifies
    is_present = head and head.terms and site.scene.words.sentence.text[: head.terms[0].start].endswith("는 ")
    is_free = bool(clause is site.clause or head is None or stated.phrase.paused or is_present)
    return is_free and not _is_a_while_before(between)


def _is_a_while_before(between: list[Term]) -> bool:
    """What follows a birth, a debut or 이후 may be years later and somewhere else."""
    return any(
        each.text in lexicon.LATER or (each.kind is Kind.VERB and each.text in lexicon.BEGINNINGS) for each in between
    )


def _still_takes_part(site: Site, term: Term, stated: Term, between: list[Term]) -> bool:
    bearer = stated.phrase.bearer
    if bearer.case in (Case.OF, Case.THAN) or any(each.text in lexicon.RELATIVES for each in stated.followers):
        return False
    cases = {term.phrase.bearer.case, bearer.case}
    is_same = len(cases) == 1
    if _has_rival(site, term.phrase, bearer) or (term.value and not is_same):
        return False
    if stated.clause is site.clause:
        return (
            is_same or cases <= _CIRCUMSTANCES or (not term.is_name and bool(cases & {Case.NONE, Case.TOPIC, Case.AS}))
        )
    # Who did it is never taken from another clause, nor a word that has another role in this one.
    if cases & _PARTIES or any(each.clause is site.clause for each in site.scene.find(term)):
        return False
    if stated.kind is Kind.PLACE and _is_a_while_before(between):
        return False
    head = stated.clause.modifies
    return head is None or (head.clause is site.clause and is_same and bearer.case not in SUBJECTS)


def _has_rival(site: Site, claimed: Phrase, stated: Phrase) -> bool:
    """Whether the predicate's own clause gives the role to something else."""
    case = claimed.bearer.case
    if case in SUBJECTS:
        return any(phrase is not stated for phrase in site.clause.marked(*SUBJECTS))
    rivals = [phrase for phrase in site.clause.marked(case) if phrase is not stated and phrase.words]
    return case is not Case.NONE and any(not any(map(site.is_in_statement, rival.terms)) for rival in rivals)
