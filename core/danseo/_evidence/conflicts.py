"""The dates and numbers of a claim, held against those of the text that is cited for it.

A judge contradicts only a sentence whose wording it follows. An agent cites paraphrases, so values are compared alone.
"""

import datetime as dt
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from danseo._evidence.occurrence import occurs_in
from danseo.korean.comparison import Fit, compare_values
from danseo.korean.text import normalize
from danseo.korean.values import DateValue, Value, find_values


class Unconfirmed(NamedTuple):
    """A value of the claim that the citations do not bear out."""

    claimed: str
    against: str | None
    """What they say instead, or None if they are silent."""


def unconfirmed_values(
    claim: str, cited: Iterable[str], around: Iterable[str], today: dt.date | None, answer: str | None = None
) -> Iterator[Unconfirmed]:
    """A value in `around` (titles and headings) can bear the claim out but never clashes, nor does the answer."""
    claim = normalize(claim)
    found, nearby = _spelled_values(cited), _spelled_values(around)
    for value in find_values(claim, today):
        if any(_fit(value, other) is Fit.PROVES for other, _ in [*found, *nearby]):
            continue
        clashing = (words for other, words in found if _fit(value, other) is Fit.EXCLUDES)
        against = (words for words in clashing if not _is_answer(words, answer))
        in_stretch = _lies_in_stretch(value, [other for other, _ in found])
        yield Unconfirmed(claim[value.start : value.end], None if in_stretch else next(against, None))


def _is_answer(words: str, answer: str | None) -> bool:
    return answer is not None and (occurs_in(answer, words) or occurs_in(words, answer))


def _spelled_values(texts: Iterable[str]) -> list[tuple[Value, str]]:
    return [(value, text[value.start : value.end]) for text in map(normalize, texts) for value in find_values(text)]


def _fit(claimed: Value, found: Value) -> Fit:
    return compare_values(claimed, found, bare_numbers=True)


def _lies_in_stretch(claimed: Value, found: list[Value]) -> bool:
    """2005년 does not clash with 2003년부터 2008년까지."""
    if not isinstance(claimed, DateValue) or claimed.edge:
        return False
    dates = [date for date in found if isinstance(date, DateValue)]
    began = any(date.edge == "from" and date.low <= claimed.low for date in dates)
    return began and any(date.edge == "until" and claimed.high <= date.high for date in dates)
