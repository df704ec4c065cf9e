"""Escalation policies."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from danseo.hookspecs.context import Extension

if TYPE_CHECKING:
    from collections.abc import Callable

    from danseo.models.plan import Plan
    from danseo.models.report import FetchSummary

BrowserStep = Literal["open", "snapshot", "text", "dom", "scroll", "network"]
"""What a browser should do. The profile spells each step in its host's commands."""


@dataclass(frozen=True, kw_only=True)
class Situation:
    """One page of an incomplete ledger."""

    plan: Plan
    url: str
    page: FetchSummary
    pending: tuple[str, ...]
    """The ids of the constraints that are not supported yet."""

    @property
    def unread(self) -> bool:
        """Fetching gave no text, or only a part."""
        return self.page.verdict != "strong_ok" or not self.page.text_excerpt


@dataclass(frozen=True, kw_only=True)
class EscalationPolicy(Extension):
    """Its name is the reason that it gives."""

    applies: Callable[[Situation], bool]
    explanation: str
    steps: tuple[BrowserStep, ...]
    """What to do once the page is open."""
    urgency: Literal["high", "medium", "low"] = "high"
    fallback: bool = False
    """Given only where no other policy applies."""
