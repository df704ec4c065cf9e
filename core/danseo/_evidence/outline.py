"""A page's headings, paragraphs, lists and tables as lines: from its blocks, or else from its text."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from danseo.models.blocks import Block, Heading, ItemList, Table, to_markdown
from danseo.models.page import Page

ITEM_MARKER = re.compile(r"(?:(\d{1,3})[.)]|[-*•·○◦□■▶※]) +(?=\S)")
_HEADING = re.compile(r"#{1,6} +(?=\S)")
_RULE = re.compile(r"\|(?: *:?-+:? *\|)+")


class Line(NamedTuple):
    text: str
    """As it stands in the page's content."""
    cells: Sequence[str] = ()
    is_nested: bool = False


class Part(NamedTuple):
    shape: str
    """`heading`, `paragraph`, `list` or `table`."""
    lines: Sequence[Line]
    header_rows: int = 0


def outline_of(page: Page) -> list[Part]:
    """The title comes first, once."""
    if page.blocks and to_markdown(page.blocks) == page.content:
        parts = [part for block in page.blocks for part in _of_block(block)]
    else:
        parts = list(_of_text(page.content.splitlines()))
    first_line = next(iter(page.content[:10_000].splitlines()), "").strip()
    if page.title and _HEADING.sub("", first_line, 1) != page.title:
        return [*_of_text([f"# {page.title}"]), *parts]
    return parts


def _of_block(block: Block) -> Iterator[Part]:
    lines = block.markdown().split("\n")
    if isinstance(block, Table):
        if block.caption:
            yield from _of_prose(lines.pop(0))
        if block.header_rows and block.rows:
            del lines[min(block.header_rows, len(block.rows))]
        rows = [Line(line, cells) for line, cells in zip(lines, block.rows, strict=False) if cells]
        yield Part("table", rows, block.header_rows)
    elif isinstance(block, ItemList):
        yield Part("list", [Line(line.strip(), is_nested=line.startswith(" ")) for line in lines if line])
    elif not isinstance(block, Heading):
        yield from _of_prose(lines[0])
    elif text := lines[0].partition(" ")[2]:
        yield Part("heading", [Line(text)])


def _of_prose(text: str) -> Iterator[Part]:
    """Documents type their bullets and numbers as text."""
    if text:
        yield Part("list" if ITEM_MARKER.match(text) else "paragraph", [Line(text)])


def _of_text(lines: list[str]) -> Iterator[Part]:
    for shape, group in groupby(lines, lambda line: _shape(line.strip())):
        run = list(group)
        texts = [line.strip() for line in run]
        if shape == "table":
            rule = next((index for index, text in enumerate(texts) if _RULE.fullmatch(text)), None)
            rows = [Line(text, _cells(text)) for index, text in enumerate(texts) if index != rule]
            yield Part(shape, rows, rule or 0)
        elif shape == "list":
            # Numbers may be set flush right, so one space is no nesting.
            yield Part(shape, [Line(line.strip(), is_nested=_indent(line) > _indent(run[0]) + 1) for line in run])
        elif shape != "blank":
            yield from (Part(shape, [Line(_HEADING.sub("", t, 1) if shape == "heading" else t)]) for t in texts)


def _shape(line: str) -> str:
    if not line:
        return "blank"
    if len(line) > 1 and line[0] == line[-1] == "|":
        return "table"
    if _HEADING.match(line):
        return "heading"
    return "list" if ITEM_MARKER.match(line) else "paragraph"


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in line[1:-1].split("|")]


def _indent(line: str) -> int:
    return len(line.expandtabs()) - len(line.expandtabs().lstrip())
