"""The phrases and clauses of a sentence that the claim does not have."""

from collections.abc import Iterator

from danseo_rules import lexicon
from danseo_rules.grammar.arguments import arguments, is_predicate_noun, subjects
from danseo_rules.grammar.tree import SUBJECTS, Case, Clause, Kind, Link, Mood, Phrase
from danseo_rules.leftovers.adverbials import harmless_kind
from danseo_rules.leftovers.asides import asides_and_marks
from danseo_rules.leftovers.coverage import Coverage
from danseo_rules.leftovers.nouns import noun_leftovers
from danseo_rules.matching.assertion import is_presupposed
from danseo_rules.matching.candidate import Candidate
from danseo_rules.matching.match import Leftover, Match


def sentence_leftovers(match: Match, covered: Coverage, candidate: Candidate) -> Iterator[Leftover]:
    clause = match.clause
    assert clause
    is_event = _is_event(clause)
    yield from noun_leftovers(match, covered, candidate, is_event=is_event)
    yield from asides_and_marks(covered)
    if is_presupposed(match):
        return
    yield from _predicate(match, clause, covered)
    for phrase in arguments(clause):
        if not phrase.terms or phrase.parent or covered.touches_within(phrase):
            continue
        text = covered.text_of(phrase.terms)
        # Of what another clause lends, only a setting bears on this one: 소설에서, 주말에는.
        is_setting = phrase.case is Case.IN or (phrase.topical and phrase.case not in SUBJECTS) or phrase.dates
        if phrase.clause is not clause and not is_setting:
            continue
        if all(map(covered.repeats, phrase.terms)):
            yield Leftover(text, "a matched word in another role", not any(term.is_name for term in phrase.terms))
        elif phrase is not clause.predicate and phrase is not clause.modifies:
            kind = harmless_kind(phrase, match, candidate, covered.sentence.clauses, is_event=is_event)
            yield Leftover(text, kind or "which may limit when or of what it holds", bool(kind))
    yield from _earlier_clauses(match, clause, covered, is_event=is_event)
    yield from _later_clauses(clause, covered)


def _is_event(clause: Clause) -> bool:
    """That something happened stays true without its time, place or cause. A state, a rule or a denial may not."""
    is_person = any(word.kind is Kind.PERSON for phrase in subjects(clause) for word in phrase.words[-1:])
    is_dated = any(date.first and not date.edge for p in clause.phrases if not p.topical for date in p.dates)
    is_told = clause.tense in ("past", "ongoing") or is_person or is_dated or Mood.PLAN in clause.moods
    return is_told and bool(clause.verb) and not (clause.stative or clause.negated)


def _predicate(match: Match, clause: Clause, covered: Coverage) -> Iterator[Leftover]:
    """The claim's predicate may be a noun of the passage, whose own predicate then has to leave it standing."""
    predicate = clause.predicate
    if covered.touches_within(predicate) or clause.link is Link.GAP:
        return
    is_empty = clause.has_verb(lexicon.CARRIERS) or (clause.passive and clause.has_verb(lexicon.BECOMING))
    is_empty &= match.statement.is_rank or not clause.has_verb({"오르다"})
    yield Leftover(covered.text_of(predicate.terms), "the passage's own predicate", is_empty)


