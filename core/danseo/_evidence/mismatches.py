"""The numbers, dates, names and quotations of a claim that whole pages do not bear out.

Unlike a citation, a page has many values, so each is sought among the passages that have the claim's other words.
"""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from danseo._evidence.indexed_page import IndexedPage, spelled_values
from danseo._evidence.leads import bigrams
from danseo._evidence.near_values import agrees, as_meant, differs, is_counting_word
from danseo._evidence.passages import with_headers
from danseo._evidence.terms import names_in
from danseo.korean.morphemes import NOUN_TAGS, Morpheme, analyze
from danseo.korean.names import name_key
from danseo.korean.text import normalize
from danseo.korean.values import DateValue, Value, find_values
from danseo.models.checking import Mismatch, PageQuote
from danseo.models.evidence import Claim, Passage

_QUOTATION = re.compile(r'“([^“”]{2,600})”|"([^"]{2,600})"')
_OMISSION = re.compile(r"\.{3,}|…|\(중략\)|\[[^\]]*\]")
_CLAUSE_END = re.compile(r"(?<=[가-힣]), ")
_SAME_NAMES = [
    {"한국", "대한민국", "우리나라", "국내", "남한"},
    {"북한", "조선민주주의인민공화국"},
    {"중국", "중화인민공화국"},
    {"호주", "오스트레일리아"},
    {"대만", "타이완"},
    {"서울", "서울시", "서울특별시"},
    {"유엔", "국제연합"},
    *({f"{name[0]}{side}", f"{name}{side}도"} for name in ("충청", "전라", "경상") for side in "남북"),
]
_AROUND = 10
_NEARBY = 0.7
"""What a word counts for when the sentence before or after has it, or the heading."""
_SPEAKS_OF_IT = 0.35
"""The share of the claim's words from which a passage is about the same thing."""
_SURELY_SPEAKS_OF_IT = 0.6
_KEEPS_UP = 0.8
"""A passage with less than this share of the best one's words is about something else."""


class Spot(NamedTuple):
    share: float
    page: IndexedPage
    passage: Passage

    def quote(self, about: str) -> PageQuote:
        return PageQuote(self.page.page, self.page.index.rank(about).window(self.passage.text))

    def with_surroundings(self) -> str:
        """The letters of the passage, its heading, the two passages before it and the one after."""
        numbers = range(self.passage.number - 2, self.passage.number + 2)
        return name_key(self.passage.heading) + "".join(self.page.index.letters.get(n, "") for n in numbers)


class Findings(NamedTuple):
    mismatches: list[Mismatch]
    proofs: list[Spot]
    """Where the values and quotations do stand."""


def find_mismatches(claim: Claim, pages: Sequence[IndexedPage]) -> Findings:
    text = _QUOTATION.sub(" ", claim.text)
    search = _Search(text, find_values(text, claim.today), pages)
    outcomes = [
        *(search.quotation(match[1] or match[2]) for match in _QUOTATION.finditer(claim.text)),
        *map(search.value, search.values),
        *map(search.name, filter(name_key, names_in(text, claim.today))),
    ]
    mismatches = {each.claimed: each for each in outcomes if isinstance(each, Mismatch)}
    return Findings(list(mismatches.values()), [each for each in outcomes if isinstance(each, Spot)])


