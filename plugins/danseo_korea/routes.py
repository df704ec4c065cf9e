"""Hints and routes for Korean sources."""

from danseo.hookspecs.routes import RouteProvider
from danseo.korean.mentions import mentions

ROUTE_PROVIDERS = [
    RouteProvider(name="official", priority=50, detect=lambda text: mentions(text, {"공식", "공고", "보조금"})),
    RouteProvider(name="bookstore", priority=40, detect=lambda text: mentions(text, {"책", "목차", "출판사"})),
]
