"""The parts of a case's pages that an agent asks to read, each with its reference."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from danseo._evidence.leads import PassageIndex
from danseo._research.case.calc.sheets import Sheet
from danseo._research.case.focus import Focus
from danseo._research.case.references import Document, Library, parse
from danseo.errors import InputError
from danseo.korean.names import name_key
from danseo.korean.text import squash
from danseo.models.case_report import Line, Reading
from danseo.models.evidence import Passage

DEFAULT_MAX_CHARS = 2_000

_BEST = 6
_BEST_ELSEWHERE = 2
_NEAREST = 3
_OPENING = 2
_LINE_OVERHEAD = 4

Place = tuple[Document, Passage]


def best_for(library: Library, focus: Focus, only: Document | None) -> list[Line]:
    """The closest passages: from the subject's own pages first, then others that name it."""
    if only:
        return as_lines(closest(places_in([only]), focus.text, _BEST))
    own = places_in(map(library.document, focus.own_pages))
    others = places_in(library.document(number) for number in focus.pages if number not in focus.own_pages)
    if focus.subject:
        name = name_key(focus.subject)
        others = [(d, p) for d, p in others if name in name_key(f"{d.page.title} {p.heading} {p.text}")]
    best = closest(own, focus.text, _BEST - _BEST_ELSEWHERE * bool(others))
    # A page's opening answers more hops than any other part.
    opening = [place for place in own if place[1].kind == "sentence"][:_OPENING]
    rest = closest(others, f"{focus.subject or ''} {focus.text}", _BEST_ELSEWHERE if own else _BEST)
    return as_lines([*best, *(place for place in opening if place not in best), *rest])


def matching(documents: Sequence[Document], texts: Sequence[str]) -> tuple[list[Line], list[str]]:
    """For each text, the passages that have all of its words. Failing that, the closest, and a note that says so."""
    places, found, notes = places_in(documents), [], []
    for text in texts:
        words = [squash(word) for word in text.split()]
        if not words:
            raise InputError("--find needs a word to look for.")
        exact = [(d, p) for d, p in places if all(word in squash(p.text) for word in words)]
        exact = exact or [(d, p) for d, p in places if _has_with_title(d, p, words)]
        near = [] if exact or len(words) == 1 else closest(places, text, _NEAREST)
        if not exact and (near or len(texts) > 1):
            notes.append(f"no passage has all of: {text}{'; the closest are shown' * bool(near)}")
        found.append(exact or near)
    # In turns, so that a text with many passages does not push the others past the limit.
    in_turns = (place for turn in zip_longest(*found) for place in turn if place)
    return as_lines({(d.number, p.number): (d, p) for d, p in in_turns}.values()), notes


def _has_with_title(document: Document, passage: Passage, words: list[str]) -> bool:
    """A page seldom repeats its subject's name, so 한라산 높이 finds the 높이 on the page titled 한라산."""
    rest = [word for word in words if word not in squash(document.page.title or "")]
    return bool(rest) and all(word in squash(passage.text) for word in rest)


def part(document: Document, ref: str) -> list[Line]:
    """A whole page, a table or list, or the page from one passage on."""
    passage, sheet = document.passage(ref), parse(ref)[2]
    if sheet and not passage:
        rows = document.sheet(f"{document.ref}:{sheet}").rows
        return as_lines((document, document.row_passages[row.ref]) for row in rows if row.ref in document.row_passages)
    return as_lines((document, p) for p in document.passages[passage.number - 1 if passage else 0 :])


def contents(document: Document) -> Iterator[str]:
    """What a page has besides its text."""
    if not document.page.is_evidence:
        yield f"{document.ref} is {document.page.state}: {document.page.reason or 'it has no text'}"
    if sheets := [f"{ref} ({len(sheet.rows)} rows)" for ref, sheet in document.sheets.items()]:
        yield f"tables and lists: {', '.join(sheets[:12])}{' …' * (len(sheets) > 12)}"
    for number, attachment in enumerate(document.page.attachments[:3], 1):
        yield f"attachment {document.ref}:f{number}: {attachment.url}"
    if document.page.links or document.page.next:
        following = f"; the following page is {document.ref}:next" if document.page.next else ""
        yield f"{len(document.page.links)} links, which --links lists{following}"


def paged(case: str, lines: Sequence[Line], notes: Iterable[str], offset: int, max_chars: int) -> Reading:
    """As many lines from `offset` on as fit. A line that is too long by itself is cut, and the cut is marked."""
    shown: list[Line] = []
    room = max_chars
    for line in lines[offset:]:
        room -= len(line.ref) + len(line.text) + _LINE_OVERHEAD
        if room < 0 and shown:
            break
        shown.append(Line(ref=line.ref, text=line.text[:max_chars] + "…" * (len(line.text) > max_chars)))
    end = offset + len(shown)
    return Reading(case=case, lines=shown, next_offset=end if end < len(lines) else None, notes=list(notes))


def places_in(documents: Iterable[Document]) -> list[Place]:
    return [(document, passage) for document in documents for passage in document.passages]


def closest(places: list[Place], text: str, count: int) -> list[Place]:
    numbered = [replace(passage, number=number) for number, (_, passage) in enumerate(places)]
    telling = [passage for passage in numbered if passage.kind != "heading"]
    return [places[passage.number] for passage in PassageIndex(numbered).rank(text).best(telling, count)]


def as_lines(places: Iterable[Place]) -> list[Line]:
    """Each page comes under its title, and each row under its table's headers."""
    lines: list[Line] = []
    last_page, last_sheet = None, None
    for document, passage in places:
        if document.number != last_page and passage.number > 1:
            lines.append(Line(ref=f"{document.ref}:1", text=f"[{document.passages[0].text[:80]}]"))
        sheet = document.sheet_of(passage)
        if sheet and sheet is not last_sheet:
            lines.append(Line(ref=sheet.ref, text=_header(sheet, passage)))
        lines.append(Line(ref=document.ref_of(passage), text=passage.text))
        last_page, last_sheet = document.number, sheet
    return lines


def _header(sheet: Sheet, row: Passage) -> str:
    columns = f"| {' | '.join(sheet.columns)} | " * (row.kind == "row")
    return f"{columns}({len(sheet.rows)} rows{f'; {sheet.cut}' if sheet.cut else ''})"
