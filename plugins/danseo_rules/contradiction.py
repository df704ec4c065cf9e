"""When a passage that fails to prove a claim goes on to refute it."""

from danseo_rules.alignment import Alignment, Fault, Flaw
from danseo_rules.claims import ParsedClaim, weight
from danseo_rules.reading import Reading

_DECISIVE = (Flaw.VALUE, Flaw.POLARITY, Flaw.OPPOSITE)


def refutation(claim: ParsedClaim, table: dict[int, list[Alignment]], reading: Reading) -> tuple[Alignment, Fault] | None:
    """A passage about the same fact, which differs in a value or in polarity."""
    for column in zip(*table.values(), strict=True):
        if any(not alignment.faults for alignment in column):
            continue
        for alignment in sorted(column, key=lambda each: each.cost):
            fault = _deciding_fault(alignment)
            if fault and not _may_yet_hold(fault, alignment, column):
                return alignment, fault
    return None


def _deciding_fault(alignment: Alignment) -> Fault | None:
    decisive = list(alignment.having(*_DECISIVE))
    others = [fault for fault in alignment.faults if fault not in decisive]
    if not decisive or (len(decisive) > 1 and any(fault.flaw is not Flaw.VALUE for fault in decisive)):
        return None
    if any(fault.flaw is not Flaw.MISSING or fault.term.is_name or fault.term.value for fault in others):
        return None
    shared = sum(map(weight, alignment.matches))
    return decisive[0] if shared >= 3 * len(others) else None


def _may_yet_hold(fault: Fault, alignment: Alignment, column: tuple[Alignment, ...]) -> bool:
    """Things happen more than once: another passage may have the claimed value, in words that the rules miss."""
    terms = alignment.statement.terms
    for other in column:
        lacking = {each.term for each in other.having(Flaw.MISSING, Flaw.VALUE)}
        if other is not alignment and fault.flaw is Flaw.VALUE and fault.term not in lacking and len(lacking) < len(terms) - 1:
            return True
    return False
