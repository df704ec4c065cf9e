"""A page as numbered passages: its sentences, headings, list items and table rows.

Stored cases refer to passages by number, so a change here must leave the numbers of a stored page as they are.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from danseo._evidence.outline import ITEM_MARKER, Line, Part, outline_of
from danseo.korean.cells import noted_unit
from danseo.korean.morphemes import analyze
from danseo.korean.text import sentences
from danseo.models.evidence import Passage
from danseo.models.page import Page

_FINISHED = re.compile(r"[.?!。|][”’\"')]*$")
_LONGEST_BARE_HEADING = 24

_Fields = dict[str, Any]


def passages_of(page: Page) -> list[Passage]:
    """Every passage of a page that is evidence, in order. The title comes first."""
    if not page.is_evidence:
        return []
    found = list(_read(outline_of(page)))
    if page.state == "truncated" and found and not _is_whole(found[-1]):
        found.pop()
    return [Passage(number=number, **fields) for number, fields in enumerate(found, 1)]


def is_title(passage: Passage) -> bool:
    return passage.number == 1 and passage.kind == "heading"


def with_headers(passage: Passage) -> str:
    """Its text or, for a row, each cell after its header."""
    return " ".join(f"{header} {value}" for header, value in passage.cells) or passage.text


def _is_whole(fields: _Fields) -> bool:
    # A row that was cut off is closed again by the HTML parser, so its last bar proves nothing.
    return fields["kind"] != "row" and bool(_FINISHED.search(fields["text"]))


def _read(parts: Sequence[Part]) -> Iterator[_Fields]:
    heading = ""
    for block, part in enumerate(parts):
        following = parts[block + 1].shape if block + 1 < len(parts) else None
        common = {"block": block, "heading": heading}
        if part.shape == "table":
            above = parts[block - 1].lines[-1:] if block and parts[block - 1].shape != "table" else ()
            unit = noted_unit(above[0].text) if above else ""
            yield from ({**common, **row, "unit": unit} for row in _rows(part))
        elif part.shape == "list" and not _is_numbered_heading(part.lines, following):
            yield from ({**common, **item} for item in _items(part.lines))
        elif part.shape != "paragraph" or (following and _is_bare_heading(part.lines[0].text)):
            yield {**common, "kind": "heading", "text": part.lines[0].text}
            heading = part.lines[0].text.rstrip(".")
        else:
            yield from ({**common, "kind": "sentence", "text": text} for text in sentences(part.lines[0].text))


def _is_numbered_heading(items: Sequence[Line], following: str | None) -> bool:
    return len(items) == 1 and following == "paragraph" and _is_bare_heading(items[0].text)


def _is_bare_heading(line: str) -> bool:
    """A short noun phrase on a line of its own, such as 줄거리."""
    if len(line) > _LONGEST_BARE_HEADING or ":" in line:
        return False
    words = [morpheme for morpheme in analyze(line) if morpheme.tag not in ("SF", "SY", "SSO", "SSC")]
    has_case = any(morpheme.tag in ("JKS", "JKO", "JX") for morpheme in words)
    return bool(words) and not has_case and words[-1].last_tag.startswith(("NN", "XSN", "SL", "SH", "XR"))


def _items(lines: Sequence[Line]) -> Iterator[_Fields]:
    """What is nested in an item has no position of its own in the list."""
    place = 0
    for line in lines:
        marker = ITEM_MARKER.match(line.text)
        if not line.is_nested:
            place += 1
            yield {"kind": "item", "text": line.text, "position": int(marker[1]) if marker and marker[1] else place}
        elif marker:
            yield {"kind": "item", "text": line.text}
        else:
            yield from ({"kind": "sentence", "text": text} for text in sentences(line.text))


def _rows(table: Part) -> Iterator[_Fields]:
    columns = zip(*(line.cells for line in table.lines[: table.header_rows]), strict=False)
    headers = [" ".join(dict.fromkeys(filter(None, column))) for column in columns]
    for position, line in enumerate(table.lines[table.header_rows :], 1):
        if headers:
            labelled = zip([*headers, *[""] * (len(line.cells) - len(headers))], line.cells, strict=False)
            yield {"kind": "row", "text": line.text, "position": position, "cells": tuple(labelled)}
        else:
            yield {"kind": "row", "text": line.text, "cells": _labels_and_values(line.cells)}


def _labels_and_values(cells: Sequence[str]) -> tuple[tuple[str, str], ...]:
    """A row of a table without column headers: label, value, label, value; or one label and its values."""
    distinct = [cell for cell, _ in groupby(cells)]
    if len(distinct) % 2 == 0:
        return tuple(zip(distinct[::2], distinct[1::2], strict=True))
    return tuple((distinct[0], value) for value in distinct[1:]) or (("", distinct[0]),)
