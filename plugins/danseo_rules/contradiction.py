"""When a passage that fails to prove a claim goes on to refute it."""

from danseo_rules import lexicon
from danseo_rules.claims import ParsedClaim, weight
from danseo_rules.grammar.tree import Case, Mood, Term
from danseo_rules.matching.alignment import Alignment, Fault, Flaw
from danseo_rules.reading import Reading

_SUPPOSED = {Mood.CONDITION, Mood.CONSEQUENCE}
_DECISIVE = (Flaw.VALUE, Flaw.POLARITY, Flaw.OPPOSITE, Flaw.EXCLUSIVE)


def refutation(
    claim: ParsedClaim, table: dict[int, list[Alignment]], reading: Reading
) -> tuple[Alignment, Fault] | None:
    """A passage about the same fact, which differs in a value or in polarity."""
    for column in zip(*table.values(), strict=True):
        if any(not alignment.faults for alignment in column):
            continue
        for alignment in sorted(column, key=lambda each: each.cost):
            fault = _deciding_fault(alignment) if _names_its_row(alignment, reading) else None
            if (
                fault
                and _rest_agrees(alignment, table[alignment.index])
                and not _may_yet_hold(fault, alignment, column)
            ):
                return alignment, fault
    return None


def _deciding_fault(alignment: Alignment) -> Fault | None:
    decisive = list(alignment.having(*_DECISIVE))
    # A word that differs is not also loose, unless its verb takes it back: 수령을 거부했다.
    is_taken_back = alignment.matches.get(alignment.statement.anchor, alignment.statement.anchor).clause.has_verb(
        lexicon.HEDGES
    )
    differing = {fault.term for fault in decisive if fault.flaw is not Flaw.VALUE and not is_taken_back}
    others = [f for f in alignment.faults if f not in decisive and not (f.flaw is Flaw.UNBOUND and f.term in differing)]
    if not decisive or (len(decisive) > 1 and any(fault.flaw is not Flaw.VALUE for fault in decisive)):
        return None
    if any(fault.flaw not in (Flaw.MISSING, Flaw.UNBOUND) or not _is_minor(fault.term, alignment) for fault in others):
        return None
    if decisive[0].flaw is not Flaw.VALUE and (others or alignment.statement.clause.moods & _SUPPOSED):
        return None
    shared = sum(map(weight, alignment.matches))
    return decisive[0] if shared >= 3 * len(others) else None


def _is_minor(term: Term, alignment: Alignment) -> bool:
    """A common word that says neither who nor when."""
    is_subject = term.phrase.head is term and term.phrase.case in (Case.SUBJECT, Case.TOPIC)
    is_time = term.text in lexicon.TIMES or term.text in lexicon.LATER
    return not (
        term.is_name
        or term.value
        or is_time
        or term is alignment.statement.anchor
        or (is_subject and alignment.statement.clause.negated)
    )


def _names_its_row(alignment: Alignment, reading: Reading) -> bool:
    """One row of several refutes only a claim that picks it out by another of its cells."""
    row = reading.passages[alignment.index]
    if row.kind != "row" or row.position is None or any(not t.clause.is_label for t in alignment.matches.values()):
        return True
    neighbours = reading.passages[max(alignment.index - 1, 0) : alignment.index + 2]
    return not any(each is not row and each.block == row.block for each in neighbours)


def _rest_agrees(alignment: Alignment, row: list[Alignment]) -> bool:
    """Whether the claim's other clauses are at least half there, as they would be if it spoke of this fact."""
    rest = {term for other in row if other is not alignment for term in other.statement.terms}
    missing = {fault.term for other in row if other is not alignment for fault in other.having(Flaw.MISSING)}
    return 2 * len(missing) <= len(rest)


def _may_yet_hold(fault: Fault, alignment: Alignment, column: tuple[Alignment, ...]) -> bool:
    """Things happen more than once: another passage may have the claimed value, in words that the rules miss."""
    terms = alignment.statement.terms
    for other in column:
        lacking = {each.term for each in other.having(Flaw.MISSING, Flaw.VALUE)}
        if (
            other is not alignment
            and fault.flaw is Flaw.VALUE
            and fault.term not in lacking
            and 2 * len(lacking) < len(terms)
        ):
            return True
    return False
