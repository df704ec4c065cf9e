"""Where a sentence has a claim's word, however the two are spaced and cut into morphemes."""

import unicodedata
from collections.abc import Iterable, Iterator

from danseo_rules import lexicon
from danseo_rules.grammar.parser import letters
from danseo_rules.grammar.tree import Case, Kind, Sentence, Term

_PLACE_SUFFIXES = frozenset({"시", "도", "군", "구", "현", "주", "학교", "특별시", "광역시", "측", "들"})
_ROLE_SUFFIXES = frozenset("일자지처사수액명년전판가품작")
"""개봉일 is when, and 개발사 who, something was 개봉 or 개발."""
_DERIVING_SUFFIXES = frozenset("화적용별당번분성히")
_EMPTY_SUFFIXES = frozenset("수일적판당분히")
"""Those that a noun says as much without: 관객수 is proved by 관객."""
_LIKE_PARTICLES = "가도이과로"
"""The analyser may take the end of 할인가 or 만족도 for a particle."""
_CONTEXT = 2
_REVERSING_PREFIXES = lexicon.NEGATIVE_PREFIXES + "반준탈재"


class WordIndex:
    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.terms = sentence.terms
        self._offsets = [offset for offset, char in enumerate(sentence.text) if char.isalnum()]
        self._letters = "".join(sentence.text[offset].casefold()[0] for offset in self._offsets)
        self._term_at = {offset: term for term in self.terms for offset in range(term.start, term.end)}

    def find(self, term: Term, claim_letters: str) -> list[Term]:
        """The terms that prove a claim's word. Part of a title counts only if the claim has all of that title."""
        found = self.spelled(lexicon.provers(term.text))
        if term.kind is Kind.VERB and not found:
            found = [each for each in self.terms if each.kind is Kind.VERB and _are_confused(each.text, term.text)]
        if len(term.text) > 2 and term.text[-1] in _ROLE_SUFFIXES | _DERIVING_SUFFIXES and not term.is_name:
            stems = self.spelled(lexicon.provers(term.text[:-1]))
            found += [
                stem
                for stem in stems
                if stem.kind is Kind.VERB or stem.phrase.case is Case.AS or term.text[-1] in _EMPTY_SUFFIXES
            ]
        return [each for each in found if not self._is_work(each) or each.text in claim_letters]

    def verbatim(self, term: Term, claim: str) -> list[Term]:
        """Where the sentence has the term with the claim's own letters around it, however either was cut up."""
        before, own, after = map(letters, (claim[: term.start], claim[term.start : term.end], claim[term.end :]))
        opens_word = not claim[term.start - 1 : term.start].isalnum()
        contexts = [(before[-_CONTEXT:], after[:1]), *([("", after[:_CONTEXT])] if opens_word else [])]
        for left, right in contexts:
            at = self._letters.find(left + own + right) if own and len(left + right) >= _CONTEXT else -1
            start = self._offsets[at + len(left)] if at >= 0 else -1
            if start in self._term_at and (left or not self.sentence.text[start - 1 : start].isalnum()):
                return [self._term_at[start]]
        return []

    def _is_work(self, term: Term) -> bool:
        return term.kind is Kind.TITLE and self.sentence.text[term.start] not in "'\"‘“"

    def spelled(self, words: Iterable[str]) -> list[Term]:
        found = (term for word in words for term in self._with_text(word))
        return sorted(set(found), key=lambda term: term.start)

    def _with_text(self, word: str) -> Iterator[Term]:
        yield from (term for term in self.terms if term.text == word)
        at = self._letters.find(word)
        while at >= 0:
            start, end = self._offsets[at], self._offsets[at + len(word) - 1] + 1
            first, last = self._term_at.get(start), self._term_at.get(end - 1)
            if last is None and len(word) > 2 and word[-1] in _LIKE_PARTICLES:
                last, end = self._term_at.get(end - 2), end - 1
            if first and last and self._begins(first, start, word, last) and self._ends(last, end, word):
                yield last
            at = self._letters.find(word, at + 1)

    def _begins(self, first: Term, start: int, word: str, last: Term) -> bool:
        """A compound is a kind of its last part: 한국학대학원 is a 대학원, but 비공개 is not 공개."""
        if start == first.start or first.kind is Kind.TITLE:
            return True
        before = self.sentence.text[first.start : start]
        if before in _REVERSING_PREFIXES or first.value or first is not last or word.isascii():
            return False
        return len(word) > 1 or start in self.sentence.cuts

    def _ends(self, last: Term, end: int, word: str) -> bool:
        rest = self.sentence.text[end : last.end]
        if not rest or last.kind is Kind.TITLE:
            return len(word) > 1 or last.kind is not Kind.VERB
        if rest == "씨":
            return True
        if len(word) < 2 or last.value:
            return False
        if last.kind is Kind.PERSON:
            return rest in ("시", "군")
        return rest in _PLACE_SUFFIXES or (not last.is_name and rest in _ROLE_SUFFIXES | _DERIVING_SUFFIXES)


def _are_confused(one: str, other: str) -> bool:
    """Stems that differ in a last ㄴ, ㄹ or ㅅ share forms, among which the analyser guesses: 사는 of 살다 or 사다."""
    if not (one.endswith("다") and other.endswith("다")):
        return False
    return len({unicodedata.normalize("NFD", verb[:-1]).rstrip("ᆫᆯᆺ") for verb in (one, other)}) == 1
