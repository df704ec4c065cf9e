"""The checks of a route provider."""

import datetime as dt
from collections.abc import Sequence
from functools import partial
from urllib.parse import unquote, unquote_plus

from danseo.hookspecs.routes import Route, RouteProvider, RouteRequest
from danseo.testing.checking import AWKWARD_TEXT, require, survive
from danseo.urls import web_url


def check_route_provider(provider: RouteProvider, *, hinted: Sequence[str], not_hinted: Sequence[str] = ()) -> None:
    """`hinted` are questions that point to its source, and `not_hinted` are near misses."""
    require(provider, hinted, "needs `hinted` questions to check")
    if detect := provider.detect:
        for question in (*hinted, *not_hinted, ""):
            found = survive(provider, repr(question), partial(detect, question))
            require(provider, bool(found) == (question in hinted), f"{'detects' if found else 'misses'} {question!r}")
    for question in hinted:
        request = RouteRequest(query=AWKWARD_TEXT, question=question, today=dt.date(2024, 3, 10))
        if provider.route:
            _check_route(provider, survive(provider, repr(question), partial(provider.route, request)))
        if provider.period and (period := survive(provider, repr(question), partial(provider.period, request))):
            is_period = isinstance(period, tuple) and period[0] <= (period[1] or dt.date.max)
            require(provider, is_period, f"gave {period!r}, not a first and a last day")


def _check_route(provider: RouteProvider, route: object) -> None:
    if not isinstance(route, Route):
        require(provider, route is None, f"gave {route!r}, not a Route")
        return
    url = web_url(route.url)
    require(provider, url, f"routes to {route.url!r}, which is not an http(s) URL")
    is_intact = any(AWKWARD_TEXT in decoded(url or "") for decoded in (unquote, unquote_plus))
    require(provider, is_intact, f"garbles the query in {route.url}; use `request.url(prefix)`")
