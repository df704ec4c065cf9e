"""Whether the passage asserts what the claim asserts: the same polarity, mood and voice."""

from collections.abc import Iterator

from danseo_rules import lexicon
from danseo_rules.grammar.reach import subjects
from danseo_rules.grammar.roles import takes_either_voice
from danseo_rules.grammar.tree import SUBJECTS, Case, Kind, Mood, Term
from danseo_rules.matching.alignment import Alignment, Fault, Flaw
from danseo_rules.matching.site import Site

_WEAKER_THAN_FACT = {Mood.HEARSAY, Mood.ABILITY, Mood.QUESTION, Mood.CONSEQUENCE}


def assertion_faults(site: Site, alignment: Alignment) -> Iterator[Fault]:
    claimed = site.statement.anchor
    is_opposite = site.anchor not in site.scene.find(claimed)
    if not _is_taken_for_granted(site):
        yield from _polarity_faults(site, is_opposite=is_opposite)
        yield from _mood_faults(site)
    elif is_opposite or site.statement.clause.negated:
        yield Fault(Flaw.UNBOUND, claimed)
    for term, stated in alignment.matches.items():
        if hedge := _hedge_after(site, stated):
            yield Fault(Flaw.MOOD, term, hedge.value)
    if _voices_clash(site) or _candidate_does_it(site, alignment):
        yield Fault(Flaw.ROLE, claimed)


def _is_taken_for_granted(site: Site) -> bool:
    """In 소년 엘리엇은 울지 않았다, that he is a boy is not negated. Nor is the 졸업 of 졸업 후 가지 않았다."""
    statement, phrase = site.statement, site.anchor.phrase
    if site.anchor.kind is not Kind.VERB and any(term.text in lexicon.LATER for term in site.anchor.followers):
        return True
    is_description = statement.clause.verb is None and not any(term.value for term in statement.terms)
    return is_description and len(phrase.terms) > 1 and phrase.case in SUBJECTS


def _polarity_faults(site: Site, *, is_opposite: bool) -> Iterator[Fault]:
    claimed = site.statement.anchor
    negation_differs = site.statement.clause.negated != site.clause.negated
    if negation_differs and is_opposite:
        # What has not risen need not have fallen.
        yield Fault(Flaw.MISSING, claimed)
    elif negation_differs or is_opposite:
        yield Fault(Flaw.OPPOSITE if is_opposite else Flaw.POLARITY, claimed, site.anchor.text)


def _mood_faults(site: Site) -> Iterator[Fault]:
    claimed, stated = site.statement.clause.moods, set(site.clause.moods)
    if Mood.SOLE_CONDITION in stated - claimed:
        stated = stated - {Mood.SOLE_CONDITION} | {Mood.CONDITION}
    # The present tense tells of plans too: 내년에 도입한다.
    implied = _WEAKER_THAN_FACT if site.clause.past else {Mood.PLAN, *_WEAKER_THAN_FACT}
    if hedges := stated - claimed:
        yield Fault(Flaw.MOOD, site.statement.anchor, next(mood for mood in Mood if mood in hedges).value)
    elif claimed - stated - implied:
        yield Fault(Flaw.MOOD, site.statement.anchor, "a fact")


def _hedge_after(site: Site, stated: Term) -> Mood | None:
    """How the next nouns take a word back: 대상 후보, 개봉 예정일, 전쟁 전."""
    phrase = stated.phrase
    owned = phrase.parent.terms if phrase.parent and phrase.case is Case.OF else []
    for term in (term for term in (*stated.followers, *owned) if term.text not in site.scene.claim.letters):
        is_before = term is phrase.terms[-1] and term.text in lexicon.provers("전")
        hedge = Mood.PLAN if is_before else lexicon.HEDGES.get(term.text)
        is_rank = stated.kind is Kind.PERSON and hedge is Mood.CANDIDACY
        if hedge and not is_rank and hedge not in site.statement.clause.moods:
            return hedge
    return None


def _voices_clash(site: Site) -> bool:
    """체포했다 against 체포되었다, where nothing shows that the two have different subjects."""
    claimed, clause = site.statement.clause, site.clause
    is_same_verb = site.anchor is clause.verb and claimed.has_verb({site.anchor.text})
    if not is_same_verb or claimed.passive == clause.passive or takes_either_voice(clause):
        return False
    active, passive = (clause, claimed) if claimed.passive else (claimed, clause)
    has_object = bool(active.marked(Case.OBJECT))
    has_agent = bool(active.marked(Case.SUBJECT, Case.IN)) or (has_object and bool(subjects(active)))
    return not (has_agent or (has_object and not passive.marked(Case.OBJECT)))


def _candidate_does_it(site: Site, alignment: Alignment) -> bool:
    """The claim has it done to the candidate (이 회사를 인수했다), and the passage has the candidate do it."""
    is_done_to = any(phrase.pointing and not phrase.terms for phrase in site.statement.clause.marked(Case.OBJECT))
    doers = [phrase for phrase in subjects(site.clause) if any(map(site.scene.candidate.is_named, phrase.terms))]
    has_other_doer = any(stated.phrase.bearer.case is Case.SUBJECT for stated in alignment.matches.values())
    return is_done_to and bool(doers) and not (site.clause.passive or has_other_doer)
