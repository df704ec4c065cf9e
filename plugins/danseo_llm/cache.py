"""Readable replies, kept so that the same prompt is paid for once."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from danseo import InputError, open_database

MAX_REPLIES = 5000
_MAX_REPLY_BYTES = 20_000
_SCHEMA = ["CREATE TABLE IF NOT EXISTS replies (digest TEXT UNIQUE NOT NULL, reply TEXT NOT NULL)"]
_DAMAGE = (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT)


class ReplyCache:
    """The newest replies. A cache that cannot be used is an empty one."""

    def __init__(self, home: Path) -> None:
        self._path = home / "replies.sqlite"

    def get(self, key: Sequence[str]) -> str | None:
        with self._forgiving(), open_database(self._path, read_only=True, lock_wait_s=5) as database:
            row = database.execute("SELECT reply FROM replies WHERE digest = ?", (_digest(key),)).fetchone()
            return str(row[0]) if row else None
        return None

    def put(self, key: Sequence[str], reply: str) -> None:
        if len(reply.encode(errors="replace")) > _MAX_REPLY_BYTES:
            return
        with self._forgiving(), open_database(self._path, _SCHEMA, version=1, durable=False, lock_wait_s=5) as database:
            newest = database.execute("INSERT OR REPLACE INTO replies VALUES (?, ?)", (_digest(key), reply)).lastrowid
            database.execute("DELETE FROM replies WHERE rowid <= ? - ?", (newest, MAX_REPLIES))

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, InputError, UnicodeError) as error:
            if getattr(error, "sqlite_errorcode", None) in _DAMAGE:
                with suppress(OSError):
                    self._path.unlink()


def _digest(key: Sequence[str]) -> str:
    return hashlib.sha256(json.dumps(key).encode()).hexdigest()
