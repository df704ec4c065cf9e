"""What `danseo plugins`, `plugins check` and `doctor` report."""

from typing import Any, Literal

from pydantic import Field

from danseo.models.base import Model
from danseo.models.search import BackendReport, SearchResults


class PluginInfo(Model):
    name: str
    package: str
    state: str
    """`loaded`, `disabled` or `failed`."""
    provides: dict[str, list[str]] = Field(default_factory=dict)
    """The names that it yields, by hook."""
    faults: list[str] = Field(default_factory=list)


class PluginList(Model):
    profile: str
    plugins: list[PluginInfo]


class BackendHealth(Model):
    name: str
    state: Literal["ready", "keyless", "not-set-up"]
    used: bool
    """It gets a query that names no backend."""
    has_key: bool
    advice: list[str] = Field(default_factory=list)


class BrowserHealth(Model):
    ready: bool
    detail: str


class JudgeHealth(Model):
    """An opt-in judge."""

    name: str
    on: bool
    ready: bool
    detail: str = ""
    """What it is set up with, or what to do."""


class Health(Model):
    """What a plugin's check found."""

    name: str
    ok: bool
    detail: str
    """What is in order, or what to do."""


class Diagnosis(Model):
    profile: str
    home: str
    backends: list[BackendHealth]
    browser: BrowserHealth
    warnings: list[str] = Field(default_factory=list)
    judges: list[JudgeHealth] = Field(default_factory=list)
    checks: list[Health] = Field(default_factory=list)


class SentRequest(Model):
    method: str
    url: str
    headers: dict[str, str]
    body: Any = None


class Reply(Model):
    status: int
    content_type: str
    body: str


class ShownExchange(Model):
    request: SentRequest
    reply: Reply | None = None


class BackendCheck(Model):
    """One query to one backend, with keys redacted. A lookup has no request or reply."""

    report: BackendReport
    request: SentRequest | None = None
    reply: Reply | None = None
    results: SearchResults
    earlier: list[ShownExchange] = Field(default_factory=list)
    """The requests before the last, such as that for a token."""


Trial = BackendCheck  # Its name in the first release.
