"""A case's state as the models that its commands answer with."""

from collections.abc import Iterator

from danseo._research.case.coverage import is_sponsored
from danseo._research.case.quotes import cited_quotes
from danseo._research.case.slots import SOUGHT
from danseo._research.case.state import CaseState
from danseo.models.case_report import CaseListing, CaseReport, CaseRow, CaseSummary, Line, Link, MatrixRow, PageInfo
from danseo.models.cases import (
    AttestEntry,
    BindEntry,
    Entry,
    RejectEntry,
    RetractEntry,
    RewordEntry,
    SplitEntry,
    WaiveEntry,
)
from danseo.models.log import SearchEntry

_MATRIX_ROWS = 12
_ALWAYS_SHOWN = 3


def case_report(state: CaseState, *, full: bool) -> CaseReport:
    """Unless it is `full`, each row has one quote, and the case's history is left out."""
    log = state.log
    report = CaseReport(
        case=state.case,
        kind=log.setup.case_kind,
        question=log.plan.problem,
        summary=state.summary,
        rows=[row if full else brief(row) for row in state.rows.values()],
        chain=list(_chain(state)),
        gaps=list(_gaps(state)),
        coverage=state.coverage,
        searches=state.searches,
    )
    if full:
        report.queries = [search.results.query for search in log.searches]
        report.candidates = list(_matrix(state))
        report.pages = [page_info(state, number) for number in log.pages]
        report.log = [Line(ref=f"e{n}", text=text) for n, entry in log.live.items() if (text := _describe(entry))]
    return report


def listing(state: CaseState) -> CaseListing:
    summary = state.summary
    return CaseListing(
        case=state.case, status=summary.status, question=state.log.plan.problem, evidence_note=evidence_note(summary)
    )


def evidence_note(summary: CaseSummary) -> str:
    """What goes with the status, wherever that is shown."""
    notes = {"weak": summary.weak_constraints, "from text that the caller supplied": summary.supplied}
    return "; ".join(f"{note}: {' '.join(rows)}" for note, rows in notes.items() if rows)


def brief(row: CaseRow) -> CaseRow:
    """With one quote for each side, or one lead."""
    sides = {quote.says: quote for quote in reversed(row.evidence)}
    return row.model_copy(update={"evidence": list(sides.values()), "leads": row.leads[:1]})


def changed_rows(before: CaseState, after: CaseState) -> list[CaseRow]:
    def gist(row: CaseRow) -> tuple[object, ...]:
        quotes = [quote.ref for quote in row.evidence[:1] or row.leads[:1]]
        is_told_by_coverage = after.log.collects and row.status == "pending"
        return row.status, row.text, row.slot, None if is_told_by_coverage else row.reason, row.answer, quotes

    old = {row.id: gist(row) for row in before.rows.values()}
    return [brief(row) for row in after.rows.values() if gist(row) != old.get(row.id)]


def changed_slots(before: CaseState, after: CaseState) -> dict[str, str | None]:
    old, new = before.slots.values, after.slots.values
    return {slot: new.get(slot) for slot in {**old, **new} if old.get(slot) != new.get(slot)}


def page_info(state: CaseState, number: int) -> PageInfo:
    page = state.log.pages[number].page
    return PageInfo(
        **page.model_dump(include={"url", "state", "reason", "source", "date"}, by_alias=False),
        ref=f"p{number}",
        title=page.title or "",
        tables=len(page.tables),
        paged=page.unloaded_tables,
        sponsored=state.log.collects and is_sponsored(page),
    )


def _chain(state: CaseState) -> Iterator[Link]:
    for slot, value in state.slots.values.items():
        binds = {number: bind for number, bind in state.slots.bindings.items() if bind.slot == slot}
        yield Link(
            slot=slot,
            value=value,
            aliases=[name for name in state.slots.names(slot) if name != value],
            via=[bind.via for bind in binds.values() if bind.via],
            calc=next((bind.grounds.calc for bind in binds.values() if bind.grounds.calc), None),
            evidence=[q for n, bind in binds.items() for q in cited_quotes(state.log, n, bind.grounds, "supported")],
        )


def _gaps(state: CaseState) -> Iterator[str]:
    for row in state.rows.values():
        if row.status not in ("supported", "scope") and (row.mandatory or row.status != "pending"):
            yield f"{row.id} is {row.status}" + (f": {row.reason}" if row.reason else "")
        elif row.weak:
            yield f"{row.id} is weak: {row.reason}"
    if state.summary.rivals:
        yield f"these also meet the constraints: {', '.join(state.summary.rivals)}"
    if unread := [f"p{n} ({e.page.state})" for n, e in state.log.pages.items() if e.page.state != "ok"]:
        yield f"not read in full: {', '.join(unread)}"


def _matrix(state: CaseState) -> Iterator[MatrixRow]:
    """The candidate for x, the next best, and the others that any quote speaks for or against."""
    candidates = state.candidates
    rows = [row.id for row in candidates.rows]
    sought = state.summary.candidate.name if state.summary.candidate else ""
    if sought and rows:
        own: dict[str, str] = {row: "weak" if state.rows[row].weak else state.rows[row].status for row in rows}
        yield MatrixRow(name=sought if candidates.leader is None else _name(state, candidates.leader), cells=own)
    for place, (entity, candidate) in enumerate(list(candidates.ranking.items())[:_MATRIX_ROWS]):
        cells: dict[str, str] = {row.id: row.status for row in candidate.constraints if row.id in rows}
        # x may have been bound by the end of its name.
        is_sought = entity in candidates.entities.get(SOUGHT, ()) or (
            SOUGHT in state.slots.values
            and not candidates.entities[SOUGHT]
            and candidates.name(entity).endswith(f" {sought}")
        )
        if not is_sought and (place < _ALWAYS_SHOWN or set(cells.values()) != {"pending"}):
            yield MatrixRow(name=_name(state, entity), cells=cells)


def _name(state: CaseState, entity: int) -> str:
    """A section's heading says little without the title of its page."""
    identity, name = state.evidence.entities[entity][0], state.candidates.name(entity)
    pages = (entry.page for entry in state.log.pages.values() if entry.page.url == identity.scope)
    title = next((page.title for page in pages), None)
    return f"{title} ({name})" if title and not identity.definition and identity.name not in title else name


def _describe(entry: Entry) -> str | None:
    match entry:
        case SearchEntry(results=results):
            return f"search {results.query} ({len(results.results)} results)"
        case AttestEntry(row=row, answer=answer, grounds=grounds):
            stance = answer or ("contradicts" if entry.contradicts else "supports")
            return f"attest {row} {stance}: {' '.join(citation.ref for citation in grounds.citations)}"
        case BindEntry(slot=slot, value=value, grounds=grounds):
            return f"bind {slot} = {value}: {' '.join(citation.ref for citation in grounds.citations)}"
        case RejectEntry(slot=slot, value=value, why=why):
            return f"reject {slot} = {value}: {why}"
        case SplitEntry(row=row, parts=parts):
            return f"split {row} into {', '.join(part.id for part in parts)}"
        case RewordEntry(replaces=replaces, row=row):
            return f"{'reword ' + ', '.join(replaces) + ' as' if replaces else 'add'} {row.id}: {row.text}"
        case WaiveEntry(row=row, why=why):
            return f"waive {row}: {why}"
        case RetractEntry(entry=number):
            return f"retract e{number}"
    return None
