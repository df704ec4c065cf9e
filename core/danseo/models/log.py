"""The entries of a research log. The ledger and the trajectory are functions of these."""

from typing import Literal

from pydantic import Field

from danseo.models.base import Model
from danseo.models.evidence import Finding
from danseo.models.page import Page
from danseo.models.plan import Constraint, Plan
from danseo.models.search import SearchResult, SearchResults


class PlanEntry(Model):
    kind: Literal["plan"] = "plan"
    plan: Plan
    max_searches: int | None = None
    max_fetches: int | None = None


class SearchEntry(Model):
    kind: Literal["search"] = "search"
    results: SearchResults
    purpose: str = "discovery"


class PageEntry(Model):
    kind: Literal["page"] = "page"
    page: Page
    result: SearchResult | None = None
    """The search result that led here."""
    attached_to: str | None = None
    """The URL of the page that this one is an attachment of."""
    browser_reason: str | None = None
    """Why a browser was sent to this page."""
    browser_failure: str | None = None
    """Why that came to nothing, so that `page` is still what was fetched."""
    findings: list[Finding] = Field(default_factory=list)


class CandidateReview(Model):
    digest: str
    """Of the request, so that an unchanged one is not put again. Empty if the judge failed."""
    findings: list[tuple[int, Finding]]
    """Each with the number of its page in the log."""


class ReviewEntry(Model):
    """A judge read the leading candidates. On these pages and rows, its word replaces that of the other judges."""

    kind: Literal["review"] = "review"
    judge: str
    pages: list[int]
    constraints: list[Constraint]
    candidates: list[CandidateReview]


ResearchEntry = PlanEntry | SearchEntry | PageEntry
