"""What a reference points to: page `p1`, passage `p1:7`, table `p1:t2`, row `p1:t2:r5`, list `p1:l1`."""

import re
from collections import defaultdict, deque
from functools import cached_property
from itertools import zip_longest

from danseo._evidence.entities import Entity, PageEntities, split_page
from danseo._evidence.passages import passages_of
from danseo._research.case.calc.sheets import Row, Sheet
from danseo._research.case.log import CaseLog
from danseo.errors import InputError
from danseo.korean.text import squash
from danseo.models.blocks import ItemList, Table
from danseo.models.cases import Citation
from danseo.models.evidence import Identity, Passage

_REFERENCE = re.compile(r"p([0-9]{1,9})(?::([0-9]{1,9})|:([tl][0-9]{1,9})(?::r([0-9]{1,9}))?)?")
ITEM_COLUMN = "item"


class Document:
    """One page of a case, with its parts by reference."""

    def __init__(self, log: CaseLog, number: int) -> None:
        self.number = number
        self.page = log.page(number).page
        self.ref = f"p{number}"
        self._log = log
        self._notice = log.notice_of(number)
        self.date = (self._notice.date if self._notice else None) or self.page.date

    @cached_property
    def passages(self) -> list[Passage]:
        return passages_of(self.page)

    @cached_property
    def sheets(self) -> dict[str, Sheet]:
        tables = [self._table(f"{self.ref}:t{n}", table) for n, table in enumerate(self.page.tables, 1)]
        lists = [self._list(f"{self.ref}:l{n}", items) for n, items in enumerate(self.page.lists, 1)]
        return {sheet.ref: sheet for sheet in (*tables, *lists)}

    @cached_property
    def row_passages(self) -> dict[str, Passage]:
        """By the row's reference. A row that the page's text lacks, as when it was cut, cannot be cited."""
        by_text: dict[str, deque[Passage]] = defaultdict(deque)
        for passage in self.passages:
            if passage.kind == "row" or passage.position is not None:
                by_text[squash(passage.text)].append(passage)
        blocks: list[Table | ItemList] = [*self.page.tables, *self.page.lists]
        found = {}
        for block, sheet in zip(blocks, self.sheets.values(), strict=True):
            lines = [line for line in block.markdown().split("\n") if not line.startswith(" ")]
            for row, line in zip(sheet.rows, lines[len(lines) - len(sheet.rows) :], strict=True):
                if waiting := by_text[squash(line)]:
                    found[row.ref] = waiting.popleft()
        return found

    @property
    def subject(self) -> Identity:
        return self._split.own.identity

    def ref_of(self, passage: Passage) -> str:
        """A table's row goes by its place in the table."""
        row_ref = self._row_refs.get(passage.number) if passage.kind == "row" else None
        return row_ref or f"{self.ref}:{passage.number}"

    def sheet_of(self, passage: Passage) -> Sheet | None:
        return self.sheets.get(self._row_refs.get(passage.number, "").partition(":r")[0])

    @cached_property
    def _row_refs(self) -> dict[int, str]:
        return {passage.number: ref for ref, passage in self.row_passages.items()}

    def sheet(self, ref: str) -> Sheet:
        if ref not in self.sheets:
            raise InputError(
                f"there is no {ref}. {self.ref} has {', '.join(list(self.sheets)[:20]) or 'no table or list'}."
            )
        return self.sheets[ref]

    def passage(self, ref: str) -> Passage | None:
        """None for the page itself, or a whole table or list."""
        _, number, sheet, row = parse(ref)
        if number is not None:
            if not 0 < number <= len(self.passages):
                raise InputError(f"there is no {ref}: {self.ref} has {len(self.passages)} passages.")
            return self.passages[number - 1]
        rows = self.sheet(f"{self.ref}:{sheet}").rows if sheet else ()
        if row is None:
            return None
        if (found := self.row_passages.get(f"{self.ref}:{sheet}:r{row}")) is None:
            raise InputError(f"there is no whole row {ref}: {self.ref}:{sheet} has {len(rows)} rows.")
        return found

    def require_evidence(self) -> None:
        if not self.page.is_evidence:
            raise InputError(f"{self.ref} is {self.page.state}, so it is no evidence. Add it with `case add --page`.")
        since = self._log.plan.since
        if since and (self.date is None or self.date < since):
            age = f"of {self.date}" if self.date else "undated"
            raise InputError(
                f"{self.ref} is {age}, and the question needs a page of {since} or later. It is only a lead."
            )

    def cite(self, passage: Passage) -> Citation:
        entity = self._entities[passage.number]
        is_own = entity is self._split.own
        title = self.page.title if is_own or entity.is_entry else None
        return Citation(
            ref=self.ref_of(passage),
            page=self.number,
            text=passage.text,
            context=" | ".join(filter(None, dict.fromkeys([title, passage.heading]))),
            candidate=entity.identity,
            listed_by=self._split.own.identity if entity.is_entry else None,
        )

    def cite_sheet(self, ref: str) -> Citation:
        """The whole table has no text of its own: its cells are reached through a calculation."""
        rows = (self.row_passages.get(row.ref) for row in self.sheet(ref).rows)
        heading = next(filter(None, rows), Passage(number=0, text="")).heading
        context = " | ".join(filter(None, [self.page.title, heading]))
        return Citation(ref=ref, page=self.number, text="", context=context, candidate=self._split.own.identity)

    @cached_property
    def _split(self) -> PageEntities:
        target = self._log.plan.target
        owner = split_page(self._notice, passages_of(self._notice), target).own.identity if self._notice else None
        return split_page(self.page, self.passages, target, owner)

    @cached_property
    def _entities(self) -> dict[int, Entity]:
        return {p.number: entity for entity in (self._split.own, *self._split.others) for p in entity.passages}

    def _table(self, ref: str, table: Table) -> Sheet:
        width = max(map(len, table.rows), default=0)
        headers = list(zip_longest(*table.rows[: table.header_rows], fillvalue=""))
        named = [" ".join(dict.fromkeys(filter(None, column))) for column in headers]
        columns = (*named, *(str(place + 1) for place in range(len(named), width)))
        rows = (Row(f"{ref}:r{n}", columns, tuple(cells)) for n, cells in enumerate(table.rows[table.header_rows :], 1))
        return Sheet(ref, columns, tuple(rows), "the table was cut" if table.truncated else self._cut)

    def _list(self, ref: str, items: ItemList) -> Sheet:
        rows = (Row(f"{ref}:r{n}", (ITEM_COLUMN,), (item,)) for n, item in enumerate(items.items, 1))
        return Sheet(ref, (ITEM_COLUMN,), tuple(rows), self._cut)

    @property
    def _cut(self) -> str | None:
        if self.page.state == "truncated":
            return "the page was cut"
        return "it is paged, or a script loads more" if self.page.unloaded_tables else None


class Library:
    """The documents of a case, each taken apart when it is first needed."""

    def __init__(self, log: CaseLog) -> None:
        self._log = log
        self._documents: dict[int, Document] = {}

    def document(self, number: int) -> Document:
        if number not in self._documents:
            self._documents[number] = Document(self._log, number)
        return self._documents[number]

    def document_at(self, ref: str) -> Document:
        return self.document(parse(ref)[0])

    def readable(self) -> list[Document]:
        return [self.document(number) for number, entry in self._log.pages.items() if entry.page.is_evidence]


def parse(ref: str) -> tuple[int, int | None, str | None, int | None]:
    """The page, the passage, the table or list (`t2`), and the row."""
    match = _REFERENCE.fullmatch(squash(ref))
    if not match:
        raise InputError(f"{ref!r} is no reference. Write p1 for a page, p1:7, p1:t2, p1:t2:r5 or p1:l1.")
    page, passage, sheet, row = match.groups()
    return int(page), int(passage) if passage else None, sheet, int(row) if row else None
