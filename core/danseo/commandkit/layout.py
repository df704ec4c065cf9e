"""Text that lines up on a terminal, where Hangul is two columns wide."""

import shutil
from collections.abc import Iterable, Sequence

import wcwidth

from danseo.urls import readable_url as readable_url

_WIDEST = 110


def columns(rows: Iterable[Sequence[object]], indent: str = "") -> str:
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(wcwidth.width, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        (indent + "  ".join(wcwidth.ljust(cell, width) for cell, width in zip(row, widths, strict=True))).rstrip()
        for row in cells
    )


def wrapped(text: str, first: str = "", rest: str | None = None) -> str:
    """`text` behind the prefix `first`, with further lines indented to match."""
    width = min(shutil.get_terminal_size((_WIDEST, 24)).columns, _WIDEST)
    rest = " " * wcwidth.width(first) if rest is None else rest
    lines = wcwidth.wrap(
        " ".join(text.split()), max(width - wcwidth.width(first), 20), break_long_words=False, break_on_hyphens=False
    ) or [""]
    return "\n".join((rest if number else first) + line for number, line in enumerate(lines))
