"""The finished questions of an evaluation, kept so that a restart repeats none."""

import sqlite3
from pathlib import Path

from pydantic import Field

from danseo.database import open_database
from danseo.errors import InputError
from danseo.models.base import Model
from danseo.models.report import Trajectory
from danseo.testing.measures import Measures

FORMAT = 1
_SCHEMA = "CREATE TABLE IF NOT EXISTS outcomes (setting, problem, outcome, PRIMARY KEY (setting, problem))"


class Outcome(Model):
    problem: str
    excluded_urls: list[str] = Field(default_factory=list)
    status: str | None = None
    measures: Measures | None = None
    trajectory: Trajectory | None = None
    answer: str | None = None
    """What the agent, or a model judge, answered."""
    agent_failure: str | None = None
    is_reviewed: bool = False
    """A model judge read the pages, and so could answer."""


class Journal:
    """Outcomes by setting and question. Several processes may share one file."""

    def __init__(self, path: Path, setting: str) -> None:
        self._path, self._setting = path, setting

    def get(self, problem: str) -> Outcome | None:
        rows = self._execute("SELECT outcome FROM outcomes WHERE setting = ? AND problem = ?", problem)
        return Outcome.model_validate_json(rows[0][0]) if rows else None

    def put(self, outcome: Outcome) -> None:
        self._execute("INSERT OR REPLACE INTO outcomes VALUES (?, ?, ?)", outcome.problem, outcome.model_dump_json())

    def _execute(self, statement: str, *values: str) -> list[tuple[str]]:
        try:
            with open_database(self._path, [_SCHEMA], version=FORMAT) as database:
                return database.execute(statement, [self._setting, *values]).fetchall()
        except sqlite3.DatabaseError as error:
            raise InputError(
                f"cannot keep the journal in {self._path}: {error}. Name another file with --journal."
            ) from error
