"""The sheets that sites write as text: CSV, and HTML or XML under an Excel file's name."""

import re
from dataclasses import replace

from lxml import etree

from danseo import InputError, Page, Response
from danseo.delimited import csv_rows
from danseo.files import decode_file
from danseo.hookspecs.extractors import Below
from danseo.markup import Element, from_markup, is_text, select
from danseo.models.blocks import Block, Paragraph, Table
from danseo.models.grid import MAX_TABLE_CELLS
from danseo_documents.package import xml_parser
from danseo_documents.runs import plain_line
from danseo_documents.sheets.formats import GENERAL, displayed
from danseo_documents.sheets.layout import CELLS_TO_READ, Sheet, workbook_page

_SS = "{urn:schemas-microsoft-com:office:spreadsheet}"
_MARKUP = re.compile(r"\s*<[!?a-zA-Z]")
_NAMED_FORMATS = {"Percent": "0.00%", "Fixed": "0.00", "Standard": "#,##0.00", "Scientific": "0.00E+00"}
_MOST_COLUMNS = 16_384
_MOST_LINES_ABOVE = 10


def read_text_sheet(response: Response, below: Below) -> Page | None:
    """A response that is labelled or named as a sheet."""
    if not is_text(response):
        return None
    # Download scripts send one charset whatever the file, so only the bytes are asked.
    text = decode_file(response.body)
    if not _MARKUP.match(text):
        return _read_csv(text)
    document = from_markup(text, response)
    # All of it is content: there are no menus to leave out. Without a table, it is the server's message.
    return below(replace(document, main=select(document.root, "body") if select(document.root, "table") else ()))


def _read_csv(text: str) -> Page:
    rows: list[list[str]] = []
    width, damage = 0, None
    try:
        for row in csv_rows(text, "the file"):
            if max(width, len(row)) * (len(rows) + 1) > MAX_TABLE_CELLS:
                damage = f"only the first {len(rows):,} rows were read: a table has at most {MAX_TABLE_CELLS:,} cells"
                break
            width = max(width, len(row))
            rows.append(list(map(plain_line, row)))
    except InputError as error:
        damage = str(error)
    if not rows:
        return Page(state="error" if damage else "empty", reason=damage or "the file has no values")
    # A title and notes may stand above the header, each alone at the start of its row.
    top = next((number for number, row in enumerate(rows[:_MOST_LINES_ABOVE]) if any(row[1:])), 0)
    table = Table(rows=[row + [""] * (width - len(row)) for row in rows[top:]])
    blocks: list[Block] = [*(Paragraph(row[0]) for row in rows[:top]), table]
    return Page.from_blocks(blocks, state="truncated" if damage else "ok", reason=damage)


def read_xml_sheets(text: str) -> Page:
    """The XML Spreadsheet of Excel 2003."""
    try:
        root = etree.fromstring(text.lstrip().encode(errors="replace"), xml_parser("utf-8", recover=False))
        formats = {style.get(f"{_SS}ID"): style.find(f"{_SS}NumberFormat") for style in root.iter(f"{_SS}Style")}
        codes = {key: found.get(f"{_SS}Format", GENERAL) for key, found in formats.items() if found is not None}
        return workbook_page(_xml_sheet(sheet, codes) for sheet in root.iter(f"{_SS}Worksheet"))
    except (etree.XMLSyntaxError, ValueError) as error:
        return Page(state="error", reason=f"the workbook is broken: {error}")


def _xml_sheet(source: Element, codes: dict[str | None, str]) -> Sheet:
    rows: list[dict[int, str]] = []
    merged, width = [], 1
    for row in source.iter(f"{_SS}Row"):
        rows.append({})
        column = 0
        for cell in row.iterfind(f"{_SS}Cell"):
            column = int(cell.get(f"{_SS}Index", column + 1)) - 1
            down, across = (int(cell.get(_SS + name, 0)) for name in ("MergeDown", "MergeAcross"))
            rows[-1][column] = _xml_value(cell, codes)
            if down or across:
                merged.append(((len(rows) - 1, column), (len(rows) - 1 + down, column + across)))
            column += 1 + across
            width = min(max(width, column), _MOST_COLUMNS)
        if width * len(rows) > CELLS_TO_READ:
            break
    values = [[row.get(column, "") for column in range(width)] for row in rows[: CELLS_TO_READ // width + 1]]
    return Sheet(source.get(f"{_SS}Name", ""), values, merged=merged)


def _xml_value(cell: Element, codes: dict[str | None, str]) -> str:
    data = cell.find(f"{_SS}Data")
    if data is None:
        return ""
    text = " ".join(data.itertext())
    if data.get(f"{_SS}Type") == "Number" and text.strip():
        code = codes.get(cell.get(f"{_SS}StyleID"), GENERAL)
        return displayed(float(text), _NAMED_FORMATS.get(code, code))
    return plain_line(
        text.removesuffix(".000").removesuffix("T00:00:00") if data.get(f"{_SS}Type") == "DateTime" else text
    )
