"""Where a PDF's ruled tables and their cells are. Their text comes from pdfium, like all other."""

import logging
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import cached_property
from importlib.util import find_spec
from typing import IO, Any

from danseo.models.grid import Cell
from danseo_documents.pdf_lines import Glyph, lines_of, paragraphs_of

Box = tuple[float, float, float, float]
"""Left, bottom, right and top, from the page's lower left corner."""

# pdfplumber's search grows with the square of the lines, and a map or a chart has thousands.
_MOST_EDGES = 4000
_NEAR = 3


class RuledTable:
    def __init__(self, boxes: Sequence[Box]) -> None:
        self._xs = sorted({x for left, _, right, _ in boxes for x in (left, right)})
        self._ys = sorted({y for _, bottom, _, top in boxes for y in (bottom, top)})
        self.top = self._ys[-1]
        self._glyphs: dict[Box, list[Glyph]] = {box: [] for box in boxes}
        self._box_at = {
            (row, column): box for box in boxes for row in self._rows_of(box) for column in self._columns_of(box)
        }

    def take(self, glyph: Glyph) -> bool:
        """Keep the glyph if it lies in a cell."""
        place = bisect_left(self._ys, glyph.middle) - 1, bisect_left(self._xs, (glyph.left + glyph.right) / 2) - 1
        if box := self._box_at.get(place):
            self._glyphs[box].append(glyph)
        return box is not None

    def rows(self) -> list[list[Cell]]:
        return [self._row(row) for row in reversed(range(len(self._ys) - 1))]

    def _row(self, row: int) -> list[Cell]:
        cells = []
        for column in range(len(self._xs) - 1):
            box = self._box_at.get((row, column))
            if box is None:
                cells.append(Cell())
            elif (row, column) == (self._rows_of(box)[-1], self._columns_of(box)[0]):
                text = "\n".join(paragraphs_of(lines_of(self._glyphs[box])))
                cells.append(Cell.of(text, len(self._rows_of(box)), len(self._columns_of(box))))
        return cells

    def _rows_of(self, box: Box) -> range:
        return range(bisect_left(self._ys, box[1]), bisect_left(self._ys, box[3]))

    def _columns_of(self, box: Box) -> range:
        return range(bisect_left(self._xs, box[0]), bisect_left(self._xs, box[2]))


class TableFinder:
    def __init__(self, file: IO[bytes]) -> None:
        self.is_installed = find_spec("pdfplumber") is not None
        self._file = file

    def tables(self, index: int) -> list[RuledTable] | None:
        """None if that page could not be searched."""
        if not self.is_installed:
            return None
        try:
            return _tables(self._document.pages[index])
        except Exception:  # noqa: BLE001 - pdfminer raises anything on files that pdfium reads well
            return None

    @cached_property
    def _document(self) -> Any:
        import pdfplumber

        logging.getLogger("pdfminer").addHandler(logging.NullHandler())
        return pdfplumber.open(self._file)  # type: ignore[arg-type]


def _tables(page: Any) -> list[RuledTable] | None:
    with closing(page):
        if page.rotation or len(page.edges) > _MOST_EDGES:
            return None
        found = page.find_tables({"explicit_vertical_lines": list(_open_sides(page.debug_tablefinder().edges))})
    return [
        RuledTable([(left, page.height - bottom, right, page.height - top) for left, top, right, bottom in table.cells])
        for table in found
    ]


def _open_sides(edges: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """Korean tables often have no outer sides, which would cost their first and last column. These close them."""
    across = [edge for edge in edges if edge["orientation"] == "h"]
    for upright in (edge for edge in edges if edge["orientation"] == "v"):
        top, bottom, x = upright["top"], upright["bottom"], upright["x0"]
        met = [rule for rule in across if top - _NEAR <= rule["top"] <= bottom + _NEAR and rule["x0"] < x < rule["x1"]]
        if len(met) > 1:
            for side in (min(rule["x0"] for rule in met), max(rule["x1"] for rule in met)):
                yield {**upright, "x0": side, "x1": side, "object_type": "line", "width": 0}
