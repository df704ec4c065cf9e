"""Taking out what the markup calls the site's and not the page's: menus, footers, comments, advertisements."""

import re
from collections.abc import Sequence
from itertools import islice

from danseo.markup import Element, remove
from danseo_web.lines import HEADINGS
from danseo_web.names import holds, is_inside, marks_content, names_of, outermost_matches
from danseo_web.weights import Weight, Weights, weigh

_CHROME_ROLES = {
    "navigation", "banner", "contentinfo", "complementary", "search", "dialog", "alertdialog", "menu", "menubar",
    "toolbar", "tooltip",
}  # fmt: skip
_CHROME_WORDS = {
    "gnb", "lnb", "snb", "tnb", "navbar", "allmenu", "topmenu", "leftmenu", "breadcrumb", "breadcrumbs", "footer",
    "sidebar", "aside", "skipnav", "quickmenu", "ad", "ads", "adsbygoogle", "advert", "advertisement", "popup",
    "modal", "tooltip", "copyright", "kogl", "copykogl", "satisfaction", "paging", "pagination", "pager", "logo",
}  # fmt: skip
# A restaurant's menu and a market share go by these words too.
_AMBIGUOUS_WORDS = {
    "nav", "navi", "navigation", "menu", "submenu", "sitemap", "skip", "quick", "util", "toolbar", "sns", "share",
    "sharing", "social", "banner", "cookie", "cookies", "subscribe", "newsletter", "location", "side",
}  # fmt: skip
_FOREIGN_WORDS = {
    "comment", "comments", "commentlist", "cmt", "reply", "replies", "cbox", "disqus", "livere", "trackback",
    "related", "relation", "relate", "recommend", "recommended", "popular",
}  # fmt: skip
_CONTENT_WORDS = {
    "article", "post", "entry", "view", "board", "bbs", "content", "contents", "news", "title", "tit", "card",
    "section", "table", "tbl", "accordion", "panel", "detail", "product",
}  # fmt: skip
_BOXES = {"div", "section", "article", "aside", "ul", "ol", "li", "dl", "form", "table"}
_SMALL_PRINT = re.compile(
    r"copyright\s*(?:[©ⓒ]|\(c\)|\d{4})|all rights? reserved"
    r"|무단\s?전재.{0,12}금지|^\s*개인정보\s?(?:처리|취급)\s?방침\s*$",
    re.IGNORECASE,
)
_BULK = 0.6
_NEAR_ANCESTORS = 6
_LONGEST_CHROME = 1000
_LONGEST_CONTROL = 20
_LONGEST_SMALL_PRINT = 500


def drop_chrome(root: Element, known: Sequence[Element]) -> None:
    """Names mislead and tags stay unclosed, so what holds the content stays whatever it is called."""
    weights = weigh(root)
    total = weights[root].prose
    marks = [element for element in weights if marks_content(element) and not _is_teaser_or_comment(element)]
    anchors = known or sorted(marks, key=lambda mark: weights[mark].prose)[-1:]
    anchors = [anchor for anchor in anchors if anchor in weights and weights[anchor].prose]
    holders = {holder for anchor in anchors for holder in (anchor, *anchor.iterancestors())}

    def is_chrome(element: Element) -> bool:
        weight = weights[element]
        if element in holders or element.tag == "body" or not weight.chars:
            return False
        if _is_foreign(element):
            return bool(anchors) or weight.prose < total
        if not _is_furniture(element, weight):
            return False
        is_bulk = weight.prose > max(total * _BULK, weight.linked)
        is_certain = element.tag in ("nav", "aside", "footer") or "footer" in names_of(element)
        return not is_bulk or (is_certain and weight.prose < _LONGEST_CHROME)

    remove(outermost_matches(root, is_chrome))


def drop_small_print(region: Element, weights: Weights) -> None:
    """A footer that no name gives away, by what footers say."""
    limit = min(_LONGEST_SMALL_PRINT, weights[region].chars * 0.3)

    def is_footer(element: Element) -> bool:
        return 0 < weights[element].chars <= limit and any(map(_SMALL_PRINT.search, element.itertext()))

    remove(outermost_matches(region, is_footer))


def drop_controls(region: Element, weights: Weights) -> None:
    """Buttons. One in a cell or a heading, or with a long label, may be a post's title or a folded question."""

    def is_control(element: Element) -> bool:
        is_button = element.tag == "button" or (
            element.tag == "a" and not {"btn", "button"}.isdisjoint(names_of(element))
        )
        return (
            is_button
            and weights[element].chars <= _LONGEST_CONTROL
            and not is_inside(element, "th", "td", "dt", *HEADINGS)
        )

    remove(outermost_matches(region, is_control))


def _is_foreign(element: Element) -> bool:
    return element.tag in _BOXES and not _FOREIGN_WORDS.isdisjoint(names_of(element))


def _is_teaser_or_comment(mark: Element) -> bool:
    """Each of those may be an <article> of its own."""
    holders = (mark, *mark.iterancestors("li", "ol", "ul", "section"))
    return (mark.tag != "main" and any(map(_is_foreign, holders))) or is_inside(mark, "aside", "footer")


def _is_furniture(element: Element, weight: Weight) -> bool:
    if element.tag in ("nav", "footer") or element.get("role") in _CHROME_ROLES:
        return True
    if element.tag == "aside":
        return not (is_inside(element, "article") and holds(element, "th", "dt"))
    names = names_of(element)
    if element.tag == "header" or (element.tag == "div" and "header" in names):
        return not any(map(_is_content_area, (element, *islice(element.iterancestors(), _NEAR_ANCESTORS))))
    if not names or element.tag in ("td", "th", "tr") or ("logo" not in names and _is_in_heading(element)):
        return False
    if not _CHROME_WORDS.isdisjoint(names):
        return True
    is_links = weight.linked > weight.chars * 0.4 and not holds(element, "th")
    return is_links and not _AMBIGUOUS_WORDS.isdisjoint(names)


def _is_in_heading(element: Element) -> bool:
    """A heading's id is made from its words."""
    parent = element.getparent()
    return element.tag in HEADINGS or (parent is not None and parent.tag in HEADINGS)


def _is_content_area(element: Element) -> bool:
    return marks_content(element) or (
        element.tag not in ("body", "html") and not _CONTENT_WORDS.isdisjoint(names_of(element))
    )
