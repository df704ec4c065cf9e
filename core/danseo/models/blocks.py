"""The structure of a page, and its Markdown: one line for each heading, paragraph, list item and table row."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from pydantic import Discriminator, Field, Tag

from danseo.models.base import Model

_LONGEST_REPEATED_VALUE = 5


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2

    def markdown(self) -> str:
        return f"{'#' * self.level} {_one_line(self.text)}"


@dataclass(frozen=True)
class Paragraph:
    text: str

    def markdown(self) -> str:
        return _prose_line(self.text)


class ItemList(Model):
    items: list[str]
    """The further lines of an item, such as a list inside it, follow a line break and are indented in Markdown."""
    start: int | None = None
    """The number of the first item, or None for bullets."""

    def markdown(self) -> str:
        lines = []
        for offset, item in enumerate(self.items):
            first, *further = item.split("\n")
            lines.append(f"{'-' if self.start is None else f'{self.start + offset}.'} {_one_line(first)}")
            lines += [f"  {_prose_line(line)}" for line in further if line.strip()]
        return "\n".join(lines)


class Table(Model):
    caption: str | None = None
    rows: list[list[str]] = Field(default_factory=list)
    """Header rows first, with merged cells repeated and empty cells kept."""
    header_rows: int = 1
    """How many rows are column headers. 0 when each row is a label and its value."""
    truncated: bool = False

    def markdown(self) -> str:
        # A bar inside a cell becomes a wide one, since content has no backslash escapes.
        lines = ["| " + " | ".join(_one_line(cell).replace("|", "｜") for cell in row) + " |" for row in self.rows]
        if self.header_rows and self.rows:
            lines.insert(self.header_rows, "|" + " --- |" * len(self.rows[0]))
        return "\n".join([_prose_line(self.caption), *lines] if self.caption else lines)


Block = Heading | Paragraph | ItemList | Table


def _kind_of(block: object) -> str:
    if not isinstance(block, dict):
        return type(block).__name__
    return next((kind for key, kind in _KIND_BY_KEY.items() if key in block), "Paragraph")


_KIND_BY_KEY = {"level": "Heading", "items": "ItemList", "rows": "Table"}

TaggedBlock = Annotated[
    Annotated[Heading, Tag("Heading")]
    | Annotated[Paragraph, Tag("Paragraph")]
    | Annotated[ItemList, Tag("ItemList")]
    | Annotated[Table, Tag("Table")],
    Discriminator(_kind_of),
]
"""A block as a model's field, which comes back from JSON as the kind that it was."""


def to_markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(filter(None, (block.markdown() for block in blocks)))


def to_lines(blocks: Iterable[Block]) -> list[str]:
    """The text alone, for where structure cannot nest. List numbers are kept."""
    lines = []
    for block in blocks:
        if isinstance(block, Table):
            lines += [block.caption or "", *(" ".join(filter(None, _unmerged(row))) for row in block.rows)]
        elif isinstance(block, ItemList):
            lines += [line.strip().removeprefix("- ") for line in block.markdown().split("\n")]
        else:
            lines.append(block.text)
    return [line for line in lines if line]


def _unmerged(row: list[str]) -> list[str]:
    """A title across the whole row, once."""
    return row[:1] if len(set(row)) == 1 and len(row[0]) > _LONGEST_REPEATED_VALUE else row


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _prose_line(text: str) -> str:
    """Only a table's rows begin with a bar."""
    line = _one_line(text)
    return f"｜{line[1:]}" if line.startswith("|") else line
