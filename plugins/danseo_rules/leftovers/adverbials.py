"""Which whole phrases of the matched clause a claim may leave out."""

from danseo_rules import lexicon
from danseo_rules.grammar.tree import SUBJECTS, Case, Clause, Kind, Link, Phrase
from danseo_rules.matching.candidate import Candidate
from danseo_rules.matching.match import Match

_PARTICIPANTS = (Case.AND, Case.OBJECT, Case.RECIPIENT, Case.WITH, Case.BY, Case.OBLIQUE, Case.FROM, Case.UNTIL)


def harmless_kind(
    phrase: Phrase, match: Match, candidate: Candidate, clauses: list[Clause], *, is_event: bool
) -> str | None:
    """The harmless kind that a phrase is of, or None."""
    statement, clause, words = match.statement, match.clause, phrase.words
    assert clause
    if words and all(word.text in lexicon.PLAIN_ADVERBS for word in words) and not phrase.topical:
        return "a plain adverb" if is_event or not phrase.has(lexicon.TIMES) else None
    if phrase.has({"대비"}) and clause.has_verb(lexicon.CHANGES):
        return "what a change is measured from"
    if phrase.limiter == "따르면":
        return "an official source" if words and words[-1].text.endswith(lexicon.SOURCE_ENDINGS) else None
    if phrase.is_adverb and all(word.text.endswith(("다", "히")) for word in words):
        return "the manner"
    if phrase.dates and not words:
        return "a date of the event" if _is_idle_date(phrase, match, clause, is_event) else None
    if phrase.case in SUBJECTS:
        is_own = candidate.is_meant_by(phrase) or (statement.is_about_candidate and not phrase.limiter)
        is_outer = clause.link is not Link.FINAL and clause.verb and clause.marked(Case.SUBJECT) and phrase.topical
        is_named = any(word.is_name for word in words[-2:])
        return "the subject" if is_own or is_named or is_outer or (is_event and not statement.is_measure) else None
    if statement.is_rank or clause.negated or phrase.limiter or (phrase.topical and not is_event):
        return None
    if clause.stative and phrase.case not in (Case.OBLIQUE, Case.WITH):
        return None
    return _circumstance(phrase, clauses, is_event, statement.is_measure)


def _is_idle_date(phrase: Phrase, match: Match, clause: Clause, is_event: bool) -> bool:
    """When something happened, since when it holds, or the other end of a claimed stretch."""
    statement, dates = match.statement, phrase.dates
    if any(term.date for term in statement.terms):
        return all(date.edge for date in dates)
    if is_event or (clause.tense == "past" and statement.clause.tense == "past"):
        return True
    is_told = clause.tense == "present" and not (clause.stative or phrase.topical)
    is_once = is_told and all(date.first and not date.edge for date in dates)
    return not statement.is_measure and (is_once or all(date.edge == "from" for date in dates))


def _circumstance(phrase: Phrase, clauses: list[Clause], is_event: bool, is_measure: bool) -> str | None:
    case, words, head = phrase.case, phrase.words, phrase.terms[-1]
    is_named = any(word.is_name for word in words)
    if is_measure and not is_event:
        return None
    if case in _PARTICIPANTS:
        # In a rule, 신청자에게 says for whom it holds.
        return "another participant or a cause" if is_event or is_named or case is not Case.RECIPIENT else None
    if case is Case.AS:
        # 부분적으로, 말로는 and 동의하는 조건으로 are no role or means.
        is_described = any(each.modifies is phrase and not each.stative for each in clauses)
        is_bare = not (phrase.topical or is_described or is_measure or head.text.endswith("적"))
        return "a role or a means" if is_bare or (is_event and head.is_name) else None
    is_place = head.text.endswith(lexicon.PLACE_ENDINGS) or (is_named and head.text not in lexicon.KINDS)
    is_place = is_place and head.kind is not Kind.TITLE and head.text != "시"
    if is_place and (case is Case.IN or (case is Case.AT and head.is_name)):
        return "a place or an occasion"
    is_when = is_event and (case in (Case.AT, Case.WHEN) or not words)
    return "a circumstance of the event" if is_when or (head.text in lexicon.LATER and not is_measure) else None
