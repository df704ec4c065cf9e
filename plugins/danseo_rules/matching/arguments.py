"""Whether a word of the passage stands to the predicate, or to a noun, as the claim's word does.

A word may stand further off in the passage than in the claim, but only if nothing else has taken its place.
"""

from danseo_rules import lexicon
from danseo_rules.grammar.reach import Distance, are_near, arguments, distance, sets_new_scene, subjects
from danseo_rules.grammar.tree import SUBJECTS, Case, Kind, Link, Phrase, Term
from danseo_rules.matching.alignment import Flaw
from danseo_rules.matching.site import Site

_PARTICIPANTS = (*SUBJECTS, Case.OBJECT, Case.RECIPIENT, Case.WITH, Case.BY)
_SCENERY = (Case.IN, Case.WHEN, Case.OBLIQUE, Case.NONE)
_LONGEST_DEFINITION = 3


def argument_flaw(site: Site, term: Term, stated: Term) -> Flaw | None:
    claimed = term.phrase
    if _is_paired(site, claimed):
        return _unless(_is_equated(site, stated))
    if site.anchor.kind is not Kind.VERB and are_near(stated, site.anchor):
        return None
    # 방화해서 소실되었다 is 방화로 소실되었다.
    if claimed.case is Case.AS and stated is stated.clause.verb and stated.clause is site.clause.previous:
        return _unless(not (stated.clause.negated or stated.clause.moods))
    far = distance(stated, site.clause)
    if far is None:
        return _unless(_may_be_shared(site, term, stated))
    if _is_inside_another(site, claimed, stated):
        return Flaw.UNBOUND
    bearer = stated.phrase
    if far is Distance.ASIDE and stated.clause.modifies:
        if stated.clause.verb:
            return _unless(not site.is_filled(claimed))
        bearer = stated.clause.modifies
    return None if site.roles_agree(claimed, bearer) else Flaw.ROLE


def modifier_flaw(site: Site, term: Term, stated: Term, governor: Term) -> Flaw | None:
    """`governor` is the passage's word for the noun that the term modifies in the claim."""
    if stated is governor or (governor.kind is Kind.VERB and stated.clause is governor.clause):
        return None
    if governor is site.anchor and any(
        each.text == governor.text and each is not governor for each in stated.followers
    ):
        # It has such a noun of its own: the 동부 of 동부 지점, 서부 지점.
        return Flaw.UNBOUND
    displaced = is_displaced(site, term, governor)
    if are_near(stated, governor):
        is_remote = stated.phrase.top.clause is not governor.clause and stated.start < governor.start
        if not (term.is_name and is_remote and stated.clause.verb):
            return None
        is_visited = stated.kind is Kind.PLACE and not stated.clause.has_verb(lexicon.ORIGINATING)
        return _unless(not (displaced or is_visited))
    # In 배우 A, B the first member's noun describes both.
    if stated.phrase.bearer is governor.phrase.bearer:
        is_another_member = term.is_name and governor.is_name and stated.phrase is not governor.phrase
        return _unless(not is_another_member and (not displaced or (governor.is_name and not term.is_name)))
    far = distance(stated, site.clause)
    if term.is_name:
        is_reached = far in (Distance.OWN, Distance.LENT) and stated.phrase.top.case is not Case.OBJECT
        return _unless(is_reached and not displaced and not site.scene.only_modifies(stated))
    statement = site.statement
    defines = statement.is_about_candidate and not statement.clause.verb and len(statement.terms) <= _LONGEST_DEFINITION
    return _unless((far is not None or stated.phrase.top.topical) and not (displaced or defines))


def is_displaced(site: Site, term: Term, governor: Term) -> bool:
    """Whether the passage has another modifier of this sort on the governor."""
    phrases = [*governor.phrase.dependents(Case.OF), governor.phrase]
    words = [each for phrase in phrases for each in phrase.words if each.start < governor.start]
    others = [each for each in words if not site.scene.is_claimed(each)]
    if term.is_name:
        return any(each.is_name for each in others)
    return any(not each.is_name and governor.start - each.end <= len("의 ") for each in others)


def _unless(is_bound: bool) -> Flaw | None:
    return None if is_bound else Flaw.UNBOUND


def _is_inside_another(site: Site, claimed: Phrase, stated: Term) -> bool:
    """A의 아들 is not A, and 부산 출신 감독이 says nothing of where."""
    if claimed.bearer.case in _PARTICIPANTS:
        return site.scene.only_modifies(stated)
    top = stated.phrase.top
    is_place = claimed.bearer.case in (Case.IN, Case.AT)
    return (
        is_place
        and top.case in SUBJECTS
        and top.head not in (stated, None)
        and not site.scene.is_claimed(top.head or stated)
    )


def _may_be_shared(site: Site, term: Term, stated: Term) -> bool:
    """Whether a word of another clause can fill a role that the predicate leaves empty."""
    claimed = term.phrase
    is_elsewhere = stated.kind is Kind.PLACE and stated.clause.modifies is not None
    if site.clause.link is Link.GAP or is_elsewhere or sets_new_scene(site.clause):
        return False
    if site.is_filled(claimed) or stated.clause.negated or site.scene.only_modifies(stated):
        return False
    if claimed.bearer.case in _SCENERY and not term.is_name:
        return True
    # On a candidate's page, what is left unsaid is the candidate.
    if site.scene.reading.names or stated.start > site.anchor.start:
        return False
    cases = {claimed.bearer.case, stated.phrase.bearer.case}
    return len(cases) == 1 or cases <= {*SUBJECTS, Case.NONE} or claimed is site.statement.clause.modifies


def _is_paired(site: Site, claimed: Phrase) -> bool:
    """Whether the claim says that this phrase and its anchor are one thing."""
    clause = site.statement.clause
    is_side = claimed.bearer.case in SUBJECTS or claimed is clause.modifies or claimed.bearer is clause.predicate
    return clause.verb is None and is_side and claimed.top is not site.statement.anchor.phrase


def _is_equated(site: Site, stated: Term) -> bool:
    anchor = site.anchor
    if are_near(stated, anchor):
        first, second = sorted((stated, anchor), key=lambda term: term.start)
        return not (first.is_name and second.text in lexicon.RELATIVES)
    if site.clause.cell is not None or _is_said_of(site, stated, anchor) or _is_said_of(site, anchor, stated):
        return True
    # X는 한국의 대표적인 작가이다 calls X 대표적.
    head = site.clause.modifies
    return head is not None and head.top is head.clause.predicate and stated.phrase.bearer in subjects(head.clause)


def _is_said_of(site: Site, said: Term, holder: Term) -> bool:
    """B in A는 B이다, A를 B로, or A가 B를 맡았다."""
    clause, bearer = said.clause, said.phrase.bearer
    is_complement = bearer is clause.predicate or bearer.case is Case.AS or clause.has_verb(lexicon.BEING)
    owner = holder.phrase.bearer
    can_hold = owner.case in (*SUBJECTS, Case.OBJECT) or owner is clause.modifies
    return is_complement and can_hold and owner in arguments(clause) and not site.scene.only_modifies(holder)
