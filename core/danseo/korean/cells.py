"""A table's cell, read with its header."""

import re

from danseo.korean.text import normalize
from danseo.korean.values import find_values

_UNIT_IN_HEADER = re.compile(r"\((?:단위 ?:? ?)?([^()\d]{1,8})\)$")
_BARE_NUMBER = re.compile(r"(?:약 )?-?\d[\d,.]*")


def with_unit(header: str, cell: str) -> str:
    """3,109 under 손실(억 원) is 3,109억 원. Any other cell stays as it is."""
    unit = _UNIT_IN_HEADER.search(normalize(header))
    if not unit or not _BARE_NUMBER.fullmatch(normalize(cell)):
        return cell
    joined = normalize(cell) + unit[1]
    return joined if any(value.end == len(joined) for value in find_values(joined)) else cell
