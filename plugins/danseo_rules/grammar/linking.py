"""How clauses hang together: what a modifier modifies, which clauses form a chain, and how far a hedge reaches."""

from itertools import pairwise

from danseo.korean.values import DateValue, Quantity
from danseo_rules import lexicon
from danseo_rules.grammar.tree import Case, Clause, Kind, Link, Mood, Phrase

_SUBJECTS = (Case.TOPIC, Case.SUBJECT)
_CONDITIONS = {Mood.CONDITION, Mood.SOLE_CONDITION}
_SPREADING = {Mood.PLAN, Mood.PURPOSE, Mood.ABILITY, Mood.DUTY, *_CONDITIONS}


def link_clauses(clauses: list[Clause], *, is_question: bool) -> None:
    _lift_from_modifiers(clauses)
    clauses[:] = [part for clause in clauses for half in _split_definition(clause) for part in _split_gaps(half)]
    for clause in clauses:
        clause.phrases = [part for phrase in clause.phrases for part in _split_measures(phrase)]
        _attach_phrases(clause)
    _chain(clauses)
    for clause in reversed(clauses):
        if _only_names(clause):
            clause.moods.discard(Mood.HEARSAY)
        clause.moods |= _own_hedges(clause) | _outer_hedges(clause) | ({Mood.QUESTION} if is_question else set())
    for clause in clauses:
        if clause.previous and _CONDITIONS & (clause.previous.moods - clause.moods):
            clause.moods.add(Mood.CONSEQUENCE)


def _lift_from_modifiers(clauses: list[Clause]) -> None:
    """A modifier closes over all that precedes it, but a topic, or what an adjective cannot take, is the next verb's."""
    for clause, following in pairwise(clauses):
        if clause.link is not Link.ADNOMINAL:
            continue
        head = next((phrase for phrase in following.phrases if not _is_adverb(phrase)), following.phrases[0])
        clause.modifies = head
        count = _outer_phrases(clause)
        lifted, clause.phrases = clause.phrases[:count], clause.phrases[count:]
        following.phrases[:0] = lifted
        for phrase in lifted:
            phrase.clause = following
    # In 산에 있는 유서 깊은 절, both modify 절.
    for clause in reversed(clauses):
        inner = clause.modifies.clause if clause.modifies else None
        if inner and inner.modifies and inner.verb and (inner.stative or len(inner.phrases) == 1):
            clause.modifies = inner.modifies


def _outer_phrases(clause: Clause) -> int:
    arguments = clause.phrases[:-1]
    if clause.stative or (clause.verb and clause.verb.text in lexicon.LOCATING):
        own = (Case.OF, Case.AND, Case.THAN)
        count = len(arguments)
        while count and (
            arguments[count - 1].case in own
            or _is_adverb(arguments[count - 1])
            or (
                count == len(arguments)
                and arguments[-1].case in (Case.SUBJECT, Case.AT, Case.WITH, Case.NONE)
                and not _is_dated(arguments[-1])
            )
        ):
            count -= 1
        return count
    subjects = [place for place, phrase in enumerate(arguments, 1) if phrase.case is Case.SUBJECT]
    outer = [place for place, phrase in enumerate(arguments, 1) if phrase.topical]
    return max([0, *outer, *subjects[:-1]])


def _is_adverb(phrase: Phrase) -> bool:
    return bool(phrase.terms) and all(term.kind is Kind.ADVERB for term in phrase.terms)


def _is_dated(phrase: Phrase) -> bool:
    return any(
        isinstance(term.value, DateValue) and term.value.edge != "until" and not term.aside for term in phrase.terms
    )


def _marker(phrase: Phrase) -> object:
    if _is_dated(phrase):
        return DateValue
    return (
        phrase.case if phrase.case in (Case.TOPIC, Case.SUBJECT, Case.IN, Case.AT, Case.WHEN, Case.RECIPIENT) else None
    )


