"""Whether a noun of the passage says what the claim's predicate says, or is only mentioned: 수상을 노렸다."""

from collections.abc import Collection

from danseo_rules import lexicon
from danseo_rules.grammar.reach import are_near
from danseo_rules.grammar.tree import SUBJECTS, Case, Clause, Kind, Phrase, Term
from danseo_rules.matching.scene import is_full_noun
from danseo_rules.matching.site import Site

_SUPPORT_VERBS = lexicon.WEAK_VERBS | lexicon.BEING


def predicates(site: Site, matched: Collection[Term]) -> bool:
    claimed, anchor = site.statement.anchor, site.anchor
    if any(each.text in lexicon.BESIDE and each not in matched for term in matched for each in term.followers[:1]):
        return False
    if claimed.kind is not Kind.VERB and any(_is_changed(term, matched) for term in {anchor, *matched}):
        return False
    if anchor.kind is Kind.VERB or anchor.value or anchor.clause.cell is not None:
        return True
    if anchor.aside:
        return site.statement.clause.verb is None or all(term.phrase is anchor.phrase for term in matched)
    rest = [term for term in anchor.followers if not term.aside and term not in matched]
    if claimed.kind is Kind.VERB:
        is_undergone = anchor.phrase.case is Case.OBJECT and anchor.clause.has_verb({"받다", "당하다"})
        is_same_side = site.statement.clause.passive or not is_undergone or "받다" in lexicon.provers(claimed.text)
        return is_same_side and _took_place(anchor, rest, matched)
    # The 장관 of 장관 박도윤의 비서 is someone else's title.
    if site.statement.is_about_candidate and any(_is_other_person(site, term) for term in rest):
        return False
    if claimed.text in lexicon.AFFILIATIONS and _is_complement(anchor.phrase.top):
        return not anchor.phrase.top.has(lexicon.RELATIVES)
    is_measured = any(term.value and term in matched for term in anchor.followers)
    if any(map(is_full_noun, rest)) and not (claimed.is_name or is_measured):
        return False
    return _stands_for_weak_verb(site) if site.statement.clause.verb else _describes(site, rest)


def _is_changed(term: Term, matched: Collection[Term]) -> bool:
    """The claim says what is so, and the passage what was done to it: 직원 300명을 해고했다, 300m 낮다."""
    phrase, clause = term.phrase, term.clause
    after = [each for each in term.followers if each not in matched]
    if term.quantity and any(each.text in lexicon.DIFFERENCES for each in after):
        return True
    is_argument = not phrase.parent and (term is phrase.head or (term.quantity and not any(map(is_full_noun, after))))
    if term.date or not is_argument or clause.verb in matched:
        return False
    if not clause.verb:
        hedges = [each for each in clause.predicate.terms if each.text in lexicon.HEDGES]
        return phrase.case is Case.OBJECT and any(each not in matched for each in hedges)
    if term.quantity and phrase.case is not Case.AS and not any(each.is_name for each in term.followers):
        is_taken_as = clause.has_verb({"하다", "삼다"}) and bool(clause.marked(Case.AS))
        return is_taken_as or not clause.has_verb(lexicon.AMOUNTING)
    return phrase.case is not Case.TOPIC and clause.has_verb(lexicon.LOSING)


def _is_other_person(site: Site, term: Term) -> bool:
    return term.kind is Kind.PERSON and not site.scene.candidate.is_named(term)


def _is_complement(phrase: Phrase) -> bool:
    """What its clause says that something is or does: X이다, X로, X를 지냈다."""
    bearer, clause = phrase.bearer, phrase.clause
    is_supported = clause.has_verb(_SUPPORT_VERBS) and bearer.case not in (Case.OF, Case.WITH, Case.AS)
    # The 투수 of 투수이자 A의 감독이다 is listed beside 감독, though A comes next.
    is_listed = phrase.case is Case.AND and phrase.top is clause.predicate and not (phrase.head and phrase.head.is_name)
    is_predicate = bearer is clause.predicate or (is_listed and not clause.predicate.has(lexicon.RELATIVES))
    return is_predicate or _is_capacity(bearer) or (is_supported and not _appoints(clause))


def _is_capacity(phrase: Phrase) -> bool:
    return phrase.case is Case.AS and not (phrase.clause.has_verb(lexicon.WITHOUT_BEING) or _appoints(phrase.clause))


def _appoints(clause: Clause) -> bool:
    """Who 박도윤을 장관으로 임명했다 is no 장관."""
    return clause.has_verb(lexicon.APPOINTING) and not clause.passive and bool(clause.marked(Case.OBJECT))


def _took_place(noun: Term, rest: list[Term], matched: Collection[Term]) -> bool:
    """The claim has a verb, and the passage its noun: 도호 배급으로, 김 감독의, 감독은 김이다, 졸업 후."""
    phrase = noun.phrase
    if noun.kind is Kind.TITLE or any((t.value or is_full_noun(t)) and t.text not in lexicon.LATER for t in rest):
        return False
    has_actor = any(term is not noun and term.value is None and are_near(term, noun) for term in matched)
    is_title = has_actor and (phrase.case is Case.OF or any(term.is_name for term in noun.followers))
    is_defined = phrase.case in SUBJECTS and noun.clause.verb is None and len(matched) > 1
    is_time = phrase.case is Case.WHEN or any(term.text in lexicon.LATER for term in rest)
    return _is_complement(phrase) or is_title or is_defined or is_time


def _stands_for_weak_verb(site: Site) -> bool:
    """The claim's verb only carried this noun, so the passage may do without it, or use another as weak."""
    statement, phrase = site.statement, site.anchor.phrase
    claimed, clause = statement.anchor, statement.clause
    if _is_capacity(phrase.bearer) or phrase.bearer is phrase.clause.predicate:
        return True
    if clause.has_verb(lexicon.EXISTING):
        is_alone = all(p.top is claimed.phrase or not p.words for p in statement.phrases)
        locates = phrase.bearer.case is Case.OF or (claimed.is_name and site.anchor is not phrase.head)
        return locates or (is_alone and claimed.phrase.case is not Case.AT)
    if clause.has_verb(lexicon.DOING) and phrase.clause.has_verb(lexicon.DOING):
        return True
    return clause.has_verb(lexicon.BEING) and _is_complement(phrase)


def _describes(site: Site, rest: list[Term]) -> bool:
    """That the candidate is a 양궁 선수 has to be said of it; that an attribute has a value need not."""
    statement, claimed = site.statement, site.statement.anchor
    has_value = any(term.value for term in statement.terms if term.phrase is claimed.phrase or not term.phrase.parent)
    is_lone_name = claimed.is_name and claimed.kind is not Kind.PLACE and len(statement.phrases) == 1
    is_apposed = any(map(site.scene.candidate.is_named, rest))
    return (
        has_value
        or is_lone_name
        or is_apposed
        or _is_complement(site.anchor.phrase)
        or not statement.is_about_candidate
    )
