"""The entries that an agent's work adds to a research log. Entry `e7` is the seventh of its case."""

from typing import Annotated, Literal

from pydantic import Field

from danseo.models.base import Model
from danseo.models.evidence import Finding, Identity
from danseo.models.log import PageEntry, PlanEntry, ReviewEntry, SearchEntry
from danseo.models.plan import Constraint

CaseKind = Literal["identify", "collect"]


class SetupEntry(Model):
    kind: Literal["setup"] = "setup"
    case_kind: CaseKind = "identify"
    each: list[str] = Field(default_factory=list)
    """The items that a `collect` case must cover."""
    min_sources: int | None = None
    corpus: str | None = None
    """The absolute path of the corpus that stands in for the web."""
    judges: list[str] = Field(default_factory=list)
    """The opt-in judges that were named when the case was opened."""


class JudgementEntry(Model):
    """A stored page, judged again for constraints that were split off or now speak of a bound value."""

    kind: Literal["judgement"] = "judgement"
    page: int
    constraints: list[Constraint]
    findings: list[Finding]


class ReadEntry(Model):
    """The agent was shown what these pages say about one row."""

    kind: Literal["read"] = "read"
    focus: str
    """The row and its subject, as they read then."""
    pages: list[int]


class Citation(Model):
    ref: str
    page: int
    text: str
    context: str = ""
    """The heading or caption above the text and, unless the text is about another entity, the page's title."""
    candidate: Identity
    """The entity that the text is about."""
    listed_by: Identity | None = None
    """The page's own subject, if the text is a row or item with an entity of its own."""


class Grounds(Model):
    """What an attestation or a binding rests on."""

    citations: list[Citation]
    calc: str | None = None
    """The expression and its result."""
    slots: dict[str, str] = Field(default_factory=dict)
    """The bindings that were relied on. The entry lapses when one of them changes."""
    claim: str = ""
    """The row as it read when it was checked."""
    dispute: str | None = None
    """What the check found against it."""
    weakness: str | None = None
    """Why it rests on the agent's word."""
    because: str | None = None
    """The agent's explanation of a paraphrase."""


class AttestEntry(Model):
    kind: Literal["attest"] = "attest"
    row: str
    contradicts: bool = False
    answer: str | None = None
    grounds: Grounds


class BindEntry(Model):
    kind: Literal["bind"] = "bind"
    slot: str
    value: str
    aliases: list[str] = Field(default_factory=list)
    via: str | None = None
    """The constraint that leads to the value, which the same citations attest."""
    subject_of: list[str] = Field(default_factory=list)
    grounds: Grounds


class RejectEntry(Model):
    kind: Literal["reject"] = "reject"
    slot: str
    value: str
    why: str


class SplitEntry(Model):
    kind: Literal["split"] = "split"
    row: str
    parts: list[Constraint]


class RewordEntry(Model):
    """One row takes the place of none, one or several."""

    kind: Literal["reword"] = "reword"
    replaces: list[str]
    row: Constraint


class WaiveEntry(Model):
    kind: Literal["waive"] = "waive"
    row: str
    why: str


class RetractEntry(Model):
    kind: Literal["retract"] = "retract"
    entry: int


Entry = Annotated[
    PlanEntry
    | SearchEntry
    | PageEntry
    | SetupEntry
    | JudgementEntry
    | ReadEntry
    | AttestEntry
    | BindEntry
    | RejectEntry
    | SplitEntry
    | WaiveEntry
    | RetractEntry
    | ReviewEntry
    | RewordEntry,
    Field(discriminator="kind"),
]
