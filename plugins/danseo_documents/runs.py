"""A line's text from its runs, so that what the eye sees apart never becomes one number."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import Literal

from danseo.markup import clean, spell_raised_digits

Position = Literal["normal", "raised", "lowered", "apart"]
"""`apart` is an equation or a number of its own. With no text, it is the place of struck text or of a note's mark."""
Run = tuple[str, Position]

_ENDS_IN_NUMBER = re.compile(r"\d[.,]?$")
_STARTS_WITH_NUMBER = re.compile(r"[.,]?\d")
_DIGIT = re.compile(r"\d")
_PRIVATE_USE = re.compile("[\ue000-\uf8ff\U000f0000-\U000ffffd]")
_LONGEST_MARK = 8


def join_runs(runs: Iterable[Run]) -> str:
    """A raised number follows `^`, as in 10^3, and a lowered one beside a number follows `_`."""
    pieces: list[str] = []
    end = ""
    for position, group in groupby((run for run in runs if run[0] or run[1] == "apart"), key=itemgetter(1)):
        text = (" " if position == "apart" else "").join(text for text, _ in group if text)
        pieces += [_separator(end, text, position), text] if text else []
        end = (end + text)[-2:]
    return "".join(pieces)


def _separator(before: str, text: str, position: Position) -> str:
    follows_number = bool(_ENDS_IN_NUMBER.search(before))
    # HWP authors also raise whole phrases, only to make them small.
    is_mark = len(text) <= _LONGEST_MARK and not text[0].isspace() and bool(before[-1:].strip())
    if position == "raised" and is_mark and (_DIGIT.search(text) or (follows_number and _is_variable(text))):
        return "^"
    if position == "lowered" and is_mark and follows_number and _DIGIT.match(text):
        return "_"
    return " " if follows_number and (position == "apart" or _STARTS_WITH_NUMBER.match(text)) else ""


def _is_variable(text: str) -> bool:
    return len(text.strip()) == 1 and text.isascii() and text[0].isalpha()


def plain_line(text: str) -> str:
    """One line of composed text, without a font's private symbols, and with signs such as ² and ½ off other digits."""
    if not text.isascii():
        text = _PRIVATE_USE.sub(" ", unicodedata.normalize("NFC", text))
        text = spell_raised_digits(text)
    return clean(text)


def plain_lines(text: str) -> list[str]:
    return list(filter(None, map(plain_line, text.splitlines())))
