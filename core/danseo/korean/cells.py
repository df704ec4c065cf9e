"""A table's cell, read with its header."""

import re

from danseo.korean.text import normalize
from danseo.korean.values import find_values

_UNIT_IN_HEADER = re.compile(r"\((?:단위 ?:? ?)?([^()\d]{1,8})\)$")
_UNIT_NOTE = re.compile(r"단위 ?: ?([가-힣%a-z\d ]{1,8}?) ?(?:[)\]]|$)")
_COUNTS_NO_UNIT = ("연도", "년도", "번호", "연번", "순위")
_BARE_NUMBER = re.compile(r"(?:약 )?-?\d[\d,.]*")


def noted_unit(line: str) -> str:
    """The unit that a line such as (단위: 백만 원) gives the table below it. Nothing if it names several."""
    note = _UNIT_NOTE.search(normalize(line))
    return note[1] if note else ""


def with_unit(header: str, cell: str, table_unit: str = "") -> str:
    """3,109 under 손실(억 원), or in a table of 억 원, is 3,109억 원. Any other cell stays as it is."""
    own = _UNIT_IN_HEADER.search(normalize(header))
    unit = own[1] if own else "" if header.endswith(_COUNTS_NO_UNIT) else table_unit
    if not unit or not _BARE_NUMBER.fullmatch(normalize(cell)):
        return cell
    joined = normalize(cell) + unit
    return joined if any(value.end == len(joined) for value in find_values(joined)) else cell
