"""Finding the part of a page that holds its content."""

from danseo.markup import Element
from danseo_web.chrome import is_body, marks_content, names_of
from danseo_web.weights import Weights

_CONTENT_WORDS = frozenset(["content", "contents", "container", "main", "article", "board", "bbs"])
# The share of the page's text, once its chrome is gone, that an element must hold to be taken for the whole.
_SHARE_OF_MARKED = 0.6
_SHARE_OF_NAMED = 0.75
_SHARE_OF_BODY = 0.5
_SHORTEST_BODY = 200


def main_region(root: Element, weights: Weights) -> Element:
    """The innermost element that the markup calls content and that holds most of the text, or else the whole page."""
    total = weights[root].substance
    region = root
    for element, weight in weights.items():
        if weight.substance < total * _SHARE_OF_BODY or not weight.chars or element.tag in ("td", "tr", "p", "li"):
            continue
        if is_body(element) and weight.prose >= _SHORTEST_BODY and not _has_data_beside(element):
            return element
        if _is_post(region) or next(element.iterancestors("table"), None) is not None:
            continue
        if weight.substance >= total * _needed_share(element) and not _has_data_beside(element):
            region = element
    return region


def _needed_share(element: Element) -> float:
    if marks_content(element):
        return _SHARE_OF_MARKED
    return float("inf") if _CONTENT_WORDS.isdisjoint(names_of(element)) else _SHARE_OF_NAMED


def _is_post(region: Element) -> bool:
    return region.tag == "article"


def _has_data_beside(inner: Element) -> bool:
    """Boards and shops put labelled details beside the text, and they belong to it."""
    parent = inner.getparent()
    return parent is not None and _labels(parent) > _labels(inner)


def _labels(element: Element) -> int:
    return sum(1 for _ in element.iter("th", "dt"))
