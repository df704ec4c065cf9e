"""The noun phrases and titles of a text, each with how well it fits what is asked."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from danseo._evidence.asked import Asked
from danseo.korean.brackets import TITLE
from danseo.korean.morphemes import NOUN_TAGS, Morpheme, analyze
from danseo.korean.names import name_key
from danseo.korean.question.lexicon import BOUND, GENERIC

_QUOTED = re.compile(rf"{TITLE}|‘[^’]{{1,40}}’|“[^”]{{1,40}}”|(?<!\w)'[^']{{1,40}}'|\"[^\"]{{1,40}}\"")
_PLACE = re.compile(r"(?:[시군구동읍면리도국실관홀장원층호역과청부처]|센터|학교|홈페이지)$")
_PHRASE_TAGS = NOUN_TAGS | {"UNKNOWN", "XPN", "XSN"}
_ALIKE = {"이": "가", "을": "를", "으로": "로", "과": "와"}
_MOST_WORDS = 4


class Span(NamedTuple):
    start: int
    end: int
    fit: float
    """How well it fits the kind asked, apart from where it stands."""


def name_spans(asked: Asked, text: str) -> Iterator[Span]:
    for match in _QUOTED.finditer(text):
        fit = 1.0 if asked.kind in ("person", "place") else 2.5
        yield Span(match.start() + 1, match.end() - 1, fit * _by_neighbours(asked, text, *match.span()))
    for phrase in _phrases(name_key(asked.question), text):
        start, end = phrase[0].start, phrase[-1].end
        if end - start > 1 and text[start:end] not in BOUND | GENERIC:
            yield Span(start, end, _by_words(asked, text[start:end], phrase) * _by_neighbours(asked, text, start, end))


def _phrases(question: str, text: str) -> Iterator[list[Morpheme]]:
    """Runs of nouns. A word of the question ends one, so that 감독 한도윤 gives 한도윤."""
    words: list[list[Morpheme]] = []
    for morpheme in analyze(text):
        if (words and words[-1][-1].end == morpheme.start and morpheme.tag[0] != "S") or _goes_on(words, morpheme):
            words[-1].append(morpheme)
        else:
            words.append([morpheme])
    run: list[list[Morpheme]] = []
    for word in words:
        noun = _noun_of(word)
        is_new = bool(noun) and name_key(text[noun[0].start : noun[-1].end]) not in question
        if is_new:
            run.append(noun)
        if run and (not is_new or len(noun) < len(word) or word is words[-1]):
            yield [morpheme for each in run[-_MOST_WORDS:] for morpheme in each]
            run = []


def _goes_on(words: list[list[Morpheme]], morpheme: Morpheme) -> bool:
    return bool(words) and words[-1][-1].end == morpheme.start and morpheme.tag in ("SL", "SN", "SH")


def _noun_of(word: list[Morpheme]) -> list[Morpheme]:
    """The word less its particles, or nothing if it is a verb, a number or a mark."""
    noun = list(word)
    while noun and noun[-1].first_tag.startswith(("J", "E", "VCP")):
        noun.pop()
    is_noun = noun and noun[-1].tag in _PHRASE_TAGS and noun[0].tag not in ("SN", "SSO", "SSC", "SY", "SC")
    return noun if is_noun else []


def _by_words(asked: Asked, words: str, phrase: list[Morpheme]) -> float:
    is_proper = any(morpheme.tag in ("NNP", "SL", "UNKNOWN") for morpheme in phrase)
    fit = 1.6 if is_proper else 0.8
    meanings = {morpheme.meaning for morpheme in phrase}
    if asked.kind == "person" and "인명" in meanings:
        fit *= 2
    if asked.kind == "place" and ("지명" in meanings or _PLACE.search(words)):
        fit *= 1.6
    return fit * (1.8 if asked.noun and asked.noun[-2:] in words else 1)


def _by_neighbours(asked: Asked, text: str, start: int, end: int) -> float:
    """The answer often stands beside the noun that is asked about, or bears the particle of the question word."""
    before, after = text[:start].rstrip(" ‘“'\"《〈「『"), text[end:]
    fit = 1.0
    if asked.noun and re.search(rf"{re.escape(asked.noun)}(?:인|이자|[은는]|으?로는?)?$", before):
        fit *= 2.5
    elif asked.noun and re.match(rf"(?:이?라는)? {re.escape(asked.noun)}", after):
        fit *= 2
    particle = re.match(r"[가-힣]*", after)
    if (
        asked.particle
        and particle
        and _ALIKE.get(particle[0], particle[0]) == _ALIKE.get(asked.particle, asked.particle)
    ):
        fit *= 2
    return fit
