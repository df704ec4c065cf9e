"""Whether a text uses a word, as a word."""

from collections.abc import Collection
from functools import lru_cache

from danseo.korean.morphemes import analyze

_LONGEST_PHRASE = 4


def mentions(text: str, words: Collection[str]) -> bool:
    """True if one of `words` is a whole noun of `text`, or several in a row: 정책 does not mention 책.

    Write the words in lower case and without spaces.
    """
    return not _nouns(text).isdisjoint(words)


@lru_cache(maxsize=8)
def _nouns(text: str) -> frozenset[str]:
    """Every run of morphemes that starts with a noun. Each route provider asks about the same text in turn."""
    morphemes = analyze(text)
    surfaces = [morpheme.surface.casefold() for morpheme in morphemes]
    return frozenset(
        "".join(surfaces[start : start + length])
        for start, morpheme in enumerate(morphemes)
        for length in range(1 if morpheme.tag.startswith(("NN", "SL")) else 2, _LONGEST_PHRASE + 1)
    )
