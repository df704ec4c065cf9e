"""Tables and lists as rows that can be filtered, counted and ranked."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cmp_to_key

from danseo._research.case.calc.operands import Measure, measure_of, order
from danseo.errors import InputError
from danseo.korean.text import squash

_TOTAL = re.compile(r"계|[합총소누]계|총?합|전체|평균|total")
_NOTE = re.compile(r"[※*]|(?:주|출처|자료|비고) ?\d?[):：]")
_BLANK = re.compile(r"[-–—·]?")


@dataclass(frozen=True)
class Row:
    ref: str
    columns: tuple[str, ...]
    cells: tuple[str, ...]

    def cell(self, column: str) -> str:
        place = column_place(self.columns, column)
        return self.cells[place] if place < len(self.cells) else ""

    def measure(self, column: str) -> tuple[Measure, str] | None:
        """None for a blank cell. One that cannot be read could hide any value, so it ends the calculation."""
        cell = self.cell(column)
        if _BLANK.fullmatch(squash(cell)):
            return None
        if (found := measure_of(cell)) is None:
            raise InputError(
                f"{self.ref} has {cell[:40]!r} under {column}, which is not one number or date. "
                "If that row does not belong, leave it out with a filter such as COLUMN != 'TEXT'."
            )
        return found

    @property
    def is_data(self) -> bool:
        """False for a row of totals, a repeated header, and a note."""
        first = next(filter(None, self.cells), "")
        spans = len(set(self.cells)) == 1 < len(self.cells) and not first.replace(",", "").isdigit()
        is_note = len(self.cells) > 1 and set(self.cells) <= {first, ""} and bool(_NOTE.match(first))
        is_total = any(_TOTAL.fullmatch(squash(cell)) for cell in self.cells[:1])
        return bool(first) and not (spans or is_note or is_total or self.cells == self.columns)


@dataclass(frozen=True)
class Sheet:
    ref: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    cut: str | None = None
    """Why rows may be missing."""
    ranked_by: str | None = None

    def require_whole(self) -> None:
        if self.cut:
            raise InputError(
                f"{self.ref} may lack rows ({self.cut}), so nothing can be claimed of the whole table. Add its other "
                f"pages, cite the passage that states the total, and calculate over whole(TOTAL, {self.ref}, ...)."
            )

    def where(self, *filters: Callable[[Row], bool]) -> "Sheet":
        self.require_whole()
        return replace(self, rows=tuple(row for row in self.rows if row.is_data and all(f(row) for f in filters)))

    def measured(self, column: str) -> list[tuple[Measure, Row]]:
        column_place(self.columns, column)
        found = [(reading, row) for row in self.rows if (reading := row.measure(column))]
        if len(units := {unit for (_, unit), _ in found if unit}) > 1:
            raise InputError(f"the column {column} of {self.ref} mixes the units {', '.join(sorted(units))}.")
        return [(measure, row) for (measure, _), row in found]

    def ranked(self, column: str, *, descending: bool) -> "Sheet":
        key = cmp_to_key(order)
        pairs = sorted(self.measured(column), key=lambda pair: key(pair[0]), reverse=descending)
        return replace(self, rows=tuple(row for _, row in pairs), ranked_by=column)

    def nth(self, place: int) -> Row:
        """From 1, or from -1 for the last. In a ranking, a place that two rows share has no one row."""
        if not 0 < abs(place) <= len(self.rows):
            raise InputError(f"{len(self.rows)} rows of {self.ref} pass the filter, so there is no row {place}.")
        row = self.rows[place - (place > 0)]
        if self.ranked_by:
            measured = self.measured(self.ranked_by)
            own = measured[place - (place > 0)][0]
            if len(tied := [other.ref for measure, other in measured if order(measure, own) == 0]) > 1:
                raise InputError(f"{', '.join(tied[:8])} tie under {self.ranked_by}. Add a filter, or cite them all.")
        return row


def join(total: int, parts: Sequence[Sheet], *, counts_pages: bool) -> Sheet:
    """The parts of a paged table as one, if they add up to the stated total of rows, or of pages."""
    if len({part.columns for part in parts}) > 1:
        raise InputError("whole() joins the pages of one table, but these tables have different columns.")
    pages = {tuple(row.cells for row in part.rows): part for part in parts}.values()
    rows: dict[tuple[str, ...], Row] = {}
    for row in (row for part in pages for row in part.rows if row.is_data):
        rows.setdefault(row.cells, row)
    if total != (len(pages) if counts_pages else len(rows)):
        raise InputError(
            f"the total is {total}, but these are {len(pages)} different pages with {len(rows)} different rows. "
            "Add the missing pages with `case add --page`."
        )
    return Sheet("+".join(part.ref for part in pages), parts[0].columns, tuple(rows.values()))


def column_place(columns: Sequence[str], name: str) -> int:
    """The column with this header, or with the only header that contains it, or with this number."""
    wanted, headers = squash(name), [squash(column) for column in columns]
    exact = [place for place, header in enumerate(headers) if header == wanted]
    numbered = [place for place in range(len(headers)) if str(place + 1) == wanted]
    places = exact or numbered or [place for place, header in enumerate(headers) if wanted in header]
    if len(places) != 1:
        listed = ", ".join(f"{number} {column[:30]!r}" for number, column in enumerate(columns[:20], 1))
        raise InputError(f"{name!r} names {len(places) or 'no'} columns. Use a header or a number from: {listed}.")
    return places[0]
