"""What `danseo doctor --live` reports."""

from pydantic import Field

from danseo.models.base import Model


class Probe(Model):
    name: str
    """A backend's name, or a site's URL."""
    works: bool
    detail: str
    """What came back, or why nothing did."""


class LiveCheck(Model):
    software: str
    """The versions of Danseo, Python and OpenSSL, and the kind of system."""
    user_agent: str
    backends: list[Probe]
    sites: list[Probe]
    warnings: list[str] = Field(default_factory=list)
