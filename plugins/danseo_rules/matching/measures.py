"""Which of a passage's values is the one that a claim's value has to be compared with."""

from collections.abc import Collection, Iterator, Sequence

from danseo.korean.comparison import Fit, are_comparable, compare_values
from danseo.korean.values import DateValue, Value
from danseo_rules import lexicon
from danseo_rules.grammar.reach import are_near, distance
from danseo_rules.grammar.tree import Case, Clause, Kind, Term
from danseo_rules.matching.alignment import Alignment, Fault, Flaw
from danseo_rules.matching.site import Site

_COUNTS_IT, _IN_ITS_PHRASE, _NEAR_IT, _OF_THE_PREDICATE = range(4)


def bind_value(site: Site, term: Term, governor: Term | None, alignment: Alignment) -> Fault | None:
    if governor is None and Kind.VERB not in (site.statement.anchor.kind, site.anchor.kind):
        governor = site.anchor
    scene, claimed = site.scene, _with_edge(term, site.statement.clause)
    values = {each: _with_edge(each, site.clause) for each in scene.words.terms if each.value}
    rivals = {each: value for each, value in values.items() if are_comparable(claimed, value)}
    ranks = {each: rank for each in rivals if (rank := _rank(site, term, each, governor)) is not None}
    best = min(ranks.values(), default=None)
    # Of 평균 기온 18도 and 최고 기온 27도, the one that has more of the claim's words.
    shared = {each: sum(map(scene.is_claimed, each.phrase.words)) for each, rank in ranks.items() if rank == best}
    nearest = [each for each, count in shared.items() if count == max(shared.values()) or each.date]
    if proof := next((each for each in nearest if compare_values(claimed, rivals[each]) is Fit.PROVES), None):
        alignment.matches[term] = proof
        return None
    if title := next((each for each in scene.find(term) if each.kind is Kind.TITLE), None):
        alignment.matches[term] = title
        return None
    # 삼층석탑 is one word to the parser.
    is_spelled = governor is not None and governor.value is None and governor.text.startswith(term.text)
    if is_spelled or (not rivals and not site.clause.modifies and scene.in_setting(term)):
        return None
    if _rule_out(claimed, [rivals[each] for each in nearest]) and not _is_accounted_for(site, nearest, rivals):
        return Fault(Flaw.VALUE, term, scene.words.sentence.text[nearest[0].start : nearest[-1].end])
    return Fault(Flaw.UNBOUND if scene.find(term) else Flaw.MISSING, term)


def _is_accounted_for(site: Site, nearest: list[Term], rivals: Collection[Term]) -> bool:
    """Whether a differing value may be no rival: the claim has it too, or it is one of amounts that may add up."""
    claimed = [term.value for term in site.scene.claim.terms if term.value]
    if any(compare_values(value, each.value) is Fit.PROVES for value in claimed for each in nearest[:1] if each.value):
        return True
    own = [each.value for each in rivals if each.value and each.clause is site.clause is not nearest[0].clause]
    if any(compare_values(value, stated) is Fit.PROVES for value in claimed for stated in own):
        return True
    amounts = [each for each in rivals if each.quantity and each.clause is nearest[0].clause]
    unowned = [each for each in amounts if each.phrase.has(lexicon.TIMES) or not _has_another_owner(site, each)]
    return not nearest[0].phrase.words and len(unowned) > 1


def counted_noun(term: Term) -> Term | None:
    """The word in its phrase that a quantity goes with: the 연대 of 2연대, the 금메달 of 금메달 4개."""
    if term.quantity is None:
        return None
    before = [each for each in term.phrase.words if each.start < term.start][-1:]
    after = [each for each in term.phrase.words if each.start > term.start][:1]
    leads = term.quantity.ordinal or not term.quantity.unit
    return next(iter([*after, *before] if leads else [*before, *after]), None)


def crossed_values(site: Site, alignment: Alignment) -> Iterator[Fault]:
    """In 2003년 10명, 2011년 50명, each year keeps to its own count."""
    pairs = {term: stated for term, stated in alignment.matches.items() if stated.value}
    for term, stated in pairs.items():
        rivals = [each for each in stated.clause.terms if each not in pairs.values() and _are_alike(each, stated)]
        spans = [sorted((stated.start, other.start)) for other in pairs.values() if other.clause is stated.clause]
        if any(first < rival.start < last for rival in rivals for first, last in spans):
            yield Fault(Flaw.UNBOUND, term)


def _are_alike(one: Term, other: Term) -> bool:
    if one.date and other.date:
        return one.date.edge == other.date.edge and not one.aside
    return one.quantity is not None and other.quantity is not None and one.quantity.unit == other.quantity.unit


def _with_edge(term: Term, clause: Clause) -> Value:
    """The date on which something began is its start, as if it had 부터."""
    assert term.value
    return term.date._replace(edge=term.date.edge or clause.edge) if term.date else term.value


def _rank(site: Site, term: Term, stated: Term, governor: Term | None) -> int | None:
    """How closely a value is tied to the term's noun or, failing that, to the predicate. None if to something else."""
    if _is_overtaken(stated):
        return None
    if governor and stated.phrase is governor.phrase and not stated.aside:
        counted = counted_noun(stated)
        if counted is governor:
            return _COUNTS_IT
        names_another = counted and counted.start == stated.end and not site.scene.is_claimed(counted)
        return None if names_another else _IN_ITS_PHRASE
    if governor and are_near(stated, governor):
        is_modifiers_date = stated.date and stated.clause is not governor.clause and site.clause.cell is None
        if not is_modifiers_date:
            return _NEAR_IT
    far = distance(stated, site.clause)
    if far is None or _has_another_owner(site, stated):
        return None
    return _OF_THE_PREDICATE + far if stated.date or site.roles_agree(term.phrase, stated.phrase) else None


def _has_another_owner(site: Site, stated: Term) -> bool:
    """Whether a value measures or dates a noun that the claim does not have."""
    phrase = stated.phrase
    owners = [word for word in phrase.words if word.kind is not Kind.ADVERB]
    if phrase.case is Case.OF and phrase.parent and phrase.top is not site.clause.predicate:
        owners += phrase.parent.words
    if not owners or any(map(site.scene.is_claimed, owners)):
        return False
    # In 진흥왕 14년(553년)에 the nouns only lead up to the date.
    is_adverb = phrase.case in (Case.AT, Case.WHEN) or not stated.aside
    return not (stated.date and is_adverb and owners[-1].start < stated.start)


def _is_overtaken(term: Term) -> bool:
    """In 2018년 상영 후 2019년 개봉했다, the later date is the verb's."""
    if (
        not term.date
        or term.date.edge == "until"
        or term.aside
        or term.phrase.case is Case.AND
        or term.clause.cell is not None
    ):
        return False
    dates = (date for phrase in term.clause.phrases if phrase.case is not Case.OF for date in phrase.dates)
    return any(date.start > term.start and not (date.carried or date.edge) for date in dates)


def _rule_out(claimed: Value, stated: Sequence[Value]) -> bool:
    """Whether the values stated in one place exclude the claimed one. Several amounts might add up to it."""
    if len(stated) == 2 and isinstance(stated[0], DateValue) and isinstance(stated[1], DateValue):
        is_stretch = (stated[0].edge, stated[1].edge) == ("from", "until")
        return (
            is_stretch and compare_values(claimed, stated[0]._replace(high=stated[1].high, edge=None)) is Fit.EXCLUDES
        )
    return len(stated) == 1 and compare_values(claimed, stated[0]) is Fit.EXCLUDES
