"""What a call that changed a case answers with."""

from danseo._research.case import views
from danseo._research.case.advice import Adviser
from danseo._research.case.briefing import Briefing
from danseo._research.case.draft import Draft
from danseo._research.case.references import Library
from danseo._research.case.state import CaseState
from danseo.models.case_report import CaseReport, CaseUpdate, UnreadResult

_UNREAD_RESULTS = 5


def update_of(before: CaseState, draft: Draft, adviser: Adviser) -> CaseUpdate:
    after = draft.state
    pages = list(dict.fromkeys(filter(None, map(after.log.copy_of, draft.pages))))
    update = CaseUpdate(
        case=after.case,
        entries=[f"e{number}" for number in draft.decided],
        pages=[views.page_info(after, number) for number in pages],
        rows=views.changed_rows(before, after),
        slots=views.changed_slots(before, after),
        notes=list(dict.fromkeys(draft.notes)),
        coverage=after.coverage,
        summary=adviser.summary(),
        searches=after.searches,
        next=adviser.next(),
        warnings=list(dict.fromkeys([*draft.warnings, *draft.panel.warnings])),
        usage=draft.panel.usage,
    )
    if after.summary.ready:
        update.report = None if before.summary.ready else report_of(after, adviser, full=True)
        return update
    # Whoever names one page wants that page, whatever else could be done next.
    if len(pages) == 1 and ((page := after.log.pages[pages[0]].page).state != "ok" or page.unloaded_tables):
        update.next = adviser.browse(pages[0]) or update.next
    is_all_cited = all(after.evidence.attested[row] for row in after.summary.pending)
    has_new_rows = bool(update.slots) or before.log.constraints != after.log.constraints
    if pages or draft.searches or (has_new_rows and not is_all_cited):
        library = Library(after.log)
        earlier = Briefing(before, library) if before.log.pages.keys() <= after.log.pages.keys() else None
        briefing = Briefing(after, library, pages, draft.searches)
        update.passages = briefing.passages(earlier.keys() if earlier else ())
        values = briefing.values()
        update.values = [] if earlier and values == earlier.values() else values
        unread = draft.session().unread_results(draft.searches)[:_UNREAD_RESULTS]
        update.unread = [UnreadResult(url=result.url, title=result.title) for result in unread]
    return update


def report_of(state: CaseState, adviser: Adviser, *, full: bool) -> CaseReport:
    report = views.case_report(state, full=full)
    report.summary, report.rival_query = adviser.summary(), adviser.rival_query()
    return report
