"""What one call leaves for the next: the browser that Danseo started, the active tab, and the last snapshot."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import Field

from danseo.database import open_database
from danseo.errors import BrowserError
from danseo.models.base import Model

_SCHEMA = "CREATE TABLE IF NOT EXISTS state (json TEXT)"


class OwnBrowser(Model):
    pid: int
    port: int
    identity: str


class State(Model):
    own: OwnBrowser | None = None
    active_tab: str | None = None
    last_active_at: dict[str, int] = Field(default_factory=dict)
    """For each tab that was activated, when, in milliseconds since the epoch."""
    snapshot_tab: str | None = None
    snapshot: dict[str, str] = Field(default_factory=dict)
    """For each ref, the role and name of its element."""


def read_state(home: Path) -> State:
    with _database(home, read_only=True) as database:
        has_table = database.execute("SELECT 1 FROM sqlite_master").fetchone()
        return _load(database) if has_table else State()


@contextmanager
def edit_state(home: Path) -> Iterator[State]:
    """The state, saved at the end of the block. Other processes that want to edit it wait."""
    with _database(home) as database:
        state = _load(database)
        yield state
        database.execute("REPLACE INTO state (rowid, json) VALUES (1, ?)", [state.model_dump_json()])


@contextmanager
def _database(home: Path, *, read_only: bool = False) -> Iterator[sqlite3.Connection]:
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = home / "state.sqlite3"
    try:
        with open_database(path, [_SCHEMA], read_only=read_only and path.exists()) as database:
            yield database
    except sqlite3.Error as error:
        raise BrowserError(f"cannot use {path}: {error}. Delete it to start afresh.") from error


def _load(database: sqlite3.Connection) -> State:
    row = database.execute("SELECT json FROM state").fetchone()
    return State.model_validate_json(row[0]) if row else State()
