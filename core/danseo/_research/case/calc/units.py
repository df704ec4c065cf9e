"""What kind of number each operand is, so that a month is not taken from a year."""

import re
from collections.abc import Iterable
from fractions import Fraction

from danseo.errors import InputError
from danseo.korean.text import normalize
from danseo.korean.values import DateValue, find_values

YEAR, MONTH, DAY = "a year", "a month of the year", "a day of the month"
_PART_OF_A_DATE = {"년": YEAR, "월": MONTH, "일": DAY}
_YEARS_LONG = {"년", "세"}
_MEASURES = {*_YEARS_LONG, *_PART_OF_A_DATE.values(), "개월", "주", "일", "원", "%", "m", "g"}
"""Counters such as 명 and 곳 may be added to each other. These may not."""

Kinds = frozenset[str]
"""The kinds that a number has in the texts. Empty if it may be of any."""


def kinds_in(number: Fraction, texts: Iterable[str]) -> Kinds:
    kinds = set()
    for text in map(normalize, texts):
        for value in find_values(text):
            if isinstance(value, DateValue):
                parts = re.findall(r"(\d+) ?([년월일]?)", text[value.start : value.end])
                kinds |= {_PART_OF_A_DATE.get(unit, "") for digits, unit in parts if int(digits) == number}
            elif value.amount == number:
                kinds.add(value.unit)
    return frozenset() if "" in kinds else frozenset(kinds)


def kinds_of_sum(left: Kinds, right: Kinds, *, subtracts: bool) -> Kinds:
    if not left or not right:
        return frozenset()
    if YEAR in left & right:
        return frozenset({"년"} if subtracts else ())
    for one, other in ((left, right), (right, left)):
        if YEAR in one and other & _YEARS_LONG:
            return frozenset({YEAR})
    if left & right or (left & _YEARS_LONG and right & _YEARS_LONG) or (left - _MEASURES and right - _MEASURES):
        return left & right
    raise InputError(
        f"--calc {'subtracts' if subtracts else 'adds'} numbers of two kinds: {_named(left)} and {_named(right)}. "
        "Use numbers of one kind, or days, months or years on two whole dates."
    )


def _named(kinds: Kinds) -> str:
    return " or ".join(kind if kind in _PART_OF_A_DATE.values() else f"an amount in {kind}" for kind in sorted(kinds))
