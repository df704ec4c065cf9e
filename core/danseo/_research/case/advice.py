"""The one thing to do next: settle a dispute, read, fetch, browse, and only then search."""

from collections.abc import Iterator, Sequence
from itertools import count

from danseo._evidence.occurrence import occurs_in, sole_value
from danseo._evidence.status import evidence_status
from danseo._planning.queries import follow_up_query
from danseo._research.case.browse_advice import browse_action
from danseo._research.case.focus import Focus, focus_on
from danseo._research.case.reading import places_in
from danseo._research.case.references import Library, parse
from danseo._research.case.slots import SOUGHT
from danseo._research.case.state import CaseState
from danseo._research.case.ties import tying_bind
from danseo._research.session import Session
from danseo.korean.keywords import keywords
from danseo.korean.names import name_key, parse_title
from danseo.korean.text import squash
from danseo.models.case_report import ActionKind, CaseSummary, NextAction
from danseo.models.cases import ReadEntry
from danseo.models.log import SearchEntry
from danseo.models.plan import ASK, Constraint

_QUERY_WORDS = 6
_WORTH_READING = 0.2
"""A page whose best lead is below this is about something else."""


class Adviser:
    def __init__(self, session: Session, state: CaseState, flags: Sequence[str]) -> None:
        self._runtime, self._state, self._log = session.runtime, state, state.log
        self._session = session
        self._flags = flags

    def summary(self) -> CaseSummary:
        """The state's summary with its evidence status, which depends on whether a browser could help."""
        summary = self._state.summary
        status = evidence_status(
            is_ready=summary.ready,
            is_firm=not (summary.weak or summary.waived),
            needs_browser=not summary.ready and any(map(self.browse, self._log.pages)),
            has_support=bool(summary.supported),
        )
        return summary.model_copy(update={"evidence_status": status})

    def next(self) -> NextAction:
        summary = self._state.summary
        if summary.ready:
            query = self.rival_query()
            advice = f". Before you answer, consider one search for a rival: {query}" if query else ""
            return self._action("report", f"every row is settled{advice}", "report")
        if settle := next(self._settlements(), None) or next(self._bindings(), None):
            return settle
        foci = [focus_on(self._state, row) for row in self._open_rows()]
        for step in (self._readings, self._fetches, self._browsings, self._searches):
            if action := next(step(foci), None):
                return action
        why = "no new query suggests itself; search with words of your own, or" if self._state.searches.left else ""
        why = why or "the searches are spent;"
        return self._action("report", f"{why} report what is still pending: {', '.join(summary.pending)}", "report")

    def rival_query(self) -> str | None:
        """For an entity that the question describes but does not name: the description, without the entity found."""
        state, plan = self._state, self._log.plan
        found = state.summary.candidate
        if not found or not state.candidates.rows or not state.summary.supported:
            return None
        name = parse_title(found.name).text
        if occurs_in(name, plan.problem):
            return None
        words = dict.fromkeys(word for row in reversed(state.candidates.rows) for word in keywords(row.text)[:2])
        own = " ".join([*list(words)[: _QUERY_WORDS - 1], *filter(None, [plan.target])])
        asked = {_terms(search.results.query) for search in self._log.searches}
        # The last of the planned queries is the widest.
        query = next((q.query for q in reversed(plan.atomic_queries)), own)
        return next((text for text in (query, own) if text and name not in text and _terms(text) not in asked), None)

    def browse(self, number: int) -> NextAction | None:
        """The host's commands for a page that was not read in full, unless the host has handed it in since."""
        return browse_action(self._runtime, self._state, number, self._flags)

    def _open_rows(self) -> list[Constraint]:
        """The ask comes last, and not before there is something for it to be about."""
        pending = [self._log.rows[row] for row in self._state.summary.pending]
        slots = self._state.slots
        known = [row for row in pending if slots.subject(row.id) in (None, SOUGHT, *slots.values)]
        rest = [row for row in known if row.id != ASK]
        is_ask_due = not rest or (bool(slots.values.keys() - {SOUGHT}) and not self._log.collects)
        return (known if is_ask_due else rest) or pending

    def _settlements(self) -> Iterator[NextAction]:
        for row in self._state.rows.values():
            if row.status == "disputed":
                way_out = "Retract what is wrong (amend --retract), or split or waive the row"
                way_out = "Answer it again from a passage that agrees with the question" if row.id == ASK else way_out
                yield self._action("resolve", f"{row.id} is disputed. {way_out}", "read", "--for", row.id)
            elif row.status == "contradicted" and (value := self._state.slots.values.get(row.slot or "")):
                reason = f"{row.id} is contradicted for {value}. If the quote bears that out, reject it; else waive"
                yield self._action("resolve", reason, "bind", row.slot or SOUGHT, value, "--reject", f"fails {row.id}")

    def _bindings(self) -> Iterator[NextAction]:
        """A citation about another entity does not count until a passage that names it has been bound."""
        state = self._state
        if tie := tying_bind(state, self._session.panel):
            yield self._action("bind", tie[0], *tie[1])
        for row in (self._log.rows[row] for row in state.summary.pending):
            for said in state.evidence.attested[row.id][-1:]:
                names = [citation.candidate.name for citation in said.grounds.citations[:1]]
                cited = {citation.page for citation in said.grounds.citations}
                pages = (
                    page
                    for other in state.rows.values()
                    for q in other.evidence
                    if (page := parse(q.ref)[0]) not in cited
                )
                places = places_in(map(Library(self._log).document, dict.fromkeys(pages)))
                for document, passage in (place for place in places if names and occurs_in(names[0], place[1].text)):
                    slot = next(name for n in count(1) if (name := f"hop{n}") not in state.slots.values)
                    ref = document.ref_of(passage)
                    reason = f"{row.id} is cited from {names[0]}, which {ref} names. If that is the link, bind it"
                    yield self._action("bind", reason, "bind", slot, names[0], "--cite", ref, "--subject-of", row.id)

    def _readings(self, foci: list[Focus]) -> Iterator[NextAction]:
        reads = self._log.of(ReadEntry).values()
        for focus in foci:
            seen = {page for read in reads if read.focus == focus.key for page in read.pages}
            if unread := sorted(self._promising(focus) - seen):
                pages = ", ".join(f"p{page}" for page in unread[:5])
                has_lead = self._state.rows[focus.row].leads
                reason = f"attest {focus.row} if its lead proves it, or read on" if has_lead else f"read {pages}"
                yield self._action("read", reason, "read", "--for", focus.row)

    def _promising(self, focus: Focus) -> set[int]:
        if focus.subject is None:
            judged = self._state.evidence.judged[focus.row]
            close = {each.page for each in judged if each.finding.closeness >= _WORTH_READING}
            # A page that the caller chose is to the point, whatever its words.
            return {page for page in focus.pages if page in close or self._log.pages[page].result is None}
        if sole_value(focus.subject):
            return set(focus.pages)
        # The page that led to a name seldom says more about it.
        binds = (bind for bind in self._state.slots.bindings.values() if bind.value == focus.subject)
        return set(focus.pages) - {c.page for bind in binds for c in bind.grounds.citations} | set(focus.own_pages)

    def _fetches(self, foci: list[Focus]) -> Iterator[NextAction]:
        subjects = {name_key(focus.subject): focus.subject for focus in foci if focus.subject and not focus.own_pages}
        latest_first = reversed(self._log.of(SearchEntry).values())
        for result in (result for search in latest_first for result in self._session.unread_results([search])):
            title = name_key(parse_title(result.title).text)
            if subject := next((name for key, name in subjects.items() if key in title), None):
                yield self._action("fetch", f"an unread result has {subject} in its title", "add", "--url", result.url)

    def _browsings(self, _: list[Focus]) -> Iterator[NextAction]:
        for number in reversed(self._log.pages):
            if action := self.browse(number):
                yield action.model_copy(update={"reason": f"{action.reason} To pass it over, retract p{number}."})

    def _searches(self, foci: list[Focus]) -> Iterator[NextAction]:
        asked = {_terms(search.results.query) for search in self._log.searches}
        for query, rows in self._queries(foci) if self._state.searches.left else ():
            if query and _terms(query) not in asked:
                reason = f"no page at hand settles {', '.join(rows) or ASK}"
                yield self._action("search", reason, "add", "--search", query).model_copy(update={"query": query})

    def _queries(self, foci: list[Focus]) -> Iterator[tuple[str, list[str]]]:
        """About a known subject first; then the plan's; then any other wording."""
        plan, pending = self._log.plan, self._state.summary.pending
        for subject in dict.fromkeys(focus.subject for focus in foci if focus.subject):
            yield from self._queries_about(subject, [focus for focus in foci if focus.subject == subject])
        for query in plan.atomic_queries:
            rows = [row for row in query.constraint_ids if row in pending]
            if rows or not self._state.slots.values:
                yield query.query, rows
        for focus in foci:
            words = dict.fromkeys([*(focus.subject or "").split(), *keywords(focus.text)])
            yield " ".join(list(words)[:_QUERY_WORDS]), [focus.row]

    def _queries_about(self, subject: str, foci: list[Focus]) -> Iterator[tuple[str, list[str]]]:
        rows = [self._log.rows[focus.row].model_copy(update={"text": focus.text}) for focus in foci]
        plan, ids = self._log.plan.model_copy(update={"constraints": rows}), [row.id for row in rows]
        offered: list[str] = []
        while (query := follow_up_query(self._runtime, plan, subject, ids, offered)) and query.query not in offered:
            offered.append(query.query)
            yield query.query, query.constraint_ids
        if not foci[0].own_pages and not sole_value(subject):
            yield subject, ids

    def _action(self, action: ActionKind, reason: str, *arguments: str) -> NextAction:
        left = self._state.searches.left
        return NextAction(action=action, reason=reason, argv=self._argv(*arguments), searches_left=left)

    def _argv(self, command: str, *arguments: str) -> list[str]:
        return ["danseo", *self._flags, "case", command, self._state.case, *arguments]


def _terms(query: str) -> frozenset[str]:
    return frozenset(map(squash, query.split()))
