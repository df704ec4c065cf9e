"""The embedded backend: searches and serves a folder of pages or a JSON Lines file, offline."""

from __future__ import annotations

from typing import TYPE_CHECKING

from danseo import hookimpl

if TYPE_CHECKING:
    from collections.abc import Iterator

    from danseo import Backend, PluginContext


@hookimpl
def danseo_backends(context: PluginContext) -> Iterator[Backend]:
    from danseo import Backend
    from danseo_corpus.corpus import Corpus

    corpus = Corpus(context)
    yield Backend(
        name="corpus",
        lookup=corpus.search,
        open=corpus.open,
        serves_corpus=True,
        note="Used with --corpus PATH, and then alone.",
    )
