"""What `enrich-fetch`, `browse-plan`, `verify` and `run` answer."""

import datetime as dt
from typing import Literal

from pydantic import Field

from danseo.models.base import Model
from danseo.models.ledger import Ledger, Summary
from danseo.models.page import Attachment, BrowserMode, PageState, Unread
from danseo.models.plan import AtomicQuery
from danseo.models.search import BackendReport
from danseo.models.usage import Usage

Stage = Literal["planning", "search", "fetch", "extraction", "judging", "budget"]


class FetchSummary(Model):
    ok: bool = False
    verdict: str = "unknown"
    state: PageState | None = None
    """None only in a file that agbrowse wrote."""
    reason: str | None = None
    source: str = "fetch"
    final_url: str = ""
    follow: str | None = None
    title: str | None = None
    date: dt.date | None = None
    fetched_at: dt.datetime | None = None
    text_excerpt: str = ""
    table_count: int = 0
    list_count: int = 0
    unloaded_tables: bool = False
    attachments: list[Attachment] = Field(default_factory=list)
    warnings: list[str] = Field(default_factory=list)
    evidence: list[str] = Field(default_factory=list)
    chrome_required: bool = False
    chrome_used: bool = False
    unread: list[Unread] = Field(default_factory=list)


class FetchedCandidate(Model):
    rank: int
    url: str
    title: str = ""
    snippet: str = ""
    date: str | None = None
    attached_to: str | None = None
    discovery_constraint_ids: list[str] = Field(default_factory=list)
    constraint_ids: list[str] = Field(default_factory=list)
    """The constraints that this page was the first to support."""
    fetch: FetchSummary


class FetchPolicy(Model):
    browser: BrowserMode = "never"
    max_results: int = 5
    trace: bool = False


class NextStep(Model):
    type: str
    reason: str
    query: AtomicQuery | None = None
    """A search that joins the leading candidate to the most telling pending constraint."""


class Enrichment(Model):
    schema_version: str = "research-fetch-enrichment-v1"
    plan_schema_version: str = "unknown"
    result_schema_version: str = "unknown"
    query: str = ""
    fetch_policy: FetchPolicy = Field(default_factory=FetchPolicy)
    candidates: list[FetchedCandidate]
    ledger: Ledger
    summary: Summary
    next_step: NextStep
    warnings: list[str] = Field(default_factory=list)
    usage: dict[str, Usage] = Field(default_factory=dict)
    """The requests and tokens spent, by judge."""


class ActionCheck(Model):
    pending_constraint_ids: list[str]
    discovery_constraint_ids: list[str]
    supported_constraint_ids: list[str]
    ledger_status_before_browse: str


class BrowserAction(Model):
    rank: int
    url: str
    title: str
    priority: Literal["high", "medium", "low"]
    reasons: list[str]
    explanation: str
    commands: list[str]
    """Quoted for the user's shell."""
    argv: list[list[str]]
    verify: ActionCheck


class BrowseSummary(Model):
    action_count: int
    reasons: list[str]
    pending: list[str]
    ledger_status_before_browse: str


class BrowsePlan(Model):
    schema_version: str = "research-browse-escalation-v1"
    plan_schema_version: str
    enrichment_schema_version: str
    needs_browse: bool
    summary: BrowseSummary
    actions: list[BrowserAction]


class Verification(Enrichment):
    escalation: BrowsePlan


class Budget(Model):
    max_searches: int | None
    searches: int
    """Each query counts the requests of the backend that sent most, so a retry counts and a second backend does not."""
    max_fetches: int | None
    fetches: int


class QueryStep(Model):
    query: str
    purpose: str
    backends: list[BackendReport]
    urls: list[str]


class FetchStep(Model):
    url: str
    state: PageState
    reason: str | None
    source: str
    fetched_at: dt.datetime | None
    attached_to: str | None


class BrowserStep(Model):
    url: str
    reason: str
    performed: bool
    """False for an action that is only suggested, or that failed."""
    outcome: str | None = None


class Failure(Model):
    stage: Stage
    detail: str
    url: str | None = None


class Trajectory(Model):
    budget: Budget
    queries: list[QueryStep]
    fetches: list[FetchStep]
    browser_actions: list[BrowserStep]
    failures: list[Failure]
    lost_at: Failure | None
    """For an incomplete run: the stage that most likely lost it."""


class RunReport(Verification):
    case: str | None
    problem: str
    trajectory: Trajectory
