"""PDF: text through pdfium, and ruled tables through pdfplumber where it is installed."""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import islice
from typing import Any

import pypdfium2

from danseo import Page
from danseo.models.blocks import Block, Paragraph
from danseo.models.grid import TableBuilder
from danseo_documents.pdf_lines import UNKNOWN, Line, glyphs_of, lines_of, paragraphs_of
from danseo_documents.pdf_tables import RuledTable, TableFinder

MAX_PAGES = 500
MAX_TABLE_PAGES = 40

_LOCKED = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
_PAGE_NUMBER = re.compile(r"- ?\d{1,4} ?-|\d{1,3}(?: ?/ ?\d{1,3})?")
_FEWEST_SEGMENTS = 8
_FEW_SYMBOLS = 20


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
        self._unreadable: list[int] = []
        self._unsearched: list[int] = []

    def read(self, document: Any) -> Page:
        parts: list[Line | RuledTable] = []
        for index in range(min(len(document), MAX_PAGES)):
            with closing(document[index]) as page:
                parts += self._parts(page, index)
        blocks = list(self._blocks(parts))
        if not blocks and self._unreadable:
            return Page(
                state="unsupported", reason="the PDF has no readable text: it is scanned or drawn, and needs OCR"
            )
        if not blocks:
            return Page(state="empty", reason="the PDF has no text")
        if len(document) > MAX_PAGES:
            reason = f"only the first {MAX_PAGES} of {len(document)} pages were read"
            return Page.from_blocks(blocks, state="truncated", reason=reason, warnings=self._warnings())
        return Page.from_blocks(blocks, warnings=self._warnings())

    def _parts(self, page: Any, index: int) -> list[Line | RuledTable]:
        """A page's lines in the order drawn, and each table before the first line that lies below its top."""
        with closing(page.get_textpage()) as text_page:
            glyphs = list(glyphs_of(text_page))
        tables = sorted(self._ruled_tables(page, index) if glyphs else [], key=lambda table: table.top)
        parts: list[Line | RuledTable] = []
        for line in _unnumbered(
            lines_of([glyph for glyph in glyphs if not any(table.take(glyph) for table in tables)])
        ):
            while tables and tables[-1].top > line.middle:
                parts.append(tables.pop())
            parts.append(line)
        parts += reversed(tables)
        is_picture = not parts and next(page.get_objects(), None) is not None
        if is_picture or sum(glyph.text == UNKNOWN for glyph in glyphs) > _FEW_SYMBOLS:
            self._unreadable.append(index + 1)
        return parts

    def _blocks(self, parts: Sequence[Line | RuledTable]) -> Iterator[Block]:
        lines: list[Line] = []
        for part in parts:
            if isinstance(part, Line):
                lines.append(part)
            else:
                yield from map(Paragraph, paragraphs_of(lines))
                yield from self._tables.blocks(part.rows())
                lines = []
        yield from map(Paragraph, paragraphs_of(lines))

    def _ruled_tables(self, page: Any, index: int) -> list[RuledTable]:
        paths = islice(page.get_objects(filter=[pypdfium2.raw.FPDF_PAGEOBJ_PATH]), _FEWEST_SEGMENTS)
        if sum(map(pypdfium2.raw.FPDFPath_CountSegments, paths)) < _FEWEST_SEGMENTS:
            return []
        self._searched += 1
        tables = self._finder.tables(index) if self._searched <= MAX_TABLE_PAGES else None
        if tables is None:
            self._unsearched.append(index + 1)
        return tables or []

    def _warnings(self) -> list[str]:
        warnings = []
        if self._unreadable:
            warnings.append(f"text on {_pages(self._unreadable)} is missing: it is a picture, or its font hides it")
        if self._unsearched:
            advice = (
                ""
                if self._finder.is_installed
                else ". For their cells, run `pip install '.[pdf-tables]'` in Danseo's checkout"
            )
            warnings.append(f"any tables on {_pages(self._unsearched)} were read as lines of text{advice}")
        return warnings


def _unnumbered(lines: Sequence[Line]) -> list[Line]:
    """Without the page number, which would cut into a sentence that runs on to the next page."""
    lowest = min(lines, key=lambda line: line.middle, default=None)
    return [line for line in lines if line is not lowest or not _PAGE_NUMBER.fullmatch(line.text)]


def _pages(numbers: Sequence[int]) -> str:
    listed = ", ".join(map(str, numbers[:10]))
    return f"page {listed}" + (f" and {len(numbers) - 10} more" if len(numbers) > 10 else "")
