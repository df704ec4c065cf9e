"""The passages of a page that are most likely to hold what is asked."""

import math
from bisect import insort
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from danseo._evidence.ask_spans import fit_of, values_in
from danseo._evidence.asked import Asked
from danseo._evidence.leads import PassageIndex, Term
from danseo._evidence.passages import is_title
from danseo.korean.names import name_key
from danseo.models.evidence import MAX_QUOTE_CHARS, Passage

ASK_LEADS = 5
_OPENING = 3
_TOPIC_WEIGHT = 0.25
"""A word of the title tells which page is meant, and not which of its passages."""
_CONTEXT_WEIGHT = 0.55
"""What a term counts for when only the heading or the line before has it."""
_LENGTH_WEIGHT = 0.2
_WITHOUT_VALUE = 0.25
"""What is left of the score of a passage that has no value of the kind asked."""
_FAR_BEHIND = 0.3
_ANY_VALUE = 0.08
"""What a value of the kind asked is worth in a passage that has none of the question's words."""
_SYNONYM_WEIGHT = 0.6
_LONG_PAGE, _LONG_PAGE_WEIGHT = 5000, 0.2
"""A long page has many of the words by chance."""
_BODY_WEIGHT = 0.85
"""What a term counts for in choosing the page, if its title lacks it."""
_SHORT_LINE = 60
_PLACED = 2


class AskLead(NamedTuple):
    quote: str
    passage: int
    closeness: float
    """From 0 to 1. It compares across pages, since it falls with every word of the question that the page lacks."""
    values: list[str]


