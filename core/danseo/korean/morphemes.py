"""Morphological analysis with mecab-ko, with character offsets."""

import re
import threading
from functools import cache, lru_cache
from typing import Any, NamedTuple

NOUN_TAGS = frozenset({"NNG", "NNP", "SL", "SH", "XR"})

# mecab-ko stops at a NUL, makes a token of other white space, and cannot take a lone surrogate.
_UNREADABLE = re.compile(r"[\s\x00-\x1f\ud800-\udfff]")
_CONTENT_WORD = re.compile(r"^(\S+)\t(?:NN[GP]|NNBC|NR|S[LHN]|XR|V[VA],|UNK)", re.MULTILINE)
_LOCK = threading.Lock()


class Morpheme(NamedTuple):
    surface: str
    tag: str
    """A mecab-ko-dic tag. An inflected form has several, as in `VV+EP+EC`."""
    start: int
    end: int
    parts: tuple[tuple[str, str], ...]
    """(form, tag) of each stem and ending in an inflected form, or of the morpheme alone."""
    meaning: str
    """The dictionary's class of a name, such as 인명 or 지명, or `*`."""

    @property
    def first_tag(self) -> str:
        return self.parts[0][1]

    @property
    def last_tag(self) -> str:
        return self.parts[-1][1]

    @property
    def stem(self) -> str:
        return self.parts[0][0]


def analyze(text: str) -> list[Morpheme]:
    """The morphemes of one sentence. `text[m.start:m.end]` is each one's surface."""
    readable = _UNREADABLE.sub(" ", text)
    lines = _parse(readable).split("\n")
    morphemes, position = [], 0
    for line in lines[:-2]:
        surface, _, features = line.partition("\t")
        tag, meaning, inflection = _features(features)
        start = readable.index(surface, position)
        position = start + len(surface)
        morphemes.append(Morpheme(surface, tag, start, position, inflection or ((surface, tag),), meaning))
    return morphemes


def content_words(text: str) -> list[str]:
    """The nouns, numbers and stems of a text, for an index. Several times quicker than `analyze`."""
    return _CONTENT_WORD.findall(_parse(_UNREADABLE.sub(" ", text)))


def _parse(readable: str) -> str:
    with _LOCK:
        analysis: str = _tagger().parse(readable)
    return analysis


@lru_cache(maxsize=8192)
def _features(features: str) -> tuple[str, str, tuple[tuple[str, str], ...]]:
    """The tag, the class of name, and the parts if it is an inflected form."""
    tag, meaning, _, _, kind, _, _, expression = features.split(",")[:8]
    parts = (part.split("/") for part in expression.split("+")) if kind == "Inflect" else ()
    return tag, meaning, tuple((form, part_tag) for form, part_tag, *_ in parts)


@cache
def _tagger() -> Any:
    import mecab_ko

    return mecab_ko.Tagger()
