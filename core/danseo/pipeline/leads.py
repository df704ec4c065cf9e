"""The passages of a page that come closest to a text, by BM25 over character bigrams."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from danseo.korean.names import name_key
from danseo.models.evidence import MAX_QUOTE_CHARS, Passage

_LENGTH_WEIGHT = 0.3
"""How much a long passage is marked down."""
_HEADING_WEIGHT = 0.6
"""What a bigram counts for when only the heading above has it."""
_NEIGHBOUR_GAIN = 0.15
"""The share of the text that an adjacent sentence must add in order to be quoted too."""
_FAR_BEHIND = 0.3


class Lead(NamedTuple):
    quote: str
    passage: int | None
    closeness: float


def bigrams(text: str) -> set[str]:
    letters = name_key(text)
    return {letters[i : i + 2] for i in range(len(letters) - 1)} or {letters} - {""}


class Ranking:
    """How close each passage of a page comes to one text."""

    def __init__(self, text: str, passages: Sequence[Passage], letters: dict[int, tuple[str, str]]) -> None:
        wanted = bigrams(text)
        self._by_number = {passage.number: passage for passage in passages}
        self._held = {number: {gram for gram in wanted if gram in own} for number, (own, _) in letters.items()}
        frequency = Counter(gram for grams in self._held.values() for gram in grams)
        self._weights = {gram: math.log(1 + (len(letters) + 1) / (frequency[gram] + 0.5)) for gram in wanted}
        self._total = sum(self._weights.values()) or 1.0
        mean_length = sum(len(own) for own, _ in letters.values()) / max(len(letters), 1) or 1.0
        self._scores: dict[int, float] = {}
        for number, (own, heading) in letters.items():
            if held := self._held[number]:
                from_heading = {gram for gram in wanted - held if gram in heading}
                share = self._share(held) + _HEADING_WEIGHT * self._share(from_heading)
                self._scores[number] = share / (1 + _LENGTH_WEIGHT * math.log1p(len(own) / mean_length))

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
        for step in (1, -1):
            neighbour = self._by_number.get(passage.number + step)
            is_beside = neighbour and neighbour.block == passage.block and neighbour.kind == "sentence"
            if neighbour and is_beside and not any(neighbour.text in quote for quote in shown):
                added = self._held[neighbour.number] - held
                quote = " ".join([passage.text, neighbour.text][::step])
                if self._share(added) >= _NEIGHBOUR_GAIN and len(quote) <= MAX_QUOTE_CHARS:
                    return Lead(quote, min(passage.number, neighbour.number), self._share(held | added))
        return Lead(self._window(passage.text), passage.number, self._share(held))

    def _share(self, grams: set[str]) -> float:
        return sum(self._weights[gram] for gram in grams) / self._total

    def _window(self, text: str) -> str:
        if len(text) <= MAX_QUOTE_CHARS:
            return text
        starts = range(0, len(text) - MAX_QUOTE_CHARS // 2, MAX_QUOTE_CHARS // 2)
        windows = (text[start : start + MAX_QUOTE_CHARS] for start in starts)
        return max(windows, key=lambda window: self._share(bigrams(window) & self._weights.keys())).strip()


class PassageIndex:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self._passages = passages
        headings = {heading: name_key(heading) for heading in {passage.heading for passage in passages}}
        self._letters = {p.number: (name_key(_with_headers(p)), headings[p.heading]) for p in passages}

    def rank(self, text: str) -> Ranking:
        return Ranking(text, self._passages, self._letters)


def _with_headers(passage: Passage) -> str:
    return " ".join(header + value for header, value in passage.cells) or passage.text
