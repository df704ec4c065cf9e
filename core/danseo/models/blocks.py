"""The structure of a page, and its Markdown: one line for each heading, paragraph, list item and table row."""

from collections.abc import Iterable
from dataclasses import dataclass

from pydantic import Field

from danseo.models.base import Model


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
        return _one_line(self.text)


class ItemList(Model):
    items: list[str]
    start: int | None = None
    """The number of the first item, or None for bullets."""

    def markdown(self) -> str:
        if self.start is None:
            return "\n".join(f"- {_one_line(item)}" for item in self.items)
        return "\n".join(f"{number}. {_one_line(item)}" for number, item in enumerate(self.items, self.start))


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
        return "\n".join([_one_line(self.caption), *lines] if self.caption else lines)


Block = Heading | Paragraph | ItemList | Table


def to_markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(filter(None, (block.markdown() for block in blocks)))


def _one_line(text: str) -> str:
    return " ".join(text.split())
