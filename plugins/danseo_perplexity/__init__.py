"""Perplexity's Search API."""

from __future__ import annotations

from typing import TYPE_CHECKING

from danseo import hookimpl

if TYPE_CHECKING:
    from collections.abc import Iterable

    from danseo import Backend


@hookimpl
def danseo_backends() -> Iterable[Backend]:
    from danseo_perplexity.backend import BACKEND

    yield BACKEND
