"""XLS, through xlrd."""

import io
from contextlib import suppress
from itertools import pairwise
from typing import Any

import xlrd

from danseo import Page
from danseo_documents.runs import Position, Run, join_runs, plain_line
from danseo_documents.sheets.formats import GENERAL
from danseo_documents.sheets.layout import CELLS_TO_READ, Sheet, workbook_page

_POSITIONS: dict[int, Position] = {1: "raised", 2: "lowered"}


def read_xls(data: bytes) -> Page | None:
    """None for a file that xlrd cannot open: another kind of compound file, or a damaged or encrypted one."""
    try:
        book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
        sheets = [_sheet(book, sheet) for sheet in book.sheets() if not sheet.visibility and sheet.ncols]
    except Exception:  # noqa: BLE001 - xlrd raises anything on a damaged file
        return None
    return workbook_page(sheets)


def _sheet(book: Any, source: Any) -> Sheet:
    values: list[list[object]] = []
    sheet = Sheet(
        source.name,
        values,
        merged=[((top, left), (bottom - 1, right - 1)) for top, bottom, left, right in source.merged_cells],
        hidden_rows={number for number, row in source.rowinfo_map.items() if row.hidden},
        hidden_columns={number for number, column in source.colinfo_map.items() if column.hidden},
    )
    # Cells that have only a border or a colour often reach the sheet's last column.
    kinds = (source.row_types(row) for row in range(source.nrows))
    width = 1 + max(map(_last_filled, kinds))
    for row in range(min(source.nrows, CELLS_TO_READ // width + 1)):
        cells = source.row(row)[:width]
        values.append([*(_value(cell, book.datemode) for cell in cells), *[""] * (width - len(cells))])
        for column, cell in enumerate(cells):
            style = book.xf_list[cell.xf_index]
            sheet.formats[row, column] = book.format_map[style.format_key].format_str or GENERAL
            changes = source.rich_text_runlist_map.get((row, column), [])
            if changes or book.font_list[style.font_index].struck_out:
                runs = _runs(book, str(cell.value), [(0, style.font_index), *changes])
                sheet.texts[row, column] = plain_line(join_runs(runs))
    return sheet


def _last_filled(kinds: list[int]) -> int:
    empty = (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK)
    return next((column for column in reversed(range(len(kinds))) if kinds[column] not in empty), 0)


def _value(cell: Any, date_mode: int) -> object:
    if cell.ctype == xlrd.XL_CELL_DATE and cell.value >= 1:
        with suppress(OverflowError):
            return xlrd.xldate_as_datetime(cell.value, date_mode)
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return bool(cell.value)
    return "" if cell.ctype == xlrd.XL_CELL_ERROR else cell.value


def _runs(book: Any, text: str, changes: list[tuple[int, int]]) -> list[Run]:
    """`changes` has the offset and the font of each run."""
    runs: list[Run] = []
    for (start, number), (end, _) in pairwise([*changes, (len(text), 0)]):
        font = book.font_list[number]
        runs.append(("", "apart") if font.struck_out else (text[start:end], _POSITIONS.get(font.escapement, "normal")))
    return runs
