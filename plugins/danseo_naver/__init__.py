"""Naver: its search API, its routes, readers of its sites, and when they need a browser."""

from __future__ import annotations

from typing import TYPE_CHECKING

from danseo import hookimpl

if TYPE_CHECKING:
    from collections.abc import Iterable

    from danseo import Backend, EscalationPolicy, Extractor, RouteProvider


@hookimpl
def danseo_backends() -> Iterable[Backend]:
    from danseo_naver.backend import backends

    return backends()


@hookimpl
def danseo_route_providers() -> Iterable[RouteProvider]:
    from danseo_naver.routes import ROUTE_PROVIDERS

    return ROUTE_PROVIDERS


@hookimpl
def danseo_extractors() -> Iterable[Extractor]:
    from danseo_naver.extractors import EXTRACTORS

    return EXTRACTORS


@hookimpl
def danseo_escalation_policies() -> Iterable[EscalationPolicy]:
    from danseo_naver.policies import POLICIES

    return POLICIES
