"""One call's changes to a case, which are recorded together or not at all."""

from collections.abc import Callable, Sequence
from functools import cached_property

from danseo._evidence.judges import JudgePanel
from danseo._research.case.decisions import Decision
from danseo._research.case.evidence import judge_again
from danseo._research.case.search_budget import reserved_requests
from danseo._research.case.state import CaseState
from danseo._research.reviewing import review_candidates
from danseo._research.session import Session
from danseo._research.store import CaseStore
from danseo.models.cases import Entry
from danseo.models.log import PageEntry, SearchEntry
from danseo.models.page import FetchOptions, Page
from danseo.runtime import Runtime

Action = Callable[["Draft"], None]
"""It may run twice, so it does what is costly or counted through `Draft.add_pages`."""


class Draft:
    def __init__(
        self, runtime: Runtime, store: CaseStore, state: CaseState, options: FetchOptions | None = None
    ) -> None:
        self.runtime, self.state, self._store, self._options = runtime, state, store, options
        self.searches: list[SearchEntry] = []
        """They are recorded at once, since they are spent whatever becomes of the call."""
        self.warnings: list[str] = []
        self._fetched: dict[Action, tuple[list[PageEntry], list[str]]] = {}
        self._begin(state)

    @cached_property
    def panel(self) -> JudgePanel:
        return JudgePanel(self.runtime, self.state.log.setup.judges)

    def session(self) -> Session:
        log = self.state.log
        session = Session(self.runtime, log.plan, self._options, log.setup.judges, [*log.entries, *self.searches])
        session.panel = self.panel
        return session

    def record(self, actions: Sequence[Action]) -> None:
        """The actions run without a lock. If the case has changed meanwhile, they run again under it."""
        length = len(self.state.log.entries)
        self._run(actions)

        def unchanged_or_again(entries: list[Entry]) -> Sequence[Entry]:
            if len(entries) != length:
                self._begin(CaseState(self.state.case, entries))
                self._run(actions)
            return self.state.log.entries[len(entries) :]

        self._append(unchanged_or_again)
        self._review()

    def decide(self, *decides: Callable[[CaseState], Decision]) -> None:
        """Decisions on one and the same state."""
        self._judge_again()
        made, length = [decide(self.state) for decide in decides], len(self.state.log.entries)
        self.state = self.state.after(*(decision.entry for decision in made))
        self.decided += range(length + 1, length + len(made) + 1)
        self.notes += [note for decision in made for note in decision.notes]

    def add_pages(self, action: Action, read: Callable[[Session], list[str]]) -> None:
        """`read` fills a session and returns its notes. It is called once for each action."""
        if action not in self._fetched:
            session = self.session()
            notes = read(session)
            self._fetched[action] = session.pages, notes
        entries, notes = self._fetched[action]
        self.state = self.state.after(*(entry for entry in entries if self.state.log.copy_of(entry.page) is None))
        self.pages += [entry.page for entry in entries]
        self.notes += notes

    def search(self, query: str, backends: Sequence[str]) -> SearchEntry:
        """A search that fails is counted too."""
        case, session = self.state.case, self.session()
        filters = next((planned.filters for planned in session.plan.atomic_queries if planned.query == query), None)
        with reserved_requests(
            self.runtime.home, case, lambda: CaseState(case, self._store.read(case)).searches
        ) as most:
            try:
                return session.search(query, backends=backends, filters=filters, max_requests=most)
            finally:
                for search in session.entries:
                    if isinstance(search, SearchEntry):
                        self.count(search)

    def count(self, search: SearchEntry) -> None:
        self._store.append(self.state.case, lambda _: [search])
        self.searches.append(search)

    def _begin(self, state: CaseState) -> None:
        self.state = state
        self.decided: list[int] = []
        """The numbers of the agent's own entries."""
        self.pages: list[Page] = []
        self.notes: list[str] = []

    def _run(self, actions: Sequence[Action]) -> None:
        # Whoever follows the progress can end the call by raising.
        for done, action in enumerate(actions):
            self.runtime.progress("steps", done, len(actions))
            action(self)
        self.runtime.progress("steps", len(actions), len(actions))

    def _judge_again(self) -> None:
        """So that every page is judged for the rows as they now read."""
        if self.state.evidence.unjudged:
            self.state = self.state.after(*judge_again(self.panel, self.state.log, self.state.evidence))

    def catch_up(self) -> None:
        if self.state.evidence.unjudged:
            judgements = list(judge_again(self.panel, self.state.log, self.state.evidence))
            self._append(lambda _: judgements)

    def _review(self) -> None:
        self.catch_up()
        state, log = self.state, self.state.log
        rows = [] if log.collects else [state.slots.worded(row) for row in log.constraints]
        plan, bound = log.plan.model_copy(update={"constraints": rows}), state.slots.values.values()
        if review := review_candidates(self.panel, plan, log.pages, state.evidence.unreviewed, log.review, bound):
            self._append(lambda _: [review])

    def _append(self, make: Callable[[list[Entry]], Sequence[Entry]]) -> None:
        self.state = CaseState(self.state.case, self._store.append(self.state.case, make))
