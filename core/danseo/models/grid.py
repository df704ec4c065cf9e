"""From the cells of any format to tables: merged cells repeated, headers found, and layout left out."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from danseo.models.blocks import Block, Heading, Paragraph, Table, to_lines

MAX_TABLE_CELLS = 200_000
MAX_PAGE_CELLS = 1_000_000
MAX_PAGE_CHARS = 20_000_000

_LONGEST_VALUE = 300
_LONGEST_LABEL = 20
_CORNER = re.compile(r"|구 ?분|항 ?목|품 ?목|순 ?위|번 ?호|연 ?번|순 ?번|[연년] ?도|종 ?류|요 ?일|no\.?", re.IGNORECASE)
_COLUMN_NAME = re.compile(r"내 ?용|설 ?명|비 ?고|값")
_DIGIT = re.compile(r"\d")


@dataclass(frozen=True)
class Cell:
    blocks: Sequence[Block] = ()
    rowspan: int = 1
    colspan: int = 1
    is_header: bool = False

    @classmethod
    def of(cls, text: str, rowspan: int = 1, colspan: int = 1) -> "Cell":
        return cls([Paragraph(line) for line in text.splitlines() if line.strip()], rowspan, colspan)

    @cached_property
    def text(self) -> str:
        return " ".join(" ".join(to_lines(self.blocks)).split())

    @property
    def is_prose(self) -> bool:
        """It holds a piece of the document rather than a value."""
        has_table = any(isinstance(block, Table) for block in self.blocks)
        has_section = len(self.blocks) > 1 and any(isinstance(block, Heading) for block in self.blocks)
        return has_table or has_section or len(self.text) > _LONGEST_VALUE


Row = Sequence[Cell]
_BLANK = Cell()


class TableBuilder:
    """Builds the tables of one page, which share a budget: a few bytes of spans can ask for billions of cells."""

    def __init__(self) -> None:
        self._cells_left = MAX_PAGE_CELLS
        self._chars_left = MAX_PAGE_CHARS

    def blocks(self, rows: Sequence[Row], caption: str | None = None) -> list[Block]:
        """Rows of cells as HTML has them, without those that a span covers. What only lays out text gives that text."""
        has_columns = any(len(row) > 1 and all(cell.is_header for cell in row) for row in rows[:2])
        if not has_columns and _is_layout(rows):
            return [*([Paragraph(caption)] if caption else []), *_contents(rows)]
        blocks: list[Block] = []
        for flows, group in groupby(_mark_flowing(rows, has_columns), key=lambda marked: marked[1]):
            part = [row for row, _ in group]
            if flows or not any(cell.text for row in part for cell in row):
                blocks += _contents(part)
            else:
                blocks.append(self.table(part, caption))
                caption = None
        return blocks

    def table(self, rows: Sequence[Row], caption: str | None = None, header_rows: int | None = None) -> Table:
        """Rows that are known to be data."""
        grid, truncated = self._expand(rows)
        width = max(map(len, grid), default=0)
        grid = [line + [_BLANK] * (width - len(line)) for line in grid if any(cell.text for cell in line)]
        if header_rows is None:
            header_rows = _header_rows(grid) if grid else 0
        texts = [[cell.text for cell in line] for line in grid]
        return Table(caption=caption or None, rows=texts, header_rows=header_rows, truncated=truncated)

    def add_rows(self, table: Table, rows: Iterable[list[str]]) -> None:
        """Adds rows of plain text to a table, within the same limits. This is far quicker than making cells."""
        width = len(table.rows[0]) if table.rows else 0
        cells_before = width * len(table.rows)
        limit = min(MAX_TABLE_CELLS, self._cells_left + cells_before)
        for row in () if table.truncated else filter(any, rows):
            chars = sum(map(len, row))
            if max(width, len(row)) * (len(table.rows) + 1) > limit or chars > self._chars_left:
                table.truncated = True
                break
            self._chars_left -= chars
            width = max(width, len(row))
            table.rows.append(row)
        for row in table.rows:
            row += [""] * (width - len(row))
        self._cells_left -= width * len(table.rows) - cells_before

    def _expand(self, rows: Sequence[Row]) -> tuple[list[list[Cell]], bool]:
        limit = min(MAX_TABLE_CELLS, self._cells_left)
        grid: list[list[Cell]] = []
        hanging: dict[int, tuple[Cell, int]] = {}
        width = 0
        for number, row in enumerate(rows):
            line = _place(row, number, hanging, limit)
            chars = sum(len(cell.text) for cell in line)
            if max(width, len(line)) * (number + 1) > limit or chars > self._chars_left:
                self._cells_left -= width * len(grid) + len(line)
                return grid, True
            self._chars_left -= chars
            width = max(width, len(line))
            grid.append(line)
        self._cells_left -= width * len(grid)
        return grid, False


def _place(row: Row, number: int, hanging: dict[int, tuple[Cell, int]], limit: int) -> list[Cell]:
    """One line of the grid. `hanging` has, by column, the cell that reaches down from above and its last row."""
    above = {column: cell for column, (cell, last) in hanging.items() if last >= number}
    line: list[Cell] = []
    for cell in row:
        while len(line) in above:
            line.append(above[len(line)])
        start = len(line)
        line += [cell] * min(cell.colspan, max(limit, 0) + 1 - start)
        if cell.rowspan > 1:
            hanging.update(dict.fromkeys(range(start, len(line)), (cell, number + cell.rowspan - 1)))
    return line + [above.get(column, _BLANK) for column in range(len(line), max(above, default=-1) + 1)]


def _contents(rows: Sequence[Row]) -> list[Block]:
    return [block for row in rows for cell in row for block in cell.blocks]


def _is_layout(rows: Sequence[Row]) -> bool:
    """No row sets two texts side by side."""
    has_spans = any(cell.rowspan > 1 and cell.text for row in rows for cell in row)
    return not has_spans and all(sum(bool(cell.text) for cell in row) < 2 for row in rows)


def _mark_flowing(rows: Sequence[Row], has_columns: bool) -> Iterator[tuple[Row, bool]]:
    """Boards put a post's text in a row under its labelled details. A row that a span ties to others never flows."""
    is_grid = has_columns or sum(len(row) > 2 for row in rows) > max(2, len(rows) * 3 // 4)
    tied_until = -1
    for number, row in enumerate(rows):
        has_prose = any(cell.is_prose for cell in row)
        if is_grid or not has_prose:
            tied_until = max([tied_until, *(number + cell.rowspan - 1 for cell in row if cell.rowspan > 1)])
        if len(row) == 1:
            flows = has_prose or len(row[0].blocks) > 2 or (not is_grid and row[0].text.endswith("다."))
        else:
            flows = has_prose and not is_grid
        yield row, flows and number > tied_until


def _header_rows(grid: list[list[Cell]]) -> int:
    marked = next((number for number, line in enumerate(grid) if not _is_marked_header(line)), len(grid))
    if any(_distinct(line) > 1 for line in grid[:marked]):
        return marked if marked < len(grid) else 1
    # A cell across the whole width is the table's title.
    top = next((number for number, line in enumerate(grid) if _distinct(line) > 1), len(grid))
    if top > 2 or len(grid) - top < 2 or not _names_columns(grid[top], grid[top + 1 :]):
        return 0
    is_tiered = any(cell.colspan > 1 for cell in grid[top])
    depth = max(cell.rowspan for cell in grid[top]) if is_tiered else 1
    return top + (depth if top + depth < len(grid) else 1)


def _is_marked_header(line: list[Cell]) -> bool:
    """Every cell is a header, though the corner may be a plain empty one."""
    if not line[0].text:
        line = line[1:]
    return all(cell.is_header or cell is _BLANK for cell in line)


def _distinct(line: list[Cell]) -> int:
    return len({id(cell) for cell in line if cell is not _BLANK})


def _names_columns(first: list[Cell], rest: list[list[Cell]]) -> bool:
    """Whether a first row that the markup does not mark heads the columns, or is a label and its value."""
    cells = list({id(cell): cell for cell in first if cell is not _BLANK}.values())
    if any(cell.is_header and cell.text for cell in cells):
        return len(cells) > 2 and not any(cell.is_header for cell in cells[1:]) and _heads_figures(first, rest)
    if any(len(cell.text) > 2 * _LONGEST_LABEL for cell in cells):
        return False
    has_figure = any(_DIGIT.search(cell.text) for cell in cells)
    if len(cells) > 2:
        has_paired_labels = len(cells) % 2 == 0 and not any(_DIGIT.search(cell.text) for cell in cells[::2])
        return not (has_figure and has_paired_labels) or bool(_CORNER.fullmatch(cells[0].text))
    if _COLUMN_NAME.fullmatch(cells[1].text):
        return True
    return _heads_figures(first, rest) and (not has_figure or bool(_CORNER.fullmatch(cells[0].text)))


def _heads_figures(first: list[Cell], rest: list[list[Cell]]) -> bool:
    """A short word stands above a column of figures, or beside a word that only ever names a column."""
    is_above_figures = all(line[-1].text[:1].isdigit() for line in rest) and not _DIGIT.search(first[-1].text)
    return is_above_figures or bool(_CORNER.fullmatch(first[0].text))
