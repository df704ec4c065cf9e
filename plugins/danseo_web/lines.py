"""Collects inline text into lines, which end where a browser would end them."""

import re

from danseo.markup import REMOVED, Element, clean, spell_raised_digits, text_of
from danseo.models.blocks import Block, Heading, Paragraph
from danseo_web.alt_text import alt_text
from danseo_web.elements import HEADINGS

_BLOCK_TAGS = {
    "address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details", "div", "dl", "dt",
    "fieldset", "figcaption", "figure", "footer", "form", "header", "hgroup", "hr", "li", "main", "menu", "nav", "ol",
    "p", "pre", "section", "summary", "table", "tbody", "td", "tfoot", "th", "thead", "tr", "ul", *HEADINGS,
}  # fmt: skip
_OWN_BOX_TAGS = {"a", "button", "label", "time", "data", "img", "input", "math", "small", "sup", "sub", REMOVED}
_OWN_BOX_STYLE = re.compile(
    r"display\s*:\s*(?!inline\s*(?:;|$))\w|float\s*:|(?:margin|padding)-(?:left|right)\s*:\s*[1-9]"
)
_BLOCK_STYLE = re.compile(r"display\s*:\s*(?:block|table-row|list-item)")
# Word processors and blog editors cut a number into several runs wherever the typing paused.
_EDITOR_CLASS = re.compile(r"(?:se[-_]|hrt|hwp|Mso|ql-|cs?\d|s\d|NormalTextRun|TextRun)")
_KEEPS_LINES = re.compile(r"white-space\s*:\s*(?:pre|break-spaces)", re.IGNORECASE)
_WHOLE_NUMBER = re.compile(r"\d,\d{3}$")
_UNIT = re.compile(r"(?<![A-Za-z])(?:[ckm]?m|ft|in)$")
_NEEDS_NO_SIGN = re.compile(r"[\[(*†‡※®™°]|(?:st|nd|rd|th|TM)$|[가-힣]")
_LONGEST_HEADING = 200
_LONGEST_ICON_TEXT = 15


class Lines:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.heading: Element | None = None
        self.verbatim: Element | None = None
        self._pieces: list[str] = []
        self._edges: list[Element] = []
        """The elements that began or ended since the last text."""
        self._closing: dict[Element, str] = {}
        """The bracket to write at the end of each raised or lowered element."""
        self._alts: set[str] = set()

    def add(self, text: str | None) -> None:
        if not text:
            return
        if self._edges:
            if text[0].isdigit() and self._before[-1:].isdigit() and _are_apart(self._before, text, self._edges):
                self._pieces.append(" ")
            self._edges.clear()
        first, *further = text.split("\n") if self.verbatim is not None else [text]
        self._pieces.append(first)
        for line in further:
            self.end()
            self._pieces.append(line)

    def end(self) -> None:
        if not self._pieces:
            return
        if text := line_of("".join(self._pieces)):
            level = HEADINGS[str(self.heading.tag)] if self.heading is not None and len(text) <= _LONGEST_HEADING else 0
            self.blocks.append(Heading(text, level) if level else Paragraph(text))
        self._pieces.clear()

    def enter(self, element: Element) -> None:
        tag, style = element.tag, element.get("style", "")
        self._edges.append(element)
        if tag == "br" and self.heading is not None:
            self.add(" ")
        elif tag == "br" or tag in _BLOCK_TAGS:
            self.end()
        elif tag in ("sup", "sub"):
            self._shift(element)
        elif tag == "img" and (alt := alt_text(element)) and not self._repeats(alt):
            self.add(f" {alt} ")
        elif style and _BLOCK_STYLE.search(style):
            self.add(" ")
        if tag in HEADINGS:
            self.heading = element
        if self.verbatim is None and (tag == "pre" or (style and _KEEPS_LINES.search(style))):
            self.verbatim = element
        self.add(element.text)

    def leave(self, element: Element) -> None:
        if self._closing:
            self.add(self._closing.pop(element, None))
        self._edges.append(element)
        if element.tag in _BLOCK_TAGS:
            self.end()
        if element is self.heading:
            self.heading = None
        if element is self.verbatim:
            self.verbatim = None

    def _shift(self, element: Element) -> None:
        """Writes the sign that shows raised or lowered text as such: 10^3, 101_2, or a footnote's [2]."""
        text, before = text_of(element), self._before
        if not text or _NEEDS_NO_SIGN.match(text) or (element.tail or "")[:1] in ("/", "⁄"):
            return
        holder = element.getparent()
        if element.find(".//a") is not None or element.get("href") or (holder is not None and holder.tag == "a"):
            self._closing[element] = "]"
            self.add("[")
        elif element.tag == "sub":
            if before[-1:].isdigit() and text[0].isdigit():
                self._sign("_", element, text)
        elif before[-1:].strip() and _UNIT.search(before[-4:]) is None:
            self._sign("^", element, text)

    def _sign(self, sign: str, element: Element, text: str) -> None:
        """Without brackets, 30^1명 would seem to state 1명."""
        holder = element.getparent()
        following = element.tail or (None if holder is None or holder.tag in _BLOCK_TAGS else holder.tail)
        is_followed = following[0].isalnum() if following else element.getnext() is not None
        if text[-1].isdigit() and is_followed:
            self._closing[element] = ")"
            sign += "("
        self.add(sign)

    def _repeats(self, alt: str) -> bool:
        """Blogs give every picture the post's title. A short text, such as an icon's, is rightly repeated."""
        is_repeat = len(alt) > _LONGEST_ICON_TEXT and alt in self._alts
        self._alts.add(alt)
        return is_repeat

    @property
    def _before(self) -> str:
        return self._pieces[-1] if self._pieces else ""


def line_of(text: str) -> str:
    return spell_raised_digits(clean(text))


def _are_apart(before: str, after: str, edges: list[Element]) -> bool:
    """Whether the digits on the two sides of these tags belong to two numbers."""
    if _WHOLE_NUMBER.search(before[-5:]):
        return True
    if any(edge.tag in _OWN_BOX_TAGS or _OWN_BOX_STYLE.search(edge.get("style", "")) for edge in edges):
        return True
    classes = [name for edge in edges if (name := edge.get("class")) and not _EDITOR_CLASS.match(name)]
    # Counters and share prices draw each digit in an element of its own.
    kinds = {re.sub(r"\d", "", name) for name in classes}
    is_counter = len(before) == len(after) == len(kinds) == 1 and "ball" not in classes[0]
    return bool(classes) and not is_counter
