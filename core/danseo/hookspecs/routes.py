"""Route providers: from the words of a question to the place where a query should go.

@hookimpl
def danseo_route_providers():
    yield RouteProvider(
        name="patent",
        detect=lambda text: mentions(text, {"특허", "실용신안"}),
        route=lambda request: Route(
            name="patent_office",
            url=request.url("https://patents.example/search?q="),
            filters=Filters(domains=["patents.example"]),
        ),
    )
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from urllib.parse import quote

from danseo.hookspecs.context import Extension
from danseo.models.plan import Filters

if TYPE_CHECKING:
    import datetime as dt
    from collections.abc import Callable


@dataclass(frozen=True, kw_only=True)
class RouteRequest:
    query: str
    question: str
    """The whole question, which may say more about the source than the query does."""
    today: dt.date
    since: dt.date | None = None
    """The plan's `since`: an older page proves nothing."""

    def url(self, prefix: str, operators: str = "") -> str:
        """`prefix`, then the query and any of the engine's `operators`, percent-encoded."""
        return prefix + quote(f"{self.query} {operators}".strip(), safe="", errors="replace")


@dataclass(frozen=True, kw_only=True)
class Route:
    name: str
    url: str
    """A results page, for a browser."""
    filters: Filters = field(default_factory=Filters)
    """The same restriction, for an API backend."""


@dataclass(frozen=True, kw_only=True)
class RouteProvider(Extension):
    """Its name is the source hint that it gives. Of the routes that fit a query, the highest priority wins."""

    detect: Callable[[str], bool] | None = None
    """Whether a question or one constraint points to this source. None gives no hint and fits every query."""
    route: Callable[[RouteRequest], Route | None] | None = None
    period: Callable[[RouteRequest], tuple[dt.date, dt.date | None] | None] | None = None
    """The first and last day on which a useful page was published, whichever route the query takes."""
    source_names: tuple[str, ...] = ()
    """Phrases of one or two words that say where to look. They need no proof and stay out of the queries."""
    browse_reason: str | None = None
    """Why pages of this source are likely to need a browser, for the plan's follow-up policy."""
