"""Whom a clause is about. A claim that names no subject is about the candidate."""

from collections.abc import Iterator

from danseo_rules import lexicon
from danseo_rules.grammar.arguments import is_predicate_noun, subjects
from danseo_rules.grammar.roles import takes_either_voice
from danseo_rules.grammar.tree import SUBJECTS, Case, Clause, Kind, Link, Phrase
from danseo_rules.matching.candidate import Candidate
from danseo_rules.matching.match import Fault, Flaw, Match
from danseo_rules.page import ParsedPage


def subject_faults(match: Match, page: ParsedPage, candidate: Candidate) -> Iterator[Fault]:
    if candidate.names and not match.statement.is_keyword and (other := _other_subject(match, page, candidate)):
        yield Fault(Flaw.OTHER_SUBJECT, match.statement.anchor, " ".join(term.text for term in other.terms))


def _other_subject(match: Match, page: ParsedPage, candidate: Candidate) -> Phrase | None:
    assert match.clause
    matched = {hit.term.phrase for hit in match.hits.values()}
    found = [phrase for phrase in _in_candidates_place(match.statement.clause, match.clause) if phrase not in matched]
    if not match.statement.is_about_candidate:
        return next((phrase for phrase in found if phrase.case is Case.TOPIC and candidate.is_another(phrase)), None)
    if found and found[0].terms:
        is_foreign = candidate.is_another(found[0]) or (
            _is_binding(found[0], match.clause) and not candidate.is_meant_by(found[0])
        )
        # The 영화 of 개봉한 영화를 is just some film.
        is_any = found[0] is match.clause.modifies and found[0].case not in SUBJECTS and found[0].has(lexicon.KINDS)
        return found[0] if is_foreign or (is_any and not found[0].pointing) else None
    before = _previous_subject(page, match.index)
    if before and found and before.clause.verb is None and not candidate.is_meant_by(before):
        # After 감독은 김철수이다, 그 is 김철수.
        return next(filter(candidate.is_another, (before, before.clause.predicate)), None)
    return before if before and candidate.is_another(before) else None


def _in_candidates_place(claimed: Clause, stated: Clause) -> list[Phrase]:
    """The phrases that stand where the claim has the candidate, nearest first."""
    found, head = subjects(stated), stated.modifies
    undergoes = (claimed.passive or takes_either_voice(claimed)) and not claimed.marked(Case.OBJECT)
    if undergoes and stated.verb and not stated.passive:
        if objects := stated.marked(Case.OBJECT):
            return objects
        if stated.has_verb(lexicon.MAKING) or not takes_either_voice(stated):
            found = [phrase for phrase in found if phrase not in stated.marked(Case.SUBJECT)]
    # A modifier of a predicate noun describes that predicate's subject: X는 1978년에 설립된 기관이다.
    is_predicate = head is not None and is_predicate_noun(head)
    is_of_a_place = stated.has_verb(lexicon.LOCATING) or (head and all(term.kind is Kind.PLACE for term in head.terms))
    describes = head and is_predicate and (not head.parent or is_of_a_place)
    heads = [head] if head and head.terms and not describes and not head.has({"것"}) else []
    return [*(p for p in found if p.clause is stated), *heads, *(p for p in found if p.clause is not stated)]


def _is_binding(subject: Phrase, stated: Clause) -> bool:
    """A topic holds for later clauses, unless it is an attribute: 종교는 불교이며, 서울에서 활동했다."""
    if subject.clause is stated or subject is stated.modifies:
        return subject.clause is stated or stated.link is Link.ADNOMINAL
    is_attribute = len(subject.terms) == 1 and subject.clause.verb is None
    is_earlier = subject.terms[0].start < stated.predicate.terms[0].start if stated.predicate.terms else True
    is_named = (
        any(term.is_name for term in subject.terms) and subject.clause is stated.previous and not subject.clause.past
    )
    return is_earlier and (
        (subject.case is Case.TOPIC and not is_attribute) or (is_named and not stated.marked(Case.OBJECT))
    )


def _previous_subject(page: ParsedPage, index: int) -> Phrase | None:
    """The subject of the sentence before, which a sentence without one goes on about."""
    clauses = page.words(index - 1).sentence.clauses if page.follows(index) else []
    if not clauses:
        return None
    # 속편이다 is a sentence about the sequel.
    relatives = [
        phrase for phrase in clauses[-1].phrases if phrase.has(lexicon.RELATIVES) and len(clauses[-1].phrases) == 1
    ]
    return next(iter([*subjects(clauses[-1]), *relatives]), None)
