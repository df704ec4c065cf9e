"""The ledger: for each candidate, which constraints a quote proves."""

import datetime as dt
from typing import Literal

from pydantic import Field

from danseo.models.base import Model
from danseo.models.evidence import Status

EvidenceStatus = Literal["sufficient", "browse-needed", "partial", "insufficient"]


class Quote(Model):
    url: str
    title: str = ""
    quote: str = ""
    judge: str | None = None
    says: Status | None = None
    """The verdict on this quote. A lead has one if its page cannot count, or if another page says otherwise."""
    reason: str | None = None
    date: dt.date | None = None
    fetched_at: dt.datetime | None = None
    passage: int | None = None
    source: str = "fetch"
    weak: bool = False


class LedgerRow(Model):
    id: str
    text: str
    mandatory: bool = True
    status: Status = "pending"
    evidence: list[Quote] = Field(default_factory=list)
    leads: list[Quote] = Field(default_factory=list)
    weak: bool = False


class CandidateName(Model):
    name: str
    urls: list[str] = Field(default_factory=list)


class Candidate(CandidateName):
    complete: bool = False
    support: dict[str, list[str]] = Field(default_factory=dict)
    """The URLs that support each constraint."""
    constraints: list[LedgerRow] = Field(default_factory=list)


class AskValue(Model):
    """A possible answer. It is never called proven."""

    value: str
    quote: str
    url: str
    judge: str | None = None
    """The judge that chose it. None for a value that is merely of the kind asked."""


class Ask(Model):
    """What the question asks for: the passages most likely to hold it, and the possible answers in them."""

    text: str
    leads: list[Quote] = Field(default_factory=list)
    values: list[AskValue] = Field(default_factory=list)


class Ledger(Model):
    constraints: list[LedgerRow]
    """The rows of the leading candidate."""
    candidates: list[Candidate] = Field(default_factory=list)
    """Best first."""
    ask: Ask | None = None
    anchor_constraint_id: str | None = None
    rivals: list[str] = Field(default_factory=list)
    """The other candidates that are complete."""
    pending: list[str] = Field(default_factory=list)
    """The mandatory constraints that are not supported, the contradicted ones among them."""
    supported: list[str] = Field(default_factory=list)
    contradicted: list[str] = Field(default_factory=list)
    ready: bool = False


class Summary(Model):
    status: Literal["complete", "insufficient-evidence"]
    ready: bool = False
    candidate: CandidateName | None = None
    supported: list[str] = Field(default_factory=list)
    pending: list[str] = Field(default_factory=list)
    contradicted: list[str] = Field(default_factory=list)
    anchor_constraint_id: str | None = None
    rivals: list[str] = Field(default_factory=list)
    weak: bool = False
    weak_constraints: list[str] = Field(default_factory=list)
    evidence_status: EvidenceStatus = "insufficient"
