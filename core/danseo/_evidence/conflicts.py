"""The dates and numbers of a claim, held against those of the passages that are cited for it.

A citation may be a paraphrase, so the values are compared without following the sentence's grammar.
"""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from danseo._evidence.occurrence import occurs_in
from danseo._evidence.terms import has_word, words_in
from danseo.korean.cells import with_unit
from danseo.korean.comparison import Fit, compare_values
from danseo.korean.morphemes import analyze
from danseo.korean.text import normalize
from danseo.korean.values import DateValue, Quantity, Value, find_values
from danseo.models.evidence import Passage

_LARGE = 1000


class Unconfirmed(NamedTuple):
    """A value of the claim that the citations do not bear out."""

    claimed: str
    against: str | None
    """What they say instead about the same thing, or None if they are silent."""


class _Stated(NamedTuple):
    value: Value
    spelling: str
    clause: str
    """The clause that it stands in, or a cell with its header."""
    is_cell: bool = False


def unconfirmed_values(
    claim: str, cited: Sequence[Passage], around: Iterable[str], today: dt.date | None, answer: str | None = None
) -> Iterator[Unconfirmed]:
    """A value in `around` (titles and headings) can bear the claim out but never conflicts, nor does the answer."""
    claimed = _in_text(normalize(claim), today)
    found = [stated for passage in cited for stated in _in_passage(passage, claimed, today)]
    nearby = [stated for text in around for stated in _in_text(normalize(text), today)]
    free = [s for s in found if not any(_proves(s, c) for c in claimed) and not _is_answer(s.spelling, answer)]
    for wanted in claimed:
        words = words_in(wanted.clause, today)
        proofs = [stated for stated in found if _proves(stated, wanted)]
        rivals = [] if _lies_in_period(wanted.value, found) else [s for s in free if _excludes(s, wanted)]
        if proofs:
            # 2012년에 개봉했고 2019년에 상을 받았다 has the year of 2019년에 개봉했다, but for something else.
            is_elsewhere = not any(_speaks_of(proof, words) for proof in proofs) and not proofs[0].is_cell
            if is_elsewhere and (rival := next((s for s in rivals if _speaks_of(s, words[-1:])), None)):
                yield Unconfirmed(wanted.spelling, rival.spelling)
        elif not any(_proves(stated, wanted) for stated in nearby):
            is_open = any(_lacks_only_edge(stated, wanted) for stated in found)
            yield Unconfirmed(wanted.spelling, None if is_open else _about_the_same(rivals, words, cited))


def _about_the_same(rivals: list[_Stated], words: list[str], cited: Sequence[Passage]) -> str | None:
    """A rival is about something else only if the claim's words stand in another passage, and none in its own."""
    if close := next((rival for rival in rivals if _speaks_of(rival, words)), None):
        return close.spelling
    speaking = [normalize(passage.text) for passage in cited if any(has_word(passage.text, word) for word in words)]
    return next((r.spelling for r in rivals if not speaking or any(r.spelling in text for text in speaking)), None)


def _speaks_of(stated: _Stated, words: list[str]) -> bool:
    return any(has_word(stated.clause, word) for word in words)


def _proves(stated: _Stated, wanted: _Stated) -> bool:
    return compare_values(wanted.value, stated.value, bare_numbers=True) is Fit.PROVES


def _lacks_only_edge(stated: _Stated, wanted: _Stated) -> bool:
    """마감은 3월 14일이다 may well mean 3월 14일까지, so the other dates beside it are no conflict."""
    if not (isinstance(wanted.value, DateValue) and isinstance(stated.value, DateValue)) or stated.value.edge:
        return False
    return compare_values(wanted.value._replace(edge=None), stated.value) is Fit.PROVES


def _excludes(stated: _Stated, wanted: _Stated) -> bool:
    """In prose, a small number without a unit is of no known kind (PRODUCE 48), and 한 번 seldom counts."""
    value = stated.value
    is_bare = isinstance(value, Quantity) and not (value.unit or value.ordinal) and value.amount < _LARGE
    if (is_bare and not stated.is_cell) or stated.spelling == "한 번":
        return False
    return compare_values(wanted.value, value, bare_numbers=stated.is_cell) is Fit.EXCLUDES


def _is_answer(spelling: str, answer: str | None) -> bool:
    return answer is not None and (occurs_in(answer, spelling) or occurs_in(spelling, answer))


def _in_passage(passage: Passage, claimed: list[_Stated], today: dt.date | None) -> list[_Stated]:
    if not passage.cells:
        return _in_text(normalize(passage.text), today)
    return [
        stated._replace(clause=f"{header} {cell}", is_cell=True)
        for header, cell in passage.cells
        for text in (header, _in_claimed_unit(cell, with_unit(header, cell, passage.unit), claimed))
        for stated in _in_text(normalize(text), today)
    ]


def _in_claimed_unit(bare: str, scaled: str, claimed: list[_Stated]) -> str:
    """350 in a table of 백만 원 is 3억 5천만 원, and not 350원. A claim may also repeat the bare 350."""
    units = {each.value.unit for each in claimed if isinstance(each.value, Quantity)}
    return scaled if any(isinstance(v, Quantity) and v.unit in units for v in find_values(scaled)) else bare


def _in_text(text: str, today: dt.date | None) -> list[_Stated]:
    if not (values := find_values(text, today)):
        return []
    morphemes = analyze(text)
    ends = [m.end for m, after in pairwise(morphemes) if m.last_tag in ("EC", "EF") and after.first_tag != "VX"]
    stated = []
    for value in values:
        start = max((end for end in ends if end <= value.start), default=0)
        clause = text[start : next((end for end in ends if end >= value.end), len(text))]
        stated.append(_Stated(value, text[value.start : value.end], clause))
    return stated


def _lies_in_period(claimed: Value, found: list[_Stated]) -> bool:
    """2005년 does not conflict with 2003년부터 2008년까지."""
    if not isinstance(claimed, DateValue) or claimed.edge:
        return False
    dates = [stated.value for stated in found if isinstance(stated.value, DateValue)]
    began = any(date.edge == "from" and date.low <= claimed.low for date in dates)
    return began and any(date.edge == "until" and claimed.high <= date.high for date in dates)
