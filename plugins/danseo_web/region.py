"""Finds the element that holds a page's content. In doubt it takes the larger, since any line may be evidence."""

import re
from collections import Counter
from itertools import takewhile

from danseo.markup import Element, text_of
from danseo_web.article import SHORTEST_ARTICLE, Article
from danseo_web.elements import HEADINGS, holds, holds_details, is_inside, names_of
from danseo_web.metadata import Metadata
from danseo_web.text_sizes import TextSizes

_BYLINE = re.compile(r"등록일|작성[일자]|조회수")
_KOREAN_FIGURE = re.compile(r"\d ?[만천억]? ?[원명월일시]|\d-\d{3,4}-\d")
_LEAD_WORDS = {"lead", "summary", "subtitle", "subheading", "standfirst"}
_SHARE_OF_KEPT = 0.9
_LONGEST_INTRODUCTION = 1000


def main_regions(root: Element, sizes: TextSizes, article: Article, head: Metadata) -> list[Element]:
    """The innermost element around the text that trafilatura keeps, after what stands between it and its title."""
    large = (
        element
        for element, size in sizes.items()
        if size.content_chars > sizes[root].content_chars / 2
        and element.tag not in ("p", "li")
        and not is_inside(element, "table")
    )
    whole = takewhile(lambda element: not _has_content_beside(element, sizes), large)
    inner_first = [element for element in whole if sizes[element].chars < sizes[root].chars][::-1]
    marked = next((each for each in inner_first if each.tag in ("main", "article") or each.get("role") == "main"), None)
    # trafilatura is made for articles. On other pages it leaves out notes that belong to the marked content.
    may_narrow = head.is_article or marked is None
    kept = article.chars if may_narrow and inner_first else Counter()
    regions = (each for each in inner_first if each is marked or kept[each] > kept[root] * _SHARE_OF_KEPT)
    region = next(regions, root)
    return [*_introduction(region, sizes, head), region]


def _has_content_beside(inner: Element, sizes: TextSizes) -> bool:
    """True if its siblings hold more of its kind, further paragraphs, or the details of a post or a product."""
    for sibling in (*inner.itersiblings(preceding=True), *inner.itersiblings()):
        is_peer = sibling.tag == inner.tag and sibling.get("class") == inner.get("class") and not inner.get("id")
        if sizes[sibling].prose and (is_peer or _has_details(sibling, sizes)):
            return True
    return inner.tag != "main" and any(sizes[after].prose for after in inner.itersiblings("p", "table", "ol"))


def _has_details(element: Element, sizes: TextSizes) -> bool:
    size = sizes[element]
    text = text_of(element) if size.chars < SHORTEST_ARTICLE else ""
    return holds_details(element) or bool(_BYLINE.search(text) or (not size.links and _KOREAN_FIGURE.search(text)))


def _introduction(region: Element, sizes: TextSizes, head: Metadata) -> list[Element]:
    """The elements from the title down to the text: a law's line of effect, a chosen season, a list of facts.

    A news article has tools and pictures there, so it keeps only its lead, as does a page with no title near.
    """
    if not (head.is_article or holds(region, "h1") or _has_title(region, head.titles)):
        before: list[Element] = []
        chars = 0
        for holder in (region, *region.iterancestors()):
            for sibling in holder.itersiblings(preceding=True):
                chars += sizes[sibling].prose
                before.append(sibling)
                if chars < _LONGEST_INTRODUCTION and _has_title(sibling, head.titles):
                    return before[::-1]
    return [*filter(_is_lead, region.itersiblings(preceding=True))][::-1]


def _is_lead(element: Element) -> bool:
    return element.tag == "p" or element.tag in HEADINGS or not _LEAD_WORDS.isdisjoint(names_of(element))


def _has_title(element: Element, titles: str) -> bool:
    """It has a heading that the metadata repeats, or a top heading that is no link to the home page."""
    for heading in element.iter(*HEADINGS):
        text = text_of(heading)
        is_top = heading.tag in ("h1", "h2") and not holds(heading, "a") and (heading.tag == "h1" or not titles)
        if text and (is_top or (len(text) > 3 and text in titles and not holds(heading, "img"))):
            return True
    return False
