"""Source hints and routes, as the route providers give them."""

import datetime as dt
from collections.abc import Callable, Collection, Iterator
from typing import TypeGuard, TypeVar

from danseo.hookspecs.routes import Route, RouteProvider, RouteRequest
from danseo.korean.text import squash
from danseo.models.plan import Filters
from danseo.runtime import Runtime

T = TypeVar("T")


def hints_in(runtime: Runtime, text: str) -> list[str]:
    hints = []
    for provider in runtime.registry.all(RouteProvider):
        with runtime.registry.contained(provider):
            if provider.detect and provider.detect(text):
                hints.append(provider.name)
    return hints


def source_names(runtime: Runtime, hints: Collection[str]) -> set[str]:
    return {squash(name) for provider in _fitting(runtime, hints) for name in provider.source_names}


def browse_reasons(runtime: Runtime, hints: Collection[str]) -> list[str]:
    return list(dict.fromkeys(p.browse_reason for p in _fitting(runtime, hints) if p.browse_reason))


def route_for(runtime: Runtime, request: RouteRequest, hints: Collection[str]) -> Route:
    """The best route for these hints. It has no name and no URL if no plugin offers one."""
    for provider in _fitting(runtime, hints):
        if route := _answer(runtime, provider, provider.route, request, _is_route):
            return route
    return Route(name="", url="")


def period_for(
    runtime: Runtime, request: RouteRequest, hints: Collection[str]
) -> tuple[dt.date | None, dt.date | None]:
    for provider in _fitting(runtime, hints):
        if period := _answer(runtime, provider, provider.period, request, _is_period):
            return period
    return request.since, None


def _fitting(runtime: Runtime, hints: Collection[str]) -> Iterator[RouteProvider]:
    return (p for p in runtime.registry.all(RouteProvider) if p.detect is None or p.name in hints)


def _answer(
    runtime: Runtime,
    provider: RouteProvider,
    function: Callable[[RouteRequest], object] | None,
    request: RouteRequest,
    is_valid: Callable[[object], TypeGuard[T]],
) -> T | None:
    with runtime.registry.contained(provider):
        answer = function(request) if function else None
        if is_valid(answer):
            return answer
        if answer is not None:
            runtime.registry.blame(provider, f"returned an unusable {type(answer).__name__}")
    return None


def _is_route(answer: object) -> TypeGuard[Route]:
    match answer:
        case Route(name=str(), url=str(), filters=Filters()):
            return True
    return False


def _is_period(answer: object) -> TypeGuard[tuple[dt.date, dt.date | None]]:
    match answer:
        case (dt.date(), dt.date() | None):
            return True
    return False
