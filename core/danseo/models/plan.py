"""A question, taken apart: `research-plan-v1`."""

import datetime as dt
from collections import Counter

from pydantic import Field, field_validator

from danseo.models.base import Model

ASK = "ask"
"""Stands where a constraint's id does, for what the question asks for."""


class Constraint(Model):
    """One condition of the question, in whole words of it or in the caller's own."""

    id: str
    text: str
    mandatory: bool = True
    tags: list[str] = Field(default_factory=list)
    subject: str | None = None
    """Whom the condition is about, if that is not the sought entity and `text` does not name it itself."""

    @field_validator("id")
    @classmethod
    def _not_reserved(cls, id_: str) -> str:
        if id_ == ASK:
            raise ValueError(f"the id {ASK!r} is kept for what is asked; choose another")
        return id_

    @field_validator("text")
    @classmethod
    def _not_blank(cls, text: str) -> str:
        if not text.strip():
            raise ValueError("a constraint needs a text")
        return text


class Filters(Model):
    """What a route asks of an API backend."""

    domains: list[str] = Field(default_factory=list)
    since: dt.date | None = None
    until: dt.date | None = None
    vertical: str | None = None
    """`blog`, `cafe`, `news`, `kin`, `encyclopedia` or `academic`."""


class AtomicQuery(Model):
    constraint_ids: list[str] = Field(default_factory=list)
    query: str
    route: str = ""
    purpose: str = "discovery"
    url: str = ""
    filters: Filters = Field(default_factory=Filters)


class FollowUp(Model):
    search_result_role: str = "url-candidates"
    fetch_original_pages: bool = True
    browse_required: bool = False
    browse_reasons: list[str] = Field(default_factory=list)


class Plan(Model):
    schema_version: str = "research-plan-v1"
    problem: str
    source_hints: list[str] = Field(default_factory=list)
    constraints: list[Constraint]
    atomic_queries: list[AtomicQuery] = Field(default_factory=list)
    follow_up: FollowUp = Field(default_factory=FollowUp)
    ask: str | None = None
    target: str | None = None
    """The kind of entity that is sought (영화, 사찰), if the question names one."""
    today: dt.date | None = None
    """The day that relative dates were resolved against."""
    since: dt.date | None = None
    """Set when the question is about the current state: an older or undated page gives only leads."""
    about: list[str] = Field(default_factory=list)
    """The names that the question asks about (불국사), if it states no condition. They prove nothing."""
    sides: list[str] = Field(default_factory=list)
    """The things that the question compares. Each has a query of its own."""
    urls: list[str] = Field(default_factory=list)
    """The URLs in the question. They are to be fetched, and are in no query or constraint."""
    ask_kind: str = "any"
    """`date`, `time`, `quantity`, `person`, `place`, `name`, `phone`, or `any` if that is not sure."""
    ask_unit: str = ""
    """년, 월 or 일 for a date, and the unit of a quantity, where the ask gives one."""

    @field_validator("constraints")
    @classmethod
    def _distinct_ids(cls, constraints: list[Constraint]) -> list[Constraint]:
        if repeated := [id_ for id_, count in Counter(c.id for c in constraints).items() if count > 1]:
            raise ValueError(f"two constraints have the id {repeated[0]!r}; give each its own")
        return constraints
