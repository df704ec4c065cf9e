"""Reading order. Most files draw one column after the other, but some draw straight across the page."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise

from danseo_documents.pdf.glyphs import Glyph
from danseo_documents.pdf.lines import split_at_gaps

Row = list[Glyph]

# In ems. A narrower column is more likely that of a table without rules, whose rows must stay whole.
_NARROWEST_GUTTER = 1.2
_NARROWEST_COLUMN = 11


def with_marks_in_place(rows: Sequence[Row]) -> list[Row]:
    """A few glyphs that were drawn later, into a gap left for them or at a line's end, go back into their line."""
    placed: list[Row] = []
    by_height: dict[int, list[Row]] = {}
    for row in rows:
        first = row[0]
        near = (line for step in (0, -1, 1) for line in by_height.get(int(first.middle // 10) + step, ()))
        home = next((line for line in near if _belongs_in(row, line)), None) if len(row) <= 8 else None
        if home is None:
            placed.append(row)
            by_height.setdefault(int(first.middle // 10), []).append(row)
        else:
            home[:] = sorted(home + row, key=lambda glyph: glyph.left)
    return placed


def _belongs_in(row: Row, line: Row) -> bool:
    size = line[0].size
    is_level = abs(row[0].middle - line[0].middle) <= size * 0.6
    if not is_level or not line[0].left < row[0].left < line[-1].right + size / 4:
        return False
    centres = [(glyph.left + glyph.right) / 2 for glyph in row]
    return not any(g.left < x < g.right and not g.text.isspace() for g in line for x in centres)


def in_reading_order(rows: Sequence[Row]) -> list[Row]:
    gutter = _gutter(rows)
    if gutter is None:
        return list(rows)
    ordered: list[Row] = []
    for crosses, group in groupby(rows, key=lambda row: _crosses(row, gutter)):
        block = list(group)
        left = _inked([[glyph for glyph in row if glyph.left < gutter] for row in block])
        right = _inked([[glyph for glyph in row if glyph.left >= gutter] for row in block])
        is_two_columns = not crosses and _is_running_text(left) and _is_running_text(right)
        ordered += in_reading_order(left) + in_reading_order(right) if is_two_columns else block
    return ordered


def _gutter(rows: Sequence[Row]) -> float | None:
    """Just left of where most wide stretches of text start that were drawn right after one beside them."""
    parts = [part for row in rows for part in split_at_gaps(row, _NARROWEST_GUTTER)]
    starts = Counter(
        round(part[0].left)
        for before, part in pairwise(parts)
        if _is_wide(before) and _is_wide(part) and before[-1].left < part[0].left
    )
    if starts.total() < 2:
        return None
    commonest = starts.most_common(1)[0][0]
    # The first lines of paragraphs are indented.
    return min(start for start in starts if start > commonest - 25) - 2


def _crosses(row: Row, x: float) -> bool:
    return any(glyph.left < x < glyph.right + glyph.size * 0.6 and not glyph.text.isspace() for glyph in row)


def _inked(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if any(not glyph.text.isspace() for glyph in row)]


def _is_wide(part: Row) -> bool:
    return part[-1].right - part[0].left >= part[0].size * _NARROWEST_COLUMN


def _is_running_text(rows: Sequence[Row]) -> bool:
    wide = sum(_is_wide(split_at_gaps(row, _NARROWEST_GUTTER)[0]) for row in rows)
    return wide >= max(2, len(rows) / 2)
