"""The numbers that HWP puts before paragraphs. A file holds only the rule for them."""

import re
import string
from dataclasses import dataclass, field
from typing import NamedTuple

LEVELS = 10

_CONSONANTS = (0, 2, 3, 5, 6, 7, 9, 11, 12, 14, 15, 16, 17, 18)
_VOWELS = (0, 4, 8, 13, 18, 20)
_ROMAN_ONES = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
_ROMAN = ["X" * (number // 10) + _ROMAN_ONES[number % 10] for number in range(1, 40)]


def _from(first: str, count: int) -> list[str]:
    return [chr(ord(first) + offset) for offset in range(count)]


# In the order of their codes in HWP 5. The names are those of HWPX and HWPML, without case and underscores.
_SEQUENCES: dict[str, list[str]] = {
    "digit": [],
    "circleddigit": _from("①", 20) + _from("㉑", 15) + _from("㊱", 15),
    "romancapital": _ROMAN,
    "romansmall": [numeral.lower() for numeral in _ROMAN],
    "latincapital": list(string.ascii_uppercase),
    "latinsmall": list(string.ascii_lowercase),
    "circledlatincapital": _from("Ⓐ", 26),
    "circledlatinsmall": _from("ⓐ", 26),
    "hangulsyllable": [chr(ord("가") + first * 588 + vowel * 28) for vowel in _VOWELS for first in _CONSONANTS],
    "circledhangulsyllable": _from("㉮", 14),
    "hanguljamo": list("ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ"),
    "circledhanguljamo": _from("㉠", 14),
    "hangulphonetic": list("일이삼사오육칠팔구십"),
    "ideograph": list("一二三四五六七八九十"),
    "circledideograph": _from("㊀", 10),
}
_PLACEHOLDER = re.compile(r"\^(10|[1-9nN])")
_LONGEST_PATTERN = 100


class Level(NamedTuple):
    pattern: str = ""
    """Such as `제^1조`, where `^1` is the number of the first level."""
    style: str | int = 0
    start: int = 1


class Head(NamedTuple):
    """What a paragraph shape says of its number."""

    numbering: int | None
    """None for an outline, whose numbering the section names."""
    level: int


def numeral(number: int, style: str | int) -> str:
    """A number past the end of its style's sequence is given in digits."""
    name = dict(enumerate(_SEQUENCES)).get(style, "") if isinstance(style, int) else style.replace("_", "").lower()
    sequence = _SEQUENCES.get(name, [])
    return sequence[number - 1] if 0 < number <= len(sequence) else str(number)


@dataclass
class Numbering:
    levels: dict[int, dict[int, Level]] = field(default_factory=dict)
    """By the numbering's id, and then by level, from 0."""
    heads: dict[int, Head] = field(default_factory=dict)
    """By the paragraph shape's id."""
    outline: int = 1
    _counts: dict[int, list[int]] = field(default_factory=dict)

    def next_label(self, shape: int) -> str:
        """The number of the next paragraph, which has this shape, or an empty text."""
        head = self.heads.get(shape)
        if head is None or not 0 <= head.level < LEVELS:
            return ""
        key = self.outline if head.numbering is None else head.numbering
        levels = [self.levels.get(key, {}).get(level, Level()) for level in range(LEVELS)]
        counts = self._counts.setdefault(key, [0] * LEVELS)
        counts[head.level :] = [counts[head.level] + 1] + [0] * (LEVELS - head.level - 1)
        numbers = [level.start + max(count - 1, 0) for level, count in zip(levels, counts, strict=True)]

        def written(found: re.Match[str]) -> str:
            if found[1].isdigit():
                return numeral(numbers[int(found[1]) - 1], levels[int(found[1]) - 1].style)
            return ".".join(map(str, numbers[: head.level + 1])) + ("." if found[1] == "N" else "")

        return _PLACEHOLDER.sub(written, levels[head.level].pattern[:_LONGEST_PATTERN])


def whole_number(text: str | None, default: int = 0) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 10 else default
