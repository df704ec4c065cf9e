"""When a passage that fails to prove a claim goes on to refute it."""

from collections.abc import Sequence

from danseo_rules import lexicon
from danseo_rules.claims import weight
from danseo_rules.comparing import Table
from danseo_rules.grammar.tree import SUBJECTS, Mood, Term
from danseo_rules.matching.match import Fault, Flaw, Match

_SUPPOSED = {Mood.CONDITION, Mood.CONSEQUENCE}
_DECISIVE = (Flaw.VALUE, Flaw.POLARITY, Flaw.OPPOSITE, Flaw.EXCLUSIVE)


def refutation(table: Table) -> tuple[Match, Fault] | None:
    """A passage about the same fact, which differs in a value or in polarity."""
    for column in zip(*table.values(), strict=True):
        if any(not match.faults for match in column):
            continue
        for match in sorted(column, key=lambda each: each.cost):
            fault = _deciding_fault(match)
            if fault and _rest_agrees(match, table[match.index]) and not _may_yet_hold(fault, match, column):
                return match, fault
    return None


def _deciding_fault(match: Match) -> Fault | None:
    decisive = match.having(*_DECISIVE)
    others = [fault for fault in match.faults if fault not in decisive and fault.flaw is not Flaw.TENSE]
    if not decisive or (len(decisive) > 1 and any(fault.flaw is not Flaw.VALUE for fault in decisive)):
        return None
    if any(fault.flaw not in (Flaw.MISSING, Flaw.UNBOUND) or not _is_minor(fault.term, match) for fault in others):
        return None
    if decisive[0].flaw is not Flaw.VALUE and (others or match.statement.clause.moods & _SUPPOSED):
        return None
    if (others or match.clause is None) and match.obstacles:
        return None
    return decisive[0] if sum(map(weight, match.hits)) >= 4 * len(others) else None


def _is_minor(term: Term, match: Match) -> bool:
    """A common word that says neither who nor when."""
    is_subject = term.phrase.head is term and term.phrase.case in SUBJECTS
    is_time = term.text in lexicon.TIMES or term.text in lexicon.LATER
    return not (term.is_name or term.value or is_time or is_subject or term is match.statement.anchor)


def _rest_agrees(match: Match, row: list[Match]) -> bool:
    """Whether the claim's other clauses are at least half there, as they would be if it spoke of this fact."""
    rest = {term for other in row if other is not match for term in other.statement.terms}
    missing = {fault.term for other in row if other is not match for fault in other.having(Flaw.MISSING)}
    return 2 * len(missing) <= len(rest)


def _may_yet_hold(fault: Fault, match: Match, column: Sequence[Match]) -> bool:
    """Things happen more than once: another passage may have the claimed value, in words that the rules miss."""
    lacks = [{each.term for each in other.having(Flaw.MISSING, Flaw.VALUE)} for other in column if other is not match]
    size = len(match.statement.terms)
    return fault.flaw is Flaw.VALUE and any(fault.term not in each and 2 * len(each) < size for each in lacks)
