"""Korean sources other than Naver: hints and routes, site readers, and the policy for official pages."""

from __future__ import annotations

from typing import TYPE_CHECKING

from danseo import hookimpl

if TYPE_CHECKING:
    from collections.abc import Iterable

    from danseo import EscalationPolicy, Extractor, RouteProvider


@hookimpl
def danseo_route_providers() -> Iterable[RouteProvider]:
    from danseo_korea.routes import ROUTE_PROVIDERS

    return ROUTE_PROVIDERS


@hookimpl
def danseo_extractors() -> Iterable[Extractor]:
    from danseo_korea.extractors import EXTRACTORS

    return EXTRACTORS


@hookimpl
def danseo_escalation_policies() -> Iterable[EscalationPolicy]:
    from danseo_korea.policies import POLICIES

    return POLICIES
