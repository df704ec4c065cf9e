"""What the case commands answer."""

import datetime as dt
from typing import Literal

from pydantic import Field

from danseo.models.base import Model
from danseo.models.cases import CaseKind
from danseo.models.ledger import Quote, Summary
from danseo.models.page import PageState
from danseo.models.plan import Plan
from danseo.models.usage import Usage

RowStatus = Literal["supported", "contradicted", "disputed", "pending", "waived", "scope"]
"""`scope` is a constraint of a `collect` case: it narrows what is collected and is not proved itself."""
ActionKind = Literal["read", "fetch", "browse", "search", "resolve", "report", "bind"]
CaseStatus = Literal["complete", "complete-with-waivers", "insufficient-evidence"]


class CaseQuote(Quote):
    ref: str
    entry: str | None = None
    """The attestation or binding that cites it. None for a judge's finding."""


class CaseRow(Model):
    """A constraint, the ask, or an item of a `collect` case."""

    id: str
    text: str
    mandatory: bool = True
    slot: str | None = None
    status: RowStatus = "pending"
    reason: str | None = None
    answer: str | None = None
    calc: str | None = None
    evidence: list[CaseQuote] = Field(default_factory=list)
    leads: list[CaseQuote] = Field(default_factory=list)
    weak: bool = False
    was: str | None = None
    """Its wording before the agent changed it, with pages at hand."""


class Link(Model):
    """One hop of the chain."""

    slot: str
    value: str
    aliases: list[str]
    via: list[str]
    calc: str | None
    evidence: list[CaseQuote]


class PageInfo(Model):
    ref: str
    url: str
    title: str
    state: PageState
    reason: str | None
    source: str
    date: dt.date | None
    tables: int
    paged: bool
    """A script loads more of a table or list, or it goes on on other pages."""
    sponsored: bool


class SearchBudget(Model):
    used: int
    max: int
    left: int


class Coverage(Model):
    covered: list[str]
    missing: list[str]
    sources: list[str]
    """The independent sources that are cited. A sponsored post is none."""
    min_sources: int | None
    sponsored: list[str]


class CaseSummary(Summary):
    status: CaseStatus  # type: ignore[assignment]
    completion: Literal["judged", "attested"] | None = None
    """`judged` if a judge found every constraint; the answer itself is always the agent's."""
    disputed: list[str] = Field(default_factory=list)
    waived: list[str] = Field(default_factory=list)
    answer: str | None = None
    supplied: list[str] = Field(default_factory=list)
    """The supported rows that cite text which the caller supplied, and Danseo did not fetch."""


class NextAction(Model):
    action: ActionKind
    reason: str
    argv: list[str]
    query: str | None = None
    commands: list[str] = Field(default_factory=list)
    """For `browse`: the host's commands, and then the one that adds the page to the case."""
    searches_left: int


class ShownPassage(Model):
    ref: str
    text: str
    rows: list[str] = Field(default_factory=list)
    """The rows that it comes closest to."""


class PossibleAnswer(Model):
    value: str
    ref: str


class UnreadResult(Model):
    url: str
    title: str


class CaseUpdate(Model):
    """What one command changed."""

    case: str
    entries: list[str] = Field(default_factory=list)
    """What was recorded, as `amend --retract` names it."""
    pages: list[PageInfo] = Field(default_factory=list)
    rows: list[CaseRow] = Field(default_factory=list)
    slots: dict[str, str | None] = Field(default_factory=dict)
    """None for a slot that lost its value."""
    notes: list[str] = Field(default_factory=list)
    coverage: Coverage | None = None
    summary: CaseSummary
    searches: SearchBudget
    next: NextAction
    plan: Plan | None = None
    warnings: list[str] = Field(default_factory=list)
    usage: dict[str, Usage] = Field(default_factory=dict)
    values: list[PossibleAnswer] = Field(default_factory=list)
    """Values of the kind asked. They are not proven."""
    passages: list[ShownPassage] = Field(default_factory=list)
    """What to decide on, page by page. A table's header comes before its rows."""
    unread: list[UnreadResult] = Field(default_factory=list)
    report: "CaseReport | None" = None
    """Given by the call that completes the case."""


class Line(Model):
    ref: str
    text: str


class Reading(Model):
    case: str
    untrusted: bool = True
    lines: list[Line]
    next_offset: int | None = None
    notes: list[str] = Field(default_factory=list)


class MatrixRow(Model):
    name: str
    cells: dict[str, str]


class CaseReport(Model):
    schema_version: str = "case-report-v1"
    case: str
    kind: CaseKind
    question: str
    summary: CaseSummary
    rows: list[CaseRow]
    chain: list[Link]
    gaps: list[str]
    coverage: Coverage | None
    searches: SearchBudget
    queries: list[str] = Field(default_factory=list)
    candidates: list[MatrixRow] = Field(default_factory=list)
    pages: list[PageInfo] = Field(default_factory=list)
    log: list[Line] = Field(default_factory=list)
    """The entries that can be retracted."""
    rival_query: str | None = None
    """A search that could find another entity that fits. It is advice, and changes no status."""


class CaseListing(Model):
    case: str
    status: CaseStatus
    question: str
    evidence_note: str = ""
    """Which rows are weak, or rest on text that the caller supplied."""
