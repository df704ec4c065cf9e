"""A table on a page: boxes with their lines, and the rows and columns that the boxes make."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise, product
from typing import NamedTuple

from danseo.models.grid import Cell
from danseo_documents.pdf.glyphs import Box, Glyph
from danseo_documents.pdf.lines import Line, lines_of, rows_from_top
from danseo_documents.pdf.paragraphs import Paragraphs

NEAR = 3
"""Edges this close are one edge."""

FIGURE = re.compile(r"[-–]|[-+△▲▽▼]? ?\d[\d,]*(?:\.\d+)? ?(?:%|[가-힣]{1,3})?")
_DIGIT = re.compile(r"\d")


class TextBox(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float
    lines: Sequence[Line]

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


def fill(boxes: Sequence[Box], glyphs: Sequence[Glyph]) -> tuple[list[TextBox], list[Glyph]]:
    """The boxes with the text that lies in them, and the glyphs that lie in none."""
    xs = sorted({x for left, _, right, _ in boxes for x in (left, right)})
    ys = sorted({y for _, bottom, _, top in boxes for y in (bottom, top)})
    inside: dict[Box, list[Glyph]] = {box: [] for box in boxes}
    at = {
        (row, column): inside[box]
        for box in boxes
        for row in range(bisect_right(ys, box[1]), bisect_right(ys, box[3]))
        for column in range(bisect_right(xs, box[0]), bisect_right(xs, box[2]))
    }
    outside: list[Glyph] = []
    for glyph in glyphs:
        at.get((bisect_left(ys, glyph.middle), bisect_left(xs, (glyph.left + glyph.right) / 2)), outside).append(glyph)
    return [TextBox(*box, lines_of(rows_from_top(held))) for box, held in inside.items()], outside


class PageTable:
    def __init__(self, boxes: Iterable[TextBox]) -> None:
        # The space inside a double rule is no cell.
        cells = (box for box in boxes if box.lines or min(box.right - box.left, box.top - box.bottom) > 2 * NEAR)
        self.boxes = [part for row in _by_row(cells) for part in _split_stacked(row)]
        self.left, self.right = min(box.left for box in self.boxes), max(box.right for box in self.boxes)
        self.bottom, self.top = min(box.bottom for box in self.boxes), max(box.top for box in self.boxes)
        self.column_starts = _distinct(box.left for box in self.boxes)
        self._rows = _by_row(self.boxes)

    def rows(self, paragraphs: Paragraphs) -> list[list[Cell]]:
        """With a cell at every place, as `without_covered` takes them."""
        depths = [-row[0].top for row in self._rows]
        grid = [[Cell()] * len(self.column_starts) for _ in self._rows]
        starts: dict[tuple[int, int], tuple[int, int]] = {}
        for number, row in enumerate(self._rows):
            for box in row:
                column = bisect_right(self.column_starts, box.left) - 1
                rowspan = max(bisect_left(depths, -box.bottom - NEAR) - number, 1)
                colspan = max(bisect_left(self.column_starts, box.right - NEAR) - column, 1)
                cell = Cell.of("\n".join(paragraphs.of_cell(box.lines, box.right - box.left)), rowspan, colspan)
                if (number, column) in starts:
                    # A rule that ends inside a cell makes boxes overlap. The text joins the cell that is there.
                    y, x = starts[number, column]
                    grid[y][x] = Cell([*grid[y][x].blocks, *cell.blocks], grid[y][x].rowspan, grid[y][x].colspan)
                else:
                    grid[number][column] = cell
                    places = product(range(number, number + rowspan), range(column, column + colspan))
                    starts.update(dict.fromkeys(places, (number, column)))
        return grid

    def repeated_rows(self, first: "PageTable") -> int:
        """How many rows at its top repeat those of the table's first part."""
        pairs = zip(self._rows[:-1], first._rows, strict=False)
        same = ([box.text for box in mine] == [box.text for box in theirs] for mine, theirs in pairs)
        return next((number for number, is_same in enumerate([*same, False]) if not is_same))

    def can_continue(self, before: "PageTable") -> bool:
        """It has the same columns, and does not start with words where the other has figures: that is a new header."""
        mine, theirs = ([x - table.left for x in table.column_starts] for table in (self, before))
        if len(mine) != len(theirs) or any(abs(a - b) > NEAR for a, b in zip(mine, theirs, strict=True)):
            return False
        ends = zip(self._rows[0][1:], before._rows[-1][1:], strict=False)
        under_figures = [box.text for box, above in ends if box.text and _DIGIT.match(above.text)]
        return not under_figures or any(map(FIGURE.match, under_figures))


def _distinct(edges: Iterable[float]) -> list[float]:
    kept: list[float] = []
    for edge in sorted(set(edges)):
        if not kept or edge - kept[-1] > NEAR:
            kept.append(edge)
    return kept


def _by_row(boxes: Iterable[TextBox]) -> list[list[TextBox]]:
    ordered = sorted(boxes, key=lambda box: -box.top)
    depths = _distinct(-box.top for box in ordered)
    return [sorted(row) for _, row in groupby(ordered, key=lambda box: bisect_right(depths, -box.top))]


def _split_stacked(row: list[TextBox]) -> Iterator[TextBox]:
    """Rows with no rule between them show as figures stacked in one cell, each level with a label in another."""
    bottom = max(box.bottom for box in row)
    own = [box for box in row if box.bottom > bottom - NEAR]
    figures = [box for box in own if all(FIGURE.fullmatch(line.text) for line in box.lines)]
    stack = max(figures, key=lambda box: len(box.lines), default=None)
    levels = stack.lines if stack else ()
    full = [box for box in own if len(levels) > 1 and _levels_met(box, levels) == len(levels)]
    # A label that wraps once, beside one cell with two figures, is common in a single row.
    if len(full) < (3 if len(levels) == 2 else 2) or not any(box in full for box in own[:2]):
        yield from row
        return
    cuts = [row[0].top, *((upper.middle + lower.middle) / 2 for upper, lower in pairwise(levels)), bottom]
    for box in row:
        # A cell whose lines keep to no level, or a lone label in front, is about all these rows.
        is_shared = _levels_met(box, levels) < len(box.lines) or (box is row[0] and len(box.lines) == 1)
        if box not in own or (is_shared and box not in full):
            yield box
        else:
            for top, low in pairwise(cuts):
                yield TextBox(box.left, low, box.right, top, [line for line in box.lines if low < line.middle <= top])


def _levels_met(box: TextBox, levels: Sequence[Line]) -> int:
    return sum(any(abs(line.middle - level.middle) < level.size / 3 for line in box.lines) for level in levels)
