"""Requests that plugins describe and the core sends, and what comes back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from danseo.files import decode


@dataclass(frozen=True)
class Request:
    url: str
    method: str = "GET"
    params: Mapping[str, str | int] = field(default_factory=dict)
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    json: Any = None
    render: bool = False
    """Load the URL in a browser instead of sending it."""


@dataclass(frozen=True)
class Response:
    url: str
    body: bytes = field(repr=False)
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)
    """With lower-case names."""
    truncated: bool = False
    """The connection ended before the body did."""

    @property
    def content_type(self) -> str:
        return self.headers.get("content-type", "")

    @cached_property
    def text(self) -> str:
        return decode(self.body, self.content_type or None, self.url or None)
