"""Finds the element that holds a page's content. In doubt it takes the larger, since any line may be evidence."""

import re
import warnings
from collections import Counter
from itertools import takewhile

from lxml import etree

from danseo.markup import Element, text_of
from danseo_web.elements import holds, is_body, is_inside, marks_content, names_of
from danseo_web.lines import HEADINGS
from danseo_web.text_sizes import TextSizes

_BYLINE = re.compile(r"등록일|작성[일자]|조회수")
_LEAD_WORDS = {"lead", "summary", "subtitle", "subheading", "standfirst"}
_SHORTEST_BODY = 200
_SHARE_OF_OUTER = 0.75
_SHARE_OF_KEPT = 0.95
_FINGERPRINT_CHARS = 10
# Beside so much text, what is left of the boilerplate is of no account.
_LONGEST_SEARCHED = 100_000


def main_regions(root: Element, sizes: TextSizes) -> list[Element]:
    """The element that holds the content, after its lead. The markup names it, or else trafilatura finds it."""
    large = [
        element
        for element, size in sizes.items()
        if size.content_chars > sizes[root].content_chars / 2
        and element.tag not in ("p", "li")
        and not is_inside(element, "table")
    ]
    partial = {element for element in large if _has_content_beside(element, sizes)}
    # A wrapper with nothing else in it is the same thing as what it wraps.
    partial_sizes = {sizes[element].chars for element in partial}
    region = _named([element for element in large if sizes[element].chars not in partial_sizes], sizes)
    if region is None:
        region = _found(root, list(takewhile(lambda element: element not in partial, large)), sizes)
    before = reversed(list(region.itersiblings(preceding=True)))
    return [*filter(_is_lead, before), region]


def _named(candidates: list[Element], sizes: TextSizes) -> Element | None:
    """The candidates lie one inside the other."""
    region = None
    for element in filter(marks_content, candidates):
        if is_body(element) and sizes[element].prose < _SHORTEST_BODY:
            continue
        if region is None or not is_body(region) or sizes[element].prose > sizes[region].prose * _SHARE_OF_OUTER:
            region = element
    return region


def _found(root: Element, candidates: list[Element], sizes: TextSizes) -> Element:
    """The innermost candidate around the text that trafilatura keeps. That text itself lacks short lines and spans."""
    total = sizes[root].chars
    narrower = [element for element in candidates if sizes[element].chars < total]
    if not narrower or not _SHORTEST_BODY < total < _LONGEST_SEARCHED:
        return root
    kept = _kept_chars(root)
    return next((element for element in reversed(narrower) if kept[element] > kept[root] * _SHARE_OF_KEPT), root)


def _kept_chars(root: Element) -> Counter[Element]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # urllib3, which it imports, complains of a missing SOCKS package
        import trafilatura

    # It changes the tree that it is given, and by now the markup is a fraction of the page's.
    markup = etree.tostring(root, method="html", encoding="unicode")
    text = "".join((trafilatura.extract(markup, fast=True, include_comments=False) or "").split())
    fingerprints = {text[start : start + _FINGERPRINT_CHARS] for start in range(len(text))}

    def kept(piece: str | None) -> int:
        squeezed = "".join((piece or "").split())
        return len(squeezed) if squeezed[:_FINGERPRINT_CHARS] in fingerprints else 0

    chars: Counter[Element] = Counter()
    for element in reversed(list(root.iter())):
        chars[element] = kept(element.text) + sum(chars[child] + kept(child.tail) for child in element)
    return chars


def _has_content_beside(inner: Element, sizes: TextSizes) -> bool:
    """More of its kind, further paragraphs, or the labelled details that boards and shops put next to the text."""
    for sibling in (*inner.itersiblings(preceding=True), *inner.itersiblings()):
        is_peer = sibling.tag == inner.tag and sibling.get("class") == inner.get("class") and not inner.get("id")
        if sizes[sibling].prose and (is_peer or _has_details(sibling, sizes)):
            return True
    return inner.tag != "main" and any(sizes[after].prose for after in inner.itersiblings("p", "table", "ol"))


def _has_details(element: Element, sizes: TextSizes) -> bool:
    return holds(element, "th", "dt") or (
        sizes[element].chars < _SHORTEST_BODY and bool(_BYLINE.search(text_of(element)))
    )


def _is_lead(element: Element) -> bool:
    return element.tag == "p" or element.tag in HEADINGS or not _LEAD_WORDS.isdisjoint(names_of(element))
