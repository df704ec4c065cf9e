"""The case commands as a Python API."""

import datetime as dt
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from danseo._planning.plan import make_plan
from danseo._research.case import decisions, reading, views
from danseo._research.case.advice import Adviser
from danseo._research.case.citing import Citing
from danseo._research.case.decisions import Decision
from danseo._research.case.evidence import judge_again
from danseo._research.case.focus import focus_on
from danseo._research.case.log import CaseLog
from danseo._research.case.opening import make_setup, search_budget
from danseo._research.case.references import Library
from danseo._research.case.state import CaseState
from danseo._research.reviewing import review_candidates
from danseo._research.session import Session
from danseo._research.store import CaseStore
from danseo.errors import InputError
from danseo.models.case_report import CaseListing, CaseReport, CaseUpdate, NextAction, Reading
from danseo.models.cases import CaseKind, Entry, ReadEntry
from danseo.models.log import PageEntry, PlanEntry, SearchEntry
from danseo.models.page import FetchOptions, Page
from danseo.models.plan import ASK
from danseo.models.search import SearchResults
from danseo.runtime import Runtime
from danseo.urls import is_url, web_url

DEFAULT_MAX_RESULTS = 5
MAX_URLS = 15
_ATTACHMENTS = 2

Decide = Callable[[CaseState], Decision]


