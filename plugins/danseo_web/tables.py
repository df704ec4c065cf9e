"""Reads a table's rows and cells, however unclosed tags have nested them."""

from __future__ import annotations

from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from lxml import etree

from danseo.markup import REMOVED
from danseo.models.blocks import Table
from danseo.models.grid import Cell
from danseo_web.elements import number_in

if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping, Sequence

    from danseo.markup import Element
    from danseo.models.blocks import Block
    from danseo.models.grid import TableBuilder
    from danseo_web.block_reader import BlockReader

TABLE_PARTS = frozenset(["tr", "td", "th", "caption"])
_SECTIONS = ("thead", "tbody", "tfoot")
_MAX_COLSPAN = 1000
# True unless there are only rows, with only cells in them, and none is merged.
_IS_IRREGULAR = etree.XPath(
    "count(*) != count(tr) + count(removed) or count(tr) != count(descendant::tr)"
    " or count(tr/*) != count(descendant::td) + count(descendant::th) + count(tr/removed)"
    " or tr/*/@rowspan or tr/*/@colspan"
)


class _Row(NamedTuple):
    section: Element
    cells: list[Element]


class TableReader:
    def __init__(self, reader: BlockReader, builder: TableBuilder, further_rows: Mapping[Element, Element]) -> None:
        self._reader = reader
        self._builder = builder
        self._further_rows = further_rows

    def blocks(self, table: Element) -> list[Block]:
        if blocks := self._long_table(table):
            return blocks
        return self._blocks(table, *self._rows(table, self._further_rows))

    def _long_table(self, table: Element) -> list[Block] | None:
        """The first rows give the table its shape. Further rows without merged cells are then only text to add."""
        bodies = [body for body in (table, *table.iterchildren("tbody")) if body in self._further_rows]
        if len(bodies) != 1 or _IS_IRREGULAR(further := self._further_rows[bodies[0]]):
            return None
        rows, caption = self._rows(table, {})
        end = max((number for number, row in enumerate(rows, 1) if row.section is bodies[0]), default=0)
        spans = ((number, number_in(cell.get("rowspan"), 1)) for number, row in enumerate(rows) for cell in row.cells)
        if any(span == 0 or number < end < number + span for number, span in spans):
            return None
        blocks = self._blocks(table, rows[:end], caption)
        if not blocks or not isinstance(blocks[-1], Table):
            return None
        text = self._reader.text
        self._builder.add_rows(
            blocks[-1], ([text(cell, TABLE_PARTS) for cell in row if cell.tag != REMOVED] for row in further)
        )
        self._builder.add_rows(blocks[-1], self._builder.table(self._cells(rows[end:])).rows)
        return blocks

    def _blocks(self, table: Element, rows: Sequence[_Row], caption: str | None) -> list[Block]:
        cells = self._cells(rows)
        if table.get("role") in ("presentation", "none"):
            return [block for row in cells for cell in row for block in cell.blocks]
        return self._builder.blocks(cells, caption)

    def _rows(self, table: Element, further_rows: Mapping[Element, Element]) -> tuple[list[_Row], str | None]:
        """Its rows and its caption."""
        caption = None
        rows: list[_Row] = []
        for section, part in _parts(table, further_rows):
            if part.tag == "caption":
                caption = self._reader.text(part, TABLE_PARTS)
            elif part.tag == "tr" or not rows:
                rows.append(_Row(section, []))
            if part.tag in ("td", "th"):
                rows[-1].cells.append(part)
        return rows, caption

    def _cells(self, rows: Sequence[_Row]) -> list[list[Cell]]:
        cells = []
        for section, group in groupby(rows, key=lambda row: row.section):
            members = [row.cells for row in group]
            # Boards keep a post's label and value pairs in <thead>, so there only rows of one tag are headers.
            in_head = section.tag == "thead"
            for number, row in enumerate(members):
                is_head = in_head and len({cell.tag for cell in row[1:]}) == 1 and row[0].tag in ("td", row[-1].tag)
                cells.append([self._cell(cell, len(members) - number, is_head) for cell in row])
        return cells

    def _cell(self, cell: Element, rows_left: int, is_head: bool) -> Cell:
        rowspan = number_in(cell.get("rowspan") or cell.get("aria-rowspan"), 1)
        return Cell(
            self._reader.blocks(cell, TABLE_PARTS),
            rowspan=rows_left if rowspan == 0 else max(1, min(rowspan, rows_left)),
            colspan=max(1, min(number_in(cell.get("colspan") or cell.get("aria-colspan"), 1), _MAX_COLSPAN)),
            is_header=is_head or cell.tag == "th",
        )


def _parts(table: Element, further_rows: Mapping[Element, Element]) -> Iterator[tuple[Element, Element]]:
    """Its own rows, cells and caption, each with the section that it is in."""
    section = table
    walk = etree.iterwalk(table, events=("start", "end"), tag=("table", *_SECTIONS, *TABLE_PARTS))
    for event, part in walk:
        if event == "end":
            if part in further_rows and (part is table or part is section):
                yield from ((part, further) for further in further_rows[part].iter(*TABLE_PARTS))
            section = table if part is section else section
        elif part.tag in _SECTIONS:
            section = part
        elif part.tag != "table":
            yield section, part
        elif part is not table:
            walk.skip_subtree()
