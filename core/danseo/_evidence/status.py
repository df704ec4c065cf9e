"""When a row is settled, and when a candidate is complete. The ledger and cases both decide it here."""

from collections.abc import Iterable
from typing import Literal, Protocol

from danseo.models.evidence import Status
from danseo.models.ledger import EvidenceStatus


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


def evidence_status(*, is_ready: bool, is_firm: bool, needs_browser: bool, has_support: bool) -> EvidenceStatus:
    """The word that both hosts use. `is_firm` is false if a row is weak or waived."""
    if is_ready and is_firm:
        return "sufficient"
    if needs_browser and not is_ready:
        return "browse-needed"
    return "partial" if has_support else "insufficient"
