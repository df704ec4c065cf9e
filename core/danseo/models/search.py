"""Search results: `search-results-v1`. They rank URLs and are never evidence."""

import datetime as dt
from typing import Any

from pydantic import Field

from danseo.models.base import Model
from danseo.models.plan import Filters


class SearchQuery(Model):
    text: str
    filters: Filters = Field(default_factory=Filters)
    count: int = 10
    today: dt.date = Field(default_factory=dt.date.today)
    """For a provider that wants both ends of a date range, or an age."""


class SearchResult(Model):
    url: str
    title: str = ""
    snippet: str = ""
    date: str | None = None
    rank: int = 0
    raw: dict[str, Any] = Field(default_factory=dict)
    found_by: list[str] = Field(default_factory=list)


class DroppedRow(Model):
    rank: int
    reason: str
    raw: dict[str, Any] = Field(default_factory=dict)


class BackendReport(Model):
    """How one backend fared with one query."""

    name: str
    keyless: bool = False
    """It got the query without a key."""
    requests: int = 0
    """Every request sent, retries included."""
    results: int = 0
    error_code: str | None = None
    error_message: str | None = None
    ignored_filters: list[str] = Field(default_factory=list)


class SearchResults(Model):
    schema_version: str = "search-results-v1"
    backend: str = "unknown"
    query: str = ""
    results: list[SearchResult]
    dropped: list[DroppedRow] = Field(default_factory=list)
    result_role: str = "url-candidates"
    evidence_policy: str = "snippets-are-not-final-evidence"
    shape: str | None = None
    """What a saved reply was read as: a backend's name, `loose-rows` or `links`."""
    backends: list[BackendReport] = Field(default_factory=list)
    warnings: list[str] = Field(default_factory=list)
