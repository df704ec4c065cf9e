"""The one way to open an SQLite file, for the core and for a plugin's own state."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from danseo.errors import InputError


@contextmanager
def open_database(
    path: Path,
    schema: Sequence[str] = (),
    *,
    version: int = 0,
    read_only: bool = False,
    durable: bool = True,
    lock_wait_s: float = 60,
) -> Iterator[sqlite3.Connection]:
    """The block is one transaction, for which other writers wait. A new file is private to its user.

    `schema` runs every time, so write it with IF NOT EXISTS. A file of a later `version` is refused. A write that is
    not `durable` is quicker, and may be lost in a power cut. Raises `sqlite3.Error` or `OSError`.
    """
    if not (read_only or path.exists()):
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        path.touch(0o600)
    address = f"{path.resolve().as_uri()}?mode={'ro' if read_only else 'rw'}"
    with closing(sqlite3.connect(address, timeout=lock_wait_s, isolation_level=None, uri=True)) as database, database:
        if not read_only:
            database.execute(f"PRAGMA synchronous = {'FULL' if durable else 'OFF'}")
            # A deferred transaction that reads and then writes fails at once if another has written.
            database.execute("BEGIN IMMEDIATE")
            _prepare(database, path, schema, version)
        yield database


def give_back_space(path: Path) -> None:
    """Shrink the file by what was deleted. It is rewritten once; from then on every commit shrinks it."""
    with closing(sqlite3.connect(path, timeout=60, isolation_level=None)) as database:
        if database.execute("PRAGMA auto_vacuum").fetchone() == (0,):
            database.execute("PRAGMA auto_vacuum = FULL")
            database.execute("VACUUM")


def _prepare(database: sqlite3.Connection, path: Path, schema: Sequence[str], version: int) -> None:
    (stored,) = database.execute("PRAGMA user_version").fetchone()
    if stored > version:
        raise InputError(
            f"{path} has format version {stored}, newer than the {version} that this Danseo reads. "
            "Upgrade Danseo, or move the file away."
        )
    for statement in schema:
        database.execute(statement)
    if stored < version:
        database.execute(f"PRAGMA user_version = {version}")
