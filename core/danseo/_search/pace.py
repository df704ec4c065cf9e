"""Keeping requests to one provider apart, across threads and across processes."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

# Requests that leave one interval apart can arrive a little closer.
_MARGIN = 1.1


def wait_for_turn(home: Path, provider: str, interval_s: float, deadline: float) -> bool:
    """Sleep until this provider may be asked. False if that is past `deadline`, a `time.monotonic()` value."""
    while interval_s and (wait := _claim(home, provider, interval_s * _MARGIN)):
        if time.monotonic() + wait >= deadline:
            return False
        time.sleep(wait)
    return True


def _claim(home: Path, provider: str, interval_s: float) -> float:
    """Take the turn and return 0, or return the seconds until the next one."""
    try:
        home.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(home / "pace.sqlite")) as db, db:
            db.execute("PRAGMA synchronous = OFF")
            db.execute("BEGIN IMMEDIATE")
            db.execute("CREATE TABLE IF NOT EXISTS turns (provider TEXT PRIMARY KEY, at REAL)")
            (last,) = db.execute("SELECT at FROM turns WHERE provider = ?", (provider,)).fetchone() or (0.0,)
            now = time.time()
            if last <= now < last + interval_s:
                return float(last + interval_s - now)
            db.execute("REPLACE INTO turns VALUES (?, ?)", (provider, now))
    except (OSError, sqlite3.Error):
        # A read-only state folder must not stop the search: a request that comes too soon is retried.
        pass
    return 0.0
