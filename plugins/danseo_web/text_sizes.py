"""How much text each element holds, and how much of it is links."""

import re
from dataclasses import dataclass

from danseo.markup import Element

_JOINING_WORD = re.compile(r" ?[가-힣]")
_HEADLINE_CHARS = 15
# An unclosed <a> swallows whole paragraphs, which are still no link text.
_LONGEST_LINK = 300


@dataclass(slots=True)
class TextSize:
    chars: int = 0
    linked: int = 0
    links: int = 0
    headlines: int = 0
    """The characters in links that are long enough to be titles rather than menu entries."""
    in_sentence: int = 0
    """The links that a Korean word follows, as in a sentence."""

    @property
    def prose(self) -> int:
        return self.chars - self.linked

    @property
    def content_chars(self) -> float:
        """Titles count for a little, so that a board's list counts for more than the footer."""
        return self.prose + self.headlines / 4


TextSizes = dict[Element, TextSize]


def measure(root: Element) -> TextSizes:
    sizes = {element: TextSize(_length(text) if (text := element.text) else 0) for element in root.iter()}
    for element, size in reversed(sizes.items()):
        if element.tag == "a" and 0 < size.chars < _LONGEST_LINK and element.get("href") is not None:
            size.linked, size.links = size.chars, 1
            size.in_sentence = bool(_JOINING_WORD.match(element.tail or ""))
            size.headlines = size.chars if size.chars >= _HEADLINE_CHARS else 0
        if element is not root:
            total = sizes[element.getparent()]  # type: ignore[index]
            total.chars += size.chars + (_length(tail) if (tail := element.tail) else 0)
            total.linked += size.linked
            total.links += size.links
            total.in_sentence += size.in_sentence
            total.headlines += size.headlines
    return sizes


def _length(text: str) -> int:
    return len("".join(text.split()))
