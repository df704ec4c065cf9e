"""The result pages of Naver, Daum, Google and Bing, saved or rendered, as a search backend."""

from __future__ import annotations

from typing import TYPE_CHECKING

from danseo import hookimpl

if TYPE_CHECKING:
    from collections.abc import Iterable

    from danseo import Backend


@hookimpl
def danseo_backends() -> Iterable[Backend]:
    from danseo_browser_serp.backend import BACKEND

    return [BACKEND]