def _split_definition(clause: Clause) -> list[Clause]:
    """In A는 회사로, B가 세웠다, the 로 is a copula that ends a clause."""
    for place, phrase in enumerate(clause.phrases[:-1], 1):
        before, after = clause.phrases[:place], clause.phrases[place:]
        if phrase.case is Case.OBJECT:
            break
        starts_over = any(each.case is Case.TOPIC for each in before) and any(each.case in _SUBJECTS for each in after)
        if phrase.case is Case.AS and (phrase.paused or starts_over) and not any(p.case is Case.AS for p in after[:3]):
            definition = Clause(link=Link.AND, stative=True, past=True, moods=clause.moods & {Mood.QUESTION})
            for member in before:
                definition.add(member)
            clause.phrases = after
            return [definition, clause]
    return [clause]


def _split_gaps(clause: Clause) -> list[Clause]:
    """Cut where a list starts over with a role that it has had: 감독은 A, 각본은 B."""
    parts, start = [], 0
    for index, (phrase, following) in enumerate(pairwise(clause.phrases), 1):
        if not (phrase.paused or phrase.case is Case.AND) or _marker(phrase) in (DateValue, Case.TOPIC):
            continue
        restart = next((p for p in clause.phrases[index : index + 3] if p.case is not Case.OF), following)
        if _marker(restart) and _marker(restart) in map(_marker, clause.phrases[start : index - 1]):
            part = Clause(link=Link.GAP, moods=set(clause.moods), negated=clause.negated, passive=clause.passive)
            phrase.case = Case.NONE if phrase.case is Case.AND else phrase.case
            for member in clause.phrases[start:index]:
                part.add(member)
            parts.append(part)
            start = index
    clause.phrases = clause.phrases[start:]
    return [*parts, clause]


def _split_measures(phrase: Phrase) -> list[Phrase]:
    """금메달 4개 은메달 1개 is a list without commas."""
    ends = [
        place
        for place, term in enumerate(phrase.terms, 1)
        if isinstance(term.value, Quantity) and term.value.unit and not term.aside
    ]
    units = {getattr(phrase.terms[end - 1].value, "unit", None) for end in ends}
    if len(ends) < 2 or len(units) > 1 or any(phrase.terms[start].value for start in [0, *ends[:-1]]):
        return [phrase]
    parts = []
    for start, end in pairwise([0, *ends[:-1]]):
        parts.append(Phrase(case=Case.AND, paused=True))
        parts[-1].clause = phrase.clause
        for term in phrase.terms[start:end]:
            parts[-1].add(term)
    del phrase.terms[: ends[-2]]
    return [*parts, phrase]


def _attach_phrases(clause: Clause) -> None:
    following: Phrase | None = None
    for place, phrase in reversed(list(enumerate(clause.phrases))):
        if phrase.case is Case.OF:
            phrase.parent = following or clause.modifies
        elif phrase.case is Case.AND and following:
            # A와 B의 C has two owners, but A의 B, C의 D has two members.
            is_whole = phrase.paused or (place > 0 and clause.phrases[place - 1].case is Case.OF)
            while is_whole and following.case is Case.OF and following.parent:
                following = following.parent
            phrase.parent = following
        elif phrase.case is Case.AND:
            phrase.case = Case.WITH if clause.verb else Case.NONE
        is_verb = clause.verb is not None and phrase is clause.predicate
        if not (is_verb or _is_adverb(phrase) or (_is_dated(phrase) and phrase.case is Case.NONE)):
            following = phrase


def _chain(clauses: list[Clause]) -> None:
    """A connective ties its clause to the next that is no modifier; one without tense may tie it to a modifier."""
    waiting: Clause | None = None
    for index, clause in enumerate(clauses):
        if clause.link is Link.ADNOMINAL:
            joins = waiting is not None and waiting is clauses[index - 1] and _is_inside(waiting, clause)
            if not joins:
                continue
        if waiting:
            waiting.following, clause.previous = clause, waiting
        if clause.link is Link.ADNOMINAL:
            waiting = _release(clause)
        else:
            waiting = None if clause.link is Link.FINAL else clause


