"""The sentences and list items of a question, without their markers and labels."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from danseo.korean.text import normalize, sentences

# NFKC would turn ① into a plain 1, so circled markers are dealt with first.
_CIRCLED = re.compile(r"[①-⒛⒜-ⓩ❶-➓㈀-㈛㉠-㉻](?![은는의와과을를] )")
_BULLET = re.compile(r"(?:^|(?<=[.?!:\]]) )(?:[-–*·] ?(?![\d*])|[-–*·] )|(?:^| )[•◦▪■□●○▶※✓] ?(?![○●□■])")
_LABEL = re.compile(
    r"(?<!\S)[\[(]?(?:조건|힌트|단서|특징|문제|질문|설명|보기|Q) ?(?:\d{1,2}|[A-Z])? ?(?::|[\])]:?|(?<=[\dQ])\.(?!\d))"
)
_COUNTER = r"\d{1,2}|[가나다라마바사아자차카타파하A-Za-z\u1100-\u1112]"
_NUMBERED = re.compile(
    rf"(?<![^\s.?!,:])(?:[(\[](?P<closed>{_COUNTER})[)\]]|(?P<open>{_COUNTER})\)"
    rf"|(?<!\d\.)(?<!\d\. )(?P<dotted>{_COUNTER})\.(?= |[가-힣]))(?!(?:[은는의와과을를]|에서?) )"
)
_SEQUENCES = (
    [str(number) for number in range(1, 100)],
    list("가나다라마바사아자차카타파하"),
    list(normalize("ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ")),
    list("ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    list("abcdefghijklmnopqrstuvwxyz"),
)
_SUCCESSOR = dict(pair for sequence in _SEQUENCES for pair in pairwise(sequence))
_FIRSTS = {sequence[0] for sequence in _SEQUENCES}
_BETWEEN_ITEMS = re.compile(r"(?<!\d) [-/→] | [-/→] (?!\d)")
_OPEN_PARENTHESIS = re.compile(r"\([^()]*$")
_STOP_AFTER_NUMBER = re.compile(r"(?<=\d\.) (?=(?:이|그|해당) )")
_BRACKETED = re.compile(r"\(([^()]*)\)\.?|\[([^\[\]]*)\]")


class Segment(NamedTuple):
    text: str
    listed: bool


def segments(question: str) -> list[Segment]:
    """Each text is a verbatim part of the normalised question."""
    text = "\n".join(map(normalize, _CIRCLED.sub("\n• ", question).splitlines()))
    text = _LABEL.sub("\n• ", _bulleted(text))
    return [
        Segment(_unwrapped(part), listed)
        for line in text.split("\n")
        for item, listed in _items(line.strip())
        for sentence in sentences(item)
        for part in _STOP_AFTER_NUMBER.split(sentence)
        if any(character.isalnum() for character in part)
    ]


def _bulleted(text: str) -> str:
    """`text` with a bullet on a new line for each number or letter that counts a list."""
    markers = [marker for marker in _NUMBERED.finditer(text) if not _closes_parenthesis(marker)]
    last_place = {_key(marker): marker.start() for marker in markers}
    expected: dict[str, str | None] = {}
    pieces, position = [], 0
    for marker in markers:
        style, counter = _key(marker)
        successor = _SUCCESSOR.get(counter)
        opens = counter in _FIRSTS and last_place.get((style, successor or ""), -1) > marker.start()
        starts_line = text[marker.start() - 1 : marker.start()] in ("", "\n") and style != "dotted"
        if opens or starts_line or expected.get(style) == counter:
            expected[style] = successor
            pieces.append(text[position : marker.start()])
            position = marker.end()
    return "\n• ".join([*pieces, text[position:]])


def _key(marker: re.Match[str]) -> tuple[str, str]:
    style = str(marker.lastgroup)
    return style, marker[style]


def _closes_parenthesis(marker: re.Match[str]) -> bool:
    return bool(marker["open"] and _OPEN_PARENTHESIS.search(marker.string, max(marker.start() - 64, 0), marker.start()))


def _items(line: str) -> Iterator[tuple[str, bool]]:
    # A list that was pasted as one line keeps its dashes or slashes between the items.
    dashed = line.startswith("- ") or line.count(" - ") > 1 or line.count(" / ") > 1
    for number, part in enumerate(_BULLET.split(line)):
        for place, item in enumerate(_BETWEEN_ITEMS.split(part) if dashed else [part]):
            yield item.strip(), bool(number or place)


def _unwrapped(sentence: str) -> str:
    match = _BRACKETED.fullmatch(sentence)
    return (match[1] or match[2]).strip() if match else sentence
