"""From the sheets of any workbook to a page."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from danseo import Page
from danseo.models.blocks import Block, Heading, Paragraph
from danseo.models.grid import MAX_TABLE_CELLS, Cell, TableBuilder
from danseo.models.page import Unread
from danseo_documents.front_matter import title_of
from danseo_documents.sheets.formats import GENERAL, displayed
from danseo_documents.spans import without_covered

Place = tuple[int, int]
"""Row and column, from 0."""

CELLS_TO_READ = 2 * MAX_TABLE_CELLS
"""Well past the limit, so that the table knows that it was cut."""


@dataclass
class Sheet:
    name: str
    values: Sequence[Sequence[object]] = ()
    """Rows of one length, from `corner` on. An empty cell is an empty text."""
    corner: Place = (0, 0)
    merged: Sequence[tuple[Place, Place]] = ()
    """The first and the last place of each merged cell."""
    formats: dict[Place, str] = field(default_factory=dict)
    texts: dict[Place, str] = field(default_factory=dict)
    """For the cells whose stored text is not what they show."""
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)


def workbook_page(sheets: Iterable[Sheet], stated_title: str | None = None) -> Page:
    tables = TableBuilder()
    blocks: list[Block] = []
    unread = []
    for sheet in sheets:
        content = _blocks(list(without_covered(_grid(sheet))), tables) if sheet.values else []
        blocks += [Heading(sheet.name), *content] if content else []
        if _hides_values(sheet):
            text = f"the hidden rows or columns of sheet {sheet.name} are left out"
            unread.append(Unread(kind="hidden-cells", text=text))
    if not blocks:
        return Page.from_blocks([], state="empty", reason="the workbook has no values", unread=unread)
    return Page.from_blocks(blocks, title=title_of(blocks[1:3], stated=stated_title), unread=unread)


def _blocks(rows: Sequence[Sequence[Cell]], tables: TableBuilder) -> list[Block]:
    """The lines above the first row with two values are a title and notes, not the table's header."""
    texts = ([cell.text for cell in row if cell.text] for row in rows)
    top = next((number for number, values in enumerate(texts) if len(values) > 1), len(rows))
    blocks: list[Block] = [Paragraph(cell.text) for row in rows[:top] for cell in row if cell.text]
    return [*blocks, tables.table(rows[top:])] if rows[top:] else blocks


def _grid(sheet: Sheet) -> list[list[Cell]]:
    """A cell for each place that is shown."""
    top, left = sheet.corner
    rows = [row for row in range(top, top + len(sheet.values)) if row not in sheet.hidden_rows]
    columns = [column for column in range(left, left + len(sheet.values[0])) if column not in sheet.hidden_columns]

    def cell(place: Place, rowspan: int = 1, colspan: int = 1) -> Cell:
        value = sheet.values[place[0] - top][place[1] - left]
        text = sheet.texts[place] if place in sheet.texts else displayed(value, sheet.formats.get(place, GENERAL))
        return Cell.of(text, rowspan, colspan)

    grid = [[cell((row, column)) for column in columns] for row in rows]
    for first, last in sheet.merged:
        down, across = _shown(rows, first[0], last[0]), _shown(columns, first[1], last[1])
        if down and across and first[0] >= top and first[1] >= left:
            grid[down.start][across.start] = cell(first, len(down), len(across))
    return grid


def _shown(shown: Sequence[int], first: int, last: int) -> range:
    """Where the rows or columns from `first` to `last` are among those that are shown."""
    return range(bisect_left(shown, first), bisect_right(shown, last))


def _hides_values(sheet: Sheet) -> bool:
    top, left = sheet.corner
    return any(
        value != "" and (row in sheet.hidden_rows or column in sheet.hidden_columns)
        for row, line in enumerate(sheet.values, top)
        for column, value in enumerate(line, left)
    )
