"""Claims about a place in a list or table, which is looked up rather than matched as words."""

import re
from dataclasses import replace

from danseo.korean.text import normalize
from danseo.korean.values import Quantity, find_values
from danseo.models.evidence import Claim
from danseo_rules.grammar.parser import letters
from danseo_rules.page import ParsedPage

_ENTRY = re.compile(r" ?(?P<noun>[가-힣]{1,6}?)?(?:은|는|이|가|의|에는|에|에 있는) ")
_ENTRY_NOUNS = frozenset({"", "항목", "행", "줄", "순서", "것", "내용"})
_LISTING = re.compile(r"(?:^| )(?:목록|리스트|표)?(?:에서|의|중)? ?$")


def lookup(claim: Claim, page: ParsedPage) -> tuple[Claim, int] | None:
    """For 목록의 7번째 항목은 X이다: the claim without its ordinal, and the position at which that has to hold."""
    text = normalize(claim.text)
    for value in find_values(text):
        if (
            not isinstance(value, Quantity)
            or value.unit not in ("", "회")
            or not text[: value.end].endswith(("째", "번"))
        ):
            continue
        entry = _ENTRY.match(text, value.end)
        if entry and _names_entries(entry["noun"] or "", page):
            where = _LISTING.sub("", text[: value.start].rstrip()).removesuffix("의").removesuffix("에서")
            return replace(claim, text=f"{where}에서 {text[entry.end() :]}" if where else text[entry.end() :]), int(
                value.amount
            )
    return None


def _names_entries(noun: str, page: ParsedPage) -> bool:
    """The noun is a word for any entry, or one that a list's heading or a table's header uses."""
    listed = (passage for passage in page.passages if passage.position == 1)
    labels = (letters(label) for passage in listed for label in (passage.heading, *(cell[0] for cell in passage.cells)))
    return noun in _ENTRY_NOUNS or any(noun in label for label in labels)
