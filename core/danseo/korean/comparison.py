"""Whether a stated value proves a claimed one, rules it out, or leaves it open."""

from enum import Enum, auto
from fractions import Fraction

from danseo.korean.dates import UNKNOWN, Day
from danseo.korean.values import DateValue, Quantity, Value

_ROUGHLY = Fraction(1, 10)
_YEARS = range(1000, 2200)
_ENDLESS = Fraction(10**40)
_HAIR = 1 / _ENDLESS


class Fit(Enum):
    PROVES = auto()
    EXCLUDES = auto()
    OPEN = auto()


def are_comparable(claimed: Value, stated: Value) -> bool:
    """Whether both are dates, or both are amounts of one unit."""
    if isinstance(claimed, DateValue) and isinstance(stated, DateValue):
        return None in (claimed.edge, stated.edge) or claimed.edge == stated.edge
    if isinstance(claimed, Quantity) and isinstance(stated, Quantity):
        if claimed.unit and claimed.unit == stated.unit:
            return True
        return claimed.ordinal == stated.ordinal and "" in (claimed.unit, stated.unit)
    return False


def compare_values(claimed: Value, stated: Value, *, bare_numbers: bool = False) -> Fit:
    """120만 명 proves 100만 명 이상, 98만 명 excludes it, and 120만 원 leaves it open.

    With `bare_numbers`, a number without a unit is read as a table's cell is: 1984 as a year, and 6 as 6개.
    """
    if bare_numbers:
        claimed, stated = _read_bare(claimed, stated), _read_bare(stated, claimed)
    if not are_comparable(claimed, stated):
        return Fit.OPEN
    if isinstance(claimed, DateValue) and isinstance(stated, DateValue):
        return _fit_dates(claimed, stated)
    if isinstance(claimed, Quantity) and isinstance(stated, Quantity):
        return _fit_quantities(claimed, stated)
    return Fit.OPEN


def _read_bare(value: Value, other: Value) -> Value:
    """A number without a unit, in the terms of the value that it is compared with."""
    if isinstance(value, DateValue) or value.unit or value.ordinal:
        return value
    unit = other.unit if isinstance(other, Quantity) else ""
    if value.bound or value.end - value.start != 4 or value.amount not in _YEARS:
        return value._replace(unit=unit)
    year = int(value.amount)
    return value if unit else DateValue(value.start, value.end, (year, 1, 1), (year, 12, 31))


def _fit_dates(claimed: DateValue, stated: DateValue) -> Fit:
    if claimed.bound and claimed.bound == stated.bound and claimed.low == stated.low:
        return Fit.PROVES
    known = max(_unknown_parts(claimed.low), _unknown_parts(stated.low))
    low, high, first, last = (day[known:] for day in (claimed.low, claimed.high, stated.low, stated.high))
    if stated.bound or (claimed.bound and known):
        return Fit.OPEN
    if claimed.bound == "after":
        inside, outside = first >= low, last < low
    elif claimed.bound == "before":
        inside, outside = last < low, first > high
    else:
        inside, outside = low <= first and last <= high, last < low or first > high
    if inside:
        is_as_precise = known == _unknown_parts(claimed.low) and (stated.edge or not claimed.edge)
        return (
            Fit.PROVES
            if is_as_precise and (claimed.rough or claimed.low != claimed.high or not stated.rough)
            else Fit.OPEN
        )
    return Fit.EXCLUDES if outside and _is_firm(claimed, stated) else Fit.OPEN


def _is_firm(claimed: DateValue, stated: DateValue) -> bool:
    """False where a date outside the claimed period may yet agree with it."""
    years_apart = max(claimed.low[0] - stated.high[0], stated.low[0] - claimed.high[0])
    if stated.carried and years_apart > 0:
        return False
    if claimed.rough != stated.rough and years_apart <= (0 if claimed.low[0] == claimed.high[0] else 10):
        return False
    runs_on = stated.edge == "from" and claimed.low > stated.low
    ran_before = stated.edge == "until" and claimed.low < stated.low
    return bool(claimed.edge) or not (runs_on or ran_before)


def _unknown_parts(day: Day) -> int:
    return 0 if day[0] != UNKNOWN else 1 if day[1] != UNKNOWN else 2


def _fit_quantities(claimed: Quantity, stated: Quantity) -> Fit:
    if claimed.unit in ("회", "년", "일") and claimed.ordinal and not stated.ordinal:
        return Fit.OPEN
    (low, high), (first, last) = _span(claimed), _span(stated)
    is_same = (claimed.amount, claimed.upto) == (stated.amount, stated.upto)
    if (low <= first and last <= high) or (is_same and (claimed.bound, stated.bound) == (None, "about")):
        return Fit.PROVES
    return Fit.EXCLUDES if (last < low or first > high) and claimed.unit == stated.unit else Fit.OPEN


def _span(quantity: Quantity) -> tuple[Fraction, Fraction]:
    low, high = quantity.amount, quantity.upto or quantity.amount
    return {
        None: (low, high),
        "about": (low - abs(low) * _ROUGHLY, high + abs(high) * _ROUGHLY),
        "at_least": (low, _ENDLESS),
        "over": (low + _HAIR, _ENDLESS),
        "at_most": (-_ENDLESS, high),
        "under": (-_ENDLESS, high - _HAIR),
    }[quantity.bound]
