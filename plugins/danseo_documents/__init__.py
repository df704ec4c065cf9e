"""Documents: PDF, HWP, Office files, CSV, and ZIP archives of them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from danseo import hookimpl

if TYPE_CHECKING:
    from collections.abc import Iterable

    from danseo import Extractor


@hookimpl
def danseo_extractors() -> Iterable[Extractor]:
    from danseo_documents.extractors import EXTRACTORS

    return EXTRACTORS
