"""The cells that horizontal and vertical rules enclose."""

from collections.abc import Sequence
from itertools import combinations

import tablers

from danseo_documents.pdf.drawing import Rule
from danseo_documents.pdf.glyphs import Box
from danseo_documents.pdf.table import NEAR

_WIDEST_SPACER = 36


def ruled_tables(horizontal: Sequence[Rule], vertical: Sequence[Rule]) -> list[list[Box]]:
    """The cells of each table, smallest table first, so that one inside another keeps its text."""
    if len(horizontal) < 2 or not vertical:
        return []
    # tablers drops what lies at negative coordinates, as all of a turned page does.
    x0 = min(*(rule.start for rule in horizontal), *(rule.position for rule in vertical))
    y0 = min(*(rule.start for rule in vertical), *(rule.position for rule in horizontal))
    cells = tablers.find_all_cells_bboxes(
        None,
        horizontal_strategy="explicit",
        vertical_strategy="explicit",
        explicit_h_edges=[tablers.Edge("h", start - x0, y - y0, end - x0, y - y0) for y, start, end in horizontal],
        explicit_v_edges=[tablers.Edge("v", x - x0, start - y0, x - x0, end - y0) for x, start, end in vertical],
    )
    found = tablers.find_tables_from_cells(cells, extract_text=False, include_single_cell=True)
    boxes = ([cell.bbox for cell in table.cells] for table in found)
    tables = [[(left + x0, low + y0, right + x0, top + y0) for left, low, right, top in table] for table in boxes]
    return sorted(_with_cards_joined(tables), key=lambda table: _area(outline(table)))


def outline(boxes: Sequence[Box]) -> Box:
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return min(lefts), min(bottoms), max(rights), max(tops)


def is_one_column(boxes: Sequence[Box]) -> bool:
    return all(abs(box[0] - boxes[0][0]) <= NEAR for box in boxes)


def _area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def _with_cards_joined(tables: list[list[Box]]) -> list[list[Box]]:
    """Boxes side by side are often one table, whose narrow columns between them have no rules."""
    shapes = [(outline(table), is_one_column(table)) for table in tables]
    group = list(range(len(tables)))
    for (one, (box, is_card)), (other, (other_box, is_other_card)) in combinations(enumerate(shapes), 2):
        if (is_card or is_other_card) and _stand_together(box, other_box):
            group = [group[one] if number == group[other] else number for number in group]
    joined: dict[int, list[Box]] = {}
    for number, table in zip(group, tables, strict=True):
        joined.setdefault(number, []).extend(table)
    return list(joined.values())


def _stand_together(one: Box, other: Box) -> bool:
    """They are near and of one height, or very near and one spans the other's height."""
    gap = max(one[0] - other[2], other[0] - one[2])
    if not -NEAR < gap < _WIDEST_SPACER:
        return False
    short, tall = sorted((one, other), key=lambda box: box[3] - box[1])
    below, above = short[1] - tall[1], tall[3] - short[3]
    return min(below, above) >= -NEAR and (max(below, above) <= NEAR or gap < _WIDEST_SPACER / 3)
