"""Inline text, broken where a browser would break it."""

import re

from danseo.markup import Element, clean
from danseo.models.blocks import Block, Heading, Paragraph

HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCK_TAGS = {
    "address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details", "div", "dl", "dt",
    "fieldset", "figcaption", "figure", "footer", "form", "header", "hgroup", "hr", "li", "main", "menu", "nav", "ol",
    "p", "pre", "section", "summary", "table", "tbody", "td", "tfoot", "th", "thead", "tr", "ul", *HEADINGS,
}  # fmt: skip
_KEEPS_LINES = re.compile(r"white-space\s*:\s*(?:pre|break-spaces)", re.IGNORECASE)
_EXPONENT = re.compile(r"[-−+]?\d+")
_LONGEST_HEADING = 200


class Lines:
    """Collects inline text until something ends the line."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.heading: Element | None = None
        self.verbatim: Element | None = None
        self._pieces: list[str] = []

    def add(self, text: str | None) -> None:
        if not text:
            return
        first, *further = text.split("\n") if self.verbatim is not None else [text]
        self._pieces.append(first)
        for line in further:
            self.end()
            self._pieces.append(line)

    def end(self) -> None:
        if not self._pieces:
            return
        if text := clean("".join(self._pieces)):
            level = HEADINGS[str(self.heading.tag)] if self.heading is not None and len(text) <= _LONGEST_HEADING else 0
            self.blocks.append(Heading(text, level) if level else Paragraph(text))
        self._pieces.clear()

    def enter(self, element: Element) -> None:
        tag = element.tag
        if tag == "br" and self.heading is not None:
            self.add(" ")
        elif tag == "br" or tag in _BLOCK_TAGS:
            self.end()
        elif tag == "sup" and self._follows_digit and _EXPONENT.fullmatch(element.text or ""):
            self.add("^")  # or 10³ would read as 103
        elif tag == "img" and _is_label(element):
            self.add(element.get("alt"))
        if tag in HEADINGS:
            self.heading = element
        if self.verbatim is None and (tag == "pre" or _KEEPS_LINES.search(element.get("style", ""))):
            self.verbatim = element
        self.add(element.text)

    def leave(self, element: Element) -> None:
        if element.tag in _BLOCK_TAGS:
            self.end()
        if element is self.heading:
            self.heading = None
        if element is self.verbatim:
            self.verbatim = None

    @property
    def _follows_digit(self) -> bool:
        return bool(self._pieces) and self._pieces[-1][-1:].isdigit()


def _is_label(image: Element) -> bool:
    """Older sites draw their headings and table headers."""
    holder = image.getparent()
    if holder is None or holder.tag not in (*HEADINGS, "th", "dt"):
        return False
    return (
        image.getprevious() is None and image.getnext() is None and not clean(f"{holder.text or ''}{image.tail or ''}")
    )
