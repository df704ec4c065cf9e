"""XLSX, through calamine."""

import io
import re
import zipfile
from itertools import islice

from lxml import etree
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from danseo import Page
from danseo_documents.package import read_member, title_property
from danseo_documents.sheets.appearance import Styles, column_number
from danseo_documents.sheets.layout import CELLS_TO_READ, Sheet, workbook_page

MAX_SHEET_AREA = 10_000_000

_FILLED_CELL = re.compile(rb"""[<:]c\s[^<>]{0,100}?\br=["']([A-Z]{1,7})(\d{1,10})["'][^<>]{0,200}(?<!/)>""")


def read_workbook(data: bytes, archive: zipfile.ZipFile) -> Page:
    if _widest_area(archive) > MAX_SHEET_AREA:
        return Page(state="too-large", reason=f"a sheet spreads over more than {MAX_SHEET_AREA:,} cells")
    styles = Styles(archive)
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            names = [sheet.name for sheet in workbook.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
            sheets = (_sheet(workbook.get_sheet_by_name(name), styles) for name in names)
            return workbook_page(sheets, title_property(archive))
    except (CalamineError, etree.XMLSyntaxError) as error:
        return Page(state="error", reason=f"the workbook is broken: {error}")


def _sheet(source: CalamineSheet, styles: Styles) -> Sheet:
    if source.start is None:
        return Sheet(source.name)
    top = source.start[0]
    lines = islice(source.iter_rows(), top, top + CELLS_TO_READ // source.width + 1)
    sheet = Sheet(source.name, [line[-source.width :] for line in lines], source.start, source.merged_cell_ranges or ())
    styles.add_to(sheet)
    return sheet


def _widest_area(archive: zipfile.ZipFile) -> int:
    """calamine allocates every cell between the corners of a sheet, and aborts the process if it cannot."""
    areas = [0]
    for name in archive.namelist():
        places = _FILLED_CELL.findall(read_member(archive, name)) if name.endswith(".xml") else []
        if places:
            letters = max({column for column, _ in places}, key=lambda column: (len(column), column))
            areas.append(column_number(letters.decode()) * max(int(row) for _, row in places))
    return max(areas)