def _earlier_clauses(match: Match, clause: Clause, covered: Coverage, *, is_event: bool) -> Iterator[Leftover]:
    """A clause before the matched one is harmless if it tells of a fact of its own."""
    has_own_object = any(covered.touches(p) and not p.dates for p in clause.marked(Case.OBJECT, Case.NONE)[:-1])
    for earlier in clause.earlier():
        if covered.touches(earlier.predicate):
            continue
        if any(map(covered.touches, earlier.marked(Case.OBJECT))) and not has_own_object:
            yield Leftover(covered.text_of(earlier.terms), "whose object need not be that of the next verb")
        ending = covered.text_of(earlier.predicate.terms)
        is_parallel = ending.endswith(("며", "면서", "데", "므로"))
        is_fact = earlier.past or is_parallel or earlier.link in (Link.BUT, Link.GAP)
        # With 고 or 어, a verb may be a postposition: 회원에 한해, 전편과 합쳐.
        has_subject = bool(earlier.marked(*SUBJECTS) and (earlier.stative or earlier.marked(Case.SUBJECT)))
        is_step = is_event and not (match.statement.is_measure and earlier.marked(Case.WITH))
        rest = [phrase for phrase in earlier.phrases[:-1] if phrase.case not in SUBJECTS and not phrase.parent]
        is_full = len(rest) > 1 or (ending.endswith("고") and bool(earlier.marked(Case.OBJECT)) and has_own_object)
        is_own_event = (has_subject or is_step or is_full) and not match.statement.is_rank
        is_supposed = (earlier.moods - clause.moods) & {Mood.CONDITION, Mood.SOLE_CONDITION, Mood.UNKNOWN}
        is_harmless = not is_supposed and (is_fact or is_own_event or Mood.PURPOSE in earlier.moods)
        kind = "an earlier fact" if is_harmless else "which may be a condition or an exception"
        yield Leftover(covered.text_of(earlier.terms), kind, is_harmless)
        if earlier.past or earlier.link is Link.BUT:
            # What comes before a finished fact bears on that one.
            return


def _later_clauses(clause: Clause, covered: Coverage) -> Iterator[Leftover]:
    """A clause after the matched one is harmless if "and" or "so" joins it, and it tells of something else."""
    while True:
        head, later = clause.modifies, clause.following
        if head:
            is_new = not covered.touches(head)
            if is_new and not (head.has({"것"}) and Mood.HEARSAY in clause.moods):
                yield Leftover(covered.text_of(head.terms), "the noun that the matched words describe", _is_thing(head))
            if not (is_predicate_noun(head) or head.has({"것"})):
                return
            if is_new and (head.clause.negated or head.clause.moods - clause.moods):
                yield Leftover(covered.text_of(head.clause.terms), "which does not assert it")
            clause = head.clause
        elif later:
            if not covered.touches(later.predicate):
                is_harmless = _adds_a_fact(clause, later)
                kind = "a further fact" if is_harmless else "which may take it back"
                yield Leftover(covered.text_of(later.terms), kind, is_harmless)
            clause = later
        else:
            end = max((term.end for term in clause.terms), default=0)
            rest = [term for term in covered.sentence.terms if term.start >= end > 0 and not term.aside]
            if not all(map(covered.has, rest)) and not clause.has_verb({"태어나다", "사망"}):
                yield Leftover(covered.text_of(rest), "which follows the statement")
            return


def _is_thing(head: Phrase) -> bool:
    """Whether a modified noun is what the clause tells of, and not a frame for it, as 혐의 and 꿈 are."""
    if head.has({"것"}):
        return head.clause.predicate.has(lexicon.VOUCHING)
    is_named = any(word.is_name for word in head.words) or head.case in (*SUBJECTS, Case.RECIPIENT)
    return is_named or head.has(lexicon.KINDS | lexicon.BARE_ADVERBIALS) or is_predicate_noun(head)


def _adds_a_fact(clause: Clause, later: Clause) -> bool:
    if clause.link in (Link.QUOTE, Link.BUT):
        return clause.link is Link.QUOTE and later.has_verb(lexicon.VOUCHING)
    if any(
        phrase.pointing and (phrase.terms or phrase.case is Case.OBJECT)
        for phrase in later.marked(*SUBJECTS, Case.OBJECT)
    ):
        # 이를 or 그 거래는 may be the very fact.
        return False
    own = [phrase for phrase in later.phrases if phrase.terms and not phrase.dates]
    if later.negated:
        return any(phrase.case in (*SUBJECTS, Case.OBJECT) for phrase in own) and bool(later.verb)
    return len(own) > 1 or not later.passive or later.has_verb(lexicon.EITHER_VOICE | lexicon.BECOMING)
