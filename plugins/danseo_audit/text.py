"""An audit as text: the problems first, and briefly."""

from collections.abc import Callable, Iterator
from typing import get_args

from danseo.commandkit.layout import readable_url
from danseo.models.usage import usage_lines
from danseo_audit.report import Audit, Statement, Status

Wrap = Callable[[str, str], str]
"""From a text and the prefix of its first line to what is printed."""

_PENDING_QUOTES = 2


def as_text(audit: Audit, wrap: Wrap = lambda text, prefix: prefix + text) -> str:
    statements = sorted(audit.statements, key=lambda statement: get_args(Status).index(statement.status))
    shown = [statement for statement in statements if statement.status != "supported" or statement.weak]
    paragraphs = ["\n".join(_lines(statement, wrap)) for statement in shown]
    unread = {url for statement in shown for url in statement.urls}
    for page in audit.pages:
        if page.action and page.url in unread:
            opening = f"To read {readable_url(page.url)}, run these, and audit again with --tab or --page:"
            paragraphs.append("\n  ".join([opening, *page.action.commands]))
    return "\n\n".join([*paragraphs, "\n".join([summary_line(audit), *usage_lines(audit.usage)])])


def summary_line(audit: Audit) -> str:
    summary = audit.summary
    counts = ", ".join(f"{count} {status}" for status, count in summary.counts.items() if count) or "no statements"
    return f"{counts}{f' ({summary.weak} weakly)' if summary.weak else ''}. Evidence: {summary.evidence_status}."


def _lines(statement: Statement, wrap: Wrap) -> Iterator[str]:
    yield wrap(statement.text, f"{'weak' if statement.weak else statement.status}, line {statement.line}: ")
    if statement.reason:
        yield wrap(readable_url(statement.reason), "  ")
    for passage in statement.passages[: _PENDING_QUOTES if statement.status == "pending" else 1]:
        yield wrap(f"“{passage.quote}” {readable_url(passage.url)}", "  > ")
