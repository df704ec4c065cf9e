"""A page's Markdown as numbered passages."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from danseo.korean.morphemes import analyze
from danseo.korean.text import sentences
from danseo.models.evidence import Passage
from danseo.models.page import Page

_HEADING = re.compile(r"#{1,6} +(?=\S)")
_ITEM = re.compile(r"(?:(\d{1,3})[.)]|[-*•·○◦□■▶※]) +(?=\S)")
_RULE = re.compile(r"\|(?: *:?-+:? *\|)+")
_FINISHED = re.compile(r"[.?!。|][”’\"')]*$")
_LONGEST_BARE_HEADING = 24

_Fields = dict[str, Any]


def passages_of(page: Page) -> list[Passage]:
    """Every passage of a page that is evidence, in order. The title comes first."""
    if not page.is_evidence:
        return []
    lines = [line.strip() for line in page.content.splitlines()]
    if page.title and _HEADING.sub("", lines[0] if lines else "", 1) != page.title:
        lines = [f"# {page.title}", "", *lines]
    found = list(_read(lines))
    if page.state == "truncated" and found and not _is_whole(found[-1]):
        found.pop()
    return [Passage(number=number, **fields) for number, fields in enumerate(found, 1)]


def _is_whole(fields: _Fields) -> bool:
    # A row that was cut off is closed again by the HTML parser, so its last bar proves nothing.
    return fields["kind"] != "row" and bool(_FINISHED.search(fields["text"]))


def _read(lines: list[str]) -> Iterator[_Fields]:
    heading = ""
    blocks = list(_blocks(lines))
    for block, (shape, rows) in enumerate(blocks):
        following = blocks[block + 1][0] if block + 1 < len(blocks) else None
        common = {"block": block, "heading": heading}
        if shape == "table":
            yield from ({**common, **row} for row in _rows(rows))
        elif shape == "list" and not _is_numbered_heading(rows, following):
            yield from ({**common, **_item(line, place)} for place, line in enumerate(rows, 1))
        elif shape != "paragraph" or (following and _is_bare_heading(rows[0])):
            text = _HEADING.sub("", rows[0], 1) if shape == "heading" else rows[0]
            yield {**common, "kind": "heading", "text": text}
            heading = text.rstrip(".")
        else:
            yield from ({**common, "kind": "sentence", "text": sentence} for sentence in sentences(rows[0]))


def _blocks(lines: list[str]) -> Iterator[tuple[str, list[str]]]:
    for shape, run in groupby(lines, _shape):
        if shape in ("table", "list"):
            yield shape, list(run)
        elif shape != "blank":
            yield from ((shape, [line]) for line in run)


def _shape(line: str) -> str:
    if not line:
        return "blank"
    if len(line) > 1 and line[0] == line[-1] == "|":
        return "table"
    if _HEADING.match(line):
        return "heading"
    return "list" if _ITEM.match(line) else "paragraph"


def _is_numbered_heading(items: list[str], following: str | None) -> bool:
    return len(items) == 1 and following == "paragraph" and _is_bare_heading(items[0])


def _is_bare_heading(line: str) -> bool:
    """A short noun phrase on a line of its own, such as 줄거리."""
    if len(line) > _LONGEST_BARE_HEADING or ":" in line:
        return False
    words = [morpheme for morpheme in analyze(line) if morpheme.tag not in ("SF", "SY", "SSO", "SSC")]
    has_case = any(morpheme.tag in ("JKS", "JKO", "JX") for morpheme in words)
    return bool(words) and not has_case and words[-1].last_tag.startswith(("NN", "XSN", "SL", "SH", "XR"))


def _item(line: str, place: int) -> _Fields:
    marker = _ITEM.match(line)
    return {"kind": "item", "text": line, "position": int(marker[1]) if marker and marker[1] else place}


def _rows(lines: list[str]) -> Iterator[_Fields]:
    rule = next((index for index, line in enumerate(lines) if _RULE.fullmatch(line)), None)
    header_rows = [_cells(line) for line in lines[: rule or 0]]
    headers = [" ".join(dict.fromkeys(filter(None, column))) for column in zip(*header_rows, strict=False)]
    for position, line in enumerate(lines if rule is None else lines[rule + 1 :], 1):
        cells = _cells(line)
        if headers:
            labelled = zip([*headers, *[""] * (len(cells) - len(headers))], cells, strict=False)
            yield {"kind": "row", "text": line, "position": position, "cells": tuple(labelled)}
        else:
            yield {"kind": "row", "text": line, "cells": _labels_and_values(cells)}


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in line[1:-1].split("|")]


def _labels_and_values(cells: list[str]) -> tuple[tuple[str, str], ...]:
    """A row of a table without column headers: label, value, label, value; or one label and its values."""
    distinct = [cell for cell, _ in groupby(cells)]
    if len(distinct) % 2 == 0:
        return tuple(zip(distinct[::2], distinct[1::2], strict=True))
    return tuple((distinct[0], value) for value in distinct[1:]) or (("", distinct[0]),)
