"""HWP, HWPX and DOCX, through dochan."""

import re
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from dochan import Dochan
from dochan.model import document, header_footer, image, table

from danseo import Page
from danseo.markup import clean
from danseo.models.blocks import Block, Heading, Paragraph, to_lines
from danseo.models.grid import Cell, TableBuilder
from danseo_documents.spans import without_covered

# dochan raises nothing for a file that it cannot read: it lists messages, partly in Korean.
_ENCRYPTED = re.compile("암호|DRM|encrypt", re.IGNORECASE)
_OVER_LIMIT = re.compile("상한|초과|limit|exceed|too large", re.IGNORECASE)
_PRIVATE_USE = re.compile("[\ue000-\uf8ff\U000f0000-\U000ffffd]")


def read_office(data: bytes) -> Page:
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
    if blocks and errors:
        return Page.from_blocks(blocks, state="truncated", reason=f"part of the file could not be read: {errors[0]}")
    if blocks:
        return Page.from_blocks(blocks, title=blocks[0].text if isinstance(blocks[0], Heading) else None)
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
    try:
        return Dochan(path, revision_mode="final").doc  # without the text that tracked changes delete
    except ValueError:  # which is a choice in HWP and HWPX alone
        return Dochan(path).doc


class _Reader:
    def __init__(self) -> None:
        self.notes: list[Block] = []
        """Footnotes, which would otherwise cut into a paragraph or a cell."""
        self._tables = TableBuilder()

    def blocks(self, elements: Iterable[Any]) -> list[Block]:
        blocks: list[Block] = []
        for element in elements:
            if isinstance(element, document.Paragraph):
                blocks += _paragraph(element)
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


def _paragraph(paragraph: Any) -> list[Block]:
    text = "".join(run.text for run in paragraph.runs if not (run.strikeout or run.note_ref or run.note_reference_type))
    lines = filter(None, map(clean, _PRIVATE_USE.sub(" ", text).splitlines()))
    level = min(paragraph.heading_level, 6)
    # Large type is all that makes many of these headings, and a sentence in large type is still a statement.
    return [Heading(line, level) if level and not line.endswith("다.") else Paragraph(line) for line in lines]
