"""A whole PDF: its pages joined, so that sentences and tables run on, and what could not be read named."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from itertools import groupby, pairwise
from typing import Any

import pypdfium2

from danseo import Page
from danseo.models.blocks import Block, Paragraph
from danseo.models.grid import TableBuilder
from danseo.models.page import Unread
from danseo_documents.front_matter import SizedText, stated_date, title_of
from danseo_documents.pdf.lines import Line
from danseo_documents.pdf.page import PdfPage, read_page
from danseo_documents.pdf.paragraphs import Paragraphs
from danseo_documents.pdf.table import PageTable
from danseo_documents.spans import without_covered

MAX_PAGES = 500

_LOCKED = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
_PAGE_NUMBER = re.compile(r"- ?\d{1,4} ?-|\d{1,3}(?: ?/ ?\d{1,3})?")
_OUTER_NUMBER = re.compile(r"^(\d{1,3})\b|\b(\d{1,3})(?: ?/ ?\d{1,3}| ?-)?$")
# A table that ends higher on its page than this had room for another row.
_FULL_PAGE = 0.35


def read_pdf(data: bytes) -> Page:
    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            return _read(document)
    except pypdfium2.PdfiumError as error:
        if error.err_code in _LOCKED:
            return Page(state="unsupported", reason="the PDF is encrypted, with a password or DRM")
        return Page(state="error", reason=f"the PDF is broken or cut off: {error}")


def _read(document: Any) -> Page:
    pages = []
    for index in range(min(len(document), MAX_PAGES)):
        with closing(document[index]) as source:
            pages.append(read_page(source))
    _drop_running_lines(pages)
    blocks = list(_blocks(pages))
    unread = []
    if numbers := [number for number, page in enumerate(pages, 1) if page.is_unreadable]:
        text = f"text on {_listed(numbers)} is missing: it is a picture, or its font hides it"
        unread.append(Unread(kind="scanned-pages", text=text))
    if not blocks and unread:
        reason = "the PDF has no readable text: it is scanned or drawn, and needs OCR"
        return Page.from_blocks([], state="unsupported", reason=reason, unread=unread)
    if not blocks:
        return Page(state="empty", reason="the PDF has no text")
    crowded = [number for number, page in enumerate(pages, 1) if page.has_too_many_rules]
    is_cut = len(document) > MAX_PAGES
    return Page.from_blocks(
        blocks,
        state="truncated" if is_cut else "ok",
        reason=f"only the first {MAX_PAGES} of {len(document)} pages were read" if is_cut else None,
        title=title_of(blocks, list(_sized_texts(pages[0])), _title_property(document)),
        date=stated_date(blocks),
        unread=unread,
        warnings=[f"any tables on {_listed(crowded)} were read as lines of text: too many rules"] if crowded else [],
    )


def _drop_running_lines(pages: Sequence[PdfPage]) -> None:
    """Page numbers, and repeats of a running head or foot, would cut into a sentence or a table that runs on."""
    dropped, side = set(), {}
    margins = []
    for number, page in enumerate(pages):
        lines = [part for part in page.parts if isinstance(part, Line)]
        lowest = min(lines, key=lambda line: line.middle, default=None)
        in_margin = [line for line in lines if page.is_in_margin(line.middle)]
        if lowest and page.height_of(lowest.middle) < 0.2 and _PAGE_NUMBER.fullmatch(lowest.text):
            dropped.add(id(lowest))
        margins.append({key: line for line in in_margin for key in _running_keys(line, number)})
    for page, (earlier, later) in zip(pages, pairwise(margins), strict=False):
        for key in earlier.keys() & later.keys():
            is_head = page.height_of(earlier[key].middle) > 0.5
            dropped.add(id(later[key] if is_head else earlier[key]))
            side[id(earlier[key] if is_head else later[key])] = -1 if is_head else 1
    for page in pages:
        # The one that is kept goes to its page's start or end, whenever it was drawn.
        kept = (part for part in page.parts if id(part) not in dropped)
        page.parts = sorted(kept, key=lambda part: side.get(id(part), 0))


def _running_keys(line: Line, page_number: int) -> list[tuple[int, str]]:
    """One is shared by lines at one height that differ in nothing, or only in a number that counts the pages."""
    counted = _OUTER_NUMBER.sub(lambda found: f"page{int(found[1] or found[2]) - page_number:+}", line.text)
    return [(round(line.middle), text) for text in (line.text, counted)]


def _blocks(pages: Sequence[PdfPage]) -> Iterator[Block]:
    parts = list(_with_tables_joined(pages))
    in_cells = [line for p in parts if isinstance(p, list) for table in p for box in table.boxes for line in box.lines]
    paragraphs = Paragraphs([part for part in parts if isinstance(part, Line)], in_cells)
    builder = TableBuilder()
    for _, group in groupby(parts, key=type):
        run = list(group)
        yield from map(Paragraph, paragraphs.of([part for part in run if isinstance(part, Line)]))
        for first, *rest in (part for part in run if isinstance(part, list)):
            rows = list(without_covered(first.rows(paragraphs)))
            for table in rest:
                rows += list(without_covered(table.rows(paragraphs)))[table.repeated_rows(first) :]
            yield from builder.blocks(rows)


def _with_tables_joined(pages: Sequence[PdfPage]) -> list[Line | list[PageTable]]:
    """A table is the list of its parts, one for each page that it runs over."""
    parts: list[Line | list[PageTable]] = []
    for previous, page in pairwise([*pages[:1], *pages]):
        for part in page.parts:
            if isinstance(part, Line):
                parts.append(part)
            elif (
                part is page.parts[0] and parts and isinstance(parts[-1], list) and _runs_on(parts[-1], previous, part)
            ):
                parts[-1].append(part)
            else:
                parts.append([part])
    return parts


def _runs_on(earlier: Sequence[PageTable], page: PdfPage, table: PageTable) -> bool:
    if earlier[-1] not in page.parts or page.is_unreadable or page.height_of(earlier[-1].bottom) > _FULL_PAGE:
        return False
    return bool(table.repeated_rows(earlier[0])) or table.can_continue(earlier[-1])


def _sized_texts(page: PdfPage) -> Iterator[SizedText]:
    for part in page.parts:
        lines = [part] if isinstance(part, Line) else [line for box in part.boxes for line in box.lines]
        yield from (SizedText(line.text, line.size) for line in lines)


def _title_property(document: Any) -> str | None:
    with suppress(UnicodeDecodeError):
        return str(document.get_metadata_value("Title"))
    return None


def _listed(numbers: Sequence[int]) -> str:
    """Every page is named, as in `page 2, 5-9`."""
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), key=lambda p: p[1] - p[0]))
    return "page " + ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
