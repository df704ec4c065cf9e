"""The typed values of a text: its dates and its quantities."""

import datetime as dt

from danseo.korean.dates import DateValue, find_dates
from danseo.korean.quantities import Quantity, find_quantities

__all__ = ["DateValue", "Quantity", "Value", "find_values"]

Value = DateValue | Quantity


def find_values(text: str, today: dt.date | None = None, previous: DateValue | None = None) -> list[Value]:
    """The values of a normalised text, in order and without overlap.

    올해 and 어제 are values only if `today` is given. `previous`, the last date before the text, lends its year.
    """
    dates = find_dates(text, today, previous)
    rest = list(text)
    for date in dates:
        rest[date.start : date.end] = "\0" * (date.end - date.start)
    values: list[Value] = [*dates, *find_quantities("".join(rest))]
    return sorted(values, key=lambda value: value.start)