def _is_inside(clause: Clause, modifier: Clause) -> bool:
    if clause.link is Link.GAP:
        return True
    return (
        clause.link is Link.AND
        and not clause.past
        and not clause.marked(Case.TOPIC)
        and (not modifier.stative or (modifier.past and not modifier.marked(Case.SUBJECT)))
    )


def _release(modifier: Clause) -> Clause | None:
    """Cut a modifier's chain off where it runs into the main one, which then goes on waiting."""
    inner = modifier
    while inner.previous and _is_inside(inner.previous, modifier):
        inner = inner.previous
        inner.modifies = modifier.modifies
    outer, inner.previous = inner.previous, None
    return outer


def _only_names(clause: Clause) -> bool:
    """The quoting form reports nothing in X라는 이름 or 했다는 점."""
    head = clause.modifies.terms[0].text if clause.modifies and clause.modifies.terms else None
    return head in ("점", "사실") or (
        head is not None and clause.verb is None and not clause.marked(Case.SUBJECT, Case.TOPIC) and head != "것"
    )


def _own_hedges(clause: Clause) -> set[Mood]:
    """개봉 예정이다 and 후보였다 hedge with a noun, and 당초 …이었으나 is overtaken by what follows."""
    last = clause.predicate.head
    words = [term.text for phrase in clause.phrases for term in phrase.terms if term.aside]
    words += [last.text] if last and clause.verb is None and len(clause.predicate.terms) > 1 else []
    was_at_first = any(term.text in lexicon.AT_FIRST for phrase in clause.phrases for term in phrase.terms)
    overtaken = {Mood.UNDONE} if was_at_first and clause.link is Link.BUT else set()
    return overtaken | {lexicon.HEDGES[word] for word in words if word in lexicon.HEDGES}


def _outer_hedges(clause: Clause) -> set[Mood]:
    if clause.link is Link.ADNOMINAL:
        return _hedges_of_head(clause.modifies) if clause.modifies and not (clause.stative and clause.verb) else set()
    outer = clause.following
    if outer is None:
        return set()
    if clause.link is Link.QUOTE:
        return set() if _vouches(outer) else {Mood.HEARSAY}
    if outer.verb and outer.verb.text in lexicon.UNDOING and _repeats_only(outer, clause):
        return {Mood.UNDONE}
    if clause.link is Link.BUT:
        return set()
    is_within = not (clause.past or clause.stative) and clause.link in (Link.AND, Link.GAP)
    return outer.moods & ({Mood.HEARSAY, *_SPREADING} if is_within else {Mood.HEARSAY})


def _repeats_only(outer: Clause, clause: Clause) -> bool:
    """Whether what `outer` is done to is left unsaid, or is a word of `clause`."""
    said = {term.text for phrase in clause.phrases for term in phrase.terms}
    heads = [phrase.head for phrase in outer.marked(Case.OBJECT, Case.SUBJECT)]
    return all(head is None or head.text in said for head in heads)


def _vouches(clause: Clause) -> bool:
    return clause.verb is not None and clause.verb.text in lexicon.VOUCHING and not (clause.negated or clause.moods)


def _hedges_of_head(head: Phrase) -> set[Mood]:
    """A modifier is taken for granted, unless it spells out a plan, a rumour or a 것 that is then doubted."""
    word = head.terms[0].text if head.terms else ""
    if word in lexicon.HEDGES and lexicon.HEDGES[word] is not Mood.CANDIDACY:
        return {lexicon.HEDGES[word]}
    if word not in ("것", "사실", "줄", "걸"):
        return set()
    outer = head.clause
    if head.case in (Case.AS, Case.OBLIQUE) or word == "줄":
        return set() if _vouches(outer) else {Mood.HEARSAY}
    said = {term.text for term in outer.predicate.terms}
    return {Mood.UNDONE} if said & lexicon.UNDOING or (outer.negated and outer.verb is None) else set()
