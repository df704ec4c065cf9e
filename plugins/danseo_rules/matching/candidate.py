"""Which noun phrases mean the candidate, and which plainly mean something else."""

from dataclasses import dataclass

from danseo_rules import lexicon
from danseo_rules.grammar.tree import Case, Kind, Phrase


@dataclass(frozen=True)
class Candidate:
    names: tuple[str, ...]
    kind: str

    def is_named(self, word: str) -> bool:
        """Whether a word is the name or a part of it: 민준 for 김민준, but not 북마산역 for 마산역."""
        return len(word) > 1 and any(word in name for name in self.names)

    def is_meant_by(self, phrase: Phrase) -> bool:
        """A pronoun, the name, or the candidate's kind with no modifier."""
        words = [word.text for word in phrase.words if word.text not in lexicon.PADDING]
        spelled = "".join(words)
        if not words:
            return True
        # An entry opens with a fuller name than its title has: 애나 메리 스톤(1901년~1980년).
        is_entry = phrase.terms[0].start == 0 and any(
            spelled[:2] == name[:2] and spelled[-3:] == name[-3:] for name in self.names
        )
        if is_entry or spelled in self.names or self._ends_in_name(phrase):
            return True
        is_kind = spelled in lexicon.KINDS or spelled in self.kind or (phrase.pointing and len(words) == 1)
        owners = phrase.dependents(Case.OF)
        return (is_kind or self.is_named(spelled)) and spelled not in lexicon.RELATIVES and not owners

    def _ends_in_name(self, phrase: Phrase) -> bool:
        """As 배우 한서윤 does."""
        words = phrase.words
        is_whole_word = len(words) == 1 or words[-2].end < words[-1].start
        return is_whole_word and words[-1].is_name and self.is_named(words[-1].text)

    def is_another(self, phrase: Phrase) -> bool:
        """A relative, or another title or person."""
        is_individual = any(word.kind in (Kind.TITLE, Kind.PERSON) for word in phrase.words[-2:])
        return (is_individual or phrase.has(lexicon.RELATIVES)) and not self.is_meant_by(phrase)
