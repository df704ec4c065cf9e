"""A case's entries, less the retracted ones, with its pages and rows numbered."""

import re
from collections.abc import Sequence
from typing import TypeVar

from danseo.errors import InputError
from danseo.korean.text import squash
from danseo.models.cases import Entry, RetractEntry, RewordEntry, SetupEntry, SplitEntry
from danseo.models.log import PageEntry, PlanEntry, ReviewEntry, SearchEntry
from danseo.models.page import Page
from danseo.models.plan import ASK, Constraint

E = TypeVar("E")

DEFAULT_MAX_SEARCHES = 10


class CaseLog:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self.live = _live(entries)
        opening = self.of(PlanEntry)[1]
        self.plan = opening.plan
        self.max_searches = DEFAULT_MAX_SEARCHES if opening.max_searches is None else opening.max_searches
        self.setup = next(iter(self.of(SetupEntry).values()), SetupEntry())
        self.collects = self.setup.case_kind == "collect"
        self.searches = [entry for entry in entries if isinstance(entry, SearchEntry)]
        """Retracted ones too: they were made."""

        # A retracted page keeps its number, so that references are stable.
        numbers = [number for number, entry in enumerate(entries, 1) if isinstance(entry, PageEntry)]
        self.entry_of_page = dict(enumerate(numbers, 1))
        stored = self.of(PageEntry)
        self.pages = {page: stored[number] for page, number in self.entry_of_page.items() if number in stored}
        self._by_url = {entry.page.url: entry.page for entry in self.pages.values()}

        self.review = next(reversed(self.of(ReviewEntry).values()), None)

        self.constraints = list(self.plan.constraints)
        self.was: dict[str, str] = {}
        """For each row that was reworded with pages at hand, how it read before."""
        for number, entry in self.live.items():
            if isinstance(entry, SplitEntry | RewordEntry):
                self._amend(entry, has_pages=bool(numbers) and numbers[0] < number)
        self.items = [Constraint(id=f"i{number}", text=item) for number, item in enumerate(self.setup.each, 1)]
        self.ask = Constraint.model_construct(id=ASK, text=self.plan.ask or self.plan.problem)
        self.rows = {row.id: row for row in (*self.constraints, *self.items, self.ask)}

    def _amend(self, entry: SplitEntry | RewordEntry, *, has_pages: bool) -> None:
        ids, new = ([entry.row], entry.parts) if isinstance(entry, SplitEntry) else (entry.replaces, [entry.row])
        old = [row for row in self.constraints if row.id in ids]
        # An amendment lapses with the one that made its rows.
        if len(old) < len(ids):
            return
        place = self.constraints.index(old[0]) if old else len(self.constraints)
        kept = [row for row in self.constraints if row not in old]
        self.constraints = [*kept[:place], *new, *kept[place:]]
        if old and (self.was.keys() & ids or (has_pages and isinstance(entry, RewordEntry))):
            self.was |= dict.fromkeys((row.id for row in new), " / ".join(self.was.get(r.id, r.text) for r in old))

    def next_row_number(self) -> int:
        """One that no row has had, not even a retracted one."""
        splits = (part for entry in self.entries if isinstance(entry, SplitEntry) for part in entry.parts)
        reworded = (entry.row for entry in self.entries if isinstance(entry, RewordEntry))
        return (
            max(
                (int(re.sub(r"\D", "", row.id) or 0) for row in (*self.plan.constraints, *splits, *reworded)), default=0
            )
            + 1
        )

    def of(self, kind: type[E]) -> dict[int, E]:
        return {number: entry for number, entry in self.live.items() if isinstance(entry, kind)}

    def row(self, name: str) -> Constraint:
        """The row with this id, or the item with this name."""
        by_name = {**{squash(item.text): item for item in self.items}, **self.rows}
        if squash(name) not in by_name:
            raise InputError(f"there is no row {name!r}. The rows are {', '.join(self.rows)}.")
        return by_name[squash(name)]

    def constraint(self, name: str) -> Constraint:
        if (row := self.row(name)) not in self.constraints:
            raise InputError(f"{row.id} is no constraint. Give one of {', '.join(c.id for c in self.constraints)}.")
        return row

    def page(self, number: int) -> PageEntry:
        if number in self.pages:
            return self.pages[number]
        if number in self.entry_of_page:
            raise InputError(f"p{number} was retracted. Add the page again to use it.")
        raise InputError(f"there is no p{number}: the case has {len(self.entry_of_page)} pages.")

    def copy_of(self, page: Page) -> int | None:
        """The number of a page with the same address and text. One address may show several pages of a table."""
        return next((number for number, entry in self.pages.items() if _essence(entry.page) == _essence(page)), None)

    def notice_of(self, number: int) -> Page | None:
        """The page that this one is an attachment of."""
        return self._by_url.get(url) if (url := self.pages[number].attached_to) else None

    def entry_number(self, name: str) -> int:
        """Of `e7`, or of the entry that added `p3`."""
        match = re.fullmatch(r"([ep]?)([0-9]{1,9})", squash(name))
        if match and match[1] == "p":
            self.page(int(match[2]))
            return self.entry_of_page[int(match[2])]
        if not match or not 0 < int(match[2]) <= len(self.entries):
            raise InputError(f"there is no entry {name!r}. `case show --full` lists the entries.")
        return int(match[2])


def _essence(page: Page) -> tuple[object, ...]:
    # That a browser got no more than the fetch did is news: it must not be suggested again.
    is_whole = page.state == "ok" and not page.unloaded_tables
    reader = (
        None if is_whole else (page.source == "host", any(attempt.source == "browser" for attempt in page.attempts))
    )
    return page.url, page.state, page.unloaded_tables, page.date, page.content, reader


def _live(entries: Sequence[Entry]) -> dict[int, Entry]:
    """From the end backwards, since a retraction can itself be retracted."""
    retracted: set[int] = set()
    for number in range(len(entries), 0, -1):
        if number not in retracted and isinstance(entry := entries[number - 1], RetractEntry):
            retracted.add(entry.entry)
    return {number: entry for number, entry in enumerate(entries, 1) if number not in retracted}
