"""Tie each of a statement's words and values to the predicate or noun that it belongs to in the claim."""

from collections.abc import Iterator

from danseo_rules import lexicon
from danseo_rules.grammar.reach import subjects
from danseo_rules.grammar.tree import SUBJECTS, Case, Kind, Term
from danseo_rules.matching.alignment import Alignment, Fault, Flaw
from danseo_rules.matching.arguments import argument_flaw, is_displaced, modifier_flaw
from danseo_rules.matching.measures import bind_value, counted_noun, crossed_values
from danseo_rules.matching.site import Site


def bind(site: Site) -> Alignment:
    statement = site.statement
    alignment = Alignment(statement, site.scene.index, {statement.anchor: site.anchor})
    for phrase in statement.phrases:
        head = phrase.head
        # A head before its modifiers, and words before the values that count them.
        for term in sorted(phrase.terms, key=lambda term: (term is not head, term.value is not None)):
            binder = bind_value if term.value else _bind_word
            if term is not statement.anchor and (
                fault := binder(site, term, _governor(site, term, alignment), alignment)
            ):
                alignment.faults.append(fault)
        if head and phrase.exclusive:
            alignment.faults += _companions(site, head, alignment)
    alignment.faults += [*crossed_values(site, alignment), *_empty_labels(alignment)]
    return alignment


def _governor(site: Site, term: Term, alignment: Alignment) -> Term | None:
    """The passage's word for the noun that a term modifies in the claim."""
    head = counted_noun(term) or term.phrase.head
    if head is term:
        owned = term.phrase.bearer.parent
        head = owned.head if owned else None
    governor = alignment.matches.get(head) if head else None
    # What modifies a noun in the claim is an argument where the passage has that noun as its verb.
    return None if governor is site.anchor and governor.kind is Kind.VERB else governor


def _bind_word(site: Site, term: Term, governor: Term | None, alignment: Alignment) -> Fault | None:
    def flaw_of(stated: Term) -> Flaw | None:
        return modifier_flaw(site, term, stated, governor) if governor else argument_flaw(site, term, stated)

    scene = site.scene
    found = sorted(scene.find(term), key=lambda each: -sum(map(scene.is_claimed, each.phrase.terms)))
    flaws = {each: flaw_of(each) for each in found}
    # A word that is in the predicate's own clause in another role is not to be found better further off.
    if any(flaw is Flaw.ROLE and each.clause is site.clause for each, flaw in flaws.items()):
        flaws = {each: flaw for each, flaw in flaws.items() if each.clause is site.clause}
    for wanted in (None, Flaw.ROLE):
        if match := next((each for each, flaw in flaws.items() if flaw is wanted), None):
            alignment.matches[term] = match
            return Fault(wanted, term) if wanted else None
    if _is_padding(term) or _is_understood(site, term, governor, alignment):
        return None
    if opposite := next((each for each in scene.opposites(term) if flaw_of(each) is None), None):
        return Fault(Flaw.OPPOSITE, term, opposite.text)
    return Fault(Flaw.UNBOUND if found else Flaw.MISSING, term)


def _is_padding(term: Term) -> bool:
    if term.text == "모두":
        return any(each.value for each in term.clause.terms)
    has_company = len(term.phrase.terms) > 1 or term.kind is Kind.ADVERB or bool(term.phrase.dependents(Case.OF))
    return term.text in lexicon.PADDING and has_company


def _is_understood(site: Site, term: Term, governor: Term | None, alignment: Alignment) -> bool:
    """Whether the title, the heading or the sentence before supplies a word that the passage leaves out."""
    scene, claimed = site.scene, term.phrase
    if governor is None and claimed.head is term and claimed.bearer.case in SUBJECTS and scene.candidate.is_named(term):
        return all(map(scene.candidate.is_meant_by, subjects(site.clause)[:1]))
    if is_displaced(site, term, governor) if governor else site.is_filled(claimed):
        return False
    if scene.in_setting(term):
        return True
    lenders = scene.before(term)
    if governor:
        is_lent = bool(lenders) and (claimed.top.case in (Case.IN, Case.AT) or not term.is_name)
    else:
        is_unsaid = not site.clause.modifies and not any(phrase.terms for phrase in subjects(site.clause))
        was_subject = any(each.phrase.top.case in SUBJECTS and not each.clause.modifies for each in lenders)
        is_lent = claimed.top.case in SUBJECTS and is_unsaid and was_subject
    alignment.looks_back |= is_lent
    return is_lent


def _companions(site: Site, term: Term, alignment: Alignment) -> Iterator[Fault]:
    """A만 needs its 만 on the page, and a list that goes on beyond A refutes it."""
    stated = alignment.matches.get(term)
    if stated is None or stated.phrase.top.exclusive:
        return
    members = [p for p in stated.clause.phrases if p.bearer is stated.phrase.bearer and p is not stated.phrase]
    others = [member.head for member in members if member.head and not site.scene.is_claimed(member.head)]
    yield Fault(Flaw.EXCLUSIVE, term, others[0].text) if others else Fault(Flaw.MISSING, term)


def _empty_labels(alignment: Alignment) -> Iterator[Fault]:
    """A label that the claim uses needs the claim's own word or value in its cell."""
    filled = {stated.clause.cell for stated in alignment.matches.values() if not stated.clause.is_label}
    for term, stated in alignment.matches.items():
        if stated.clause.is_label and stated.clause.cell not in filled and not any(alignment.having(Flaw.VALUE)):
            yield Fault(Flaw.UNBOUND, term)
