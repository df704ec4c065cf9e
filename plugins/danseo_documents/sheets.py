"""XLSX, through calamine."""

import datetime as dt
import io
import re
import zipfile
from collections.abc import Iterator
from itertools import count, islice

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from danseo import Page
from danseo.markup import clean
from danseo.models.blocks import Block, Heading, Paragraph
from danseo.models.grid import MAX_TABLE_CELLS, Cell, TableBuilder
from danseo_documents.spans import without_covered

MAX_SHEET_AREA = 10_000_000

_FILLED_CELL = re.compile(rb"""[<:]c\s[^<>]{0,100}?\br=["']([A-Z]{1,7})(\d{1,10})["'][^<>]{0,200}(?<!/)>""")


def read_workbook(data: bytes) -> Page:
    tables = TableBuilder()
    blocks: list[Block] = []
    try:
        if _widest_area(data) > MAX_SHEET_AREA:
            return Page(state="too-large", reason=f"a sheet spreads over more than {MAX_SHEET_AREA:,} cells")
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
    rows = list(without_covered(_grid(sheet)))
    texts = ([cell.text for cell in row if cell.text] for row in rows)
    top = next((number for number, values in enumerate(texts) if len(values) > 1), len(rows))
    blocks: list[Block] = [Paragraph(cell.text) for row in rows[:top] for cell in row if cell.text]
    return [*blocks, tables.table(rows[top:])] if rows[top:] else blocks


def _grid(sheet: CalamineSheet) -> Iterator[list[Cell]]:
    if sheet.start is None:
        return
    top, left = sheet.start
    merged = dict(sheet.merged_cell_ranges or ())
    # Well past the limit, so that the table knows that it was cut.
    values = islice(sheet.iter_rows(), top, top + 2 * MAX_TABLE_CELLS // sheet.width + 1)
    for row, line in enumerate(values, top):
        ends = (merged.get((row, column), (row, column)) for column in count(left))
        yield [
            Cell.of(_text(value), last_row - row + 1, last_column - column + 1)
            for column, value, (last_row, last_column) in zip(count(left), line[-sheet.width :], ends)
        ]


def _widest_area(data: bytes) -> int:
    """calamine allocates every cell between the corners of a sheet, and aborts the process if it cannot."""
    areas = [0]
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for name in archive.namelist():
            places = _FILLED_CELL.findall(archive.read(name)) if name.endswith(".xml") else []
            if places:
                letters = max({column for column, _ in places}, key=lambda column: (len(column), column))
                width = sum((letter - ord("@")) * 26**power for power, letter in enumerate(reversed(letters)))
                areas.append(width * max(int(row) for _, row in places))
    return max(areas)


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, dt.datetime) and value.time() == dt.time():
        return str(value.date())
    return clean(str(value))
