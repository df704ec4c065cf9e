"""The passages that a call prints, so that the agent can decide without reading on."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice

from danseo._evidence.leads import PassageIndex
from danseo._evidence.passages import is_title
from danseo._evidence.quotes import quoted_passages
from danseo._research.case.evidence import Judged
from danseo._research.case.focus import focus_on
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
"""A lead below this is shown only for the leading candidate."""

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
        for judged in self._ask_leads():
            for value in judged.finding.values:
                holding = (d.ref_of(p) for d, p in self._quoted(judged) if value in p.text)
                found.setdefault(value, next(holding, f"p{judged.page}:{judged.finding.passage or 1}"))
        return [PossibleAnswer(value=value, ref=ref) for value, ref in islice(found.items(), _VALUES)]

    def _wanted(self) -> Iterator[Wanted]:
        """The most telling first."""
        state = self._state
        yield from self._of(ASK, self._ask_leads()[:_PER_ROW])
        leading = list(state.candidates.entities.get(SOUGHT, ()))
        for row in state.log.constraints:
            own = _best_first(state.candidates.judged(row.id))
            yield from self._of(row.id, own[: 1 if row not in self._rows else _PER_ROW])
        for row in self._rows:
            yield from self._about_its_subject(row)
        for search in self._searches:
            found = [result.url for result in search.results.results[:_CANDIDATES]]
            documents = [document for document in self._library.readable() if document.page.url in found]
            yield from ((None, place) for place in closest(places_in(documents), search.results.query, _PER_ROW))
        for row in self._rows:
            yield from self._of(row.id, _close(j for j in state.evidence.judged[row.id] if j.page in self._pages)[:1])
        for entity in [] if SOUGHT in state.slots.values else list(state.candidates.ranking)[:_CANDIDATES]:
            for row in state.candidates.rows if entity not in leading else ():
                about = (
                    j for j in state.evidence.judged[row.id] if state.evidence.entity(j.finding.candidate) == entity
                )
                yield from self._of(row.id, _close(about)[:1])

    def _ask_leads(self) -> list[Judged]:
        state = self._state
        if state.log.ask not in self._rows:
            return []
        subject = state.slots.likely_subject(ASK)
        of_subject = state.candidates.judged(ASK)
        is_known = subject in state.slots.values or (state.log.constraints and not state.log.collects)
        return _best_first(of_subject if is_known else state.evidence.judged[ASK])

    def _about_its_subject(self, row: Constraint) -> Iterator[Wanted]:
        """For a row about a bound value or an item. A page's opening answers more hops than any other part."""
        focus = focus_on(self._state, row)
        is_bound = self._state.slots.likely_subject(row.id) in self._state.slots.values or row in self._state.log.items
        own = places_in(map(self._library.document, focus.own_pages))
        if is_bound:
            places = own or places_in(map(self._library.document, focus.pages))
            text = focus.text if own else f"{focus.subject} {focus.text}"
            yield from ((row.id, place) for place in closest(places, text, _PER_ROW))
        yield from ((None, place) for place in islice((p for p in own if p[1].kind == "sentence"), 1))

    def _of(self, row: str, found: Iterable[Judged]) -> Iterator[Wanted]:
        return ((row, place) for judged in found for place in self._quoted(judged))

    def _quoted(self, judged: Judged) -> list[Place]:
        document, first = self._library.document(judged.page), judged.finding.passage or 1
        onward = Dossier(passages=tuple(document.passages[first - 1 : first + 9]))
        return [(document, passage) for passage in quoted_passages(judged.finding.quote, onward)[:3]]


def _best_first(found: Iterable[Judged]) -> list[Judged]:
    return sorted(found, key=lambda judged: (judged.finding.judge is None, -judged.finding.closeness))


def _close(found: Iterable[Judged]) -> list[Judged]:
    return [judged for judged in _best_first(found) if judged.finding.closeness >= _CLOSE]
