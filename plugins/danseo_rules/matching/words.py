"""Where a sentence has a claim's word, however the two are spaced and cut into morphemes."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from danseo_rules import lexicon
from danseo_rules.grammar.tree import Kind, Sentence, Term

_ROLE_SUFFIXES = "일자"
"""개봉일 is when something was 개봉, and 주재자 who did 주재."""


class Hit(NamedTuple):
    term: Term
    """The sentence's term in which the word ends."""
    start: int
    end: int

    @property
    def is_part(self) -> bool:
        return self.start > self.term.start or self.end < self.term.end


class WordIndex:
    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.terms = sentence.terms
        self._offsets = [offset for offset, char in enumerate(sentence.text) if char.isalnum()]
        self._letters = "".join(sentence.text[offset].casefold()[0] for offset in self._offsets)
        self._term_at = {offset: term for term in self.terms for offset in range(term.start, term.end)}

    def find(self, term: Term) -> list[Hit]:
        """The places that have a word or a synonym. One inside a longer word leaves the rest of that word over."""
        found = self.spelled(lexicon.provers(term.text))
        if not found and len(term.text) > 2 and term.text[-1] in _ROLE_SUFFIXES and not term.is_name:
            return [hit for hit in self.spelled(lexicon.provers(term.text[:-1])) if hit.term.kind is Kind.VERB]
        return found

    def opposites(self, term: Term) -> list[Hit]:
        """The whole words that say the opposite: 감소 for 증가, or 비공개 for 공개."""
        hits = self.spelled(lexicon.opposites(term.text)) if term.value is None else []
        text = self.sentence.text
        return [
            hit for hit in hits if self._term_at[hit.start].start == hit.start and " " not in text[hit.start : hit.end]
        ]

    def spelled(self, words: Iterable[str]) -> list[Hit]:
        return sorted({hit for word in words for hit in self._hits(word)}, key=lambda hit: (hit.start, -hit.end))

    def _hits(self, word: str) -> Iterator[Hit]:
        yield from (Hit(term, term.start, term.end) for term in self.terms if term.text == word)
        at = self._letters.find(word)
        while at >= 0:
            start, end = self._offsets[at], self._offsets[at + len(word) - 1] + 1
            # The analyser may take the end of 할인가 or 만족도 for a particle.
            last = self._term_at.get(end - 1) or (self._term_at.get(end - 2) if len(word) > 2 else None)
            is_native_verb = last is not None and last.kind is Kind.VERB and last.text.endswith("다")
            is_syllable = len(word) == 1 and last is not None and last.is_name and start > last.start
            if last and start in self._term_at and not (is_native_verb or is_syllable):
                yield Hit(last, start, end)
            at = self._letters.find(word, at + 1)
