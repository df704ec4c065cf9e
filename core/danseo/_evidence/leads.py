"""The passages of a page that come closest to a text: BM25 over the bigrams of its content words, and its amounts."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

from danseo._evidence.passages import with_headers
from danseo.korean.morphemes import content_words
from danseo.korean.names import name_key
from danseo.korean.text import normalize
from danseo.korean.values import Quantity, Value, find_values
from danseo.models.evidence import MAX_QUOTE_CHARS, Passage

_LENGTH_WEIGHT = 0.3
"""How much a long passage is marked down."""
_HEADING_WEIGHT = 0.6
"""What a term counts for when only the heading above has it."""
_SYLLABLE_WEIGHT = 0.4
"""A word of one syllable also turns up inside other words."""
_NEIGHBOUR_GAIN = 0.15
"""The share of the text that an adjacent sentence must add in order to be quoted too."""
_OPENING_PASSAGES, _OPENING_WEIGHT = 4, 0.3
"""A page states its main facts first."""
_FAR_BEHIND = 0.3
_TELLING_AMOUNT = 100
"""A smaller amount says nothing without its unit."""
_LARGE_NUMBER = re.compile(r"\d[\d,]{2}(?!\d?년)|\d ?[백천만억]|[백천]만")
_YEAR = re.compile(r"(?<![\d,])(\d{3,4})년")
_CALENDAR = "year"


class Stretch(NamedTuple):
    """Values that a page meets without spelling them: 1,187m is 1,000m 이상, and 1380년 is in 14세기."""

    unit: str
    low: Fraction | int
    high: Fraction | float


Term = str | Fraction | Stretch


class Lead(NamedTuple):
    quote: str
    passage: int | None
    closeness: float


def bigrams(text: str) -> set[str]:
    letters = name_key(text)
    return {letters[i : i + 2] for i in range(len(letters) - 1)} or {letters} - {""}


class PassageIndex:
    """The `passages` of one page, by number."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self.passages = {passage.number: passage for passage in passages}
        self.letters = {passage.number: name_key(with_headers(passage)) for passage in passages}
        self.headings = {heading: name_key(heading) for heading in {passage.heading for passage in passages}}

    def best(self, text: str, count: int = 3) -> list[Passage]:
        """The passages that come closest to `text`, best first. One that shares nothing with it is left out."""
        return self.rank(text).best(list(self.passages.values()), count)

    def rank(self, text: str) -> "Ranking":
        return Ranking(text, self)

    def section(self, heading: Passage) -> str:
        """A heading alone says little, so it comes with as much of what follows as a quote holds."""
        quote, number = heading.text, heading.number + 1
        while (below := self.passages.get(number)) and below.kind in ("sentence", "item"):
            if len(quote) + len(below.text) >= MAX_QUOTE_CHARS:
                break
            quote, number = f"{quote} {below.text}", number + 1
        return quote

    def passages_with(self, term: Term) -> list[int]:
        if isinstance(term, str):
            return [number for number, letters in self.letters.items() if term in letters]
        return [number for number, values in self._values.items() if any(_meets(term, *value) for value in values)]

    @cached_property
    def _values(self) -> dict[int, set[tuple[str, Fraction]]]:
        return {
            number: {(quantity.unit, quantity.amount) for quantity in _quantities_in(passage.text)}
            | {(_CALENDAR, Fraction(year)) for year in _YEAR.findall(passage.text)}
            for number, passage in self.passages.items()
        }


