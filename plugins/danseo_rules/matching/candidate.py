"""Which noun phrases mean the candidate, and which plainly mean something else."""

import re
from dataclasses import dataclass

from danseo_rules import lexicon
from danseo_rules.grammar.tree import Case, Kind, Phrase, Term

_GLOSS = re.compile(r"(?<=[가-힣])[a-z\u4e00-\u9fff]{3,}$")
"""The Red Flavor of 빨간 맛 (Red Flavor), once the title is only letters."""


@dataclass(frozen=True)
class Candidate:
    names: tuple[str, ...]
    kind: str

    def is_named(self, term: Term) -> bool:
        """Whether the term's whole word is the name or a part of it: 민준 for 김민준, but not 북마산역 for 마산역."""
        word = _GLOSS.sub("", _word_of(term)) if term.kind is Kind.TITLE else _word_of(term)
        return len(word) > 1 and any(word in name or _abbreviates(word, name) for name in self.names)

    def is_meant_by(self, phrase: Phrase) -> bool:
        words = [word for word in phrase.words if word.text not in lexicon.PADDING] or phrase.words
        if not words or any(each.bearer is phrase and each.has(self.names) for each in phrase.dependents(Case.AND)):
            return True
        head = words[-1]
        if self._is_full_name(phrase):
            return True
        if head.text in lexicon.RELATIVES:
            return False
        if individuals := _individuals(phrase):
            return any(map(self.is_named, individuals))
        if any(word.text in self.names for word in words[-2:]):
            return self.is_named(head) or _word_of(head) == head.text
        owners = [term for owner in phrase.dependents(Case.OF) for term in owner.terms if term.is_name]
        is_kind = self.is_named(head) or head.text in lexicon.KINDS or head.text in self.kind
        is_kind = is_kind or head.text in lexicon.provers(self.kind)
        return (phrase.pointing and len(words) == 1) or (is_kind and all(map(self.is_named, [*owners, *words[:-1]])))

    def _is_full_name(self, phrase: Phrase) -> bool:
        """An entry opens with a fuller name than its title has: 윌리스 해빌랜드 캐리어(1876년~1950년)."""
        spelled = "".join(word.text for word in phrase.words)
        is_framed = any(spelled[:2] == name[:2] and spelled[-2:] == name[-2:] for name in self.names)
        has_life = any(term.aside and term.date and term.date.edge for term in phrase.terms)
        return is_framed and (has_life or spelled in self.names)

    def is_another(self, phrase: Phrase) -> bool:
        """A relative, or another title or person."""
        return bool(_individuals(phrase) or phrase.has(lexicon.RELATIVES)) and not self.is_meant_by(phrase)


def _individuals(phrase: Phrase) -> list[Term]:
    """Titles, and a person's name at the end or before a rank. Further in, the analyser's "person" is often none."""
    words = phrase.words
    return [word for word in words if word.kind is Kind.TITLE or (word.kind is Kind.PERSON and word in words[-2:])]


def _abbreviates(word: str, name: str) -> bool:
    """한은 for 한국은행: syllables of the name in their order, from its first, and at most half of them."""
    syllables = iter(name)
    return word[0] == name[0] and 2 * len(word) <= len(name) and all(each in syllables for each in word)


def _word_of(term: Term) -> str:
    """The term with those that it touches."""
    word, end = "", -1
    for each in term.phrase.terms:
        if each.start != end or each.aside:
            if each.start > term.start:
                break
            word = ""
        word, end = word + each.text, each.end
    return word
