"""Whether the passage asserts what the claim asserts: the same polarity, mood, tense and voice."""

from collections.abc import Iterator

from danseo_rules import lexicon
from danseo_rules.grammar.roles import takes_either_voice
from danseo_rules.grammar.tree import Case, Clause, Kind, Link, Mood
from danseo_rules.matching.match import Fault, Flaw, Match
from danseo_rules.matching.words import WordIndex

_WEAKER_THAN_FACT = {Mood.HEARSAY, Mood.ABILITY}


def is_presupposed(match: Match) -> bool:
    """Whether one phrase takes the claim for granted, whatever its clause says: 김상춘 교수, 부산 범어사, 졸업 후."""
    statement = match.statement
    anchor = match.hits[statement.anchor].term
    if statement.is_keyword or (statement.is_dated_topic and anchor.phrase.case is Case.TOPIC):
        return not (anchor.clause.negated or anchor.clause.moods)
    if statement.is_rank or anchor.kind is Kind.VERB:
        return False
    if statement.anchor.kind is Kind.VERB:
        is_over = any(term.text in lexicon.LATER for term in anchor.followers[:1])
        return is_over and match.clause is not None and match.clause.tense == "past"
    if statement.clause.verb and not (statement.clause.has_verb(lexicon.LOCATING) and anchor.kind is Kind.PLACE):
        return False
    others = [hit.term for term, hit in match.hits.items() if term.phrase is not statement.anchor.phrase]
    if any(term.quantity and term.quantity.unit == "세" and term.phrase.parent is anchor.phrase for term in others):
        return len(statement.phrases) == 2
    pairs = [sorted((anchor, other), key=lambda term: term.start) for other in others if other.phrase is anchor.phrase]
    return any(
        (first.kind is Kind.PERSON and second.text.endswith(lexicon.TITLE_ENDINGS))
        or (first.kind is Kind.PLACE and first is anchor and bool(statement.clause.verb))
        or (second.is_name and not first.value)
        for first, second in pairs
    )


def assertion_faults(match: Match, words: WordIndex) -> Iterator[Fault]:
    assert match.clause
    term, claimed = match.statement.anchor, match.statement.clause
    hit = match.hits[term]
    stated = Clause() if is_presupposed(match) else match.clause
    is_opposite = term.value is None and hit not in words.find(term)
    if is_opposite and claimed.negated != stated.negated:
        # What has not risen need not have fallen.
        yield Fault(Flaw.MISSING, term)
    elif is_opposite or claimed.negated != stated.negated:
        yield Fault(Flaw.OPPOSITE if is_opposite else Flaw.POLARITY, term, hit.term.text)
    if mood := _other_mood(claimed, stated):
        yield Fault(Flaw.MOOD, term, mood)
    elif _tenses_differ(claimed, stated):
        yield Fault(Flaw.TENSE, term, words.sentence.text[hit.start :].split(" ")[0].rstrip(".,"))
    if _voices_differ(match, claimed, stated):
        yield Fault(Flaw.ROLE, term)
    for each, found in match.hits.items():
        phrase = found.term.phrase
        if each is each.phrase.head and each.phrase.limiter not in ("", phrase.limiter):
            # A만 needs its 만 on the page, and a list that goes on beyond A refutes it.
            matched = {hit.term.phrase for hit in match.hits.values()}
            members = [p.head for p in phrase.clause.phrases if p.bearer is phrase.bearer and p not in matched]
            is_refuted = each.phrase.limiter in ("만", "뿐") and members and members[0]
            yield Fault(Flaw.EXCLUSIVE, each, is_refuted.text) if is_refuted else Fault(Flaw.UNBOUND, each)


def _other_mood(claimed: Clause, stated: Clause) -> str | None:
    if extra := stated.moods - claimed.moods:
        return next(mood for mood in Mood if mood in extra).value
    # The present tense tells of plans too: 내년에 도입한다.
    implied = _WEAKER_THAN_FACT if stated.tense == "past" else {Mood.PLAN, *_WEAKER_THAN_FACT}
    return "a fact" if claimed.moods - stated.moods - implied else None


def _tenses_differ(claimed: Clause, stated: Clause) -> bool:
    """What was so need not be so now, and what is to happen has not happened."""
    if claimed.moods or (claimed.modifies and claimed.modifies.terms):
        return False
    is_state = claimed.stative or claimed.has_verb(lexicon.LOCATING)
    is_dated = any(term.date for term in claimed.terms)
    if claimed.tense == "past":
        is_told = stated.link is Link.FINAL or (is_dated and not stated.modifies)
        is_unfinished = stated.tense == "ongoing" and not stated.past and bool(stated.marked(Case.OBJECT))
        return (stated.tense == "present" or is_unfinished) and is_told and not (is_state or stated.stative)
    was_so = stated.tense == "past" and (stated.past or stated.stative or stated.has_verb(lexicon.LOCATING))
    is_lasting = claimed.tense is not None and stated.link is Link.FINAL and bool(claimed.verb)
    is_amount = any(term.quantity for term in claimed.terms) and bool(stated.verb) != bool(claimed.verb)
    return was_so and not (is_dated or is_amount) and (is_state or is_lasting)


def _voices_differ(match: Match, claimed: Clause, stated: Clause) -> bool:
    """A claim without a subject has only its voice to say whether the candidate did it or underwent it."""
    if not (claimed.verb and stated.verb) or claimed.passive == stated.passive:
        return False
    if claimed.marked(Case.OBJECT):
        return match.statement.is_about_candidate and stated.passive and not stated.marked(Case.BY, Case.OBJECT)
    return match.statement.is_about_candidate and not (takes_either_voice(claimed) or claimed.marked(Case.BY))
