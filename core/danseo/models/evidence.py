"""What a judge is given and what it answers."""

import datetime as dt
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from danseo.models.base import Model
from danseo.models.usage import Usage

MAX_QUOTE_CHARS = 400

Status = Literal["supported", "contradicted", "pending"]


@dataclass(frozen=True, kw_only=True)
class Passage:
    """A sentence, heading, list item or table row, with what a reader would know around it."""

    number: int
    """Its place on the page, from 1."""
    text: str
    """Verbatim from the page's content. A row is its whole Markdown line; an item keeps its marker."""
    kind: Literal["sentence", "heading", "item", "row"] = "sentence"
    block: int = 0
    """The same for the sentences of one paragraph, the items of one list and the rows of one table."""
    heading: str = ""
    """The nearest heading or caption above."""
    position: int | None = None
    """An item's number, or a row's place below the headers, from 1."""
    cells: tuple[tuple[str, str], ...] = ()
    """A row's cells as (header, value)."""
    unit: str = ""
    """For a row, the 백만 원 of a (단위: 백만 원) just above its table."""


@dataclass(frozen=True, kw_only=True)
class Claim:
    text: str
    subject: str | None = None
    """Whom the claim is about, if that is not the candidate itself and `text` does not say."""
    kind: str | None = None
    """The kind of entity that the question seeks. In `text`, 이 영화 then stands for the candidate."""
    today: dt.date | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class Dossier:
    """All that one page says about one candidate. It is the same object for every claim, so it can key a cache."""

    passages: tuple[Passage, ...]
    names: tuple[str, ...] = ()
    """The candidate's name and aliases. Empty when the text is about no known entity."""
    date: dt.date | None = None


@dataclass(frozen=True, kw_only=True)
class Verdict:
    status: Status
    quote: str = ""
    """Words that stand on the page, within `MAX_QUOTE_CHARS`. The core checks this."""
    reason: str = ""
    closeness: float = 0.0
    """For `pending`: the share of the claim that the quote covers, from 0 to 1."""


class Identity(Model):
    """How one page names a candidate, with what tells it from a namesake."""

    name: str
    scope: str = ""
    """The URL of the page that names it so."""
    qualifier: str = ""
    """What a title adds in parentheses, as in 푸른 항구 (2020년 영화)."""
    definition: str = ""
    """The sentence that introduces it, if the page has one."""
    shareable: bool = True
    """False for a name that means nothing off its page, such as 공지사항."""


class Finding(Model):
    """One checked verdict or lead: what one passage says about one constraint of one candidate."""

    constraint_id: str
    """A constraint's id, or `ASK` for a lead on what the question asks for."""
    candidate: Identity
    status: Status
    url: str
    title: str = ""
    quote: str
    passage: int | None = None
    judge: str | None = None
    reason: str | None = None
    withheld: Status | None = None
    """The verdict that this would be if the page were not too old, or about another kind of thing."""
    closeness: float = 0.0
    search_rank: int = 0
    """The page's place among the results that led to it, from 1, if that is known."""
    date: dt.date | None = None
    fetched_at: dt.datetime | None = None
    source: str = "fetch"
    weak: bool = False
    """A support that rests on the judge's word: the quote lacks a name or a number of the constraint."""
    values: list[str] = Field(default_factory=list)
    """For `ASK`: the possible answers in the quote, best first. With a `judge`, the one that it chose."""


class CheckResult(Model):
    status: Status
    quote: str | None = None
    judge: str | None = None
    reason: str | None = None
    weak: bool = False
    explanation: list[str] = Field(default_factory=list)
    """With `explain`: how the verdict came about."""
    usage: dict[str, Usage] = Field(default_factory=dict)
    warnings: list[str] = Field(default_factory=list)
