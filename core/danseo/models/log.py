"""The entries of a research log. The ledger and the trajectory are functions of these."""

from typing import Literal

from pydantic import Field

from danseo.models.base import Model
from danseo.models.evidence import Finding
from danseo.models.page import Page
from danseo.models.plan import Plan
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


ResearchEntry = PlanEntry | SearchEntry | PageEntry
