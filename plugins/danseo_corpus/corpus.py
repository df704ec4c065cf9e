"""A corpus behind the backend's two functions, indexed on first use and again when its source changes."""

import hashlib
import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from typing import TypeVar

from danseo import Hit, InputError, Page, PluginContext, SearchQuery
from danseo_corpus.index import DAMAGE, Index
from danseo_corpus.source import Source

T = TypeVar("T")

_SNIPPET_CHARS = 200
_INDEXING = threading.Lock()


class Corpus:
    def __init__(self, context: PluginContext) -> None:
        self._context = context
        self._index: Index | None = None

    def search(self, query: SearchQuery) -> list[Hit]:
        self._index = self._current_index()
        pages = self._read(lambda index: index.search(query.text, query.count))
        return [
            Hit(url=page.url, title=page.title, snippet=page.content[:_SNIPPET_CHARS], date=str(page.date or ""))
            for page in pages
        ]

    def open(self, url: str) -> Page | None:
        return self._read(lambda index: index.page(url))

    def _read(self, read: Callable[[Index], T]) -> T:
        self._index = self._index or self._current_index()
        try:
            return read(self._index)
        except DAMAGE:
            return read(self._current_index(is_damaged=True))

    def _current_index(self, *, is_damaged: bool = False) -> Index:
        if self._context.corpus is None:
            raise InputError("the corpus backend needs --corpus PATH.")
        source = Source(self._context.corpus, self._context.extract)
        index = Index(self._context.home / f"{hashlib.sha256(os.fsencode(source.path)).hexdigest()[:16]}.sqlite")
        with _INDEXING:
            if not index.matches(fingerprint := source.fingerprint()) or is_damaged:
                self._build(index, source, fingerprint)
        return index

    def _build(self, index: Index, source: Source, fingerprint: str) -> None:
        try:
            index.build(self._readable_pages(source), fingerprint)
        except (OSError, sqlite3.OperationalError) as error:
            raise InputError(
                f"cannot keep the corpus's index ({error}). Set DANSEO_HOME to a writable folder."
            ) from error

    def _readable_pages(self, source: Source) -> Iterator[Page]:
        readable = 0
        for page in source.pages():
            readable += page.is_evidence
            self._context.progress("indexing the corpus", readable, 0)
            yield page
        if not readable:
            raise InputError(f"the corpus {source.path} holds no readable page.")
