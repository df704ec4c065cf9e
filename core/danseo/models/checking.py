"""What a `Checker` finds when it holds a claim against pages."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from danseo.models.evidence import Status
from danseo.models.page import Page


@dataclass(frozen=True)
class PageQuote:
    page: Page
    text: str
    """Verbatim from the page."""


@dataclass(frozen=True)
class Mismatch:
    """A part of a claim that is not in the passages that speak of it."""

    kind: Literal["number", "date", "name", "quotation"]
    claimed: str
    found: str | None = None
    """What the page has in its place."""
    quote: PageQuote | None = None
    """Where it has that."""


@dataclass(frozen=True)
class Comparison:
    """What can be said of a claim without understanding it."""

    quotes: Sequence[PageQuote] = ()
    """The closest passages, best first."""
    mismatches: Sequence[Mismatch] = ()
    closeness: float = 0.0
    """The share of the claim's words that the best of them has, from 0 to 1."""
    is_compared: bool = True
    """False if no mismatch was looked for, because a page is in another language."""


@dataclass(frozen=True)
class JudgedClaim:
    status: Status = "pending"
    quotes: Sequence[PageQuote] = ()
    """What the verdict rests on."""
    judge: str | None = None
    reason: str | None = None
    weak: bool = False
    reviewed: bool = False
    """A judge that reviews, such as a language model, was asked."""


def distinct_quotes(quotes: Sequence[PageQuote]) -> list[PageQuote]:
    """In order, without those that an earlier one holds. One that holds an earlier one takes its place."""
    kept: list[PageQuote] = []
    for quote in quotes:
        overlapping = (n for n, k in enumerate(kept) if k.text in quote.text or quote.text in k.text)
        if (place := next(overlapping, None)) is None:
            kept.append(quote)
        elif quote.page is kept[place].page and len(quote.text) > len(kept[place].text):
            kept[place] = quote
    return kept
