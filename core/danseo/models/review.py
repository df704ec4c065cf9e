"""What a judge that reads all of a candidate's rows at once is given, and what it answers."""

import datetime as dt
from dataclasses import dataclass

from danseo.models.evidence import Claim, Passage, Status
from danseo.models.usage import Usage as Usage


@dataclass(frozen=True, kw_only=True)
class PagePassages:
    """The chosen passages of one page, in the page's order."""

    title: str
    passages: tuple[Passage, ...]
    """Their numbers run on from page to page, so a number names one passage of the request."""
    date: dt.date | None = None


@dataclass(frozen=True, kw_only=True)
class ReviewRequest:
    claims: tuple[Claim, ...]
    pages: tuple[PagePassages, ...]
    question: str | None = None
    """The whole question that the claims were cut from. None when a claim stands alone."""
    candidate: str | None = None
    """Whom the claims are about, unless a claim says otherwise."""
    ask: str | None = None
    """What the question asks for."""


@dataclass(frozen=True, kw_only=True)
class RowVerdict:
    status: Status
    passages: tuple[int, ...] = ()
    """The numbers of the passages that say so. The core takes the quotes from them."""
    reason: str = ""


@dataclass(frozen=True, kw_only=True)
class AnswerSpan:
    text: str
    """Words that stand in the passage. The core checks this."""
    passage: int


@dataclass(frozen=True, kw_only=True)
class Review:
    verdicts: tuple[RowVerdict, ...] = ()
    """One for each claim, in order."""
    answer: AnswerSpan | None = None
    usage: Usage | None = None
    failure: str | None = None
    """Why there are no verdicts. Every row is then pending, and this is a warning."""
