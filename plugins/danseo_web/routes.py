"""Hints about dates and tables, and the route of a query that names no source."""

import re

from danseo.hookspecs.routes import Route, RouteProvider
from danseo.korean.mentions import mentions

ROUTE_PROVIDERS = [
    RouteProvider(
        name="structured",
        priority=20,
        detect=lambda text: mentions(text, {"표", "목차", "목록", "번째"}),
        browse_reason="table-list-ordinal-requires-dom",
    ),
    RouteProvider(name="date", priority=10, detect=lambda text: bool(re.search(r"\d{4}년", text))),
    RouteProvider(
        name="web",
        priority=-100,
        route=lambda request: Route(name="google_kr", url=request.url("https://www.google.com/search?hl=ko&gl=kr&q=")),
    ),
]
