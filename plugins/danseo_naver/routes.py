"""The `naver` hint, and the tab of Naver's search that a question means."""

from danseo.hookspecs.routes import Route, RouteProvider, RouteRequest
from danseo.korean.mentions import mentions
from danseo.models.plan import Filters

_NAMES = {"네이버", "naver", "지식인", "지식백과"}
_SEARCH = "https://search.naver.com/search.naver?"


def _route(request: RouteRequest) -> Route:
    return Route(name="naver_search", url=request.url(f"{_SEARCH}query="), filters=Filters())


ROUTE_PROVIDERS = [
    RouteProvider(
        name="naver",
        priority=70,
        detect=lambda text: mentions(text, {*_NAMES, "블로그"}),
        route=_route,
        browse_reason="naver-shell-or-iframe-risk",
    )
]
