"""Removes menus, footers, comments and advertisements, which are known by their tags and class names."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from danseo.markup import Element, remove
from danseo_web.elements import (
    HEADINGS,
    holds,
    holds_details,
    is_body,
    is_inside,
    marks_content,
    names_of,
    outermost_matches,
)
from danseo_web.notices import NO_RESULTS, notice_in
from danseo_web.text_sizes import TextSize, TextSizes, measure

_BOILERPLATE_ROLES = {
    "navigation", "banner", "contentinfo", "complementary", "search", "dialog", "alertdialog", "menu", "menubar",
    "toolbar", "tooltip",
}  # fmt: skip
_BOILERPLATE_WORDS = {
    "gnb", "lnb", "snb", "tnb", "navbar", "allmenu", "topmenu", "leftmenu", "breadcrumb", "breadcrumbs", "footer",
    "sidebar", "aside", "skipnav", "quickmenu", "ad", "ads", "adsbygoogle", "advert", "advertisement", "popup",
    "modal", "tooltip", "copyright", "kogl", "copykogl", "satisfaction", "paging", "pagination", "pager", "logo",
}  # fmt: skip
# A restaurant's menu and a market share go by these words too.
_AMBIGUOUS_WORDS = {
    "nav", "navi", "navigation", "menu", "submenu", "sitemap", "skip", "quick", "util", "toolbar", "sns", "share",
    "sharing", "social", "banner", "cookie", "cookies", "subscribe", "newsletter", "location", "side",
}  # fmt: skip
_RANKING_WORDS = {"popular", "recommend", "recommended"}
_OTHER_POST_WORDS = {
    "comment", "comments", "commentlist", "cmt", "reply", "replies", "cbox", "disqus", "livere", "trackback",
    "related", "relation", "relate", *_RANKING_WORDS,
}  # fmt: skip
_CONTENT_WORDS = {
    "article", "post", "entry", "view", "board", "bbs", "content", "contents", "news", "title", "tit", "card",
    "section", "table", "tbl", "accordion", "panel", "detail", "product",
}  # fmt: skip
_BOXES = {"div", "section", "article", "aside", "ul", "ol", "li", "dl", "form", "table"}
_SMALL_PRINT = re.compile(
    r"copyright\s*(?:[©ⓒ]|\(c\)|\d{4})|all rights? reserved"
    r"|무단\s?전재.{0,12}금지|^\s*개인정보\s?(?:처리|취급)\s?방침\s*$"
    r"|공식 전자정부 누리집|(?:페이지|정보).{0,30}만족(?:하십니까|하셨|하시나요)",
    re.IGNORECASE,
)
_BULK = 0.6
_SHORTEST_CONTENT = 100
_NEAR_ANCESTORS = 6
_LONGEST_BOILERPLATE = 1000
_LONGEST_CONTROL = 20
_LONGEST_SMALL_PRINT = 500


def drop_boilerplate(root: Element, known: Sequence[Element]) -> None:
    """An element that holds the content is kept whatever its name is, because names mislead and tags stay unclosed."""
    sizes = measure(root)
    total = sizes[root].prose
    with_prose = (element for element, size in sizes.items() if size.chars > size.linked)
    marks = [element for element in with_prose if marks_content(element) and not _is_teaser_or_comment(element)]
    anchors = known or sorted(marks, key=lambda mark: sizes[mark].prose)[-1:]
    anchors = [anchor for anchor in anchors if anchor in sizes and sizes[anchor].prose]
    holders = {holder for anchor in anchors for holder in (anchor, *anchor.iterancestors())}

    def is_boilerplate(element: Element) -> bool:
        size = sizes[element]
        if element in holders or element.tag == "body" or not size.chars:
            return False
        if _is_other_posts(element):
            return bool(anchors) or size.prose < total
        if not _is_site_part(element, size):
            return False
        least = _SHORTEST_CONTENT if element.tag in ("nav", "aside") else 0
        is_bulk = size.prose > max(total * _BULK, size.linked, least)
        return not is_bulk or (_is_footer(element) and size.prose < _LONGEST_BOILERPLATE)

    found = outermost_matches(root, is_boilerplate)
    rest = sizes[root].content_chars - sum(sizes[element].content_chars for element in found)
    is_post = any(anchor.tag == "article" or is_body(anchor) for anchor in anchors)
    if rest < _SHORTEST_CONTENT and not known and not is_post:
        for content in _misnamed_content(found, sizes):
            holders.update(takewhile(lambda holder: holder not in holders, (content, *content.iterancestors())))
        found = outermost_matches(root, is_boilerplate)
    remove(found)


def _misnamed_content(boilerplate: Sequence[Element], sizes: TextSizes) -> Iterator[Element]:
    """What a page is for, where names would leave nothing of it: a ranking of popular posts, or a message."""
    for element in boilerplate:
        if not _RANKING_WORDS.isdisjoint(names_of(element)) and not _is_site_part(element, sizes[element]):
            yield from (part for part in element.iter() if not _RANKING_WORDS.isdisjoint(names_of(part)))
        elif not _is_footer(element):
            yield from (part for part in element.iter() if _is_message(f"{part.text or ''} {part.tail or ''}"))


def _is_message(text: str) -> bool:
    notice = notice_in(text) if len(text.strip()) > 10 else None
    return bool(NO_RESULTS.search(text)) or (notice is not None and notice.state == "blocked")


def _is_footer(element: Element) -> bool:
    return element.tag == "footer" or "footer" in names_of(element)


def drop_small_print(region: Element, sizes: TextSizes) -> None:
    """Removes a footer that has no telling name, by phrases such as a copyright line."""
    limit = min(_LONGEST_SMALL_PRINT, sizes[region].chars * 0.3)

    def is_footer(element: Element) -> bool:
        return 0 < sizes[element].chars <= limit and any(map(_SMALL_PRINT.search, element.itertext()))

    remove(outermost_matches(region, is_footer))


def drop_controls(region: Element, sizes: TextSizes) -> None:
    """Buttons. One in a cell or a heading, or with a long label, may be a post's title or a folded question."""

    def is_control(element: Element) -> bool:
        is_button = element.tag == "button" or (
            element.tag == "a" and not {"btn", "button"}.isdisjoint(names_of(element))
        )
        return (
            is_button
            and sizes[element].chars <= _LONGEST_CONTROL
            and not is_inside(element, "th", "td", "dt", *HEADINGS)
        )

    remove(outermost_matches(region, is_control))


