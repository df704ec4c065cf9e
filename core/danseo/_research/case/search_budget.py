"""Holding a case's budget while several processes search at once."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from danseo._net.retry import MAX_ATTEMPTS
from danseo.database import open_database
from danseo.errors import DanseoError, InputError
from danseo.models.case_report import SearchBudget

_SCHEMA = "CREATE TABLE IF NOT EXISTS reserved (case_id TEXT NOT NULL, requests INTEGER NOT NULL, until REAL NOT NULL)"
_LIFETIME_S = 120
"""After this, the process that made a reservation is taken to have died."""
_POLL_S = 0.2


@contextmanager
def reserved_requests(home: Path, case: str, budget_now: Callable[[], SearchBudget]) -> Iterator[int]:
    """How many requests one search may send. Log the search inside the block.

    If others have reserved all that is left, this waits to see what they spend.
    """
    while (reservation := _reserve(home, case, budget_now)) is None:
        time.sleep(_POLL_S)
    row, requests = reservation
    try:
        yield requests
    finally:
        with suppress(sqlite3.Error), _open(home) as database:
            database.execute("DELETE FROM reserved WHERE rowid = ?", [row])


def _reserve(home: Path, case: str, budget_now: Callable[[], SearchBudget]) -> tuple[int | None, int] | None:
    try:
        with _open(home) as database:
            database.execute("DELETE FROM reserved WHERE until < ?", [time.time()])
            (held,) = database.execute("SELECT total(requests) FROM reserved WHERE case_id = ?", [case]).fetchone()
            if not (budget := budget_now()).left:
                raise InputError(f"all {budget.max} searches are spent. Read the pages at hand, or report.")
            if (requests := min(budget.left - int(held), MAX_ATTEMPTS)) < 1:
                return None
            added = database.execute(
                "INSERT INTO reserved VALUES (?, ?, ?)", [case, requests, time.time() + _LIFETIME_S]
            )
            return added.lastrowid, requests
    except sqlite3.Error as error:
        raise DanseoError(f"cannot use {home / 'searching.sqlite'}: {error}. Delete it.") from error


def _open(home: Path) -> AbstractContextManager[sqlite3.Connection]:
    return open_database(home / "searching.sqlite", [_SCHEMA], durable=False)
