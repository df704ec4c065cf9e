"""Pages that were read a short while ago. A cache that cannot be used is an empty one."""

import hashlib
import sqlite3
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from danseo._fetch.notices import Notice
from danseo.database import open_database
from danseo.models.page import Page

LIFETIME_S = 6 * 3600
MAX_BYTES = 100_000_000
# In the file's name, so that two releases can share a home.
_FORMAT = 2
_LOCK_WAIT_S = 2

_SCHEMA = (
    "CREATE TABLE IF NOT EXISTS pages (key BLOB PRIMARY KEY, stored_at REAL NOT NULL, page BLOB NOT NULL)",
    "CREATE TABLE IF NOT EXISTS notices (file BLOB PRIMARY KEY, stored_at REAL NOT NULL, url TEXT, final_url TEXT)",
)
_PRUNE = """
DELETE FROM pages WHERE stored_at < ? OR rowid IN (
    SELECT rowid FROM (SELECT rowid, sum(length(page)) OVER (ORDER BY rowid DESC) AS total FROM pages) WHERE total > ?
)"""


class PageCache:
    """A key must spell out everything that the page depended on."""

    def __init__(self, home: Path, *, lifetime_s: float = LIFETIME_S, max_bytes: int = MAX_BYTES) -> None:
        self._path = home / f"page-cache-v{_FORMAT}.sqlite"
        self._lifetime_s = lifetime_s
        self._max_bytes = max_bytes

    def get(self, key: str) -> Page | None:
        with suppress(sqlite3.Error, OSError, zlib.error, ValueError, TypeError), self._open(read_only=True) as db:
            now = time.time()
            query = "SELECT page FROM pages WHERE key = ? AND stored_at BETWEEN ? AND ?"
            if row := db.execute(query, (_digest(key), now - self._lifetime_s, now)).fetchone():
                return Page.model_validate_json(zlib.decompress(row[0]))
        return None

    def put(self, key: str, page: Page) -> None:
        with suppress(sqlite3.Error, OSError, ValueError), self._open() as db:
            now, packed = time.time(), zlib.compress(page.model_dump_json().encode(), 1)
            db.execute("INSERT OR REPLACE INTO pages VALUES (?, ?, ?)", (_digest(key), now, packed))
            db.execute(_PRUNE, (now - self._lifetime_s, self._max_bytes))

    def notice_of(self, file: str) -> Notice | None:
        """The page on which this URL was last seen as an attachment."""
        with suppress(sqlite3.Error, OSError), self._open(read_only=True) as db:
            query = "SELECT url, final_url FROM notices WHERE file = ? AND stored_at > ?"
            if row := db.execute(query, (_digest(file), time.time() - self._lifetime_s)).fetchone():
                return Notice(*row)
        return None

    def put_notice(self, notice: Notice, files: Iterable[str]) -> None:
        with suppress(sqlite3.Error, OSError, ValueError), self._open() as db:
            now = time.time()
            db.executemany("REPLACE INTO notices VALUES (?, ?, ?, ?)", [(_digest(f), now, *notice) for f in files])
            db.execute("DELETE FROM notices WHERE stored_at < ?", (now - self._lifetime_s,))

    @contextmanager
    def _open(self, *, read_only: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            with open_database(self._path, _SCHEMA, read_only=read_only, durable=False, lock_wait_s=_LOCK_WAIT_S) as db:
                yield db
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
                self._path.unlink()
            raise


def _digest(key: str) -> bytes:
    return hashlib.sha256(key.encode(errors="backslashreplace")).digest()
