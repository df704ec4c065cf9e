"""How much text each element holds, and how much of it is links."""

from dataclasses import dataclass

from danseo.markup import Element

_HEADLINE_CHARS = 15


@dataclass(slots=True)
class Weight:
    chars: int = 0
    linked: int = 0
    links: int = 0
    headlines: int = 0
    """The characters in links that are long enough to be titles rather than menu entries."""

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
        # An unclosed <a> swallows whole paragraphs, which are still no link text.
        if element.tag == "a" and weight.chars and element.get("href") is not None and weight.chars < 300:
            weight.linked, weight.links = weight.chars, 1
            weight.headlines = weight.chars if weight.chars >= _HEADLINE_CHARS else 0
        if element is not root:
            total = weights[element.getparent()]  # type: ignore[index]
            total.chars += weight.chars + _length(element.tail)
            total.linked += weight.linked
            total.links += weight.links
            total.headlines += weight.headlines
    return weights


def _length(text: str | None) -> int:
    return len("".join(text.split())) if text else 0
