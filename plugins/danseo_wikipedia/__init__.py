"""The search of Korean Wikipedia, which needs no key."""

from __future__ import annotations

from typing import TYPE_CHECKING

from danseo import hookimpl

if TYPE_CHECKING:
    from collections.abc import Iterable

    from danseo import Backend


@hookimpl
def danseo_backends() -> Iterable[Backend]:
    from danseo_wikipedia.backend import BACKEND

    yield BACKEND
