"""How much text each element holds, and how much of it is links."""

import re
from dataclasses import dataclass

from danseo.markup import Element

_JOINING_WORD = re.compile(r" ?[가-힣]")
_HEADLINE_CHARS = 15
# An unclosed <a> swallows whole paragraphs, which are still no link text.
_LONGEST_LINK = 300


@dataclass(slots=True)
class Weight:
    chars: int = 0
    linked: int = 0
    links: int = 0
    headlines: int = 0
    """The characters in links that are long enough to be titles rather than menu entries."""
    woven: int = 0
    """The links that a Korean word follows, as in a sentence."""

    @property
    def prose(self) -> int:
        return self.chars - self.linked

    @property
    def substance(self) -> float:
        """Titles count for a little, so that a board's list outweighs the footer."""
        return self.prose + self.headlines / 4


Weights = dict[Element, Weight]


def weigh(root: Element) -> Weights:
    weights = {element: Weight(_length(element.text)) for element in root.iter()}
    for element, weight in reversed(weights.items()):
        if element.tag == "a" and 0 < weight.chars < _LONGEST_LINK and element.get("href") is not None:
            weight.linked, weight.links = weight.chars, 1
            weight.woven = bool(_JOINING_WORD.match(element.tail or ""))
            weight.headlines = weight.chars if weight.chars >= _HEADLINE_CHARS else 0
        if element is not root:
            total = weights[element.getparent()]  # type: ignore[index]
            total.chars += weight.chars + _length(element.tail)
            total.linked += weight.linked
            total.links += weight.links
            total.woven += weight.woven
            total.headlines += weight.headlines
    return weights


def _length(text: str | None) -> int:
    return len("".join(text.split())) if text else 0
