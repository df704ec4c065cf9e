"""What calamine does not read of an XLSX file: number formats, raised and struck text, hidden rows and columns."""

import io
import posixpath
import re
import zipfile

from lxml import etree

from danseo.markup import Element
from danseo_documents.package import parse_xml, read_member
from danseo_documents.runs import Position, Run, join_runs, plain_line
from danseo_documents.sheets.formats import GENERAL, built_in_format
from danseo_documents.sheets.layout import Sheet

_LAST_COLUMN = 16_384
_POSITIONS: dict[str | None, Position] = {"superscript": "raised", "subscript": "lowered"}
_RAISED_OR_STRUCK = re.compile(rb"[<:](?:vertAlign|strike)\b")


class Styles:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        styles = parse_xml(read_member(archive, "xl/styles.xml"))
        self._codes = {code.get("numFmtId"): code.get("formatCode") for code in styles.iterfind("{*}numFmts/{*}numFmt")}
        struck = {str(number) for number, font in enumerate(styles.iterfind("{*}fonts/{*}font")) if _is_struck(font)}
        cells = {str(number): style for number, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))}
        self._format_ids = {key: style.get("numFmtId", "0") for key, style in cells.items()}
        self._struck = {key for key, style in cells.items() if style.get("fontId") in struck}
        shared = read_member(archive, "xl/sharedStrings.xml")
        strings = parse_xml(shared if self._struck or _RAISED_OR_STRUCK.search(shared) else b"")
        self._shared = {str(number): item for number, item in enumerate(strings) if item.find("{*}r") is not None}
        self._paths = _sheet_paths(archive)

    def add_to(self, sheet: Sheet) -> None:
        xml = read_member(self._archive, self._paths.get(sheet.name, ""))
        row = -1
        for _, element in etree.iterparse(io.BytesIO(xml), tag=("{*}col", "{*}row"), resolve_entities=False):
            is_hidden = element.get("hidden") in ("1", "true")
            if etree.QName(element).localname == "col":
                columns = range(max(int(element.get("min", 1)) - 1, 0), min(int(element.get("max", 0)), _LAST_COLUMN))
                sheet.hidden_columns.update(columns if is_hidden else ())
                continue
            row = int(element.get("r", row + 2)) - 1
            if row >= sheet.corner[0] + len(sheet.values):
                break
            if is_hidden:
                sheet.hidden_rows.add(row)
            self._read_row(element, row, sheet)
            element.clear()

    def _read_row(self, cells: Element, row: int, sheet: Sheet) -> None:
        column = -1
        for cell in cells:
            letters = cell.get("r", "").rstrip("0123456789")
            column = column_number(letters) - 1 if letters else column + 1
            if not len(cell):
                continue
            style, kind = cell.get("s", "0"), cell.get("t")
            text = self._shared.get(cell.findtext("{*}v") or "") if kind == "s" else None
            if kind == "inlineStr" and cell.find("{*}is/{*}r") is not None:
                text = cell.find("{*}is")
            if text is not None:
                sheet.texts[row, column] = plain_line(join_runs(_runs(text, style in self._struck)))
            elif style in self._struck:
                sheet.texts[row, column] = ""
            elif kind in (None, "n", "d") and (code := self._format(style)) != GENERAL:
                sheet.formats[row, column] = code

    def _format(self, style: str) -> str:
        number = self._format_ids.get(style, "0")
        if not self._codes.get(number):
            self._codes[number] = built_in_format(int(number))
        return self._codes[number] or GENERAL


def column_number(letters: str) -> int:
    """From 1, for A."""
    return sum((ord(letter) - ord("@")) * 26**power for power, letter in enumerate(reversed(letters[:7])))


def _runs(text: Element, is_cell_struck: bool) -> list[Run]:
    runs: list[Run] = []
    for run in text.iterfind("{*}r"):
        font = run.find("{*}rPr")
        if is_cell_struck if font is None else _is_struck(font):
            runs.append(("", "apart"))
        else:
            align = next((mark.get("val") for mark in run.iter("{*}vertAlign")), None)
            runs.append((run.findtext("{*}t") or "", _POSITIONS.get(align, "normal")))
    return runs


def _is_struck(font: Element) -> bool:
    return any(mark.get("val") not in ("0", "false") for mark in font.iterfind("{*}strike"))


def _sheet_paths(archive: zipfile.ZipFile) -> dict[str, str]:
    links = parse_xml(read_member(archive, "xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): posixpath.join("/xl", link.get("Target", "")) for link in links}
    return {
        sheet.get("name", ""): posixpath.normpath(targets.get(link, "")).lstrip("/")
        for sheet in parse_xml(read_member(archive, "xl/workbook.xml")).iterfind("{*}sheets/{*}sheet")
        for name, link in sheet.items()
        if name.endswith("}id")
    }
