"""Judges."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from danseo.hookspecs.context import Extension

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from danseo.models.evidence import Claim, Dossier, Verdict
    from danseo.models.review import Review, ReviewRequest


@dataclass(frozen=True, kw_only=True)
class Judge(Extension):
    judge: Callable[[Claim, Dossier], Verdict] | None = None
    """Decides one claim from what one page says. A judge has this, `review`, or both."""
    opt_in: bool = False
    """Runs only when named with `--judge`."""
    leads_only: bool = False
    """Asked only when the other judges leave the claim pending, and shown only its best passages."""
    veto: Callable[[Claim, Dossier], str | None] | None = None
    """Why a passage cannot support the claim, or None. A `leads_only` judge is not shown a vetoed passage."""
    review: Callable[[ReviewRequest], Review] | None = None
    """Decides all the claims about one candidate at once, from the best passages of all its pages.

    It runs last, for the leading candidates only. A support that it does not confirm is pending. It may be called from
    several threads at once.
    """
    review_veto: Callable[[Claim, Dossier], str | None] | None = None
    """Why the passages that a `review` cites cannot support the claim, or None. Only for near-certain faults."""
    confirm: Callable[[Claim, Dossier], bool] | None = None
    """Whether the passages that another judge quotes do support the claim. If not, the claim is pending."""
    explain: Callable[[Claim, Dossier], Iterable[str]] | None = None
    """The lines that `check --explain` prints to show how `judge` reaches its verdict."""
    diagnose: Callable[[], str] | None = None
    """What it is set up with, for `danseo doctor`, or `InputError` for what is missing. Connects to nothing."""
