"""One part of a long page."""

import re
import unicodedata
from bisect import bisect_right
from itertools import accumulate

from pydantic import Field

from danseo.errors import InputError
from danseo.models.base import Model
from danseo.models.blocks import ItemList, Table
from danseo.models.page import Page

GAP = "[…]"
_HEADING = re.compile(r"(#+) ")
_TABLE_RULE = "| --- |"
_BREAKS = ("\n", ". ", " ")


class Excerpt(Model):
    content: str
    tables: list[Table] = Field(default_factory=list)
    """Those that stand whole in `content`, as do `lists`."""
    lists: list[ItemList] = Field(default_factory=list)
    offset: int = 0
    next_offset: int | None = None
    """The `offset` that reads on, or None at the end."""
    total_chars: int
    """The length of the text that the offsets count in: the page, the table, or what was found."""
    matches: list[int] | None = None
    """With `find`, the offset of each matching line in the text that was searched."""


def excerpt(
    page: Page, *, find: str | None = None, table: int | None = None, offset: int = 0, max_chars: int | None = None
) -> Excerpt:
    """Narrow the page to its `table`-th table (from 1), that to the lines with the words of `find`, and that to
    `max_chars` from `offset`. The cut falls at the end of a line, a sentence or a word where it can.
    """
    if offset < 0 or (max_chars is not None and max_chars < 1):
        raise InputError("the offset cannot be negative, and the most characters must be 1 or more.")
    tables = page.tables if table is None else [_table(page, table)]
    text = page.content if table is None else tables[0].markdown()
    matches = None
    if find is not None:
        text, matches = _found(text, find)
    end = _end(text, offset, max_chars)
    content = text[offset:end]
    is_whole, blocks = content == page.content, set(content.strip().split("\n\n"))
    return Excerpt(
        content=content,
        tables=[each for each in tables if is_whole or each.markdown() in blocks],
        lists=[each for each in page.lists if is_whole or each.markdown() in blocks],
        offset=offset,
        next_offset=end if end < len(text) else None,
        total_chars=len(text),
        matches=matches,
    )


def _table(page: Page, number: int) -> Table:
    if not 1 <= number <= len(page.tables):
        choices = f"Choose from 1 to {len(page.tables)}." if page.tables else "It has no tables."
        raise InputError(f"the page has no table {number}. {choices}")
    return page.tables[number - 1]


def _end(text: str, offset: int, max_chars: int | None) -> int:
    if max_chars is None or offset + max_chars >= len(text):
        return len(text)
    limit = offset + max_chars
    breaks = ((text.rfind(mark, offset + max_chars // 2, limit), mark) for mark in _BREAKS)
    return next((position + len(mark) for position, mark in breaks if position >= 0), limit)


def _found(text: str, find: str) -> tuple[str, list[int]]:
    words = list(filter(None, map(_folded, find.split())))
    if not words:
        raise InputError("there is nothing to find. Give a word or a phrase.")
    lines = text.split("\n")
    hits = [number for number, line in enumerate(map(_folded, lines)) if all(word in line for word in words)]
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    return _joined(lines, _with_context(lines, hits)), [starts[number] for number in hits]


def _with_context(lines: list[str], hits: list[int]) -> set[int]:
    """A line comes with its heading, a row with its table's head, a heading with its section, and a caption with
    its table."""
    levels = {number: len(match[1]) for number, line in enumerate(lines) if (match := _HEADING.match(line))}
    headings = list(levels)
    blocks = [number for number, line in enumerate(lines) if line and (number == 0 or not lines[number - 1])]
    rules = {_last_up_to(blocks, number): number for number, line in enumerate(lines) if line.startswith(_TABLE_RULE)}
    kept = set(hits)
    for hit in hits:
        if headings and headings[0] < hit and hit not in levels:
            kept.add(_last_up_to(headings, hit))
        block = _last_up_to(blocks, hit)
        kept.update(range(block, rules.pop(block, -1) + 1))
        below = hit + 1
        while below < len(lines) and _belongs_under(lines, levels, hit, below):
            kept.add(below)
            below += 1
    return kept


def _belongs_under(lines: list[str], levels: dict[int, int], line: int, below: int) -> bool:
    if line in levels:
        # A first-level heading is the title, whose section is the whole page.
        return levels[line] > 1 and (below not in levels or levels[below] > levels[line])
    return not lines[line].startswith("|") and lines[below].startswith("|")


def _last_up_to(numbers: list[int], number: int) -> int:
    return numbers[bisect_right(numbers, number) - 1]


def _joined(lines: list[str], kept: set[int]) -> str:
    """The kept lines, with a mark wherever text between them is left out."""
    joined: list[str] = []
    last = None
    for number in sorted(kept):
        skipped: list[str] = [] if last is None else lines[last + 1 : number]
        if any(skipped):
            joined += ["", GAP, ""] if "" in skipped else [GAP]
        elif skipped:
            joined.append("")
        joined.append(lines[number])
        last = number
    return re.sub(r"\n{3,}", "\n\n", "\n".join(joined)).strip()


def _folded(text: str) -> str:
    """Korean spacing varies too much to be compared."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())
