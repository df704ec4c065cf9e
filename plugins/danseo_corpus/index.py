"""A full-text index over morphemes, in SQLite FTS5."""

import re
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

from danseo import Page
from danseo.database import open_database
from danseo.korean.morphemes import content_words
from danseo.korean.text import normalize
from danseo.urls import url_key

FORMAT = 3
DAMAGE = (sqlite3.DatabaseError, ValueError)
"""What reading a damaged index raises: in the file's structure, or in a stored page."""
_TITLE_WEIGHT = 3.0
_OPENING_WEIGHT = 1.5
_OPENING_CHARS = 300
_ABANDONED_AFTER_S = 3600

# A line, or so much of it as ends with a word: the analyser takes kilobytes for each letter that it is given at once.
_PIECE = re.compile(r".{1,2000}(?!\S)|.{1,2000}")
_SCHEMA = (
    "CREATE TABLE source (fingerprint TEXT NOT NULL)",
    "CREATE TABLE pages (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, page TEXT NOT NULL)",
    "CREATE VIRTUAL TABLE words USING fts5(title, opening, body, content='')",
)


class Index:
    """It is derived data: one of another format or source, or a damaged one, is simply built again."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def matches(self, fingerprint: str) -> bool:
        try:
            return self._select("SELECT fingerprint FROM source") == [f"{FORMAT}:{fingerprint}"]
        except DAMAGE:
            return False

    def build(self, pages: Iterable[Page], fingerprint: str) -> None:
        """In a database without a name, of which nothing is left however the process ends."""
        with closing(sqlite3.connect("")) as database:
            for statement in _SCHEMA:
                database.execute(statement)
            database.execute("INSERT INTO source VALUES (?)", [f"{FORMAT}:{fingerprint}"])
            for page in pages:
                _insert(database, page)
            database.commit()
            self._store(database)

    def _store(self, database: sqlite3.Connection) -> None:
        """Copied aside and then moved into place, so that no reader sees half an index."""
        folder = self._path.parent
        folder.mkdir(0o700, parents=True, exist_ok=True)
        for scratch in folder.glob("tmp*"):
            with suppress(OSError):
                if scratch.stat().st_mtime < time.time() - _ABANDONED_AFTER_S:
                    shutil.rmtree(scratch)
        with tempfile.TemporaryDirectory(dir=folder) as name:
            draft = Path(name) / "index"
            draft.touch(0o600)
            with closing(sqlite3.connect(draft)) as copy:
                database.backup(copy)
            draft.replace(self._path)

    def search(self, query: str, count: int) -> list[Page]:
        """Any word may match. A word of several morphemes also counts as a phrase, so that whole names rank first."""
        split = [content_words(word) for word in normalize(query).split()]
        phrases = [*content_words(normalize(query)), *(" ".join(parts) for parts in split if parts)]
        expression = " OR ".join('"{}"'.format(phrase.replace('"', '""')) for phrase in dict.fromkeys(phrases))
        if not expression:
            return []
        rows = self._select(
            "SELECT page FROM (SELECT rowid, bm25(words, ?, ?, 1) AS score FROM words WHERE words MATCH ?"
            " ORDER BY score LIMIT ?) AS best JOIN pages ON id = best.rowid ORDER BY score",
            _TITLE_WEIGHT,
            _OPENING_WEIGHT,
            expression,
            count,
        )
        return list(map(Page.model_validate_json, rows))

    def page(self, url: str) -> Page | None:
        rows = self._select("SELECT page FROM pages WHERE key = ?", url_key(url))
        return Page.model_validate_json(rows[0]) if rows else None

    def _select(self, statement: str, *parameters: object) -> list[str]:
        with open_database(self._path, read_only=True) as database:
            return [value for (value,) in database.execute(statement, parameters)]


def _insert(database: sqlite3.Connection, page: Page) -> None:
    added = database.execute(
        "INSERT OR IGNORE INTO pages (key, page) VALUES (?, ?)", [url_key(page.url), page.model_dump_json()]
    )
    if added.rowcount:
        columns = [_words(text) for text in (page.title or "", page.content[:_OPENING_CHARS], page.content)]
        database.execute(
            "INSERT INTO words (rowid, title, opening, body) VALUES (?, ?, ?, ?)", [added.lastrowid, *columns]
        )


def _words(text: str) -> str:
    return " ".join(word for piece in _PIECE.findall(text) for word in content_words(normalize(piece)))
