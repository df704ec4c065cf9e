"""From elements to blocks, in the order and with the line breaks that a reader sees."""

from collections.abc import Collection, Iterator, Mapping
from itertools import groupby

from lxml import etree

from danseo.markup import Element, clean
from danseo.models.blocks import Block, ItemList, Paragraph, Table, to_lines
from danseo.models.grid import Cell, TableBuilder
from danseo_web.elements import HEADINGS, number_in
from danseo_web.lines import Lines, line_of
from danseo_web.tables import TABLE_PARTS, TableReader

_STRUCTURES = frozenset(["table", "ul", "ol", "dl"])
_PARTS = {"table": TABLE_PARTS, "dl": {"dt", "dd"}, "ul": {"li"}, "ol": {"li"}}
_PLAIN_TAGS = frozenset(["a", "b", "div", "em", "font", "p", "span", "strong"])
_MAX_NESTING = 24
_LONGEST_RECORD = 200


class BlockReader:
    """Reads the elements of one page."""

    def __init__(self, further_rows: Mapping[Element, Element] | None = None) -> None:
        """`further_rows` holds the rows that were taken out of each long table."""
        self._tables = TableBuilder()
        self._table_reader = TableReader(self, self._tables, further_rows or {})
        self._nesting = 0

    def blocks(self, root: Element, without: Collection[str] = ()) -> list[Block]:
        """`without` names the parts of the enclosing table or list, which an unclosed tag can push in here."""
        if not len(root) and root.tag not in HEADINGS and root.tag != "img" and "\n" not in (root.text or ""):
            return [Paragraph(text)] if (text := line_of(root.text or "")) else []
        lines = Lines()
        walk = etree.iterwalk(root, events=("start", "end"))
        for event, element in walk:
            if event == "end":
                lines.leave(element)
                lines.add(None if element is root else element.tail)
            elif element is not root and element.tag in without:
                walk.skip_subtree()
            elif element.tag in _STRUCTURES and self._nesting < _MAX_NESTING and not (element is root and without):
                walk.skip_subtree()
                lines.end()
                lines.blocks += self._structure(element)
            else:
                lines.enter(element)
        lines.end()
        return lines.blocks

    def text(self, element: Element, without: Collection[str] = ()) -> str:
        """Its blocks on one line. Most cells and links have one piece of text, which needs no walk."""
        inner = element
        while len(inner) == 1 and not (inner.text or "").strip() and inner[0].tag in _PLAIN_TAGS:
            if (inner[0].tail or "").strip():
                break
            inner = inner[0]
        if len(inner):
            return " ".join(" ".join(to_lines(self.blocks(element, without))).split())
        return line_of(inner.text or "")

    def _structure(self, element: Element) -> list[Block]:
        parts = _PARTS[str(element.tag)]
        self._nesting += 1
        if element.tag == "table":
            blocks = self.blocks(element, parts) + self._table_reader.blocks(element)
        elif element.tag == "dl":
            blocks = self.blocks(element, parts) + self._definitions(element)
        else:
            blocks = self._list(element)
        self._nesting -= 1
        return blocks

    def _definitions(self, definitions: Element) -> list[Block]:
        parts = _PARTS["dl"]
        rows: list[list[Cell]] = []
        for tag, group in groupby(_members(definitions, parts), key=lambda part: part.tag):
            cell = Cell([block for part in group for block in self.blocks(part, parts)], is_header=tag == "dt")
            if tag == "dt" or not rows:
                rows.append([])
            rows[-1].append(cell)
        return self._tables.blocks(rows)

    def _list(self, element: Element) -> list[Block]:
        items = list(_members(element, {"li"}))
        step = -1 if element.get("reversed") is not None else 1
        number = number_in(element.get("start"), len(items) if step < 0 else 1)
        blocks = self.blocks(element, {"li"}) if not items else []
        strays = _strays(element) if items else {}
        for item in [None, *items]:
            if item is not None:
                number = number_in(item.get("value"), number)
                _add_item(blocks, self.blocks(item, {"li"}), number if element.tag == "ol" else None, _is_record(item))
                number += step
            for stray in strays.get(item, ()):
                blocks += [Paragraph(stray)] if isinstance(stray, str) else self.blocks(stray, _without_items(stray))
        return blocks


def _without_items(stray: Element) -> Collection[str]:
    return () if stray.tag in _STRUCTURES else {"li"}


def _strays(element: Element) -> dict[Element | None, list[Element | str]]:
    """What stands in a list outside its items, by the item before it."""
    strays: dict[Element | None, list[Element | str]] = {None: [text] if (text := clean(element.text or "")) else []}
    item = None
    for child in element:
        if child.tag == "li":
            item = child
        else:
            strays.setdefault(item, []).append(child)
        if text := clean(child.tail or ""):
            strays.setdefault(item, []).append(text)
    return strays


def _is_record(item: Element) -> bool:
    """Its lines may be the fields of one entry, such as a rank, a title and an artist."""
    return next(item.iter("br", "ul", "ol"), None) is None


def _add_item(blocks: list[Block], content: list[Block], number: int | None, is_record: bool) -> None:
    own = next((index for index, block in enumerate(content) if isinstance(block, Table)), len(content))
    lines = [block.markdown() if isinstance(block, ItemList) else to_lines([block])[0] for block in content[:own]]
    if lines:
        is_one_line = is_record and sum(map(len, lines)) <= _LONGEST_RECORD
        text = (" " if is_one_line else "\n").join(lines)
        last = blocks[-1] if blocks else None
        if isinstance(last, ItemList) and number == (None if last.start is None else last.start + len(last.items)):
            last.items.append(text)
        else:
            blocks.append(ItemList(items=[text.removeprefix("- ")], start=number))
    blocks += content[own:]


def _members(structure: Element, tags: Collection[str]) -> Iterator[Element]:
    """A list's own parts, however deep unclosed tags have buried them."""
    walk = etree.iterwalk(structure, events=("start",))
    next(walk)
    for _, element in walk:
        if element.tag in tags:
            yield element
        elif element.tag in _STRUCTURES:
            walk.skip_subtree()
