"""The characters of a page, each once and with its place."""

import ctypes
import math
from collections.abc import Iterable, Iterator
from itertools import pairwise
from statistics import mode
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

UNKNOWN = "\ufffd"
"""Stands for a glyph whose font does not say which character it is."""

Box = tuple[float, float, float, float]
"""Left, bottom, right and top."""

_SAMPLED_GLYPHS = 15
_LINE_END_HYPHEN = 2
_LARGEST_OVERPRINT_SHIFT = 1.5
_SQUARE = 8
_NO_SIZE = 0.1
_NARROW = dict.fromkeys("0123456789", 0.6) | dict.fromkeys(",.:;()", 0.36)
# The x and y axes for text that pdfium reports as turned by none to three quarters.
_AXES = [(1, 0, 0, 1), (0, 1, -1, 0), (-1, 0, 0, -1), (0, -1, 1, 0)]


class Glyph(NamedTuple):
    left: float
    right: float
    baseline: float
    size: float
    text: str

    @property
    def middle(self) -> float:
        return self.baseline + self.size * 0.3


def upright_matrix(text_page: Any) -> tuple[float, ...]:
    """The matrix that turns the page so that most of its text is upright, as on a page in landscape."""
    count = text_page.count_chars()
    sample = range(0, count, count // _SAMPLED_GLYPHS + 1)
    angles = [
        pdfium.FPDFText_GetCharAngle(text_page, i) for i in sample if not pdfium.FPDFText_IsGenerated(text_page, i)
    ]
    return (*_AXES[mode([round(angle / (math.pi / 2)) % 4 for angle in angles] or [0])], 0, 0)


def glyphs_of(text_page: Any, matrix: tuple[float, ...]) -> list[Glyph]:
    """In the order drawn, without the spaces that pdfium guesses."""
    return _with_likely_widths(list(_without_overprint(_drawn_glyphs(text_page, matrix))))


def _with_likely_widths(glyphs: list[Glyph]) -> list[Glyph]:
    """HWP gives some fonts one width for all glyphs. Digits then overlap, and a comma covers the space after it."""

    def is_square(glyph: Glyph) -> bool:
        return glyph.text in _NARROW and glyph.right - glyph.left > glyph.size * 0.7

    if not any(is_square(g) and g.left < after.left < g.right - g.size * 0.25 for g, after in pairwise(glyphs)):
        return glyphs
    return [g._replace(right=g.left + (g.right - g.left) * _NARROW[g.text]) if is_square(g) else g for g in glyphs]


def _drawn_glyphs(text_page: Any, matrix: tuple[float, ...]) -> Iterator[Glyph]:
    handle, box, x, y = text_page.raw, pdfium.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    a, b, c, d, _, _ = matrix
    for index in range(text_page.count_chars()):
        code = pdfium.FPDFText_GetUnicode(handle, index)
        if code <= 0x20 and pdfium.FPDFText_IsGenerated(handle, index):
            continue
        pdfium.FPDFText_GetLooseCharBox(handle, index, box)
        pdfium.FPDFText_GetCharOrigin(handle, index, x, y)
        is_unknown = pdfium.FPDFText_HasUnicodeMapError(handle, index) or code > 0x10FFFF
        text = UNKNOWN if is_unknown else "-" if code == _LINE_END_HYPHEN else chr(code)
        left, bottom, right, top = box.left, box.bottom, box.right, box.top
        if a != 1:
            left, bottom, right, top = transformed((left, bottom, right, top), (a, b, c, d, 0, 0))
        yield Glyph(left, right, b * x.value + d * y.value, top - bottom or _NO_SIZE, text)


def transformed(box: Box, matrix: tuple[float, ...]) -> Box:
    a, b, c, d, e, f = matrix
    x0, y0, x1, y1 = box
    x0, y0, x1, y1 = a * x0 + c * y0 + e, b * x0 + d * y0 + f, a * x1 + c * y1 + e, b * x1 + d * y1 + f
    return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)


def _without_overprint(glyphs: Iterable[Glyph]) -> Iterator[Glyph]:
    """Bold and shadow are often made by drawing the same text again, slightly moved."""
    seen: dict[tuple[str, float, float], list[Glyph]] = {}
    for glyph in glyphs:
        x, right, y, _, text = glyph
        shift = min((right - x) / 3, _LARGEST_OVERPRINT_SHIFT)
        if not _is_among(glyph, shift, seen):
            seen.setdefault((text, x // _SQUARE, y // _SQUARE), []).append(glyph)
            yield glyph


def _is_among(glyph: Glyph, shift: float, seen: dict[tuple[str, float, float], list[Glyph]]) -> bool:
    """`seen` has the glyphs by their text and by the square of the page that they start in."""
    x, _, y, _, text = glyph
    for column in {(x - shift) // _SQUARE, (x + shift) // _SQUARE}:
        for row in {(y - shift) // _SQUARE, (y + shift) // _SQUARE}:
            for other in seen.get((text, column, row), ()):
                if abs(other.left - x) < shift and abs(other.baseline - y) < shift:
                    return True
    return False
