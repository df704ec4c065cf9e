"""One passage as one claim sees it, with the context that a reader would bring to it."""

from dataclasses import dataclass

from danseo.korean.comparison import Fit, are_comparable, compare_values
from danseo_rules import lexicon
from danseo_rules.claims import ParsedClaim
from danseo_rules.grammar.tree import Kind, Term
from danseo_rules.matching.candidate import Candidate
from danseo_rules.matching.words import WordIndex
from danseo_rules.reading import Reading


@dataclass(frozen=True)
class Scene:
    claim: ParsedClaim
    reading: Reading
    index: int
    candidate: Candidate

    @property
    def words(self) -> WordIndex:
        return self.reading.words(self.index)

    def find(self, term: Term) -> list[Term]:
        """The passage's terms that prove a word or value of the claim."""
        if term.value is None:
            found = self.words.find(term, self.claim.letters)
            return found or [each for each in self.words.verbatim(term, self.claim.text) if each.value is None]
        fitting = [
            each for each in self.words.terms if each.value and compare_values(term.value, each.value) is Fit.PROVES
        ]
        return fitting or [each for each in self.words.verbatim(term, self.claim.text) if each.kind is Kind.TITLE]

    def opposites(self, term: Term) -> list[Term]:
        found = self.words.spelled(lexicon.opposites(term.text))
        return [each for each in found if each.text not in self.claim.letters]

    def before(self, term: Term) -> list[Term]:
        """The word in the sentence before."""
        follows = self.reading.follows(self.index)
        return self.reading.words(self.index - 1).find(term, self.claim.letters) if follows else []

    def in_setting(self, term: Term) -> bool:
        """Whether the title or the heading has the term. A date there must be their only one, and close by."""
        setting = self.reading.setting(self.index)
        if term.value is None:
            return bool(setting.find(term, self.claim.letters))
        values = [each.value for each in setting.terms if each.value and are_comparable(term.value, each.value)]
        is_stretch = any(each.date and each.date.edge for each in setting.terms)
        if term.date and (is_stretch or not self.reading.opens_section(self.index)):
            return False
        return len(values) == 1 and compare_values(term.value, values[0]) is Fit.PROVES

    def has(self, term: Term) -> bool:
        return bool(self.find(term)) or self.in_setting(term)

    def is_claimed(self, stated: Term) -> bool:
        """Whether the claim has this word of the passage anywhere."""
        is_spelled = len(stated.text) > 1 and stated.text in self.claim.letters
        return is_spelled or any(stated.text in lexicon.provers(term.text) for term in self.claim.terms)

    def only_modifies(self, stated: Term) -> bool:
        """Whether a word is only the A of A의 아들 or 드라마 음악, where the claim has nothing for the rest."""
        after = [term for term in stated.followers if is_full_noun(term) and not self.is_claimed(term)]
        is_named = any(term.is_name and term.start <= stated.start for term in stated.phrase.terms)
        is_titled = bool(after) and after[-1].text.endswith(lexicon.TITLE_ENDINGS)
        if any(term.text in lexicon.RELATIVES or not (is_named or is_titled) for term in after):
            return True
        owned = stated.phrase.bearer.parent
        return (
            any(term.text not in lexicon.PADDING and not self.is_claimed(term) for term in owned.words[-1:])
            if owned
            else False
        )


def is_full_noun(term: Term) -> bool:
    """A common noun that changes what its phrase refers to."""
    return term.kind is Kind.NOUN and not (term.aside or term.text in lexicon.KINDS or term.text in lexicon.PADDING)
