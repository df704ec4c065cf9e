"""A PDF page's lines, and the paragraphs that the layout wrapped into them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from danseo.korean.brackets import OPENING
from danseo.markup import clean

UNKNOWN = "\ufffd"
"""Stands for a glyph whose font does not say which character it is."""

_MARKER = re.compile(
    rf"[^\w\s\"'“‘(\[{OPENING}]|ㅇ |"
    r"\(?(?:\d{1,2}|[가나다라마바사아자차카타파하])[.)] |[①-⑳]|제 ?\d+ ?[조장절]\W"
)
_SENTENCE_END = re.compile(r"[가-힣)][.?!][”’\"']?$")
# In ems: a gap that is a space, and how far short of the margin a wrapped line may end.
_SPACE = 0.2
_RAGGED = 4
_SHORTEST_WRAPPED = 15
_WIDEST_LEADING = 2.4
_NEARBY = 8


class Glyph(NamedTuple):
    left: float
    right: float
    middle: float
    size: float
    text: str


@dataclass(frozen=True)
class Line:
    text: str
    left: float
    right: float
    middle: float
    size: float
    ends_in_space: bool


def glyphs_of(text_page: Any) -> Iterator[Glyph]:
    """In the order drawn, without the spaces that pdfium guesses."""
    handle, box = text_page.raw, pdfium.FS_RECTF()
    for index in range(text_page.count_chars()):
        code = pdfium.FPDFText_GetUnicode(handle, index)
        if code <= 0x20 and pdfium.FPDFText_IsGenerated(handle, index):
            continue
        pdfium.FPDFText_GetLooseCharBox(handle, index, box)
        text = UNKNOWN if pdfium.FPDFText_HasUnicodeMapError(handle, index) or code > 0x10FFFF else chr(code)
        yield Glyph(box.left, box.right, (box.top + box.bottom) / 2, box.top - box.bottom, "-" if code == 2 else text)


def lines_of(glyphs: Sequence[Glyph]) -> list[Line]:
    """Drawing order keeps columns apart. Within a line it cannot be trusted: HWP draws digits and marks last."""
    runs: list[list[Glyph]] = []
    for glyph in glyphs:
        if runs and abs(glyph.middle - runs[-1][0].middle) <= max(glyph.size, runs[-1][0].size) / 2:
            runs[-1].append(glyph)
        elif not glyph.text.isspace():
            runs.append([glyph])
    lines = (_line(sorted(run, key=lambda glyph: glyph.left)) for run in runs)
    return [line for line in lines if line.text.count(UNKNOWN) < len(line.text.replace(" ", "")) / 3]


def _line(glyphs: list[Glyph]) -> Line:
    inked = [glyph for glyph in glyphs if not glyph.text.isspace()]
    pieces = [inked[0].text]
    for before, glyph in pairwise(glyphs):
        is_overprinted = glyph.text == before.text and glyph.left - before.left < (glyph.right - glyph.left) / 4
        if glyph.left > inked[0].left and not is_overprinted:
            pieces.append(f" {glyph.text}" if glyph.left - before.right > glyph.size * _SPACE else glyph.text)
    # pdfium gives a character beyond the basic plane as its two halves.
    text = "".join(pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    size = sorted(glyph.size for glyph in inked)[len(inked) // 2]
    return Line(clean(text), inked[0].left, inked[-1].right, inked[0].middle, size, glyphs[-1].text.isspace())


def paragraphs_of(lines: Sequence[Line]) -> list[str]:
    """Korean wraps inside words too. Where a file keeps the space at a line's end, a line without one ends mid-word."""
    wraps = [_wraps(lines, index) for index in range(len(lines) - 1)]
    keeps_spaces = any(line.ends_in_space for line, wrapped in zip(lines, wraps, strict=False) if wrapped)
    pieces = []
    for line, wrapped in zip(lines, [*wraps, False], strict=False):
        is_mid_word = keeps_spaces and not line.ends_in_space and not _SENTENCE_END.search(line.text)
        pieces += [line.text, ("" if is_mid_word else " ") if wrapped else "\n"]
    return "".join(pieces).splitlines()


def _wraps(lines: Sequence[Line], index: int) -> bool:
    line, below = lines[index], lines[index + 1]
    if _MARKER.match(below.text) or abs(line.size - below.size) > line.size * 0.15 or not _is_full(lines, index):
        return False
    if 0 < line.middle - below.middle < line.size * _WIDEST_LEADING:
        return below.left < line.right
    # At the top of the next column or page, it must look like running text and not like a running head.
    return below.middle > line.middle and bool(_SENTENCE_END.search(below.text) or _is_full(lines, index + 1))


def _is_full(lines: Sequence[Line], index: int) -> bool:
    """It runs to its column's margin without ending a sentence."""
    line = lines[index]
    if _SENTENCE_END.search(line.text) or line.right - line.left < line.size * _SHORTEST_WRAPPED:
        return False
    nearby = lines[max(index - _NEARBY, 0) : index + _NEARBY]
    margin = max(other.right for other in nearby if other.left < line.right and other.right > line.left)
    return line.right > margin - line.size * _RAGGED
