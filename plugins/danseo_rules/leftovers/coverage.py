"""Which letters of a sentence the claim accounts for."""

from collections.abc import Iterable, Sequence

from danseo_rules.grammar.tree import Clause, Phrase, Sentence, Term
from danseo_rules.matching.match import Match

_EMPTY_SUFFIXES = frozenset({"들", "씨", "측", "적", "수", "히", "간", "등", "번", "학교"})


class Coverage:
    def __init__(self, sentence: Sentence, matches: Sequence[Match]) -> None:
        self.sentence = sentence
        hits = [hit for match in matches for hit in match.hits.values()]
        self._terms = {hit.term for hit in hits}
        if "것" in matches[0].statement.text:
            # The claim's statements leave out its 것, which it has all the same.
            self._terms |= {term for term in sentence.terms if term.text == "것"}
        self._offsets = {offset for hit in hits for offset in range(hit.start, hit.end)}

    def has(self, term: Term) -> bool:
        return term in self._terms or not self._offsets.isdisjoint(range(term.start, term.end))

    def repeats(self, term: Term) -> bool:
        """Whether the same word is matched elsewhere in the sentence."""
        return term.value is None and any(term.text == each.text for each in self._terms)

    def touches(self, part: Phrase | Clause) -> bool:
        return any(map(self.has, part.terms))

    def touches_within(self, phrase: Phrase) -> bool:
        """Whether the phrase is matched, or one that hangs on it."""
        hanging = (each for each in phrase.clause.phrases if each.parent is phrase)
        return self.touches(phrase) or any(map(self.touches_within, hanging))

    def rest_of(self, term: Term) -> str:
        """What a matched word has beyond the claim's: the 준 of 준우승."""
        text = self.sentence.text
        rest = "".join(text[at] for at in range(term.start, term.end) if at not in self._offsets and text[at].isalnum())
        if term.quantity and term.quantity.unit == "시":
            return ""
        return "" if term.text.endswith(rest) and rest in _EMPTY_SUFFIXES else rest

    def text_of(self, terms: Iterable[Term]) -> str:
        """The words as the sentence has them, with the last one's ending."""
        spans = [(term.start, term.end) for term in terms] or [(0, 0)]
        text, start, end = self.sentence.text, min(spans)[0], max(end for _, end in spans)
        while text[end : end + 1].isalpha():
            end += 1
        return text[start:end]
