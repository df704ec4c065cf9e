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
    if phrase.is_adverb and all(word.text.endswith(("다", "히", "없이")) for word in words):
        return "the manner" if not clause.stative else None
    if phrase.dates and not words:
        # Beside a claimed date, only the other end of a stretch is idle.
        edges = {date.edge for date in phrase.dates}
        is_dated = any(term.date for term in statement.terms)
        is_idle = None not in edges if is_dated else is_event or (edges == {"from"} and not statement.is_measure)
        return "a date of the event" if is_idle else None
    if phrase.case in SUBJECTS:
        is_own = candidate.is_meant_by(phrase) or (statement.is_about_candidate and not phrase.limiter)
        is_outer = clause.link is not Link.FINAL and clause.verb and clause.marked(Case.SUBJECT) and phrase.topical
        return "the subject" if is_own or is_outer or (is_event and not statement.is_measure) else None
    if statement.is_rank or clause.negated or phrase.limiter or (phrase.topical and not is_event):
        return None
    if clause.stative and phrase.case not in (Case.OBLIQUE, Case.WITH):
        return None
    return _circumstance(phrase, clauses, is_event, statement.is_measure)


def _circumstance(phrase: Phrase, clauses: list[Clause], is_event: bool, is_measure: bool) -> str | None:
    case, words, head = phrase.case, phrase.words, phrase.terms[-1]
    is_named = any(word.is_name for word in words)
    # An amount may be shared with a companion.
    if is_measure and (not is_event or case is Case.WITH):
        return None
    if case in _PARTICIPANTS:
        # In a rule, 신청자에게 says for whom it holds.
        return "another participant or a cause" if is_event or is_named or case is not Case.RECIPIENT else None
    modifiers = [each for each in clauses if each.modifies is phrase]
    # With 로 or 에, a lone common noun may be an adverb: 서류상으로, 겉보기에.
    is_lone = len(phrase.terms) == 1 and not (is_named or head.value or modifiers or phrase.dependents(Case.OF))
    if case is Case.AS:
        # 동의하는 조건으로 and 여성으로는 are no role or means.
        is_plain = not (phrase.topical or head.text.endswith("적") or any(not each.stative for each in modifiers))
        is_noun = not is_lone or head.text.endswith(lexicon.TITLE_ENDINGS + lexicon.CAUSE_ENDINGS)
        return "a role, a means or a cause" if is_plain and is_noun else None
    is_place = head.text.endswith(lexicon.PLACE_ENDINGS) or (is_named and head.text not in lexicon.WORKS)
    is_place = is_place and head.kind is not Kind.TITLE and head.text != "시"
    if is_place and (case is Case.IN or (case is Case.AT and is_event)):
        return "a place or an occasion"
    is_when = case is Case.WHEN or (case is Case.AT and not is_lone) or not words or head.text in lexicon.LATER
    return "a circumstance of the event" if is_event and is_when and not phrase.clause.moods else None
