"""Tables with horizontal rules alone. The gaps in their text give the columns."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

from danseo_documents.pdf.drawing import Rule
from danseo_documents.pdf.glyphs import Box, Glyph
from danseo_documents.pdf.lines import Line, lines_of, rows_from_top, split_at_gaps
from danseo_documents.pdf.table import FIGURE, NEAR

Span = tuple[float, float]

_SHORTEST_RULE = 60
# In ems: the least gap between two cells, and the width from which text in every column is running text.
_COLUMN_GAP = 0.9
_RUNNING_TEXT = 11
_MOST_BANDS_WITHOUT_ROW_RULES = 3


class _Band(NamedTuple):
    """The space between two rules."""

    top: float
    bottom: float
    rows: list[list[Line]]
    """Each line of text, cut at its wide gaps."""


def open_tables(rules: Sequence[Rule], glyphs: Sequence[Glyph]) -> Iterator[list[Box]]:
    by_height = sorted(glyphs, key=lambda glyph: glyph.baseline)
    for (left, right), heights in _stacks(rules):
        held = [glyph for glyph in by_height if left - NEAR < glyph.left < right]
        baselines = [glyph.baseline for glyph in held]
        bands = [
            _band(top, bottom, held[bisect_left(baselines, bottom - 1) : bisect_left(baselines, top - 1)])
            for top, bottom in pairwise(heights)
            if top - bottom > 2 * NEAR
        ]
        for table in _tabular_runs(bands, right - left):
            if boxes := _cells(table, left, right):
                yield boxes


def _stacks(rules: Sequence[Rule]) -> list[tuple[Span, list[float]]]:
    """The heights, from the top, of the rules that start and end alike."""
    stacks: dict[Span, list[float]] = {}
    for y, start, end in sorted((rule for rule in rules if rule.end - rule.start > _SHORTEST_RULE), reverse=True):
        span = next((s for s in stacks if abs(s[0] - start) + abs(s[1] - end) < 3 * NEAR), (start, end))
        stacks.setdefault(span, []).append(y)
    return [(span, heights) for span, heights in stacks.items() if len(heights) > 1]


def _band(top: float, bottom: float, glyphs: Sequence[Glyph]) -> _Band:
    rows = (lines_of(split_at_gaps(row, _COLUMN_GAP)) for row in rows_from_top(reversed(glyphs)))
    return _Band(top, bottom, [row for row in rows if row])


def _tabular_runs(bands: Sequence[_Band], width: float) -> Iterator[list[_Band]]:
    """Neighbouring bands with cells. One with a single text stays between them if it is no higher than they are."""
    marks = [_has_cells(band, width) for band in bands]
    for index, (above, band, below) in enumerate(zip(bands, bands[1:], bands[2:], strict=False), 1):
        lower = min(other.top - other.bottom for other in (above, below))
        if marks[index - 1] and marks[index + 1] and len(band.rows) == 1 and band.top - band.bottom < lower * 1.2:
            marks[index] = True
    for is_table, run in groupby(zip(bands, marks, strict=True), key=lambda marked: marked[1]):
        if is_table:
            yield [band for band, _ in run]


def _has_cells(band: _Band, width: float) -> bool:
    split = [row for row in band.rows if len(row) > 1]
    if not split or any(len(row) == 1 and row[0].right - row[0].left > width * 0.75 for row in band.rows):
        return False
    # Between the rules of a running head and foot lies a whole page, which a table would fill.
    heights = [band.top, *(row[0].middle for row in band.rows), band.bottom]
    if any(upper - lower > 5 * split[0][0].size for upper, lower in pairwise(heights)):
        return False
    narrowest = median(min((part.right - part.left) / part.size for part in row) for row in split)
    return len(split) >= len(band.rows) / 4 and (len(band.rows) < 3 or narrowest < _RUNNING_TEXT)


def _cells(bands: Sequence[_Band], left: float, right: float) -> list[Box]:
    has_row_rules = len(bands) > _MOST_BANDS_WITHOUT_ROW_RULES
    rows = [row for band in bands for row in ([band] if has_row_rules else _rows_by_text(band))]
    columns = _columns(rows) if len(rows) > 1 else []
    if len(columns) < 2 or (len(bands) == 1 and len(rows) < 3):
        return []
    gutters = [(before[1] + after[0]) / 2 for before, after in pairwise(columns)]
    boxes = []
    for row in rows:
        parts = [part for line in row.rows for part in line]
        edges = [x for x in gutters if not any(part.left < x < part.right for part in parts)]
        boxes += [(start, row.bottom, end, row.top) for start, end in pairwise([left, *edges, right])]
    return boxes


def _rows_by_text(band: _Band) -> list[_Band]:
    """A row has one line with a figure, or with a text for the first column and more. Its other lines are wrapped."""
    lines = band.rows
    first_column_end = min(line[0].right for line in lines)
    main = [
        index
        for index, line in enumerate(lines)
        if len(line) > 1 and (line[0].left < first_column_end or any(FIGURE.fullmatch(part.text) for part in line))
    ]

    def gap_above(index: int) -> int:
        return round(lines[index - 1][0].middle - lines[index][0].middle)

    # Wrapped lines stand above the main one too if the cells are centred, so the widest gap parts two rows.
    starts = [max(range(lower, upper, -1), key=gap_above) for upper, lower in pairwise(main)]
    heights = [band.top, *((lines[index - 1][0].middle + lines[index][0].middle) / 2 for index in starts), band.bottom]
    parts = zip(pairwise(heights), pairwise([0, *starts, len(lines)]), strict=True)
    return [_Band(top, bottom, lines[start:end]) for (top, bottom), (start, end) in parts]


def _columns(rows: Sequence[_Band]) -> list[Span]:
    """The stretches that text covers. Rows with fewer cells come last, since a cell of theirs may span columns."""
    lines = sorted((line for row in reversed(rows) for line in row.rows if len(line) > 1), key=len, reverse=True)
    columns: list[Span] = []
    for part in (part for line in lines for part in line):
        met = [column for column in columns if _overlaps(part, column)]
        if len(met) < 2 or _is_one_column(met, lines):
            spans = [*met, (part.left, part.right)]
            columns = [column for column in columns if column not in met]
            columns = sorted([*columns, (min(span[0] for span in spans), max(span[1] for span in spans))])
    return _with_headers_joined(columns, rows)


def _is_one_column(columns: Sequence[Span], lines: Sequence[Sequence[Line]]) -> bool:
    """Only a word with its letters spread out, as in 구    분, made these look like several."""
    split = (held for line in lines if len(held := [p for p in line if any(_overlaps(p, c) for c in columns)]) > 1)
    return all(len(part.text) == 1 and part.text.isalpha() for held in split for part in held)


def _with_headers_joined(columns: list[Span], rows: Sequence[_Band]) -> list[Span]:
    """A header at a column's left and figures at its right do not overlap, and yet are one column."""

    def has_text(column: Span, bands: Sequence[_Band]) -> bool:
        return any(_overlaps(part, column) for band in bands for line in band.rows for part in line)

    joined: list[Span] = []
    for column in columns:
        uses = {(has_text(span, rows[:1]), has_text(span, rows[1:])) for span in [*joined[-1:], column]}
        if uses == {(True, False), (False, True)}:
            joined[-1] = joined[-1][0], column[1]
        else:
            joined.append(column)
    return joined


def _overlaps(part: Line, column: Span) -> bool:
    return part.left < column[1] and part.right > column[0]
