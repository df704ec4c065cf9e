"""What a page draws beside its text: straight rules, shaded areas and pictures."""

import ctypes
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from danseo_documents.pdf.glyphs import Box, transformed

Point = tuple[float, float]

_THICKEST_RULE = 4.5
_SHORTEST_RULE = 4
_WIDEST_DASH_GAP = 4.5
_SAME_LINE = 0.8
_FEWEST_GRADIENT_STRIPS = 6
_DEEPEST_FORM = 8


class Rule(NamedTuple):
    position: float
    """The y of a horizontal rule, or the x of a vertical one."""
    start: float
    end: float


class Drawing:
    def __init__(self, page: Any, matrix: tuple[float, ...]) -> None:
        self.pictures: list[Box] = []
        self.shades: list[Box] = []
        self.curved_shapes = 0
        """Letters that were turned into outlines are among these."""
        self._strips: list[Box] = []
        self._floats = [ctypes.c_float() for _ in range(4)]
        objects = (pdfium.FPDFPage_GetObject(page.raw, i) for i in range(pdfium.FPDFPage_CountObjects(page.raw)))
        self._read(objects, pypdfium2.PdfMatrix(*matrix), 0)
        self._read_strikeouts(page, matrix)
        strips = list(_without_gradients(self._strips))
        self.horizontal = joined_rules(Rule((b + t) / 2, x, r) for x, b, r, t in strips if _lies_along(r - x, t - b))
        self.vertical = joined_rules(Rule((x + r) / 2, b, t) for x, b, r, t in strips if _lies_along(t - b, r - x))

    def _read(self, objects: Iterable[Any], matrix: Any, depth: int) -> None:
        numbers = matrix.get()
        for item in objects:
            kind = pdfium.FPDFPageObj_GetType(item)
            if kind == pdfium.FPDF_PAGEOBJ_PATH:
                box = self._bounds(item, numbers)
                if _is_thin(box) and (_is_dot(box) or pdfium.FPDFPath_CountSegments(item) <= 5):
                    self._strips.append(box)
                else:
                    self._read_path(item, _matrix_of(item).multiply(matrix))
            elif kind == pdfium.FPDF_PAGEOBJ_IMAGE:
                box = self._bounds(item, numbers)
                (self._strips if _is_thin(box) else self.pictures).append(box)
            elif kind == pdfium.FPDF_PAGEOBJ_FORM and depth < _DEEPEST_FORM:
                inner = [pdfium.FPDFFormObj_GetObject(item, i) for i in range(pdfium.FPDFFormObj_CountObjects(item))]
                self._read(inner, _matrix_of(item).multiply(matrix), depth + 1)

    def _bounds(self, item: Any, matrix: tuple[float, ...]) -> Box:
        left, bottom, right, top = self._floats
        pdfium.FPDFPageObj_GetBounds(item, left, bottom, right, top)
        return transformed((left.value, bottom.value, right.value, top.value), matrix)

    def _read_path(self, path: Any, matrix: Any) -> None:
        fill, is_stroked = ctypes.c_int(), ctypes.c_int()
        pdfium.FPDFPath_GetDrawMode(path, fill, is_stroked)
        for points, curves in _subpaths(path, matrix):
            box = _box_around(points)
            if _is_thin(box):
                self._strips.append(box)
            elif is_stroked.value:
                sides = (_box_around(ends) for index, ends in enumerate(pairwise(points), 1) if index not in curves)
                self._strips += (side for side in sides if min(side[2] - side[0], side[3] - side[1]) < _SAME_LINE)
            elif curves or len(points) > 5:
                self.curved_shapes += 1
            else:
                self.shades.append(box)

    def _read_strikeouts(self, page: Any, matrix: tuple[float, ...]) -> None:
        """A strike that a PDF editor added is an annotation, and counts as the rule that it shows."""
        quad = pdfium.FS_QUADPOINTSF()
        for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
            note = pdfium.FPDFPage_GetAnnot(page, index)
            if pdfium.FPDFAnnot_GetSubtype(note) == pdfium.FPDF_ANNOT_STRIKEOUT:
                for part in range(pdfium.FPDFAnnot_CountAttachmentPoints(note)):
                    pdfium.FPDFAnnot_GetAttachmentPoints(note, part, quad)
                    corners = [(quad.x1, quad.y1), (quad.x2, quad.y2), (quad.x3, quad.y3)]
                    left, bottom, right, top = transformed(_box_around(corners), matrix)
                    self._strips.append((left, (bottom + top) / 2, right, (bottom + top) / 2))
            pdfium.FPDFPage_CloseAnnot(note)


def _matrix_of(item: Any) -> Any:
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(item, matrix)
    return pypdfium2.PdfMatrix.from_raw(matrix)


def _subpaths(path: Any, matrix: Any) -> list[tuple[list[Point], set[int]]]:
    """The points of each part of a path, and the indexes of those that a curve leads to."""
    parts: list[tuple[list[Point], set[int]]] = []
    x, y = ctypes.c_float(), ctypes.c_float()
    for index in range(pdfium.FPDFPath_CountSegments(path)):
        segment = pdfium.FPDFPath_GetPathSegment(path, index)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        kind = pdfium.FPDFPathSegment_GetType(segment)
        if kind == pdfium.FPDF_SEGMENT_MOVETO or not parts:
            parts.append(([], set()))
        points, curves = parts[-1]
        if kind == pdfium.FPDF_SEGMENT_BEZIERTO:
            curves.add(len(points))
        points.append(matrix.on_point(x.value, y.value))
    return parts


def _box_around(points: Iterable[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _is_thin(box: Box) -> bool:
    return box[2] - box[0] <= _THICKEST_RULE or box[3] - box[1] <= _THICKEST_RULE


def _is_dot(box: Box) -> bool:
    return box[2] - box[0] <= _THICKEST_RULE and box[3] - box[1] <= _THICKEST_RULE


def _lies_along(length: float, thickness: float) -> bool:
    """A dot lies along both directions."""
    return thickness <= _THICKEST_RULE and thickness <= 2 * length + _SAME_LINE


def _without_gradients(strips: list[Box]) -> Iterator[Box]:
    """A gradient is drawn as many long strips, each just beside the one before."""
    run: list[Box] = []
    for strip in strips:
        if run and (_is_dot(strip) or any(abs(a - b) > 2 for a, b in zip(strip, run[-1], strict=True))):
            yield from run if len(run) < _FEWEST_GRADIENT_STRIPS else ()
            run = []
        run.append(strip)
    yield from run if len(run) < _FEWEST_GRADIENT_STRIPS else ()


def joined_rules(pieces: Iterable[Rule]) -> list[Rule]:
    """Dots, dashes and the sides of single cells, as whole rules."""
    lines: list[list[Rule]] = []
    for piece in sorted(pieces):
        if not lines or piece.position - lines[-1][0].position > _SAME_LINE:
            lines.append([])
        lines[-1].append(piece)
    rules: list[Rule] = []
    for line in lines:
        (position, start, end), *rest = sorted(line, key=lambda piece: piece.start)
        for piece in rest:
            if piece.start > end + _WIDEST_DASH_GAP:
                rules.append(Rule(position, start, end))
                position, start, end = piece
            elif piece.end > end:
                end = piece.end
        rules.append(Rule(position, start, end))
    return [rule for rule in rules if rule.end - rule.start >= _SHORTEST_RULE]
