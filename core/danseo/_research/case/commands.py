"""The case commands as a Python API."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from danseo._planning.own_rows import dropped_terms
from danseo._planning.plan import make_plan
from danseo._research.case import actions, reading, views
from danseo._research.case.actions import DEFAULT_MAX_RESULTS
from danseo._research.case.advice import Adviser
from danseo._research.case.batch import actions_of, forgiving
from danseo._research.case.draft import Action, Draft
from danseo._research.case.focus import focus_on
from danseo._research.case.links import link_lines
from danseo._research.case.log import CaseLog
from danseo._research.case.opening import make_setup, search_budget
from danseo._research.case.references import Library
from danseo._research.case.state import CaseState
from danseo._research.case.updates import report_of, update_of
from danseo._research.session import Session
from danseo._research.store import CaseStore
from danseo.errors import InputError
from danseo.models.case_report import CaseListing, CaseReport, CaseUpdate, NextAction, Reading
from danseo.models.cases import CaseKind, Entry, ReadEntry
from danseo.models.log import PlanEntry
from danseo.models.page import FetchOptions, Page
from danseo.models.search import SearchResults
from danseo.models.steps import AmendStep, AttestStep, BindStep, Step
from danseo.runtime import Runtime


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
        rows: Sequence[str] = (),
        ask: str | None = None,
        searches: Sequence[str] = (),
        urls: Sequence[str] = (),
        backends: Sequence[str] = (),
        options: FetchOptions | None = None,
        max_results: int = DEFAULT_MAX_RESULTS,
    ) -> CaseUpdate:
        """`rows` and `ask` replace the planner's. `urls`, those in the question, and `searches` are read at once."""
        plan = make_plan(self._runtime, question, since=since, rows=rows, ask=ask)
        is_comparison = not (kind or each or min_sources or plan.constraints)
        setup = make_setup(kind, plan.sides if is_comparison else each, min_sources, self._runtime)
        named = list(dict.fromkeys([*urls, *plan.urls]))
        steps = [actions.add_urls(named)] if named else []
        steps += [actions.search(query, backends, max_results) for query in searches]
        entries: list[Entry] = [PlanEntry(plan=plan, max_searches=search_budget(max_searches)), setup]
        update = self._change(self._store.create(entries), [*map(forgiving, steps)], options, is_new=True)
        notes = [f"only pages of {plan.since} or later are evidence"] if plan.since else []
        if rows and (returned := [row.id for row in plan.constraints[len(set(rows)) :]]):
            lost = dropped_terms(plan.problem, [*rows, ask or ""], plan.today or self._runtime.today)
            notes.append(
                f"{', '.join(returned)} came back from the question, since your rows leave out {', '.join(lost)}. "
                "Attest them too; one step can name several rows"
            )
        return update.model_copy(update={"plan": plan, "notes": [*notes, *update.notes]})

    def apply(
        self,
        case: str,
        steps: Sequence[Step | Mapping[str, Any]],
        *,
        backends: Sequence[str] = (),
        options: FetchOptions | None = None,
        max_results: int = DEFAULT_MAX_RESULTS,
        allow_tab: bool = False,
    ) -> CaseUpdate:
        """Record all of the steps, or none. A search that was made stays counted, and is not spent again.

        `allow_tab` lets a step read the browser's active tab, with the user's logins and without the address guard.
        """
        return self._change(case, actions_of(case, steps, backends, max_results, allow_tab), options)

    def step(self, case: str, step: Step) -> CaseUpdate:
        """One step by itself."""
        return self._change(case, [actions.action_of(step)])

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
        return self._change(case, [actions.search(query, backends, max_results)], options)

    def add_results(
        self,
        case: str,
        results: SearchResults,
        *,
        options: FetchOptions | None = None,
        max_results: int = DEFAULT_MAX_RESULTS,
    ) -> CaseUpdate:
        """Count a search that the caller made, and read its best new results."""
        return self._change(case, [actions.add_results(lambda _: results, max_results)], options)

    def add_urls(self, case: str, urls: Sequence[str], options: FetchOptions | None = None) -> CaseUpdate:
        """Each is a URL, or the reference of a page's link: p1:a3."""
        return self._change(case, [actions.add_urls(urls)], options)

    def add_page(self, case: str, page: Page) -> CaseUpdate:
        """Add what the caller's own browser read, as `Danseo.saved_page` gives it."""
        return self._change(case, [actions.add_page(lambda _: page)])

    def add_tab(self, case: str, options: FetchOptions | None = None) -> CaseUpdate:
        """Add the browser's active tab, as `Danseo.read_tab` reads it."""
        return self._change(case, [actions.add_tab()], options)

    def next(self, case: str) -> NextAction:
        return self._adviser(self._state(case)).next()

    def read(
        self,
        case: str,
        ref: str | None = None,
        *,
        row: str | None = None,
        find: str | Sequence[str] | None = None,
        offset: int = 0,
        max_chars: int = reading.DEFAULT_MAX_CHARS,
        links: bool = False,
    ) -> Reading:
        """The best passages for `row`, those with the words of each `find`, or else all of `ref`. `offset` skips lines.

        With `links`, the links of the page `ref` instead.
        """
        state = self._state(case)
        library = Library(state.log)
        document = library.document_at(ref) if ref else None
        part = reading.part(document, ref) if document and ref else []
        texts = [find] if isinstance(find, str) else list(find or ())
        notes = list(reading.contents(document)) if document and not offset else []
        if links:
            if document is None:
                raise InputError("--links needs a page, as in `case read k1 p2 --links`.")
            found = (line for text in texts or [""] for line in link_lines(state.log, document.number, text or None))
            return reading.paged(case, list({line.ref: line for line in found}.values()), (), offset, max_chars)
        if texts:
            lines, misses = reading.matching([document] if document else library.readable(), texts)
            notes += misses
        elif row or not document:
            focus = focus_on(state, state.log.row(row or next(iter(state.summary.pending), state.log.ask.id)))
            lines = reading.best_for(library, focus, document)
            seen = ReadEntry(focus=focus.key, pages=[document.number] if document else focus.pages)
            self._store.append(case, lambda _: [seen])
        else:
            lines = part
        return reading.paged(case, lines, notes, offset, max_chars)

    def attest(
        self,
        case: str,
        *rows: str,
        cite: Sequence[str] = (),
        answer: str | None = None,
        contradicts: bool = False,
        calc: str | None = None,
        because: str | None = None,
    ) -> CaseUpdate:
        """The citations support constraints, or contradict them, or give the `answer` to the ask or an item."""
        if not rows:
            raise InputError("name the rows to attest, such as c1 or ask.")
        step = AttestStep(
            rows=[*rows], cite=[*cite], answer=answer, contradicts=contradicts, calc=calc, because=because
        )
        return self.step(case, step)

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
        because: str | None = None,
    ) -> CaseUpdate:
        lists = {"cite": [*cite], "subject_of": [*subject_of], "aliases": [*aliases]}
        return self.step(
            case, BindStep(slot=slot, value=value, calc=calc, via=via, because=because).model_copy(update=lists)
        )

    def reject(self, case: str, slot: str, value: str, why: str) -> CaseUpdate:
        return self.step(case, BindStep(slot=slot, value=value, reject=why))

    def split(self, case: str, row: str, spans: Sequence[str]) -> CaseUpdate:
        return self.step(case, AmendStep(target=row, split=[*spans] or [""]))

    def reword(self, case: str, rows: Sequence[str], text: str) -> CaseUpdate:
        """One row in place of `rows`: with several they are merged, and with none it is added."""
        return self.step(
            case, AmendStep(target=rows[0], merge=[*rows[1:]], reword=text) if rows else AmendStep(add=text)
        )

    def waive(self, case: str, row: str, why: str) -> CaseUpdate:
        return self.step(case, AmendStep(target=row, waive=why))

    def retract(self, case: str, entry: str) -> CaseUpdate:
        return self.step(case, AmendStep(target=entry, retract=True))

    def show(self, case: str, *, pending: bool = False, full: bool = False) -> CaseReport:
        state = self._state(case)
        report = report_of(state, self._adviser(state), full=full)
        if pending:
            report.rows = [row for row in report.rows if row.status not in ("supported", "waived", "scope")]
        return report

    def corpus_of(self, case: str) -> Path | None:
        corpus = CaseLog(self._store.read(case)).setup.corpus
        return Path(corpus) if corpus else None

    def listing(self, most: int | None = None) -> list[CaseListing]:
        """The latest first."""
        states = (self._state(case) for case in self._store.ids()[::-1][:most])
        return [views.listing(state) for state in states]

    def remove(self, case: str) -> None:
        self._store.remove(case)

    def _state(self, case: str) -> CaseState:
        return self._draft(case).state

    def _draft(self, case: str, options: FetchOptions | None = None) -> Draft:
        state = CaseState(case, self._store.read(case))
        draft = Draft(self._runtime_of(state.log), self._store, state, options)
        draft.catch_up()
        return draft

    def _change(
        self, case: str, steps: Sequence[Action], options: FetchOptions | None = None, *, is_new: bool = False
    ) -> CaseUpdate:
        draft = self._draft(case, options)
        before = draft.state
        if steps:
            draft.record(steps)
        if draft.runtime is not self._runtime:
            draft.warnings += draft.runtime.registry.faults
        update = update_of(before, draft, self._adviser(draft.state))
        return update.model_copy(update={"rows": [*map(views.brief, draft.state.rows.values())]}) if is_new else update

    def _runtime_of(self, log: CaseLog) -> Runtime:
        """A case stays on the corpus that it was opened with."""
        corpus = Path(log.setup.corpus) if log.setup.corpus else self._runtime.corpus
        if corpus not in self._runtimes:
            self._runtimes[corpus] = replace(self._runtime, corpus=corpus, offline=True)
        return self._runtimes[corpus]

    def _adviser(self, state: CaseState) -> Adviser:
        log = state.log
        return Adviser(Session(self._runtime_of(log), log.plan, earlier=log.entries), state, self._flags)