class _Search:
    """Each method gives where a part of the claim stands, or its mismatch, or None if there is nothing to show."""

    def __init__(self, text: str, values: Sequence[Value], pages: Sequence[IndexedPage]) -> None:
        self.values = values
        self._text, self._pages = text, pages
        self._ranked: dict[str, list[Spot]] = {}
        self._morphemes = analyze(text)
        # All of a page is about its title, so the title's words tell no passage from another.
        titles = " ".join(name_key(page.page.title or "") for page in pages)
        in_title = (
            m for m in self._morphemes if m.tag in NOUN_TAGS and len(m.surface) > 1 and name_key(m.surface) in titles
        )
        self._words = _blanked(text, [(m.start, m.end) for m in in_title])

    def quotation(self, quotation: str) -> Spot | Mismatch | None:
        parts = [key for part in _OMISSION.split(quotation) if (key := name_key(part))] or [""]
        for page in self._pages:
            if all(part in page.letters for part in parts):
                return next((Spot(1, page, page.index.passages[n]) for n in page.index.passages_with(parts[0])), None)
        return Mismatch("quotation", quotation)

    def value(self, value: Value) -> Spot | Mismatch | None:
        spelling = self._text[value.start : value.end].strip()
        value = as_meant(value, self._text)

        def proves(spot: Spot) -> bool:
            stated = [*spot.page.values_in(spot.passage), *spelled_values((spot.passage.heading,))]
            return any(agrees(value, spelling, other, spot.page.leading_up_to(spot.passage)) for other, _ in stated)

        titles = spelled_values(tuple(page.page.title or "" for page in self._pages))
        if any(agrees(value, spelling, other) for other, _ in titles):
            return None
        # The whole claim may speak of two things, and the value's own clause may have too few words.
        words = _blanked(self._words, [(value.start, value.end)])
        views = [self._spots(words[self._clause(value)]), self._spots(words)]
        proofs = [next(filter(proves, spots), None) for spots in views]
        for spots, proof in zip(views, proofs, strict=True):
            if proof and proof.share >= _KEEPS_UP * spots[0].share:
                return proof
        kind: Literal["date", "number"] = "date" if isinstance(value, DateValue) else "number"
        close = [spot for spots in views for spot in _leading(spots)]
        if rival := self._rival_value(value, close):
            return Mismatch(kind, spelling, rival[1], rival[0].quote(f"{self._text} {rival[1]}"))
        if any(proofs) or is_counting_word(value, spelling):
            return next(filter(None, proofs), None)
        # With no other value in its place, it may stand in a passage that has other words for the same.
        everywhere = (Spot(0, page, passage) for page in self._pages for passage in page.passages)
        return next(filter(proves, everywhere), None) or Mismatch(kind, spelling)

    def name(self, name: str) -> Mismatch | None:
        keys = next((same for same in _SAME_NAMES if name in same), {name_key(name)})
        if any(key in name_key(page.page.title or "") for key in keys for page in self._pages):
            return None
        spots = self._spots(self._words.replace(name, " "))
        rival = next(filter(None, (self._rival_name(name, spot) for spot in _leading(spots)[:1])), None)
        if not any(key in page.letters for key in keys for page in self._pages):
            return rival or Mismatch("name", name)
        if not rival or spots[0].share < _SURELY_SPEAKS_OF_IT:
            return None
        speaking = (spot for spot in spots if spot.share >= _SPEAKS_OF_IT)
        return None if any(key in spot.with_surroundings() for spot in speaking for key in keys) else rival

    def _rival_name(self, name: str, spot: Spot) -> Mismatch | None:
        """The passage's only other person, place or name in Latin letters, if `name` is one too."""
        kind = next((_kind_of_name(m) for m in self._morphemes if m.surface == name), None)
        others = {m.surface for m in analyze(spot.passage.text) if kind and _kind_of_name(m) == kind}
        others = {other for other in others if len(other) > 1 and other not in f"{self._text} {spot.page.page.title}"}
        if len(others) != 1:
            return None
        return Mismatch("name", name, _whole_name(others.pop(), spot.passage.text), spot.quote(self._text))

    def _rival_value(self, value: Value, close: Sequence[Spot]) -> tuple[Spot, str] | None:
        """Of the other values of its kind that the claim does not have, the one between the most alike words."""
        rivals = [
            (spot, spelling)
            for spot in close
            for other, spelling in spot.page.values_in(spot.passage)
            if differs(value, other) and not any(agrees(own, "", other) for own in self.values)
        ]
        around = _around(self._text, self._text[value.start : value.end])
        return max(rivals, key=lambda r: len(around & _around(with_headers(r[0].passage), r[1])), default=None)

    def _spots(self, words: str) -> list[Spot]:
        """The passages that have any of the words, best first."""
        if words not in self._ranked:
            spots = (
                Spot(share, page, page.index.passages[number])
                for page in self._pages
                for number, share in page.index.rank(words).shares(_NEARBY).items()
            )
            self._ranked[words] = sorted(spots, key=lambda spot: -spot.share)
        return self._ranked[words]

    def _clause(self, value: Value) -> slice:
        ends = [m.end for m in self._morphemes if m.last_tag == "EC" and m.surface[-1] in "고며나데만"]
        ends += [match.end() for match in _CLAUSE_END.finditer(self._text)]
        start = max((end for end in ends if end <= value.start), default=0)
        return slice(start, min((end for end in ends if end >= value.end), default=None))


def _kind_of_name(morpheme: Morpheme) -> str | None:
    return "latin" if morpheme.tag == "SL" else morpheme.meaning if morpheme.meaning in ("인명", "지명") else None


def _whole_name(part: str, text: str) -> str:
    """With the nouns that are written onto it: TV조선 for TV."""
    name = ""
    for morpheme in analyze(re.split(r"[^\w]", text[text.index(part) :], maxsplit=1)[0]):
        if morpheme.tag not in NOUN_TAGS and len(name) >= len(part):
            break
        name += morpheme.surface
    return name


def _leading(spots: Sequence[Spot]) -> list[Spot]:
    return [spot for spot in spots[:3] if spot.share >= max(_SPEAKS_OF_IT, _KEEPS_UP * spots[0].share)]


def _around(text: str, spelling: str) -> set[tuple[str, str]]:
    before, _, after = normalize(text).partition(spelling)
    sides = {"before": before[-_AROUND:], "after": after[:_AROUND]}
    return {(side, bigram) for side, words in sides.items() for bigram in bigrams(words)}


def _blanked(text: str, spans: Sequence[tuple[int, int]]) -> str:
    letters = list(text)
    for start, end in spans:
        letters[start:end] = " " * (end - start)
    return "".join(letters)
