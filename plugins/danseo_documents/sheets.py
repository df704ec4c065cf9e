"""XLSX, through calamine."""

import datetime as dt
import io
from collections.abc import Iterator
from itertools import islice

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from danseo import Page
from danseo.markup import clean
from danseo.models.blocks import Block, Heading, Paragraph
from danseo.models.grid import MAX_TABLE_CELLS, Cell, TableBuilder


def read_workbook(data: bytes) -> Page:
    tables = TableBuilder()
    blocks: list[Block] = []
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            for sheet in workbook.sheets_metadata:
                if sheet.visible == SheetVisibleEnum.Visible:
                    content = _blocks(workbook.get_sheet_by_name(sheet.name), tables)
                    blocks += [Heading(sheet.name), *content] if content else []
    except CalamineError as error:
        return Page(state="error", reason=f"the workbook is broken: {error}")
    return Page.from_blocks(blocks) if blocks else Page(state="empty", reason="the workbook has no values")


def _blocks(sheet: CalamineSheet, tables: TableBuilder) -> list[Block]:
    """The lines above the first row with two values are a title and notes, not the table's header."""
    rows = list(_rows(sheet))
    texts = ([cell.text for cell in row if cell.text] for row in rows)
    top = next((number for number, values in enumerate(texts) if len(values) > 1), len(rows))
    blocks: list[Block] = [Paragraph(cell.text) for row in rows[:top] for cell in row if cell.text]
    return [*blocks, tables.table(rows[top:])] if rows[top:] else blocks


def _rows(sheet: CalamineSheet) -> Iterator[list[Cell]]:
    if sheet.start is None or sheet.end is None:
        return
    (top, left), right = sheet.start, sheet.end[1]
    merged = dict(sheet.merged_cell_ranges or ())
    covered_until: dict[int, int] = {}
    # A little past the limit, so that the table knows that it was cut.
    values = islice(sheet.iter_rows(), top, top + 2 * MAX_TABLE_CELLS // sheet.width + 1)
    for row, line in enumerate(values, top):
        cells = []
        for column, value in enumerate(line[-sheet.width :], left):
            if covered_until.get(column, -1) >= row:
                continue
            last_row, last_column = merged.get((row, column), (row, column))
            columns = range(column, min(last_column, right) + 1)
            covered_until.update(dict.fromkeys(columns, last_row))
            cells.append(Cell.of(_text(value), last_row - row + 1, len(columns)))
        yield cells


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, dt.datetime) and value.time() == dt.time():
        return str(value.date())
    return clean(str(value))