class AskRanking:
    """How likely each passage of one page is to hold the answer."""

    def __init__(self, asked: Asked, index: PassageIndex) -> None:
        self._asked, self._index = asked, index
        opening = list(islice(index.passages.values(), _OPENING))
        title = name_key(opening[0].text) if is_title(opening[0]) else ""
        topic = " ".join([title, *(name_key(p.text) for p in opening if len(p.text) <= _SHORT_LINE and _is_bare(p))])
        self._held: dict[int, dict[Term, float]] = {}
        self._weights: dict[Term, float] = {}
        size = sum(map(len, index.letters.values()))
        fit, in_body = 0.0, _BODY_WEIGHT / (1 + _LONG_PAGE_WEIGHT * math.log1p(size / _LONG_PAGE))
        for term, weight in asked.terms.items():
            having = {n: _SYNONYM_WEIGHT for word in asked.synonyms.get(term, ()) for n in index.passages_with(word)}
            having |= dict.fromkeys(exact := index.passages_with(term), 1.0)
            is_topic = isinstance(term, str) and term in topic
            rarity = math.log(1 + (len(index.letters) + 1) / (len(exact or having) + 0.5))
            self._weights[term] = weight * rarity * (_TOPIC_WEIGHT if is_topic else 1)
            fit += weight * (1 if is_topic else in_body * max(having.values(), default=0))
            for number, degree in having.items():
                self._held.setdefault(number, {})[term] = degree
        self._total = math.fsum(self._weights.values()) or 1.0
        self._page_fit = fit / (math.fsum(asked.terms.values()) or 1.0)
        self._under = {
            heading: {} if letters == title else self._terms_in(letters) for heading, letters in index.headings.items()
        }
        mean_length = size / len(index.letters) or 1.0
        self._scores = {
            number: self._share_in_context(passage)
            / (1 + _LENGTH_WEIGHT * math.log1p(len(index.letters[number]) / mean_length))
            for number, passage in index.passages.items()
        }

    def leads(self, passages: Sequence[Passage], count: int = ASK_LEADS) -> list[AskLead]:
        """The best of `passages`, without repeats and without those that are far behind the first."""
        scored = self._scored(passages, count)
        # "The seventh item" shares no word with its question, so it is looked up by its position.
        placed = [p for p in passages if p.position and p.position == self._asked.position]
        placed.sort(key=lambda passage: -self._scores[passage.number])
        scored[:0] = [(scored[0][0] if scored else 1.0, passage) for passage in placed[:_PLACED]]
        leads: list[AskLead] = []
        for score, passage in scored:
            if len(leads) == count or score < _FAR_BEHIND * scored[0][0]:
                break
            if not any(passage.text in lead.quote for lead in leads):
                leads.append(self._lead(passage, score, [lead.quote for lead in leads]))
        return leads

    def _scored(self, passages: Sequence[Passage], count: int) -> list[tuple[float, Passage]]:
        """Best first. Looking for values is slow, so it stops once the rest cannot catch up."""
        scored: list[tuple[float, Passage]] = []
        for passage in sorted(passages, key=lambda passage: -self._scores[passage.number]):
            share = self._scores[passage.number]
            at_most = share + (_ANY_VALUE if self._asked.is_numeric and self._held else 0)
            if not at_most or (len(scored) > count and at_most <= scored[count][0]):
                break
            is_answerless = passage.kind == "heading" and (self._asked.is_numeric or is_title(passage))
            fit = 0.0 if is_answerless else fit_of(self._asked, passage)
            if score := max(_WITHOUT_VALUE * share, fit * at_most):
                insort(scored, (score, passage), key=lambda pair: -pair[0])
        return scored

    def _share_in_context(self, passage: Passage) -> float:
        if passage.kind == "heading":
            return self._share(self._held.get(passage.number, {}))
        before = self._line_before(passage)
        context = {**(self._held.get(before.number, {}) if before else {}), **self._under[passage.heading]}
        in_context = {term: _CONTEXT_WEIGHT * degree for term, degree in context.items()}
        return self._share(in_context | self._held.get(passage.number, {}))

    def _line_before(self, passage: Passage) -> Passage | None:
        """A row under column headers owes nothing to the row above."""
        before = self._index.passages.get(passage.number - 1)
        return None if before is None or is_title(before) or (before.kind == "row" and before.position) else before

    def _share(self, held: dict[Term, float]) -> float:
        return math.fsum(self._weights[term] * degree for term, degree in held.items()) / self._total

    def _terms_in(self, letters: str) -> dict[Term, float]:
        return {term: 1.0 for term in self._weights if isinstance(term, str) and term in letters}

    def _lead(self, passage: Passage, score: float, shown: list[str]) -> AskLead:
        is_section = passage.kind == "heading" and not is_title(passage)
        own = self._window(self._index.section(passage) if is_section else passage.text)
        quote, number = own, passage.number
        before, held = self._line_before(passage), self._held.get(passage.number, {})
        if before and not is_section and not any(before.text in each for each in shown):
            added = self._share(self._held.get(before.number, {}) | held) - self._share(held)
            is_needed = added > (0 if len(before.text) <= _SHORT_LINE else self._share(held) / 2)
            if is_needed and len(before.text) + len(passage.text) < MAX_QUOTE_CHARS:
                quote, number = f"{before.text} {own}", before.number
        values = values_in(self._asked, passage, own, self._weights)
        return AskLead(quote, number, self._page_fit**2 * math.sqrt(min(score, 1)), values)

    def _window(self, text: str) -> str:
        """The text or, if it is too long to quote, its closest part, cut between words."""
        if len(text) <= MAX_QUOTE_CHARS:
            return text
        windows = []
        for start in range(0, len(text) - MAX_QUOTE_CHARS // 2, MAX_QUOTE_CHARS // 4):
            words = text[start : start + MAX_QUOTE_CHARS].split(" ")
            whole = words[bool(start) : -1 if start + MAX_QUOTE_CHARS < len(text) else None]
            windows.append(" ".join(whole or words).strip())
        return max(windows, key=lambda window: self._share_of(window) + self._share_of(_middle(window)))

    def _share_of(self, text: str) -> float:
        return self._share(self._terms_in(name_key(text)))


def _is_bare(passage: Passage) -> bool:
    """A file has its name for a title, and its real one in a line of its own."""
    return passage.kind in ("heading", "sentence") and not passage.text.endswith(".") and ":" not in passage.text


def _middle(text: str) -> str:
    return text[len(text) // 4 : -len(text) // 4]
