"""Keeping requests to one provider apart, across threads and across processes."""

import sqlite3
import time
from pathlib import Path

from danseo.database import open_database

# Requests that leave one interval apart can arrive a little closer.
_MARGIN = 1.1
_SCHEMA = "CREATE TABLE IF NOT EXISTS turns (provider TEXT PRIMARY KEY, at REAL)"


def wait_for_turn(home: Path, provider: str, interval_s: float, deadline: float) -> bool:
    """Sleep until this provider may be asked. False if that is past `deadline`, a `time.monotonic()` value."""
    while interval_s and (wait := claim_turn(home, provider, interval_s)):
        if time.monotonic() + wait >= deadline:
            return False
        time.sleep(wait)
    return True


def claim_turn(home: Path, provider: str, interval_s: float) -> float:
    """Take the turn and return 0, or return the seconds until the next one."""
    interval_s *= _MARGIN
    try:
        with open_database(home / "pace.sqlite", [_SCHEMA], durable=False, lock_wait_s=5) as db:
            (last,) = db.execute("SELECT at FROM turns WHERE provider = ?", (provider,)).fetchone() or (0.0,)
            now = time.time()
            if last <= now < last + interval_s:
                return float(last + interval_s - now)
            db.execute("REPLACE INTO turns VALUES (?, ?)", (provider, now))
    except (OSError, sqlite3.Error):
        # A read-only state folder must not stop the work: a request that comes too soon is retried.
        pass
    return 0.0
