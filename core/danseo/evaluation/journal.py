"""The finished questions of an evaluation, kept so that a restart repeats none."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import Field

from danseo.errors import InputError
from danseo.evaluation.measures import Measures
from danseo.models.base import Model
from danseo.models.report import Trajectory

FORMAT = 1


class Outcome(Model):
    problem: str
    excluded_urls: list[str] = Field(default_factory=list)
    status: str | None = None
    measures: Measures | None = None
    trajectory: Trajectory | None = None
    answer: str | None = None
    """What the agent answered."""
    agent_failure: str | None = None


class Journal:
    """Outcomes by setting and question. Several processes may share one file."""

    def __init__(self, database: sqlite3.Connection, setting: str) -> None:
        self._database, self._setting = database, setting

    def get(self, problem: str) -> Outcome | None:
        row = self._database.execute(
            "SELECT outcome FROM outcomes WHERE setting = ? AND problem = ?", [self._setting, problem]
        ).fetchone()
        return Outcome.model_validate_json(row[0]) if row else None

    def put(self, outcome: Outcome) -> None:
        self._database.execute(
            "INSERT OR REPLACE INTO outcomes VALUES (?, ?, ?)",
            [self._setting, outcome.problem, outcome.model_dump_json()],
        )


@contextmanager
def open_journal(path: Path, setting: str) -> Iterator[Journal]:
    path.parent.mkdir(parents=True, exist_ok=True)
    database = None
    try:
        database = sqlite3.connect(path, timeout=30, isolation_level=None)
        if (version := database.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
            raise InputError(f"{path} has format {version}, and this Danseo reads {FORMAT}. Upgrade Danseo.")
        database.executescript(
            "BEGIN IMMEDIATE;"
            "CREATE TABLE IF NOT EXISTS outcomes (setting, problem, outcome, PRIMARY KEY (setting, problem));"
            f"PRAGMA user_version = {FORMAT}; COMMIT;"
        )
        yield Journal(database, setting)
    except sqlite3.DatabaseError as error:
        raise InputError(f"cannot keep the journal in {path}: {error}. Name another file with --journal.") from error
    finally:
        if database:
            database.close()
