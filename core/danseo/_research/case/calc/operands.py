"""Numbers and dates as a calculation reads, compares and prints them."""

import datetime as dt
import re
from fractions import Fraction

from danseo.errors import InputError
from danseo.korean.text import normalize
from danseo.korean.values import DateValue, Quantity, find_values

Measure = Fraction | DateValue
"""A year alone is a number."""

_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_DECIMALS = 6


def measure_of(text: str) -> tuple[Measure, str] | None:
    """The one exact number or date in a cell or a literal, with its unit. Remarks in brackets are passed over."""
    match find_values(_ASIDE.sub(" ", normalize(text))):
        case [Quantity(amount=amount, unit=unit, upto=None, bound=None | "about")]:
            return amount, unit
        case [DateValue(low=(year, 1, 1), high=(last_year, 12, 31), bound=None)] if year == last_year:
            return Fraction(year), ""
        case [DateValue(bound=None, rough=False) as date] if date.first and date.low[:2] == date.high[:2]:
            return date, ""
    return None


def order(first: Measure, second: Measure) -> int:
    """Negative, zero or positive. A date equals the year or the month that it lies in."""
    keys = [_sort_key(measure) for measure in (first, second)]
    left, right = (key[: min(map(len, keys))] for key in keys)
    return (left > right) - (left < right)


def _sort_key(measure: Measure) -> tuple[Fraction | int, ...]:
    if isinstance(measure, Fraction):
        return (measure,)
    return measure.low if measure.low == measure.high else measure.low[:2]


def day_of(measure: Measure) -> dt.date:
    if isinstance(measure, Fraction) or measure.low != measure.high:
        raise InputError(f"{spell(measure)} is not a full day. Write one as 2020-03-01, or subtract years as numbers.")
    return dt.date(*measure.low)


def spell(measure: Measure) -> str:
    if isinstance(measure, DateValue):
        return "-".join(f"{int(part):02}" for part in _sort_key(measure))
    whole, decimals = divmod(abs(round(measure * 10**_DECIMALS)), 10**_DECIMALS)
    return f"{'-' * (measure < 0)}{whole}.{decimals:0{_DECIMALS}}".rstrip("0").rstrip(".")
