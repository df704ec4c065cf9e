"""Extractors."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from danseo.hookspecs.context import Extension

if TYPE_CHECKING:
    from danseo.models.http import Response
    from danseo.models.page import Page

Below = Callable[["Response"], "Page"]
"""Reads a response with the extractors below the one that is given it."""


@dataclass(frozen=True, kw_only=True)
class Extractor(Extension):
    extract: Callable[[Response, Below], Page | None]
    """From a response to a page, or None for "not mine". A page with `follow` set says where the content is.

    The second argument lets a site rule narrow the markup or amend the generic reader's page; `danseo.markup` has
    the tools for that. The core fills in `url`, `final_url`, `source` and `fetched_at`.
    """
    canonical_url: Callable[[str], str | None] | None = None
    """The one URL to fetch for a document that has several, or None for "not mine"."""
    is_costly: Callable[[Response], bool] | None = None
    """Whether a response may take far more time or memory than its size suggests. It is then read in a process that
    can be stopped, as every large or binary response is. This is asked of every response, so it must be quick.
    """