def _is_other_posts(element: Element) -> bool:
    return element.tag in _BOXES and not _OTHER_POST_WORDS.isdisjoint(names_of(element))


def _is_teaser_or_comment(mark: Element) -> bool:
    """Teasers and comments are often marked up as <article> too."""
    holders = (mark, *mark.iterancestors("li", "ol", "ul", "section"))
    return (mark.tag != "main" and any(map(_is_other_posts, holders))) or is_inside(mark, "aside", "footer")


def _is_site_part(element: Element, size: TextSize) -> bool:
    if element.tag in ("nav", "footer") or element.get("role") in _BOILERPLATE_ROLES:
        return True
    if element.tag == "aside":
        return not (is_inside(element, "article", "main") and size.linked < size.prose and holds_details(element))
    names = names_of(element)
    if element.tag == "header" or (element.tag == "div" and "header" in names):
        return not any(map(_is_content_area, (element, *islice(element.iterancestors(), _NEAR_ANCESTORS))))
    if not names or element.tag in ("td", "th", "tr") or ("logo" not in names and _is_in_heading(element)):
        return False
    if not _BOILERPLATE_WORDS.isdisjoint(names):
        return True
    is_links = size.linked > size.chars * 0.4 and not holds(element, "th")
    return is_links and not _AMBIGUOUS_WORDS.isdisjoint(names)


def _is_in_heading(element: Element) -> bool:
    """A heading's id is made from its words."""
    parent = element.getparent()
    return element.tag in HEADINGS or (parent is not None and parent.tag in HEADINGS)


def _is_content_area(element: Element) -> bool:
    return marks_content(element) or (
        element.tag not in ("body", "html") and not _CONTENT_WORDS.isdisjoint(names_of(element))
    )
