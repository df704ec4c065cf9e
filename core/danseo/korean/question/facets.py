"""A question without a verb, as people type it into a search box."""

import re
from collections.abc import Collection, Iterator
from itertools import groupby

from danseo.korean.question.clauses import cut_after
from danseo.korean.question.sources import source_places
from danseo.korean.words import Role, Span, Word

_DATE_PART = re.compile(r"\d+(?:년|월|일)(?:\d+[월일])*|\d{4}[./-]\d\d?(?:[./-]\d\d?)?")
_YEAR = re.compile(r"\d+년")
_QUANTITY = re.compile(r"\d[\d,.]*(?![\d,.]|번째|회|위|호|차|집|년)[가-힣a-z%]+")
_FRESH = ("최신", "최근", "현재", "현행", "요즘", "지금")
_LONGEST_FACET = 4


def facets(words: Span, sources: Collection[str]) -> Iterator[tuple[Span, bool]]:
    """Each facet, and whether it is a fact to prove, rather than where (`sources`) or how far back to look."""
    unprovable = source_places(words, sources)
    if len(words) > 1 and words[0].form in _FRESH:
        unprovable.add(0)
    for narrows, group in groupby(enumerate(words), lambda pair: pair[0] in unprovable):
        run = [word for _, word in group]
        for facet in [run] if narrows else _facts(run):
            yield facet, not narrows


def _facts(words: Span) -> Iterator[Span]:
    for facet in cut_after(words, lambda place: _ends_facet(words, place)):
        is_heap = all(word.role is Role.NOUN and not word.form.isascii() for word in facet)
        yield from _in_pairs(facet) if is_heap and len(facet) > _LONGEST_FACET else [facet]


def _in_pairs(heap: Span) -> list[Span]:
    """No sentence holds a long heap of keywords. Counted from the end, since a Korean phrase ends in its head."""
    return cut_after(heap, lambda p: p > 0 and (len(heap) - p) % 2 == 1 and not heap[p + 1].has_number)


def _ends_facet(words: Span, place: int) -> bool:
    word, following = words[place], words[place + 1]
    if word.has_comma or following.noun.endswith("별"):
        return True
    if _is_date(word):
        # A year alone is on almost any page, so it stays with what it dates.
        return not _is_date(following) and not _YEAR.fullmatch(word.noun) and following.noun != "기준"
    if _is_date(following):
        return not _YEAR.fullmatch(following.noun) or (place + 2 < len(words) and _is_date(words[place + 2]))
    if _QUANTITY.fullmatch(word.form):
        return following.form.isascii() or (place > 0 and _is_date(words[place - 1]) and not following.has_number)
    return False


def _is_date(word: Word) -> bool:
    return bool(_DATE_PART.fullmatch(word.noun))
