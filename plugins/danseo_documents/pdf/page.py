"""One page's lines and tables, in reading order."""

import math
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from danseo_documents.pdf.columns import in_reading_order, with_marks_in_place
from danseo_documents.pdf.drawing import Drawing, Rule, joined_rules
from danseo_documents.pdf.glyphs import UNKNOWN, Box, Glyph, glyphs_of, transformed, upright_matrix
from danseo_documents.pdf.lines import Line, lines_of, rows_of
from danseo_documents.pdf.marks import apply_marks
from danseo_documents.pdf.open_tables import open_tables
from danseo_documents.pdf.ruled_tables import is_one_column, outline, ruled_tables
from danseo_documents.pdf.table import NEAR, PageTable, fill

MAX_RULES = 1000
MAX_CROSSINGS = 40_000

# Shares of the page: its margin at the top and at the bottom, and what pictures cover of a scanned one.
_MARGIN = 0.12
_SCANNED_AREA = 0.3
_FEW_GLYPHS = 40
_FEW_SYMBOLS = 20
_MANY_OUTLINES = 200

Part = Line | PageTable


@dataclass
class PdfPage:
    parts: list[Part]
    bottom: float
    top: float
    is_unreadable: bool
    """Some or all of its text is a picture, or in a font that hides it."""
    has_too_many_rules: bool

    def height_of(self, y: float) -> float:
        """From 0 at the bottom of the page to 1 at its top."""
        return (y - self.bottom) / ((self.top - self.bottom) or 1)

    def is_in_margin(self, y: float) -> bool:
        return not _MARGIN < self.height_of(y) < 1 - _MARGIN


def read_page(source: Any) -> PdfPage:
    with closing(source.get_textpage()) as text_page:
        matrix = upright_matrix(text_page)
        glyphs = glyphs_of(text_page, matrix)
    drawing = Drawing(source, matrix)
    left, bottom, right, top = transformed(source.get_bbox(), matrix)
    page = PdfPage([], bottom, top, False, _has_too_many_rules(drawing))
    body = [glyph for glyph in glyphs if not page.is_in_margin(glyph.baseline)]
    page.is_unreadable = (
        _is_scanned(drawing, body, (right - left) * (top - bottom))
        or (not glyphs and bool(drawing.pictures or drawing.curved_shapes))
        or sum(glyph.text == UNKNOWN for glyph in glyphs) > min(_FEW_SYMBOLS, len(glyphs) / 2)
    )
    tables: list[PageTable] = []
    if glyphs and not page.has_too_many_rules:
        tables, glyphs = _tables(drawing, glyphs)
    page.parts = _in_order(page, lines_of(in_reading_order(with_marks_in_place(rows_of(glyphs)))), tables)
    return page


def _has_too_many_rules(drawing: Drawing) -> bool:
    """The search for cells grows faster than the rules do, and a map or a chart has thousands."""
    ys, xs = ({round(rule.position) for rule in rules} for rules in (drawing.horizontal, drawing.vertical))
    return len(drawing.horizontal) + len(drawing.vertical) > MAX_RULES or len(ys) * len(xs) > MAX_CROSSINGS


def _is_scanned(drawing: Drawing, body: Sequence[Glyph], page_area: float) -> bool:
    """Large pictures with hardly any text on them. A background, or a scan with recognised text, has more."""
    if drawing.curved_shapes > _MANY_OUTLINES and len(body) < _FEW_GLYPHS:
        return True
    if sum((right - left) * (top - low) for left, low, right, top in drawing.pictures) <= page_area * _SCANNED_AREA:
        return False
    left, bottom, right, top = outline(drawing.pictures)
    return sum(left < glyph.left < right and bottom < glyph.baseline < top for glyph in body) < _FEW_GLYPHS


def _tables(drawing: Drawing, glyphs: list[Glyph]) -> tuple[list[PageTable], list[Glyph]]:
    """The tables, and the glyphs outside them."""
    glyphs, rules = apply_marks(glyphs, drawing.horizontal)
    ruled = ruled_tables(rules, drawing.vertical)
    grids = [boxes for boxes in ruled if not is_one_column(boxes)]
    tables, glyphs = _filled(grids, glyphs)
    # A shaded row has edges though it has no rules.
    rules += joined_rules(Rule(y, x0, x1) for x0, low, x1, top in drawing.shades for y in (low, top))[:MAX_RULES]
    outlines = list(map(outline, grids))
    rules = [rule for rule in rules if not any(_lies_in(rule, box) for box in outlines)]
    unruled = list(open_tables(rules, glyphs)) if len(rules) > 1 else []
    lists = [boxes for boxes in ruled if is_one_column(boxes) and len(boxes) > 1]
    more, glyphs = _filled(unruled + lists, glyphs)
    return tables + more, glyphs


def _lies_in(rule: Rule, box: Box) -> bool:
    return box[1] - NEAR < rule.position < box[3] + NEAR and rule.start < box[2] and rule.end > box[0]


def _filled(found: Sequence[Sequence[Box]], glyphs: list[Glyph]) -> tuple[list[PageTable], list[Glyph]]:
    tables = []
    for boxes in found:
        cells, glyphs = fill(boxes, glyphs)
        if any(cell.lines for cell in cells):
            tables.append(PageTable(cells))
    return tables, glyphs


def _in_order(page: PdfPage, lines: Sequence[Line], tables: Sequence[PageTable]) -> list[Part]:
    """Each table follows the nearest line over it, unless that line belongs to a column beside the table."""
    before: dict[int, list[PageTable]] = {}
    for table in sorted(tables, key=lambda table: (-round(table.top), table.left)):
        beside = [line for line in lines if table.bottom < line.middle < table.top]
        left = max((line.right for line in beside if line.right < table.left), default=-math.inf)
        right = min((line.left for line in beside if line.left > table.right), default=math.inf)
        over = [
            i for i, line in enumerate(lines) if line.middle >= table.top and line.right > left and line.left < right
        ]
        nearest = min(reversed(over), key=lambda index: lines[index].middle, default=-1)
        # A running head is often drawn last, after the lines under a table that opens the page.
        if lines and lines[0].middle < table.top and all(page.is_in_margin(lines[i].middle) for i in over):
            nearest = -1
        before.setdefault(nearest + 1, []).append(table)
    parts: list[Part] = []
    for index, line in enumerate(lines):
        parts += [*before.get(index, ()), line]
    return parts + list(before.get(len(lines), ()))