class Cases:
    """The cases in the state folder. docs/cases.md says what each command checks.

    `flags` go into the `argv` of each next action, so that it runs under the caller's profile.
    """

    def __init__(self, runtime: Runtime, flags: Sequence[str] = ()) -> None:
        self._runtime = runtime
        self._runtimes = {runtime.corpus: runtime}
        self._flags = flags
        self._store = CaseStore(runtime.home)

    def open(
        self,
        question: str,
        *,
        kind: CaseKind | None = None,
        each: Sequence[str] = (),
        min_sources: int | None = None,
        max_searches: int | None = None,
        since: dt.date | None = None,
    ) -> CaseUpdate:
        setup = make_setup(kind, each, min_sources, self._runtime)
        plan = make_plan(self._runtime, question, since=since)
        entries: list[Entry] = [PlanEntry(plan=plan, max_searches=search_budget(max_searches)), setup]
        state = CaseState(self._store.create(entries), entries)
        notes = [f"only pages of {plan.since} or later are evidence"] if plan.since else []
        return self._update(state, state, notes=notes, plan=plan).model_copy(update={"rows": [*state.rows.values()]})

    def search(
        self,
        case: str,
        query: str,
        *,
        backends: Sequence[str] = (),
        options: FetchOptions | None = None,
        max_results: int = DEFAULT_MAX_RESULTS,
    ) -> CaseUpdate:
        """Search, and read the best new results. A search that fails is counted too."""
        state = self._state(case)
        if not state.searches.left:
            raise InputError(f"all {state.searches.max} searches are spent. Read the pages at hand, or report.")
        filters = next((planned.filters for planned in state.log.plan.atomic_queries if planned.query == query), None)
        session = self._session(state, options)
        try:
            search = session.search(query, backends=backends, filters=filters, max_requests=state.searches.left)
        finally:
            entries = self._store.append(case, lambda _: session.entries)
        return self._read_results(CaseState(case, entries), search, options, max_results)

    def add_results(
        self,
        case: str,
        results: SearchResults,
        *,
        options: FetchOptions | None = None,
        max_results: int = DEFAULT_MAX_RESULTS,
    ) -> CaseUpdate:
        """Count a search that the caller made, and read its best new results."""
        search = SearchEntry(results=results)
        before = CaseState(case, self._store.append(case, lambda _: [search]))
        return self._read_results(before, search, options, max_results)

    def add_urls(self, case: str, urls: Sequence[str], options: FetchOptions | None = None) -> CaseUpdate:
        if len(urls) > MAX_URLS:
            raise InputError(f"at most {MAX_URLS} URLs can be added at once.")
        if bad := next((url for url in urls if not is_url(url)), None):
            raise InputError(f"{bad!r} is not a URL. Give one that starts with http:// or https://.")
        state = self._state(case)
        session = self._session(state, options)
        session.read_urls(urls)
        return self._add_pages(state, session.pages, [])

    def add_page(self, case: str, page: Page) -> CaseUpdate:
        """Add what the caller's own browser read, as `Danseo.saved_page` gives it."""
        if not web_url(page.url):
            raise InputError("a page needs the http(s) address that it was read at. Give --url.")
        state = self._state(case)
        session = self._session(state)
        session.add_pages([page.model_copy(update={"source": "host"})])
        return self._add_pages(state, session.pages, [])

    def next(self, case: str) -> NextAction:
        return self._adviser(self._state(case)).next()

    def read(
        self,
        case: str,
        ref: str | None = None,
        *,
        row: str | None = None,
        find: str | None = None,
        offset: int = 0,
        max_chars: int = reading.DEFAULT_MAX_CHARS,
    ) -> Reading:
        """The best passages for `row`, those with the words of `find`, or else all of `ref`. `offset` skips lines."""
        state = self._state(case)
        library = Library(state.log)
        document = library.document_at(ref) if ref else None
        part = reading.part(document, ref) if document and ref else []
        if find is not None:
            lines = reading.matching([document] if document else library.readable(), find)
        elif row or not document:
            focus = focus_on(state, state.log.row(row or next(iter(state.summary.pending), state.log.ask.id)))
            lines = reading.best_for(library, focus, document)
            seen = ReadEntry(focus=focus.key, pages=[document.number] if document else focus.pages)
            self._store.append(case, lambda _: [seen])
        else:
            lines = part
        notes = reading.contents(document) if document and not offset else ()
        return reading.paged(case, lines, notes, offset, max_chars)

    def attest(
        self,
        case: str,
        *rows: str,
        cite: Sequence[str] = (),
        answer: str | None = None,
        contradicts: bool = False,
        calc: str | None = None,
    ) -> CaseUpdate:
        """The citations support constraints, or contradict them, or give the `answer` to the ask or an item."""

        def attestation(row: str) -> Decide:
            # With `c3 ask`, the citations that give the answer also support c3.
            value = answer if row == ASK or ASK not in rows else None
            return lambda state: decisions.attest(
                state, self._session(state).panel, Citing(state, cite, calc), row, value, contradicts
            )

        return self._decide(case, *map(attestation, rows))

    def bind(
        self,
        case: str,
        slot: str,
        value: str,
        *,
        cite: Sequence[str] = (),
        calc: str | None = None,
        via: str | None = None,
        subject_of: Sequence[str] = (),
        aliases: Sequence[str] = (),
    ) -> CaseUpdate:
        return self._decide(
            case,
            lambda state: decisions.bind(
                state,
                self._session(state).panel,
                Citing(state, cite, calc),
                slot,
                value,
                via=via,
                subject_of=subject_of,
                aliases=aliases,
            ),
        )

    def reject(self, case: str, slot: str, value: str, why: str) -> CaseUpdate:
        return self._decide(case, lambda _: decisions.reject(slot, value, why))

    def split(self, case: str, row: str, spans: Sequence[str]) -> CaseUpdate:
        return self._decide(case, lambda state: decisions.split(state, row, spans))

    def waive(self, case: str, row: str, why: str) -> CaseUpdate:
        return self._decide(case, lambda state: decisions.waive(state, row, why))

    def retract(self, case: str, entry: str) -> CaseUpdate:
        return self._decide(case, lambda state: decisions.retract(state, entry))

    def show(self, case: str, *, pending: bool = False, full: bool = False) -> CaseReport:
        state = self._state(case)
        report = views.case_report(state, full=full)
        report.summary = self._adviser(state).summary()
        if pending:
            report.rows = [row for row in report.rows if row.status not in ("supported", "waived", "scope")]
        return report

    def corpus_of(self, case: str) -> Path | None:
        corpus = CaseLog(self._store.read(case)).setup.corpus
        return Path(corpus) if corpus else None

    def listing(self, most: int | None = None) -> list[CaseListing]:
        """The latest first."""
        states = (self._state(case) for case in self._store.ids()[::-1][:most])
        return [CaseListing(case=s.case, status=s.summary.status, question=s.log.plan.problem) for s in states]

    def remove(self, case: str) -> None:
        self._store.remove(case)

    def _state(self, case: str) -> CaseState:
        return self._caught_up(CaseState(case, self._store.read(case)))

    def _caught_up(self, state: CaseState) -> CaseState:
        """With every page judged for the constraints as they now read. The judging holds no lock."""
        if not state.evidence.unjudged:
            return state
        judgements = list(judge_again(self._session(state).panel, state.log, state.evidence))
        return CaseState(state.case, self._store.append(state.case, lambda _: judgements))

    def _reviewed(self, state: CaseState) -> tuple[CaseState, dict[str, object]]:
        """After a change: with the leading candidates read by the judge that reviews, and with what that cost."""
        state, log = self._caught_up(state), state.log
        panel = self._session(state).panel
        plan = log.plan.model_copy(
            update={"constraints": [] if log.collects else [*map(state.slots.worded, log.constraints)]}
        )
        bound = state.slots.values.values()
        if review := review_candidates(panel, plan, log.pages, state.evidence.unreviewed, log.review, bound):
            state = CaseState(state.case, self._store.append(state.case, lambda _: [review]))
        return state, {"usage": panel.usage, "warnings": panel.warnings}

    def _session(self, state: CaseState, options: FetchOptions | None = None) -> Session:
        log = state.log
        return Session(self._runtime_of(log), log.plan, options, log.setup.judges, log.entries)

    def _runtime_of(self, log: CaseLog) -> Runtime:
        """A case stays on the corpus that it was opened with."""
        corpus = Path(log.setup.corpus) if log.setup.corpus else self._runtime.corpus
        if corpus not in self._runtimes:
            self._runtimes[corpus] = replace(self._runtime, corpus=corpus, offline=True)
        return self._runtimes[corpus]

    def _adviser(self, state: CaseState) -> Adviser:
        return Adviser(self._session(state), state, self._flags)

    def _decide(self, case: str, *decides: Decide) -> CaseUpdate:
        """The check and the write are one transaction, so no other process can change what was checked."""
        made: list[Decision] = []

        def checked(entries: list[Entry]) -> list[Entry]:
            state = CaseState(case, entries)
            made.extend(decide(state) for decide in decides)
            return [decision.entry for decision in made]

        entries = self._store.append(case, checked)
        earlier = len(entries) - len(made)
        after, spent = self._reviewed(CaseState(case, entries))
        return self._update(
            CaseState(case, entries[:earlier]),
            after,
            **spent,
            entries=[f"e{number + 1}" for number in range(earlier, len(entries))],
            notes=[note for decision in made for note in decision.notes],
        )

    def _read_results(
        self, before: CaseState, search: SearchEntry, options: FetchOptions | None, most: int
    ) -> CaseUpdate:
        """The best results that the case has not read yet, and the attachments of those."""
        session = self._session(before, options)
        session.read(session.unread_results([search])[:most])
        session.read_attachments(_ATTACHMENTS)
        notes = [f"{len(search.results.results)} results, {len(session.pages)} new pages"]
        if before.searches.used > before.searches.max:
            notes.append("this search was over the budget")
        faults = session.runtime.registry.faults if session.runtime is not self._runtime else []
        update = self._add_pages(before, session.pages, notes)
        return update.model_copy(update={"warnings": [*search.results.warnings, *faults, *update.warnings]})

    def _add_pages(self, before: CaseState, pages: Sequence[PageEntry], notes: list[str]) -> CaseUpdate:
        def unseen(entries: list[Entry]) -> list[Entry]:
            log = CaseLog(entries)
            return [entry for entry in pages if log.copy_of(entry.page) is None]

        after, spent = self._reviewed(CaseState(before.case, self._store.append(before.case, unseen)))
        numbers = list(filter(None, (after.log.copy_of(entry.page) for entry in pages)))
        update = self._update(before, after, pages=[views.page_info(after, n) for n in numbers], notes=notes, **spent)
        # Whoever names one page wants that page, whatever else could be done next.
        if len(numbers) == 1 and not after.summary.ready:
            update.next = self._adviser(after).browse(numbers[0]) or update.next
        return update

    def _update(self, before: CaseState, after: CaseState, **fields: object) -> CaseUpdate:
        return CaseUpdate.model_validate(
            {
                "case": after.case,
                "rows": views.changed_rows(before, after),
                "slots": views.changed_slots(before, after),
                "coverage": after.coverage,
                "summary": self._adviser(after).summary(),
                "searches": after.searches,
                "next": self._adviser(after).next(),
                **fields,
            }
        )
