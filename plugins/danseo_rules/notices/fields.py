"""A table's row or a notice's line as labels and values."""

import re
from typing import NamedTuple

from danseo.korean.text import normalize
from danseo_rules.grammar.parser import letters
from danseo_rules.grammar.spelling import in_one_spelling
from danseo_rules.page import ParsedPage

_LABEL = re.compile(r"(?:^|(?<=[,/|;] ))([가-힣A-Za-z(\[][가-힣A-Za-z\d()\[\]· ]{0,24}?) ?(?:(?<!\d):(?!//)|[|│]) ?")
_LABEL_IN_BRACKETS = re.compile(r"^[(\[]([가-힣 ]{2,10})[)\]] (?=[^:]+$)(?!.*다\.?$)")
_UNIT = re.compile(r"\(? ?단위 ?: ?([가-힣%a-z\d ]{1,8}?) ?(?:\)|$)")
_UNIT_IN_HEADER = re.compile(r"\(((?:[십백천만억조]+ ?)?(?:원|명|달러|건|개|%|k?m2?|톤))\)")
_BARE_NUMBER = re.compile(r"-?\d[\d,.]*")
_LONGEST_LINE = 300
_LONGEST_TABLE = 200


class Field(NamedTuple):
    label: str
    value: str
    is_key: bool = False
    """The cell that says which of a table's rows this is."""


def fields_of(page: ParsedPage, index: int) -> list[Field]:
    """Empty for a passage that is no row and has no label."""
    passage = page.passages[index]
    if passage.cells:
        return _cells(page, index)
    text = _LABEL_IN_BRACKETS.sub(r"\1: ", page.text(index))
    if len(text) > _LONGEST_LINE or not _LABEL.match(text):
        return []
    _, *pieces = _LABEL.split(text)
    pairs = zip(pieces[::2], pieces[1::2], strict=True)
    return [Field(*_with_unit(label, value.strip(" ,/|;"), page, index)) for label, value in pairs]


def _cells(page: ParsedPage, index: int) -> list[Field]:
    passage = page.passages[index]
    cells = [(normalize(label), in_one_spelling(normalize(value[:_LONGEST_LINE]))) for label, value in passage.cells]
    filled = [(label, value) for label, value in cells if letters(value)]
    is_numbered = bool(filled) and filled[0][1] == str(passage.position)
    key = int(is_numbered) if passage.position and len(filled) > 1 else None
    return [Field(*_with_unit(*cell, page, index), place == key) for place, cell in enumerate(filled)]


def _with_unit(label: str, value: str, page: ParsedPage, index: int) -> tuple[str, str]:
    """A bare number takes the unit from its header, or from the (단위: 백만 원) above its table."""
    if not _BARE_NUMBER.fullmatch(value):
        return label, value
    if unit := _UNIT.search(label) or _UNIT_IN_HEADER.search(label):
        return label.replace(unit[0], ""), value + unit[1]
    block = page.passages[index].block
    above = next((each for each in page.before(index, _LONGEST_TABLE) if page.passages[each].block != block), None)
    unit = _UNIT.search(page.text(above)) if above is not None else None
    return label, value + unit[1] if unit and not label.endswith(("연도", "번호", "순위")) else value
