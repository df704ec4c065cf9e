"""The dates and numbers of a claim, held against those of the text that is cited for it.

A judge contradicts only a sentence whose wording it follows. An agent cites paraphrases, so values are compared alone.
"""

import datetime as dt
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from danseo.cases.standing import stands
from danseo.korean.text import normalize
from danseo.korean.values import DateValue, Quantity, Value, find_values

_YEARS = range(1000, 2200)
_ROUGHLY = Fraction(1, 10)


class Doubt(NamedTuple):
    """A value of the claim that the citations do not bear out."""

    claimed: str
    against: str | None
    """What they say instead, or None if they are silent."""


def doubts(
    claim: str, cited: Iterable[str], around: Iterable[str], today: dt.date | None, answer: str | None = None
) -> Iterator[Doubt]:
    """A value in `around` (titles and headings) can bear the claim out but never clashes, nor does the answer."""
    claim = normalize(claim)
    found, nearby = _spelled_values(cited), _spelled_values(around)
    for value in find_values(claim, today):
        if any(_agrees(value, other) for other, _ in [*found, *nearby]):
            continue
        against = (words for other, words in found if _clashes(value, other) and not _is_answer(words, answer))
        in_stretch = _lies_in_stretch(value, [other for other, _ in found])
        yield Doubt(claim[value.start : value.end], None if in_stretch else next(against, None))


def _is_answer(words: str, answer: str | None) -> bool:
    return answer is not None and (stands(answer, words) or stands(words, answer))


def _spelled_values(texts: Iterable[str]) -> list[tuple[Value, str]]:
    return [(value, text[value.start : value.end]) for text in map(normalize, texts) for value in find_values(text)]


def _agrees(claimed: Value, found: Value) -> bool:
    if isinstance(claimed, Quantity):
        if isinstance(found, DateValue):
            return not claimed.unit and claimed.amount == found.low[0] == found.high[0]
        return _has_unit_of(claimed, found) and admits(claimed, found.amount)
    periods = _periods(claimed, found)
    if periods is None:
        return False
    (low, high), (found_low, found_high) = periods
    return low <= found_low and found_high <= high


def _clashes(claimed: Value, found: Value) -> bool:
    if isinstance(claimed, Quantity):
        if isinstance(found, DateValue) or claimed.ordinal != found.ordinal:
            return False
        if _as_year(claimed) or _as_year(found):
            return bool(_as_year(claimed) and _as_year(found))
        is_cell = not found.unit and not found.ordinal
        return (claimed.unit == found.unit or is_cell) and not admits(found, claimed.amount)
    periods = _periods(claimed, found)
    if periods is None:
        return False
    (low, high), (found_low, found_high) = periods
    return found_high < low or high < found_low


def _has_unit_of(claimed: Quantity, found: Quantity) -> bool:
    return not (claimed.unit and found.unit) or claimed.unit == found.unit


def admits(quantity: Quantity, amount: Fraction) -> bool:
    own = quantity.amount
    return {
        None: own <= amount <= (own if quantity.upto is None else quantity.upto),
        "at_least": amount >= own,
        "over": amount > own,
        "at_most": amount <= own,
        "under": amount < own,
        "about": abs(amount - own) <= abs(own) * _ROUGHLY,
    }[quantity.bound]


Period = tuple[tuple[int, ...], tuple[int, ...]]


def _periods(claimed: DateValue, found: Value) -> tuple[Period, Period] | None:
    """Both as periods, without the year or month that one of them leaves unsaid."""
    other = found if isinstance(found, DateValue) else _as_year(found)
    if other is None:
        return None
    known = next(place for place in range(3) if claimed.low[place] and other.low[place])
    return _period(claimed, known), _period(other, known)


def _period(date: DateValue, known: int) -> Period:
    low = (-9999,) if date.bound == "before" else date.low[known:]
    high = (9999,) if date.bound == "after" else date.high[known:]
    return low, high


def _as_year(quantity: Quantity) -> DateValue | None:
    """A bare 1984, as a table's cell has it."""
    if quantity.unit or quantity.bound or quantity.end - quantity.start != 4 or quantity.amount not in _YEARS:
        return None
    year = int(quantity.amount)
    return DateValue(quantity.start, quantity.end, (year, 1, 1), (year, 12, 31))


def _lies_in_stretch(claimed: Value, found: list[Value]) -> bool:
    """2005년 does not clash with 2003년부터 2008년까지."""
    if not isinstance(claimed, DateValue) or claimed.edge:
        return False
    dates = [date for date in found if isinstance(date, DateValue)]
    began = any(date.edge == "from" and date.low <= claimed.low for date in dates)
    return began and any(date.edge == "until" and claimed.high <= date.high for date in dates)
