"""Escalation policies."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from danseo.hookspecs.context import Extension

if TYPE_CHECKING:
    from collections.abc import Callable

    from danseo.models.page import Page
    from danseo.models.plan import Plan

BrowserStep = Literal["open", "snapshot", "text", "dom", "scroll", "network"]
"""What a browser should do. The profile spells each step in its host's commands."""


@dataclass(frozen=True, kw_only=True)
class Situation:
    """One page of an incomplete ledger."""

    plan: Plan
    page: Page
    pending: tuple[str, ...]
    """The ids of the constraints that are not supported yet."""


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
