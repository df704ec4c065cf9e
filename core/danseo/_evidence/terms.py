"""The content words and the names of a row, and whether a text has them."""

import datetime as dt
import re
from functools import lru_cache

from danseo.korean.brackets import TITLE
from danseo.korean.morphemes import NOUN_TAGS, Morpheme, analyze
from danseo.korean.names import bracketed_names, name_key
from danseo.korean.question.lexicon import ATTRIBUTES, BOUND, GENERIC, KINDS, MEASURES, is_among
from danseo.korean.text import normalize
from danseo.korean.values import find_values
from danseo.korean.words import words_of

_LIGHT_VERBS = frozenset({"하", "되", "있", "이", "같", "대하", "위하", "의하", "통하", "따르"})
_COMMON = ATTRIBUTES | BOUND | GENERIC | KINDS | MEASURES
_TITLE = re.compile(TITLE)


def words_in(text: str, today: dt.date | None = None) -> list[str]:
    """Nouns and the stems of verbs, outside the dates and amounts."""
    return list(dict.fromkeys(filter(None, map(_word, _outside_values(text, today)))))


def names_in(text: str, today: dt.date | None = None) -> list[str]:
    """Quoted titles, proper nouns and words in Latin letters."""
    morphemes = _outside_values(_TITLE.sub(" ", text), today)
    proper = (m.surface for m in morphemes if m.tag in ("NNP", "SL") and len(m.surface) > 1)
    return list(dict.fromkeys([*bracketed_names(text), *proper]))


def participants_in(text: str, today: dt.date | None = None) -> list[str]:
    """The nouns before 이, 가, 와 and 과 that are of no known class. The dictionary takes many names for such nouns."""
    marked = (word.noun for word in words_of(text) if word.particle in ("이", "가", "와", "과") and not word.is_verb)
    nouns = (noun for noun in marked if len(noun) > 1 and not find_values(noun, today))
    return [noun for noun in nouns if not is_among(noun, _COMMON)]


def has_word(text: str, word: str) -> bool:
    """A longer word may stand inside a compound. One of a single syllable must be a morpheme of its own."""
    letters, morphemes = _searchable(text)
    key = name_key(word)
    return key in morphemes or (len(key) > 1 and key in letters)


@lru_cache(maxsize=256)
def _outside_values(text: str, today: dt.date | None) -> list[Morpheme]:
    values = find_values(text, today)
    return [m for m in analyze(text) if not any(value.start <= m.start < value.end for value in values)]


def _word(morpheme: Morpheme) -> str | None:
    if morpheme.first_tag in ("VV", "VA"):
        return None if morpheme.stem in _LIGHT_VERBS else morpheme.stem
    is_content = morpheme.tag in NOUN_TAGS or morpheme.tag == "UNKNOWN"
    return morpheme.surface if is_content and morpheme.surface not in GENERIC | BOUND else None


@lru_cache(maxsize=256)
def _searchable(text: str) -> tuple[str, frozenset[str]]:
    return name_key(text), frozenset(name_key(word) for word in map(_word, analyze(normalize(text))) if word)
