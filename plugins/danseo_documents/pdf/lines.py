"""From glyphs to lines."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from operator import attrgetter

from danseo_documents.pdf.glyphs import UNKNOWN, Glyph
from danseo_documents.runs import Position, join_runs, plain_line

# In ems: a gap that is a space, and how far from the baseline a raised or lowered glyph stands at least.
_SPACE = 0.2
_RAISED = 0.18
_LOWERED = 0.1

by_left = attrgetter("left")


@dataclass(frozen=True)
class Line:
    text: str
    left: float
    right: float
    middle: float
    size: float
    ends_in_space: bool


def rows_of(glyphs: Iterable[Glyph]) -> list[list[Glyph]]:
    """Glyphs that were drawn one after another at one height, from left to right: HWP draws digits and marks last."""
    rows: list[list[Glyph]] = []
    middle = size = 0.0
    for glyph in glyphs:
        distance = abs(glyph.baseline + glyph.size * 0.3 - middle)
        if rows and (distance <= size * 0.6 or distance <= glyph.size * 0.6):
            rows[-1].append(glyph)
            if glyph.size > size and not glyph.text.isspace():
                middle, size = glyph.middle, glyph.size
        elif not glyph.text.isspace():
            rows.append([glyph])
            middle, size = glyph.middle, glyph.size
    return [sorted(row, key=by_left) for row in rows]


def rows_from_top(glyphs: Iterable[Glyph]) -> list[list[Glyph]]:
    """The same, whatever the order drawn, for an area with one column of text."""
    drawn = sorted(rows_of(glyphs), key=lambda row: -row[0].middle)
    return rows_of(glyph for row in drawn for glyph in row)


def split_at_gaps(row: Sequence[Glyph], ems: float) -> list[list[Glyph]]:
    """One typed space is no gap, however wide it is."""
    parts: list[list[Glyph]] = []
    right = 0.0
    for glyph in row:
        if not glyph.text.isspace():
            if not parts or glyph.left - right > glyph.size * ems:
                parts.append([])
            right = glyph.right
        elif parts and not parts[-1][-1].text.isspace():
            right += min(glyph.right - glyph.left, glyph.size)
        if parts:
            parts[-1].append(glyph)
    return parts


def lines_of(rows: Iterable[Sequence[Glyph]]) -> list[Line]:
    """Without the lines whose font hides much of their text."""
    return [line for line in map(line_of, rows) if line.text.count(UNKNOWN) < len(line.text.replace(" ", "")) / 3]


def line_of(row: Sequence[Glyph]) -> Line:
    row = sorted(row, key=by_left)
    inked = [glyph for glyph in row if not glyph.text.isspace()]
    typical = sorted(inked, key=attrgetter("size"))[len(inked) // 2]
    # A line can start with a note's mark, and in 2^100 most glyphs are raised.
    main = inked[0] if inked[0].size >= typical.size else typical
    pieces: list[tuple[Position, str]] = []
    right, on_line, condensed = row[0].left, main, _condensation(inked)
    for glyph in row:
        position = _position(glyph, on_line)
        if position == "normal" and not glyph.text.isspace():
            on_line = glyph
        pieces.append((position, f" {glyph.text}" if glyph.left - right > glyph.size * _SPACE else glyph.text))
        right = glyph.left + (glyph.right - glyph.left) * condensed if "가" <= glyph.text <= "힣" else glyph.right
    runs = (("".join(text for _, text in run), position) for position, run in groupby(pieces, key=lambda p: p[0]))
    # pdfium gives a character beyond the basic plane as its two halves.
    text = join_runs(runs).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return Line(plain_line(text), inked[0].left, inked[-1].right, main.middle, typical.size, row[-1].text.isspace())


def _condensation(row: Sequence[Glyph]) -> float:
    """The share of its width that a syllable takes. Where syllables overlap, a space leaves no gap."""
    steps = sorted(
        (after.left - glyph.left) / (glyph.right - glyph.left)
        for glyph, after in pairwise(row)
        if "가" <= glyph.text <= "힣" and glyph.right > glyph.left
    )
    return min(steps[len(steps) // 3], 1) if len(steps) > 2 else 1


def _position(glyph: Glyph, on_line: Glyph) -> Position:
    rise = glyph.baseline - on_line.baseline
    if rise > on_line.size * _RAISED and glyph.size <= on_line.size * 1.05:
        return "raised"
    return "lowered" if rise < -on_line.size * _LOWERED and glyph.size < on_line.size * 0.85 else "normal"
