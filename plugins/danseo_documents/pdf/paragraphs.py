"""From lines to the paragraphs that the layout wrapped into them."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from danseo.korean.brackets import OPENING
from danseo.korean.morphemes import analyze
from danseo_documents.pdf.lines import Line

_MARKER = re.compile(
    rf"[^\w\s\"'“‘(\[{OPENING}]|ㅇ|"
    r"\(?(?:\d{1,2}|[가나다라마바사아자차카타파하])[.)] |\d{1,2}-\d{1,2}\. |[①-⑳Ⅰ-Ⅻ]|제 ?\d+ ?[조장절]\W"
)
_SENTENCE_END = re.compile(r"[가-힣)][.?!][”’\"']?$")
_CONTENTS_ENTRY = re.compile(r"[·.…] ?[·.…] ?\d+$")
_HANGUL_WORD = re.compile("[가-힣]+")
_LAST_HANGUL = re.compile("[가-힣]*$")
_ENDS_IN_JOINER = re.compile(r"(?:[A-Za-z]-|\S[(/·~])$")
# Particles, endings, the copula and suffixes never start a word.
_BOUND_TAGS = ("J", "E", "VCP", "XS")
_CONTEXT_CHARS = 20
# In ems: how far short of the margin a wrapped line may end, its least length, and the most from line to line.
_RAGGED = 4
_SHORTEST_WRAPPED = 15
_WIDEST_LEADING = 2.4
_NEARBY_LINES = 8


class Paragraphs:
    """Korean wraps inside words too, so the whole document is asked whether a line ends in mid-word."""

    def __init__(self, body: Sequence[Line], in_cells: Sequence[Line]) -> None:
        self._lines = [*body, *in_cells]
        wrapped = [line for index, line in enumerate(body[:-1]) if _wraps(body, index)]
        self._keeps_spaces = sum(line.ends_in_space for line in wrapped) > len(wrapped) * 0.45

    def of(self, lines: Sequence[Line]) -> list[str]:
        pieces = []
        for index, line in enumerate(lines[:-1]):
            if not _wraps(lines, index):
                pieces += [line.text, "\n"]
            else:
                pieces += [line.text, "" if self._ends_mid_word(line, lines[index + 1], self._keeps_spaces) else " "]
        return "".join([*pieces, *(line.text for line in lines[-1:])]).splitlines()

    def of_cell(self, lines: Sequence[Line], width: float) -> list[str]:
        """A narrow cell wraps short lines too, but a line may as well end there because its author ended it."""
        if len(lines) < 2 or width > lines[0].size * 2 * _SHORTEST_WRAPPED:
            return self.of(lines)
        # Without vertical rules the cell's width is a guess, and a long line shows it better.
        longest = max(line.right - line.left for line in lines)
        width = longest if longest > lines[0].size * _SHORTEST_WRAPPED * 2 / 3 else width
        pieces = []
        for line, below in pairwise(lines):
            if _MARKER.match(below.text) or line.right - line.left < width - line.size * 3.5:
                pieces += [line.text, "\n"]
            else:
                pieces += [line.text, "" if self._ends_mid_word(line, below, keeps_spaces=False) else " "]
        return "".join([*pieces, lines[-1].text]).splitlines()

    def _ends_mid_word(self, line: Line, below: Line, keeps_spaces: bool) -> bool:
        before, after = line.text[-_CONTEXT_CHARS:], below.text[:_CONTEXT_CHARS]
        if line.ends_in_space or (after[0].isdigit() and before.rstrip(",./")[-1:].isdigit()):
            return False
        if _ENDS_IN_JOINER.search(before):
            return True
        if not (head := _HANGUL_WORD.match(after)):
            return False
        tail = _LAST_HANGUL.search(before)[0]  # type: ignore[index]
        if tail and (tail + head[0] in self._words) != ((tail, head[0]) in self._pairs):
            return tail + head[0] in self._words
        morphemes = analyze(before + after)
        first = next(morpheme for morpheme in morphemes if morpheme.end > len(before))
        is_unit = before[-1].isdigit() and first.first_tag in ("NNBC", "NR")
        if first.start < len(before) or first.first_tag.startswith(_BOUND_TAGS) or is_unit:
            return True
        # Two nouns may be one word or two. A file that keeps the spaces at its lines' ends has said which.
        return keeps_spaces and not morphemes[morphemes.index(first) - 1].last_tag.startswith(("J", "E", "S"))

    @cached_property
    def _words(self) -> set[str]:
        return {word for line in self._lines for word in _HANGUL_WORD.findall(line.text)}

    @cached_property
    def _pairs(self) -> set[tuple[str, str]]:
        """The words that stand side by side somewhere."""
        words = (_HANGUL_WORD.findall(line.text) for line in self._lines)
        return {pair for line in words for pair in pairwise(line)}


def _wraps(lines: Sequence[Line], index: int) -> bool:
    line, below = lines[index], lines[index + 1]
    if _MARKER.match(below.text) or abs(line.size - below.size) > line.size * 0.15 or not _is_full(lines, index):
        return False
    if 0 < line.middle - below.middle < line.size * _WIDEST_LEADING:
        return below.left < line.right
    # At the top of the next column or page, it must look like running text and not like a running head.
    return below.middle > line.middle and bool(_SENTENCE_END.search(below.text) or _is_full(lines, index + 1))


def _is_full(lines: Sequence[Line], index: int) -> bool:
    """It runs to its column's margin without ending a sentence."""
    line = lines[index]
    if _SENTENCE_END.search(line.text) or _CONTENTS_ENTRY.search(line.text):
        return False
    if line.right - line.left < line.size * _SHORTEST_WRAPPED:
        return False
    nearby = lines[max(index - _NEARBY_LINES, 0) : index + _NEARBY_LINES]
    margin = max(other.right for other in nearby if other.left < line.right and other.right > line.left)
    return line.right > margin - line.size * _RAGGED
