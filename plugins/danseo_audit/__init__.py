"""`danseo audit`: does each link of an answer say what its sentence says?"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from danseo import hookimpl

if TYPE_CHECKING:
    from collections.abc import Iterable

    from danseo import Command, Tool
    from danseo_audit.auditing import audit as audit


@hookimpl
def danseo_commands() -> Iterable[Command]:
    from danseo import Command

    summary = "Check an answer's statements against the pages that it links to."
    yield Command(
        name="audit", summary=summary, target="danseo_audit.cli:audit_command", output="danseo_audit.report:Audit"
    )


@hookimpl
def danseo_tools() -> Iterable[Tool]:
    from danseo import Tool

    yield Tool(name="audit", target="danseo_audit.tool:audit_answer", read_only=True, uses_web=True)


def __getattr__(name: str) -> Any:
    """`audit` is imported on first use, since every command imports this module."""
    if name != "audit":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from danseo_audit.auditing import audit

    return audit
