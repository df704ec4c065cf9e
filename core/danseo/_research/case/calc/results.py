"""Holding an agent's value, or a constraint, against the result of a calculation."""

import re
from fractions import Fraction

from danseo._evidence.occurrence import occurs_in
from danseo._research.case.calc.evaluate import Result
from danseo._research.case.calc.operands import measure_of, spell
from danseo._research.case.calc.sheets import Row
from danseo.korean.comparison import Fit, compare_values
from danseo.korean.text import normalize
from danseo.korean.values import Quantity, find_values


def spell_result(result: Result) -> str:
    match result:
        case bool():
            return str(result).lower()
        case Row():
            return result.ref
        case str():
            return result
    return spell(result)


def is_result(value: str, result: Result) -> bool:
    """A row yields any of its cells. A number may have a unit, and may be rounded to one decimal or more."""
    match result:
        case bool():
            return False
        case Row():
            return any(occurs_in(value, cell) for cell in result.cells)
        case str():
            return occurs_in(value, result)
    if (found := measure_of(value)) is None:
        return False
    decimals = re.search(r"\.(\d{1,9})(?![\d십백천만억조])", value)
    if decimals and isinstance(found[0], Fraction) and isinstance(result, Fraction):
        return occurs_in(spell(result), value) or bool(2 * abs(found[0] - result) * 10 ** len(decimals[1]) <= 1)
    return spell(found[0]) == spell(result) or occurs_in(spell(result), value)


def bears_out(result: Result, claim: str) -> bool:
    """A comparison must be true, and a number must be one that the claim states or admits."""
    match result:
        case bool() | Row():
            return result is not False
        case Fraction():
            amounts = (value for value in find_values(normalize(claim)) if isinstance(value, Quantity))
            fits = (compare_values(amount, Quantity(0, 0, result, amount.unit, amount.ordinal)) for amount in amounts)
            return occurs_in(spell(result), claim) or Fit.PROVES in fits
    return occurs_in(spell_result(result), claim)
