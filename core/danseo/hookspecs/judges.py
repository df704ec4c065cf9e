"""Judges."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from danseo.hookspecs.context import Extension

if TYPE_CHECKING:
    from collections.abc import Callable

    from danseo.models.evidence import Claim, Dossier, Verdict


@dataclass(frozen=True, kw_only=True)
class Judge(Extension):
    judge: Callable[[Claim, Dossier], Verdict]
    opt_in: bool = False
    """Runs only when named with `--judge`."""
    leads_only: bool = False
    """Asked only when the other judges leave the claim pending, and shown only its best passages."""
    veto: Callable[[Claim, Dossier], str | None] | None = None
    """Why a passage cannot support the claim, or None. A `leads_only` judge is not shown a vetoed passage."""
