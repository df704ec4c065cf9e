"""Text that lines up on a terminal, where Hangul is two columns wide."""

import re
import shutil
from collections.abc import Iterable, Sequence
from urllib.parse import unquote

import wcwidth

_WIDEST = 110
_ESCAPED_LETTERS = re.compile(r"(?:%[89A-F][0-9A-F])+", re.IGNORECASE)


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


def readable_url(url: str) -> str:
    """The URL with its Hangul unescaped, which does not change what it points to."""
    return _ESCAPED_LETTERS.sub(lambda run: plain if (plain := unquote(run[0])).isalpha() else run[0], url)
