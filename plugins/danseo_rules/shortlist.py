"""The few passages worth parsing for a claim, found by substring alone."""

import heapq
import re

from danseo.korean.values import DateValue
from danseo_rules import lexicon
from danseo_rules.claims import ParsedClaim, Statement, weight
from danseo_rules.grammar.tree import Term
from danseo_rules.page import ParsedPage

_PER_STATEMENT = 8
_ALWAYS_READ = 2
_DIGITS = re.compile(r"\d+")


def shortlist(claim: ParsedClaim, page: ParsedPage) -> list[int]:
    """The best passages for each statement, best first."""
    if len(page.passages) <= _PER_STATEMENT:
        return list(range(len(page.passages)))
    having = {term: _passages_with(term, page) for term in claim.terms}
    totals: dict[int, float] = {}
    for statement in claim.statements:
        scores: dict[int, float] = {}
        for term in statement.terms:
            worth = weight(term) * (2 if term is statement.anchor else 1) + 1 / (1 + len(having[term]))
            for index in having[term]:
                scores[index] = scores.get(index, 0) + worth
        best = heapq.nlargest(_PER_STATEMENT, sorted(scores), key=scores.__getitem__)
        for place, index in enumerate(best):
            held = [term for term in statement.terms if index in having[term]]
            if place < _ALWAYS_READ or _may_decide(statement, held):
                totals[index] = totals.get(index, 0) + scores[index]
    return sorted(totals, key=lambda index: (-totals[index], index))


def _may_decide(statement: Statement, held: list[Term]) -> bool:
    """A passage may lack a value, which it spells otherwise or contradicts, and one word. More makes it a mere lead."""
    lacking = [term for term in statement.terms if term not in held and term.value is None]
    return len(lacking) <= (len(held) > 1) or (len(held) > 1 and any(term.value for term in held))


def _passages_with(term: Term, page: ParsedPage) -> set[int]:
    wanted = re.compile("|".join(_spellings(term)))
    return {index for index, letters in enumerate(page.letters) if wanted.search(letters)}


def _spellings(term: Term) -> list[str]:
    if isinstance(term.value, DateValue) and term.value.first:
        first, last = term.value.low[0], term.value.high[0]
        return [str(first)] if first == last else [rf"{str(last - 1)[:-2]}\d\d년"]
    if term.value:
        return [re.escape(term.text), *_DIGITS.findall(term.text)[:1], rf"{term.value[2]}(?!\d)"]
    return [
        _inflected(word[:-1]) if word.endswith("다") and len(word) > 1 else re.escape(word)
        for word in lexicon.provers(term.text)
    ]


def _inflected(stem: str) -> str:
    """An ending changes a stem's last syllable, but not that syllable's first consonant."""
    if not "가" <= stem[-1] <= "힣":
        return re.escape(stem)
    per_consonant, per_vowel = 588, 28
    size = per_consonant if len(stem) > 1 else per_vowel
    first = ord("가") + (ord(stem[-1]) - ord("가")) // size * size
    return f"{re.escape(stem[:-1])}[{chr(first)}-{chr(first + size - 1)}]"
