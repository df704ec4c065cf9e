"""A document's title and date, from what its opening shows.

The file's properties count for little: they often hold the title of a template, and the day of the last save.
"""

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice, pairwise
from typing import NamedTuple

from danseo.korean.dates import parse_date
from danseo.models.blocks import Block, Heading, Paragraph, Table, to_lines
from danseo_documents.runs import plain_line

_OPENING_TEXTS = 40
_LONGEST_TITLE = 120
_LARGER = 1.1

# These words say what kind of paper it is, or number it, and are often its largest.
_NO_TITLE = re.compile(
    r"\W*(?:(?:보도|참고|설명|해명|반박)+자료|(?:붙임|별첨|별지|별표|참고|서식)\d*|목차|차례|공고문?|.*제[\d-]+호(?:서식)?)\W*"
    r"|[\d\W년월일]*"
)
_STATEMENT = re.compile(r"[.:]$|: |^\w{1,2}[.)] |^[□○ㅇ•※-]|.{60}")
_FILE_NAME = re.compile(r"\.\w{3,4}$|^<|^Microsoft |^PowerPoint|(?i:untitled)|제목 ?없음|^(?:슬라이드|문서) ?\d")
_TITLE_LABEL = re.compile(r"제 ?목(?: ?[:：] ?(.+))?")
_PRESS_RELEASE = re.compile("보도자료|보도참고|보도설명|보도시점|보도일시|배포일|즉시보도")
_DATE_LABELS = [
    re.compile(rf"(?<![가-힣])(?:{label})(?![가-힣])")
    for label in (r"배 ?포(?: ?(?:일 ?[시자]?|시 ?점))?", r"보 ?도(?: ?(?:일 ?[시자]?|시 ?점))?", r"작 ?성 ?일 ?자?")
]
_DATE_AHEAD = re.compile(r"[^\w]*(?:[(<\[]?(?:온라인|인터넷|지면|방송|통신)\W*)*(['’‘]?\d.{0,24})")
_DATE_ALONE = re.compile(r"\d{4} ?[.년-] ?\d{1,2} ?[.월-] ?\d{1,2} ?[.일]?(?: ?\(.{1,3}\))?")


class SizedText(NamedTuple):
    text: str
    size: float


def title_of(blocks: Sequence[Block], texts: Sequence[SizedText] = (), stated: str | None = None) -> str | None:
    """What is labelled 제목, or the opening's largest type, or a first line. `stated` is the file's title property."""
    opening = list(_opening(blocks))
    for text, following in pairwise([*opening[:12], ""]):
        label = _TITLE_LABEL.fullmatch(text)
        if label and (label[1] or _is_label_of_row(blocks, text)):
            return label[1] or following
    stated = plain_line(stated or "")
    if not _is_title_text(stated) or _FILE_NAME.search(stated):
        stated = ""
    return (stated if stated in opening else None) or _largest(texts) or _first_line(blocks) or stated or None


def _first_line(blocks: Sequence[Block]) -> str | None:
    """Unless it is a sentence or an item of a list."""
    for block in blocks[:5]:
        if isinstance(block, Heading) and _is_title_text(block.text):
            return block.text
        if isinstance(block, Paragraph) and _is_title_text(block.text):
            return None if block is blocks[-1] or _STATEMENT.search(block.text) else block.text
    return None


def _is_label_of_row(blocks: Sequence[Block], label: str) -> bool:
    """In a list of posts, 제목 heads a column instead."""
    tables = (block for block in blocks[:_OPENING_TEXTS] if isinstance(block, Table) and not block.header_rows)
    return any(row[0] == label and len(set(row)) == 2 for table in tables for row in table.rows[:12])


def _is_title_text(text: str) -> bool:
    is_dated_label = any(label.match(text) for label in _DATE_LABELS) and parse_date(text)
    return 3 < len(text) <= _LONGEST_TITLE and not _NO_TITLE.fullmatch(text.replace(" ", "")) and not is_dated_label


def _largest(texts: Sequence[SizedText]) -> str | None:
    """Neighbouring lines of that size are one title."""
    candidates = [text for text in texts[:_OPENING_TEXTS] if _is_title_text(text.text)]
    size = max((text.size for text in candidates), default=0)
    if not any(text.size * _LARGER < size for text in texts):
        return None
    runs = groupby(texts, key=lambda text: text in candidates and text.size > size * 0.97)
    lines = next([text.text for text in run] for is_largest, run in runs if is_largest)
    return " ".join(lines) if len(" ".join(lines)) <= _LONGEST_TITLE and len(lines) <= 3 else None


def stated_date(blocks: Sequence[Block]) -> dt.date | None:
    """The day on which a press release says it was handed out or may be reported. Other documents have no date."""
    opening = list(_opening(blocks))
    if not any(_PRESS_RELEASE.search(text.replace(" ", "")) for text in opening if len(text) <= _LONGEST_TITLE):
        return None
    joined = " ".join(opening)
    for label in _DATE_LABELS:
        for found in label.finditer(joined):
            if (ahead := _DATE_AHEAD.match(joined, found.end())) and (date := parse_date(ahead[1])):
                return date
    alone = {parse_date(text) for text in opening[:12] if _DATE_ALONE.fullmatch(text)}
    return alone.pop() if len(alone) == 1 else None


def _opening(blocks: Sequence[Block]) -> Iterator[str]:
    return islice((text for block in blocks for text in _texts(block)), _OPENING_TEXTS)


def _texts(block: Block) -> Iterator[str]:
    if isinstance(block, Table):
        return (text for row in block.rows for text, _ in groupby(row) if text)
    return iter(to_lines([block]))
