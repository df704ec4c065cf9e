"""The result of an audit."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, get_args

from pydantic import Field

from danseo import Usage
from danseo.models.base import Model
from danseo.models.ledger import EvidenceStatus
from danseo.models.report import BrowserAction

Status = Literal["contradicted", "mismatch", "unreadable", "uncited", "pending", "supported"]
"""The gravest first."""


class Quote(Model):
    url: str
    quote: str
    title: str = ""


class Difference(Model):
    kind: Literal["number", "date", "name", "quotation"]
    claimed: str
    found: str | None = None
    """What the page has instead."""


class Statement(Model):
    text: str
    urls: list[str]
    status: Status
    reason: str = ""
    passages: list[Quote] = Field(default_factory=list)
    line: int
    subject: str | None = None
    """Whom it was taken to be about, if it does not say."""
    mismatches: list[Difference] = Field(default_factory=list)
    stated_at: str | None = None
    """A page that the statement does not cite, but that has its words and values."""
    judge: str | None = None
    weak: bool = False

    @property
    def is_problem(self) -> bool:
        return self.status not in ("supported", "pending")


class CitedPage(Model):
    url: str
    state: str
    reason: str | None = None
    title: str | None = None
    action: BrowserAction | None = None
    """How the host's browser could read it."""


class Summary(Model):
    statements: int
    problems: int
    counts: dict[Status, int]
    weak: int
    evidence_status: EvidenceStatus


class Audit(Model):
    schema_version: Literal["audit-v1"] = "audit-v1"
    statements: list[Statement]
    summary: Summary
    pages: list[CitedPage]
    usage: dict[str, Usage] = Field(default_factory=dict)
    warnings: list[str] = Field(default_factory=list)


def summarize(statements: Sequence[Statement], pages: Sequence[CitedPage]) -> Summary:
    counts = Counter(statement.status for statement in statements)
    problems = [statement for statement in statements if statement.is_problem]
    weak = sum(statement.weak for statement in statements)
    browsable = {page.url for page in pages if page.action}
    status: EvidenceStatus = "insufficient"
    if statements and counts["supported"] == len(statements) and not weak:
        status = "sufficient"
    elif problems and all(each.status == "unreadable" and browsable.intersection(each.urls) for each in problems):
        status = "browse-needed"
    elif statements and not problems:
        status = "partial"
    return Summary(
        statements=len(statements),
        problems=len(problems),
        counts={name: counts[name] for name in get_args(Status)},
        weak=weak,
        evidence_status=status,
    )
