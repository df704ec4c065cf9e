"""The web in general: HTML and plain text, hints about dates and tables, and the general escalation policies."""

from __future__ import annotations

from typing import TYPE_CHECKING

from danseo import hookimpl

if TYPE_CHECKING:
    from collections.abc import Iterable

    from danseo import EscalationPolicy, Extractor, RouteProvider


@hookimpl
def danseo_route_providers() -> Iterable[RouteProvider]:
    from danseo_web.routes import ROUTE_PROVIDERS

    return ROUTE_PROVIDERS


@hookimpl
def danseo_extractors() -> Iterable[Extractor]:
    from danseo_web.extractors import EXTRACTORS

    return EXTRACTORS


@hookimpl
def danseo_escalation_policies() -> Iterable[EscalationPolicy]:
    from danseo_web.policies import POLICIES

    return POLICIES
