"""The passages that a call prints, so that the agent can decide without reading on."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice

from danseo._evidence.leads import PassageIndex
from danseo._evidence.passages import is_title
from danseo._evidence.quotes import quoted_passages
from danseo._research.case.evidence import Judged
from danseo._research.case.focus import counter_of, focus_on
from danseo._research.case.reading import Place, as_lines, closest, places_in
from danseo._research.case.references import Library
from danseo._research.case.slots import SOUGHT
from danseo._research.case.state import CaseState
from danseo.models.case_report import PossibleAnswer, ShownPassage
from danseo.models.evidence import MAX_QUOTE_CHARS, Dossier
from danseo.models.log import SearchEntry
from danseo.models.plan import ASK, Constraint

_MAX_CHARS = 2200
_CANDIDATES = 3
_PER_ROW = 2
_VALUES = 3
_CLOSE = 0.3
_FAINT, _FAINT_ASK = 0.2, 0.1
"""Below these, not even the leading candidate's best lead is shown."""
_RIVAL = 0.5
"""What a lead needs if it is about another than the leading candidate."""
_NEARBY = 0.3

Wanted = tuple[str | None, Place]
"""A passage, with the row that it is shown for."""


class Briefing:
    """`pages` and `searches` are those that the call has added."""

    def __init__(
        self, state: CaseState, library: Library, pages: Collection[int] = (), searches: Sequence[SearchEntry] = ()
    ) -> None:
        self._state, self._library, self._pages, self._searches = state, library, pages, searches
        self._rows = [
            row for row in state.log.rows.values() if state.rows[row.id].status in ("pending", "contradicted")
        ]

    def passages(self, seen: Collection[tuple[int, int]]) -> list[ShownPassage]:
        """The most telling ones that fit, less those `seen`, page by page."""
        rows_of: dict[tuple[int, int], list[str]] = {}
        places: dict[int, list[Place]] = {}
        room = _MAX_CHARS
        for row, (document, passage) in self._wanted():
            key = document.number, passage.number
            if key not in rows_of and key not in seen and not is_title(passage) and room > 0:
                room -= len(passage.text[:MAX_QUOTE_CHARS])
                rows_of[key] = []
                places.setdefault(document.number, []).append((document, passage))
            if key in rows_of and row and row not in rows_of[key]:
                rows_of[key].append(row)
        ordered = [place for page in places.values() for place in sorted(page, key=lambda place: place[1].number)]
        shown = {document.ref_of(p): (p, rows_of[document.number, p.number]) for document, p in ordered}
        lines = []
        for line in as_lines(ordered):
            own, rows = shown.get(line.ref, (None, []))
            about = " ".join(self._state.log.rows[row].text for row in rows)
            text = PassageIndex([own]).rank(about).window(own.text) if own else line.text
            lines.append(ShownPassage(ref=line.ref, text=text + "…" * (text != line.text), rows=rows))
        return lines

    def keys(self) -> set[tuple[int, int]]:
        """Of the passages that an earlier call has shown, as far as the state tells."""
        refs = {passage.ref for passage in self.passages(())}
        return {(d.number, p.number) for _, (d, p) in self._wanted() if d.ref_of(p) in refs}

    def values(self) -> list[PossibleAnswer]:
        found: dict[str, str] = {}
        is_plain = not (self._state.log.constraints or self._state.log.items)
        for judged in _close(self._ask_leads(), 0 if is_plain else _FAINT):
            for value in judged.finding.values:
                holding = (d.ref_of(p) for d, p in self._quoted(judged) if value in p.text)
                found.setdefault(value, next(holding, f"p{judged.page}:{judged.finding.passage or 1}"))
        return [PossibleAnswer(value=value, ref=ref) for value, ref in islice(found.items(), _VALUES)]

    def _wanted(self) -> Iterator[Wanted]:
        """The most telling first."""
        state = self._state
        yield from self._of(ASK, self._ask_leads()[:1])
        # In a chain, the rows and the ask are about other things than the leading candidate.
        for row in sorted(self._rows, key=lambda row: row.id != ASK):
            yield from self._anywhere(row)
        own = {row.id: _best_first(state.candidates.judged(row.id)) for row in state.log.constraints}
        for row_id, leads in own.items():
            yield from self._of(row_id, _close(leads, _FAINT)[:1])
        for row in self._rows:
            yield from self._about_its_subject(row)
        for search in self._searches:
            found = [result.url for result in search.results.results[:_CANDIDATES]]
            documents = [document for document in self._library.readable() if document.page.url in found]
            yield from ((None, place) for place in closest(places_in(documents), search.results.query, _PER_ROW))
        yield from self._of(ASK, self._ask_leads()[1:_PER_ROW])
        for row in self._rows:
            yield from self._of(row.id, _close(own.get(row.id, ()))[1:_PER_ROW])
        for row in self._rows:
            new = (j for j in state.evidence.judged[row.id] if j.page in self._pages)
            yield from self._of(row.id, _close(new, _RIVAL)[:1])
        leading = list(state.candidates.entities.get(SOUGHT, ()))
        for entity in [] if SOUGHT in state.slots.values else list(state.candidates.ranking)[:_CANDIDATES]:
            for row in state.candidates.rows if entity not in leading else ():
                about = (
                    j for j in state.evidence.judged[row.id] if state.evidence.entity(j.finding.candidate) == entity
                )
                yield from self._of(row.id, _close(about, _RIVAL)[:1])

    def _ask_leads(self) -> list[Judged]:
        state = self._state
        if state.log.ask not in self._rows:
            return []
        subject = state.slots.likely_subject(ASK)
        of_subject = state.candidates.judged(ASK)
        is_known = subject in state.slots.values or (state.log.constraints and not state.log.collects)
        found = of_subject if is_known else state.evidence.judged[ASK]
        return _close(found, _FAINT_ASK if state.log.constraints or state.log.items else 0)

    @cached_property
    def _everything(self) -> tuple[list[Place], PassageIndex]:
        documents = (document for document in self._library.readable() if document.number in self._state.log.pages)
        places = [place for place in places_in(documents) if place[1].kind != "heading"]
        return places, PassageIndex([replace(passage, number=n) for n, (_, passage) in enumerate(places)])

    def _anywhere(self, row: Constraint) -> Iterator[Wanted]:
        """The passage of any page that has most of the row. One of a page with more of the question goes first."""
        places, index = self._everything
        shares = index.rank(self._state.slots.worded(row).text).shares(_NEARBY)
        close = [number for number, share in shares.items() if share >= _CLOSE]
        close.sort(key=lambda number: -shares[number] * self._topicality[places[number][0].number])
        on_topic = (places[number] for number in close if self._topicality[places[number][0].number] >= _RIVAL)
        yield from ((row.id, place) for place in islice(on_topic, 1))

    @cached_property
    def _topicality(self) -> dict[int, float]:
        """For each page, how close its best passage comes to the question or to a search."""
        places, index = self._everything
        log, best = self._state.log, defaultdict[int, float](float)
        for text in (log.plan.problem, *(search.results.query for search in log.searches[-_CANDIDATES:])):
            shares = index.rank(text).shares(_NEARBY)
            top = max(shares.values(), default=1)
            for number, share in shares.items():
                best[places[number][0].number] = max(best[places[number][0].number], share / top)
        return best

    def _about_its_subject(self, row: Constraint) -> Iterator[Wanted]:
        """For a row about a bound value or an item. A page's opening answers more hops than any other part."""
        focus = focus_on(self._state, row)
        is_bound = self._state.slots.likely_subject(row.id) in self._state.slots.values or row in self._state.log.items
        own = places_in(map(self._library.document, focus.own_pages))
        if is_bound:
            places = own or places_in(map(self._library.document, focus.pages))
            text = focus.text if own else f"{focus.subject} {focus.text}"
            yield from ((row.id, place) for place in closest(places, text, _PER_ROW))
        if row in self._state.log.items and (counter := counter_of(self._state.log.plan)):
            # The page may say 중경상 where the question says 다친, but it counts them in the same unit.
            counting = (place for place in own if re.search(rf"\d ?{re.escape(counter)}", place[1].text))
            yield from ((row.id, place) for place in islice(counting, _PER_ROW))
        yield from ((None, place) for place in islice((p for p in own if p[1].kind == "sentence"), 1))

    def _of(self, row: str, found: Iterable[Judged]) -> Iterator[Wanted]:
        return ((row, place) for judged in found for place in self._quoted(judged))

    def _quoted(self, judged: Judged) -> list[Place]:
        document, first = self._library.document(judged.page), judged.finding.passage or 1
        onward = Dossier(passages=tuple(document.passages[first - 1 : first + 9]))
        return [(document, passage) for passage in quoted_passages(judged.finding.quote, onward)[:3]]


def _best_first(found: Iterable[Judged]) -> list[Judged]:
    return sorted(found, key=lambda judged: (judged.finding.judge is None, -judged.finding.closeness))


def _close(found: Iterable[Judged], least: float = _CLOSE) -> list[Judged]:
    return [judged for judged in _best_first(found) if judged.finding.judge or judged.finding.closeness >= least]
