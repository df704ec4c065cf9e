"""When a row is settled, and when a candidate is complete. The ledger and cases both decide it here."""

from collections.abc import Iterable
from typing import Literal, Protocol

from danseo.models.evidence import Status


class Row(Protocol):
    @property
    def mandatory(self) -> bool: ...
    @property
    def status(self) -> str: ...


def row_status(verdicts: Iterable[Status], *, is_disputed: bool = False) -> Status | Literal["disputed"]:
    """`verdicts` are those of all the evidence for the row. Evidence on both sides settles nothing."""
    sides = set(verdicts) - {"pending"}
    if is_disputed or len(sides) > 1:
        return "disputed"
    return sides.pop() if sides else "pending"


def is_open(row: Row) -> bool:
    return row.mandatory and row.status not in ("supported", "waived")


def is_complete(rows: Iterable[Row]) -> bool:
    """An optional row need not be proved, but nothing may speak against it."""
    rows = list(rows)
    is_ruled_out = any(row.status in ("contradicted", "disputed") for row in rows)
    return any(row.mandatory for row in rows) and not is_ruled_out and not any(map(is_open, rows))
