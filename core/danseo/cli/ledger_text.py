"""The ledger and the next step, for a person to read."""

from collections.abc import Collection
from itertools import groupby

from danseo.commandkit.layout import columns, readable_url, wrapped
from danseo.models.ledger import Ledger, LedgerRow, Quote
from danseo.models.report import BrowsePlan, Enrichment, RunReport, Verification
from danseo.models.usage import usage_lines
from danseo.shell import quoted

_MARKS = {"supported": "[o]", "contradicted": "[x]", "pending": "[?]"}
_INDENT = " " * 8
_LEADS_SHOWN = 2
_ASK_LEADS_SHOWN = 3
_VALUES_SHOWN = 4
_OTHERS_SHOWN = 3


def verification_text(report: Verification) -> str:
    parts = [
        _headline(report.ledger),
        _ask(report.ledger),
        *(_row(row, report.usage) for row in report.ledger.constraints),
    ]
    parts += [_others(report.ledger), _pages(report), _next_step(report)]
    if isinstance(report, RunReport):
        parts.append(_trajectory(report))
    parts += usage_lines(report.usage)
    return "\n\n".join(filter(None, parts))


def browse_plan_text(plan: BrowsePlan) -> str:
    if not plan.actions:
        return "No page needs a browser."
    return "\n\n".join(
        "\n".join(
            [
                f"Open {readable_url(action.url)}",
                wrapped(f"{', '.join(action.reasons)}: {action.explanation}", "  "),
                *(f"  $ {command}" for command in action.commands),
            ]
        )
        for action in plan.actions
    )


def _headline(ledger: Ledger) -> str:
    if not ledger.constraints and ledger.ask and ledger.ask.leads:
        return "Not proven: the question states no condition, so read its answer from the passages below."
    if not ledger.constraints:
        return "Insufficient evidence: the question states no condition that a page could prove."
    count = f"{len(ledger.supported)} of {len(ledger.constraints)} conditions"
    if not ledger.candidates:
        return f"Insufficient evidence: no candidate, {count} proven."
    if ledger.ready:
        weak = [row.id for row in ledger.constraints if row.weak]
        but = f", but {', '.join(weak)} only weakly" if weak else ""
        return f"Complete: {ledger.candidates[0].name} has {count} proven{but}."
    return f"Insufficient evidence: {ledger.candidates[0].name} leads, with {count} proven."


def _row(row: LedgerRow, reviewers: Collection[str]) -> str:
    status = f"weak: it rests on the word of {row.evidence[0].judge}" if row.weak else row.status
    lines = [wrapped(f"{row.text}  ({status})", f"{_MARKS[row.status]} {row.id:<3} ")]
    # A model may prove a row with several passages together.
    is_reviewed = row.evidence and row.evidence[0].judge in reviewers
    lines += [_quote(quote, "") for quote in row.evidence[: None if is_reviewed else 1]]
    leads = [quote for quote in row.leads if quote.says or not row.evidence]
    lines += [_quote(quote, "lead: ") for quote in leads[:_LEADS_SHOWN]]
    return "\n".join(lines if len(lines) > 1 else [*lines, f"{_INDENT}no passage speaks of it"])


def _quote(quote: Quote, label: str) -> str:
    notes = [quote.date and f"dated {quote.date}", quote.says if label else quote.judge, quote.reason]
    note = "; ".join(str(note) for note in notes if note)
    source = f"{_INDENT}{' ' * len(label)}{readable_url(quote.url)}{f'  ({note})' if note else ''}"
    return f"{wrapped(f'“{quote.quote}”', _INDENT + label)}\n{source}"


def _ask(ledger: Ledger) -> str:
    if ledger.ask is None:
        return ""
    ask = ledger.ask
    lines = [wrapped(ask.text, "Asked:  ")]
    leads = ask.leads[:_ASK_LEADS_SHOWN]
    if chosen := next((value for value in ask.values if value.judge), None):
        lines.append(wrapped(f"{chosen.value}  (as {chosen.judge} reads it)", _INDENT))
    elif values := [value.value for value in ask.values if any(value.quote == lead.quote for lead in leads)]:
        lines.append(wrapped(" | ".join(values[:_VALUES_SHOWN]), f"{_INDENT}candidates, not proven: "))
    for _, on_one_page in groupby(leads, key=lambda lead: lead.url):
        *first, last = on_one_page
        lines += [*(wrapped(f"“{lead.quote}”", f"{_INDENT}lead: ") for lead in first), _quote(last, "lead: ")]
    return "\n".join(lines if leads else [*lines, f"{_INDENT}no passage speaks of it"])


def _others(ledger: Ledger) -> str:
    if ledger.rivals:
        return wrapped(", ".join(ledger.rivals), "Also complete: ")
    others = [candidate for candidate in ledger.candidates[1:] if candidate.support][:_OTHERS_SHOWN]
    rows = [[other.name, *(f"{_MARKS[row.status]} {row.id}" for row in other.constraints)] for other in others]
    return f"Other candidates:\n{columns(rows, '  ')}" if rows else ""


def _pages(report: Enrichment) -> str:
    fetches = [(candidate.url, candidate.fetch) for candidate in report.candidates]
    times = sorted({f"{fetch.fetched_at:%Y-%m-%d %H:%M}" for _, fetch in fetches if fetch.fetched_at})
    when = f", fetched {' to '.join(dict.fromkeys([times[0], times[-1]]))} UTC" if times else ""
    flawed = [
        [fetch.state, readable_url(url), "; ".join(filter(None, [fetch.reason, *fetch.warnings]))]
        for url, fetch in fetches
        if fetch.state != "ok" or fetch.warnings
    ]
    read = sum(fetch.ok for _, fetch in fetches)
    return "\n".join(filter(None, [f"Read {read} of {len(fetches)} pages{when}.", columns(flawed, "  ")]))


def _next_step(report: Verification) -> str:
    if report.summary.ready:
        rivals = " More than one candidate fits, so tell them apart first." if report.summary.rivals else ""
        return f"Next: check the quotes, then answer.{rivals}"
    steps = [browse_plan_text(report.escalation)] if report.escalation.actions else []
    has_leads = report.next_step.type == "read-leads"
    if has_leads:
        steps.insert(0, f"Read the leads of {', '.join(report.summary.pending)}: each comes close to its condition.")
    if query := report.next_step.query:
        steps.append(f"{'If they do not prove it, search' if has_leads else 'Search'} for {quoted(query.query)}")
    return "Next:\n" + "\n\n".join(steps or ["Read the leads, or search in other words."])


def _trajectory(report: RunReport) -> str:
    trajectory, budget = report.trajectory, report.trajectory.budget
    rows = [
        [step.query, f"{len(step.urls)} results from {', '.join(backend.name for backend in step.backends)}"]
        for step in trajectory.queries
    ]
    spent = (
        f"Spent {budget.searches} of {budget.max_searches} searches, {budget.fetches} of {budget.max_fetches} fetches"
    )
    lines = [spent + (f"; kept as case {report.case}." if report.case else "."), columns(rows, "  ")]
    # The headline already says that an everyday question has no condition, and that is no failure.
    if (lost := trajectory.lost_at) and lost.stage != "planning":
        lines.append(f"Lost at {lost.stage}: {lost.detail}{f' ({readable_url(lost.url)})' if lost.url else ''}.")
    return "\n".join(filter(None, lines))
