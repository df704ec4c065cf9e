"""PDF: text through pdfium, and ruled tables through pdfplumber where it is installed."""

import io
import re
from collections.abc import Sequence
from contextlib import closing
from itertools import groupby, islice
from typing import Any

import pypdfium2

from danseo import Page
from danseo.models.blocks import Block, Paragraph
from danseo.models.grid import TableBuilder
from danseo_documents.pdf_lines import Glyph, glyphs_of, lines_of, paragraphs_of
from danseo_documents.pdf_tables import RuledTable, TableFinder

MAX_PAGES = 500
MAX_TABLE_PAGES = 40

_LOCKED = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
_PAGE_NUMBER = re.compile(r"- ?\d{1,4} ?-")
_FEWEST_RULES = 4


def read_pdf(data: bytes) -> Page:
    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            return _Reader(TableFinder(io.BytesIO(data))).read(document)
    except pypdfium2.PdfiumError as error:
        if error.err_code in _LOCKED:
            return Page(state="unsupported", reason="the PDF is encrypted, with a password or DRM")
        return Page(state="error", reason=f"the PDF is broken or cut off: {error}")


class _Reader:
    def __init__(self, finder: TableFinder) -> None:
        self._finder = finder
        self._tables = TableBuilder()
        self._searched = 0
        self._without_text: list[int] = []
        self._without_tables: list[int] = []

    def read(self, document: Any) -> Page:
        blocks: list[Block] = []
        for index in range(min(len(document), MAX_PAGES)):
            with closing(document[index]) as page:
                blocks += self._blocks(page, index)
        if not blocks and self._without_text:
            return Page(
                state="unsupported", reason="the PDF has no readable text: it is scanned or drawn, and needs OCR"
            )
        if not blocks:
            return Page(state="empty", reason="the PDF has no text")
        if len(document) > MAX_PAGES:
            reason = f"only the first {MAX_PAGES} of {len(document)} pages were read"
            return Page.from_blocks(blocks, state="truncated", reason=reason, warnings=self._warnings())
        return Page.from_blocks(blocks, warnings=self._warnings())

    def _blocks(self, page: Any, index: int) -> list[Block]:
        with closing(page.get_textpage()) as text_page:
            glyphs = list(glyphs_of(text_page))
        tables = self._ruled_tables(page, index) if glyphs else []
        blocks: list[Block] = []
        outside = [glyph for glyph in glyphs if not any(table.take(glyph) for table in tables)]
        waiting = sorted(tables, key=lambda table: table.top)
        for above, group in groupby(outside, key=lambda glyph: sum(table.top > glyph.middle for table in tables)):
            while len(tables) - len(waiting) < above:
                blocks += self._tables.blocks(waiting.pop().rows())
            blocks += _paragraphs(list(group))
        for table in reversed(waiting):
            blocks += self._tables.blocks(table.rows())
        if not blocks and next(page.get_objects(), None) is not None:
            self._without_text.append(index + 1)
        return blocks

    def _ruled_tables(self, page: Any, index: int) -> list[RuledTable]:
        paths = page.get_objects(filter=[pypdfium2.raw.FPDF_PAGEOBJ_PATH])
        if sum(pypdfium2.raw.FPDFPath_CountSegments(path) for path in islice(paths, 10)) < 2 * _FEWEST_RULES:
            return []
        self._searched += 1
        tables = self._finder.tables(index) if self._searched <= MAX_TABLE_PAGES else None
        if tables is None:
            self._without_tables.append(index + 1)
        return tables or []

    def _warnings(self) -> list[str]:
        warnings = []
        if self._without_text:
            warnings.append(f"no readable text, as if scanned, on {_pages(self._without_text)}")
        if self._without_tables:
            advice = "" if self._finder.is_installed else ". Install danseo[pdf-tables] to get their cells"
            warnings.append(f"any tables on {_pages(self._without_tables)} were read as lines of text{advice}")
        return warnings


def _paragraphs(glyphs: Sequence[Glyph]) -> list[Block]:
    lines = [line for line in lines_of(glyphs) if not _PAGE_NUMBER.fullmatch(line.text)]
    return [Paragraph(text) for text in paragraphs_of(lines) if text.count("\ufffd") < len(text.replace(" ", "")) / 3]


def _pages(numbers: Sequence[int]) -> str:
    listed = ", ".join(map(str, numbers[:10]))
    return f"page {listed}" + (f" and {len(numbers) - 10} more" if len(numbers) > 10 else "")
