from collections.abc import Iterable, Iterator
from dataclasses import replace

from danseo.models.grid import Cell


def without_covered(grid: Iterable[list[Cell]]) -> Iterator[list[Cell]]:
    """Documents have a cell at every place of a table, where the table builder wants none under a merged one."""
    covered_until: dict[int, int] = {}
    for row, line in enumerate(grid):
        cells = []
        for column, cell in enumerate(line):
            if covered_until.get(column, -1) < row:
                width = min(cell.colspan, len(line) - column)
                covered_until.update(dict.fromkeys(range(column, column + width), row + cell.rowspan - 1))
                cells.append(cell if width == cell.colspan else replace(cell, colspan=width))
        yield cells
