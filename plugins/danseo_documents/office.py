"""HWP 5, HWPX, Word and PowerPoint, through dochan."""

import re
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from dochan import Dochan
from dochan.model import document, equation, header_footer, image, table

from danseo import Page
from danseo.models.blocks import Block, Heading, Paragraph, to_lines
from danseo.models.grid import Cell, TableBuilder
from danseo_documents.docx import with_known_formatting
from danseo_documents.equations import equation_text
from danseo_documents.front_matter import SizedText, stated_date, title_of
from danseo_documents.hwp.parsers import extended_parsers
from danseo_documents.package import title_property
from danseo_documents.runs import Run, join_runs, plain_lines
from danseo_documents.spans import without_covered

# dochan raises nothing for a file that it cannot read: it lists messages, partly in Korean.
_ENCRYPTED = re.compile("암호|DRM|encrypt", re.IGNORECASE)
_OVER_LIMIT = re.compile("상한|초과|limit|exceed|too large", re.IGNORECASE)
# dochan adds these to the text, though the document does not show them.
_BOOKMARK = re.compile(r"\[bookmark: [^\]]{0,200}\] ?")
_PROPERTIES = ("docProps/core.xml", "\x05SummaryInformation")


def read_office_package(data: bytes, archive: zipfile.ZipFile) -> Page:
    rewritten = with_known_formatting(archive) if "word/document.xml" in archive.namelist() else None
    return read_office(rewritten or data, title_property(archive))


def read_office(data: bytes, stated_title: str | None = None) -> Page:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "document")
        path.write_bytes(data)
        parsed = _parse(str(path))
    errors = [
        message.removeprefix("ERR: ").replace(str(path), "the file")
        for message in parsed.errors
        if message.startswith("ERR")
    ]
    reader = _Reader()
    blocks = [block for section in parsed.sections for block in reader.blocks(section.elements)] + reader.notes
    if blocks:
        return Page.from_blocks(
            blocks,
            state="truncated" if errors else "ok",
            reason=f"part of the file could not be read: {errors[0]}" if errors else None,
            title=title_of(blocks, reader.sized_texts, stated_title),
            date=stated_date(blocks),
        )
    if not errors:
        is_scanned = parsed.find_all("image")
        return Page(
            state="empty",
            reason=f"the document has {'images but no text: it may be scanned' if is_scanned else 'no text'}",
        )
    if any(map(_ENCRYPTED.search, errors)):
        return Page(state="unsupported", reason="the file is encrypted, with a password or DRM")
    if _OVER_LIMIT.search(errors[0]):
        return Page(state="too-large", reason=f"the file passes a limit of its reader: {errors[0]}")
    return Page(state="error", reason=f"the file is broken: {errors[0]}")


def _parse(path: str) -> Any:
    with extended_parsers():
        try:
            return Dochan(path, revision_mode="final").doc  # without the text that tracked changes delete
        except ValueError:  # which is a choice in HWP and HWPX alone
            return Dochan(path).doc


class _Reader:
    def __init__(self) -> None:
        self.notes: list[Block] = []
        """Footnotes, which would otherwise cut into a paragraph or a cell."""
        self.sized_texts: list[SizedText] = []
        self._tables = TableBuilder()

    def blocks(self, elements: Iterable[Any]) -> list[Block]:
        blocks: list[Block] = []
        for element in elements:
            if isinstance(element, document.Paragraph):
                blocks += self._paragraph(element)
            elif isinstance(element, equation.Equation):
                blocks += map(Paragraph, plain_lines(_equation(element)))
            elif isinstance(element, table.Table):
                rows = list(without_covered(list(map(self._cell, row)) for row in element.rows))
                blocks += self._tables.blocks(rows, " ".join(to_lines(self.blocks(element.caption))))
            elif isinstance(element, image.Image):
                blocks += self.blocks(element.caption)
            elif isinstance(element, header_footer.Footnote) and element.type != "comment":
                self.notes.extend(self.blocks(element.paragraphs))
        return blocks

    def _cell(self, cell: Any) -> Cell:
        return Cell(self.blocks(cell.paragraphs), max(cell.row_span, 1), max(cell.col_span, 1))

    def _paragraph(self, paragraph: Any) -> list[Block]:
        if getattr(paragraph.provenance, "path", None) in _PROPERTIES:
            return []
        lines = plain_lines(_BOOKMARK.sub("", join_runs(map(_run, paragraph.runs))))
        size = max(paragraph.runs, key=lambda run: len(run.text.strip())).font_size_pt if lines else 0
        self.sized_texts += (SizedText(line, size) for line in lines)
        level = min(paragraph.heading_level, 6)
        # Large type is all that makes many of these headings, and a sentence in large type is still a statement.
        return [Heading(line, level) if level and not line.endswith("다.") else Paragraph(line) for line in lines]


def _run(run: Any) -> Run:
    if run.strikeout or run.note_ref or run.note_reference_type:
        return "", "apart"
    if run.equation:
        return _equation(run.equation), "apart"
    return run.text, "raised" if run.superscript else "lowered" if run.subscript else "normal"


def _equation(found: Any) -> str:
    return equation_text(found.latex_override or found.script)
