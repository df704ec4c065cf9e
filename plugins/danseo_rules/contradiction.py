"""When a passage that fails to prove a claim goes on to refute it."""

from collections.abc import Sequence

from danseo_rules.comparing import Table
from danseo_rules.grammar.tree import Mood
from danseo_rules.matching.match import Fault, Flaw, Match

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
    if not decisive or any(fault not in decisive and fault.flaw is not Flaw.TENSE for fault in match.faults):
        return None
    claimed = match.statement.clause
    is_supposed = any(Mood.CONDITION in each.moods for each in (claimed, *claimed.earlier()))
    is_value = all(fault.flaw is Flaw.VALUE for fault in decisive)
    if not is_value and (len(decisive) > 1 or is_supposed):
        return None
    return None if match.clause is None and match.obstacles else decisive[0]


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
