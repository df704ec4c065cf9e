"""The logs of all cases, append-only, in one SQLite file."""

import json
import re
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from danseo.database import give_back_space, open_database
from danseo.errors import DanseoError, InputError
from danseo.korean.text import squash
from danseo.models.cases import Entry

FORMAT_VERSION = 2
"""Version 2 adds kinds of entry and fields. A log of version 1 is read as it is."""

# AUTOINCREMENT, so that a removed case's id never comes to mean another case.
_SCHEMA = (
    "CREATE TABLE IF NOT EXISTS cases (id INTEGER PRIMARY KEY AUTOINCREMENT)",
    """CREATE TABLE IF NOT EXISTS entries (
        case_id INTEGER NOT NULL, number INTEGER NOT NULL, body TEXT NOT NULL, PRIMARY KEY (case_id, number)
    )""",
)


class CaseStore:
    """A write is on disk when its method returns. Any number of processes may use the store at once."""

    def __init__(self, home: Path) -> None:
        self.path = home / "cases.sqlite"

    def create(self, entries: Sequence[Entry]) -> str:
        """Start a case with these entries, the first of which is its plan. Returns the case's id."""
        with self._transaction() as db:
            key = db.execute("INSERT INTO cases DEFAULT VALUES").lastrowid
            _insert(db, key, entries, after=0)
        return f"k{key}"

    def read(self, case: str) -> list[Entry]:
        with self._transaction() as db:
            bodies = _bodies(db, _key(db, case))
        return _parse(bodies)

    def append(self, case: str, make: Callable[[list[Entry]], Sequence[Entry]]) -> list[Entry]:
        """Add what `make` returns for the log so far, with no other write in between. Returns the longer log."""
        with self._transaction() as db:
            key = _key(db, case)
            log = _parse(_bodies(db, key))
            added = make(log)
            _insert(db, key, added, after=len(log))
        return [*log, *added]

    def ids(self) -> list[str]:
        with self._transaction() as db:
            return [f"k{key}" for (key,) in db.execute("SELECT id FROM cases ORDER BY id")]

    def remove(self, case: str) -> None:
        with self._transaction() as db:
            key = _key(db, case)
            db.execute("PRAGMA secure_delete = ON")
            db.execute("DELETE FROM entries WHERE case_id = ?", (key,))
            db.execute("DELETE FROM cases WHERE id = ?", (key,))
        # On a full disk the case is still gone, and later cases reuse its space.
        with suppress(sqlite3.Error):
            give_back_space(self.path)

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        # The first release left the file readable by other users.
        with suppress(OSError):
            if (mode := self.path.stat().st_mode) & 0o077:
                self.path.chmod(mode & 0o700)
        try:
            with open_database(self.path, _SCHEMA, version=FORMAT_VERSION) as db:
                yield db
        except sqlite3.Error as error:
            raise DanseoError(
                f"cannot use the case store {self.path}: {error}. Move it away, or set DANSEO_HOME to another folder."
            ) from error


def _key(db: sqlite3.Connection, case: str) -> int:
    match = re.fullmatch(r"k([1-9][0-9]{0,15})", squash(case))
    if not match or not db.execute("SELECT 1 FROM cases WHERE id = ?", (int(match[1]),)).fetchone():
        raise InputError(f"there is no case {case!r}. `danseo case list` shows the cases.")
    return int(match[1])


def _insert(db: sqlite3.Connection, key: int | None, entries: Sequence[Entry], after: int) -> None:
    rows = [(key, number, _body(entry)) for number, entry in enumerate(entries, after + 1)]
    db.executemany("INSERT INTO entries VALUES (?, ?, ?)", rows)


def _body(entry: Entry) -> str:
    """JSON input can carry half of a surrogate pair, which UTF-8 cannot."""
    return json.dumps(entry.model_dump(), ensure_ascii=False, default=str).encode(errors="replace").decode()


def _bodies(db: sqlite3.Connection, key: int) -> list[str]:
    return [body for (body,) in db.execute("SELECT body FROM entries WHERE case_id = ? ORDER BY number", (key,))]


def _parse(bodies: list[str]) -> list[Entry]:
    try:
        return [_adapter().validate_json(body) for body in bodies]
    except ValidationError as error:
        raise DanseoError("the case's log is damaged. Remove it with `danseo case rm`.") from error


@cache
def _adapter() -> TypeAdapter[Entry]:
    return TypeAdapter(Entry)