class Ranking:
    """How close each passage of a page comes to one text."""

    def __init__(self, text: str, index: PassageIndex) -> None:
        self._index = index
        self._passages = index.passages
        self._held: dict[int, set[Term]] = {}
        self._weights: dict[Term, float] = {}
        for term, weight in terms_of(text).items():
            having = index.passages_with(term)
            self._weights[term] = weight * math.log(1 + (len(index.letters) + 1) / (len(having) + 0.5))
            for number in having:
                self._held.setdefault(number, set()).add(term)
        self._total = sum(self._weights.values()) or 1.0
        mean_length = sum(map(len, index.letters.values())) / max(len(index.letters), 1) or 1.0
        self._scores: dict[int, float] = {}
        for number, held in self._held.items():
            heading = index.headings[self._passages[number].heading]
            share = self._share(held) + _HEADING_WEIGHT * self._share(self._terms_in(heading) - held)
            share *= 1 + _OPENING_WEIGHT * (number <= _OPENING_PASSAGES)
            self._scores[number] = share / (1 + _LENGTH_WEIGHT * math.log1p(len(index.letters[number]) / mean_length))

    def shares(self, nearby: float) -> dict[int, float]:
        """The share of the text that each passage has, by number.

        A term that only its heading or a sentence beside it has counts for `nearby`.
        """
        shares, in_heading = {}, lru_cache(None)(lambda heading: self._terms_in(name_key(heading)))
        for number in sorted({n + step for n in self._held for step in (-1, 0, 1)} & self._passages.keys()):
            passage, held = self._passages[number], self._held.get(number, set())
            beside = [n for n in (number - 1, number + 1) if n in self._held and passage.kind == "sentence"]
            around = in_heading(passage.heading).union(
                *(self._held[n] for n in beside if self._passages[n].block == passage.block)
            )
            if share := self._share(held) + nearby * self._share(around - held):
                shares[number] = share
        return shares

    def touches(self, passages: Sequence[Passage]) -> bool:
        return any(passage.number in self._scores for passage in passages)

    def best(self, passages: Sequence[Passage], count: int) -> list[Passage]:
        touched = [passage for passage in passages if passage.number in self._scores]
        return sorted(touched, key=lambda passage: -self._scores[passage.number])[:count]

    def leads(self, passages: Sequence[Passage], count: int) -> list[Lead]:
        """The best passages as quotes, without repeats and without those that are far behind the first."""
        leads: list[Lead] = []
        for passage in self.best(passages, count + 1):
            if not any(passage.text in lead.quote for lead in leads):
                leads.append(self._lead(passage, [lead.quote for lead in leads]))
        return [lead for lead in leads if lead.closeness >= _FAR_BEHIND * leads[0].closeness][:count]

    def _lead(self, passage: Passage, shown: list[str]) -> Lead:
        """The passage as a quote, with a sentence beside it that holds more of the text."""
        held = self._held[passage.number]
        if passage.kind == "heading" and passage.number > 1:
            return Lead(self.window(self._index.section(passage)), passage.number, self._share(held))
        for step in (1, -1):
            neighbour = self._passages.get(passage.number + step)
            is_beside = neighbour and neighbour.block == passage.block and neighbour.kind == "sentence"
            if neighbour and is_beside and not any(neighbour.text in quote for quote in shown):
                added = self._held.get(neighbour.number, set()) - held
                quote = " ".join([passage.text, neighbour.text][::step])
                if self._share(added) >= _NEIGHBOUR_GAIN and len(quote) <= MAX_QUOTE_CHARS:
                    return Lead(quote, min(passage.number, neighbour.number), self._share(held | added))
        return Lead(self.window(passage.text), passage.number, self._share(held))

    def _terms_in(self, letters: str) -> set[Term]:
        return {term for term in self._weights if isinstance(term, str) and term in letters}

    def _share(self, terms: set[Term]) -> float:
        # An exact sum does not depend on the order of a set, so that a run can be repeated to the letter.
        return math.fsum(self._weights[term] for term in terms) / self._total

    def window(self, text: str) -> str:
        """The text or, if it is too long to quote, its closest part."""
        if len(text) <= MAX_QUOTE_CHARS:
            return text
        starts = range(0, len(text) - MAX_QUOTE_CHARS // 2, MAX_QUOTE_CHARS // 2)
        windows = (text[start : start + MAX_QUOTE_CHARS] for start in starts)
        return max(windows, key=lambda window: self._share(self._terms_in(name_key(window)))).strip()


@lru_cache(maxsize=256)
def terms_of(text: str) -> dict[Term, float]:
    """Each word weighs about the same, however many bigrams it has."""
    weights: dict[Term, float] = dict.fromkeys((quantity.amount for quantity in _quantities_in(text)), 1.5)
    weights |= dict.fromkeys(filter(None, map(_stretch_of, find_values(normalize(text)))), 1.5)
    for word in filter(None, map(name_key, content_words(normalize(text)))):
        grams = [word] if word.isdigit() else sorted(bigrams(word))
        weight = _SYLLABLE_WEIGHT if len(word) == 1 or word[0] == "0" else len(grams) ** -0.5
        weights |= dict.fromkeys(grams, weight)
    return weights


def _stretch_of(value: Value) -> Stretch | None:
    if not isinstance(value, Quantity):
        first, last = value.low[0], value.high[0]
        return Stretch(_CALENDAR, first, last) if 0 < first < last else None
    is_floor = value.bound in ("at_least", "over") and value.amount >= _TELLING_AMOUNT
    return Stretch(value.unit, value.amount, math.inf) if is_floor else None


def _meets(term: Fraction | Stretch, unit: str, amount: Fraction) -> bool:
    if isinstance(term, Stretch):
        return unit == term.unit and term.low <= amount <= term.high
    return unit != _CALENDAR and amount == term


def _quantities_in(text: str) -> list[Quantity]:
    values = find_values(normalize(text)) if _LARGE_NUMBER.search(text) else []
    return [value for value in values if isinstance(value, Quantity) and value.amount >= _TELLING_AMOUNT]
