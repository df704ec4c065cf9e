"""Finds the following page of a list or an article."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from danseo.markup import Element, text_of
from danseo.urls import web_url
from danseo_web.elements import is_small, names_of
from danseo_web.links import link_url

_PAGER_WORDS = {"paging", "pagination", "paginate", "pager", "pagenation", "pagenavi", "pagenum", "pages", "pg"}
_CURRENT_WORDS = {"on", "active", "current", "cur", "selected", "now", "this"}
_SIDE_WORDS = {
    "swiper", "slick", "slide", "slider", "bx", "owl", "carousel", "gallery", "banner", "popup", "modal", "layer",
    "comment", "comments", "cmt", "reply", "cbox", "review", "related", "recommend", "sidebar",
}  # fmt: skip
_NEXT = re.compile(
    r"(?:다음|next)(?: ?(?:페이지|쪽|page|목록))?(?:으?로)?(?: ?(?:이동|가기|보기))?\W*|[>›▶]", re.IGNORECASE
)
_NEXT_PAGE = re.compile(r"\W*(?:다음 ?(?:페이지|쪽)|next page).{0,8}", re.IGNORECASE)
_PAGE_NUMBER = re.compile(r"(?:현재 ?페이지|page|열린)?\W*(\d{1,6})\W*(?:페이지)?", re.IGNORECASE)
_PAGE_IN_URL = re.compile(r"(?:[?&](?:\w{0,9}page(?:_?(?:no|num|index))?|pg)=|/page/)(\d{1,6})", re.IGNORECASE)
_MOST_ELEMENTS = 150
_NEAR_ANCESTORS = 3
_SIDE_WITHIN = 4


class NextPage(NamedTuple):
    url: str | None
    """None where only a script turns the page."""
    holders: list[Element]
    """The elements around the pager, innermost first. Empty for a link in the page's head."""


def find_next_pages(root: Element, base: str) -> list[NextPage]:
    """What each pager and each `next` link offers, best first. Call this before anything is removed."""
    base = web_url(base) or ""
    offers = [*_from_pagers(root), *_from_links(root, base)]
    pages = (
        NextPage(link_url(link, base), [] if place.tag == "link" else list(place.iterancestors()))
        for place, link in offers
    )
    own = (page for page in pages if not any(map(_is_side_part, page.holders[:_SIDE_WITHIN])))
    return sorted(own, key=lambda page: page.url is None)


def next_page_of(regions: Sequence[Element], offered: Sequence[NextPage]) -> NextPage | None:
    """The first that stands in the content or close to it."""
    near = {holder for region in regions for holder in (region, *islice(region.iterancestors(), _NEAR_ANCESTORS))}
    for page in offered:
        is_inside = not set(regions).isdisjoint(page.holders)
        if not page.holders or is_inside or not near.isdisjoint(page.holders[:_NEAR_ANCESTORS]):
            return page
    return None


def _from_pagers(root: Element) -> Iterator[tuple[Element, Element]]:
    for pager in root.iter("div", "nav", "ul", "ol", "p", "td", "span"):
        if len(pager) and _is_pager(pager) and (link := _following(pager)) is not None:
            yield pager, link


def _from_links(root: Element, base: str) -> Iterator[tuple[Element, Element]]:
    in_url = _PAGE_IN_URL.search(base)
    following = str(int(in_url[1]) + 1 if in_url else 2)
    for link in root.iter("a", "link"):
        if not link.text and link.get("rel") is None:
            continue
        is_marked = "next" in link.get("rel", "").lower().split()
        url = link_url(link, base) if is_marked or _says_next_page(link, following) else None
        # Blogs give the same mark to the link to their next post.
        if url and (not is_marked or _is_page_of(url, base) or _number(link) or _is_next(link)):
            yield link, link


def _is_side_part(element: Element) -> bool:
    return element.tag in ("aside", "header") or not _SIDE_WORDS.isdisjoint(names_of(element))


def _says_next_page(link: Element, following: str) -> bool:
    """It needs no pager around it: it says "next page", or has the following number in its text and its address."""
    text = (link.text or "").strip("[] \n\t")
    if text == following:
        return following in _PAGE_IN_URL.findall(link.get("href", ""))
    return bool(_NEXT_PAGE.fullmatch(text))


def _is_pager(element: Element) -> bool:
    names = names_of(element)
    is_named = (
        not _PAGER_WORDS.isdisjoint(names) or "page" in names or "pagina" in element.get("aria-label", "").lower()
    )
    return is_named and not _is_side_part(element) and is_small(element, _MOST_ELEMENTS)


def _following(pager: Element) -> Element | None:
    """The link with the number after the current one. The arrow often skips ten pages, so it is the second choice."""
    controls = [link for link in pager.iter("a", "button") if _is_enabled(link)]
    numbered = {_number(link): link for link in controls}
    current = next(_current_numbers(pager), None)
    if current is not None and current + 1 in numbered:
        return numbered[current + 1]
    arrow = next((link for link in controls if _is_next(link)), None)
    # On the last page the arrow is still drawn, and leads to that page again.
    named = re.findall(r"\d+", f"{arrow.get('href')} {arrow.get('onclick')}") if arrow is not None else []
    is_stuck = current is not None and str(current) in named and str(current + 1) not in named
    return None if is_stuck else arrow


def _current_numbers(pager: Element) -> Iterator[int]:
    """The numbers that are marked as current, and then those that are no link."""
    parts = list(pager.iterdescendants())
    marked = [part for part in parts if part.get("aria-current") or not _CURRENT_WORDS.isdisjoint(names_of(part))]
    unlinked = [part for part in parts if part.tag in ("strong", "b", "em") or _is_plain(part)]
    return filter(None, map(_number, [*marked, *unlinked]))


def _is_plain(part: Element) -> bool:
    holder = part.getparent()
    return (
        not len(part) and part.get("href") is None and part.tag != "button" and holder is not None and holder.tag != "a"
    )


def _number(element: Element) -> int | None:
    match = _PAGE_NUMBER.fullmatch(text_of(element))
    return int(match[1]) if match else None


def _is_enabled(link: Element) -> bool:
    is_off = any("disabled" in names_of(part) for part in (link, *islice(link.iterancestors(), 1)))
    is_dead = link.tag == "a" and link.get("href") is None and link.get("onclick") is None
    return not (is_off or is_dead) and link.get("disabled") is None and link.get("aria-disabled") != "true"


def _is_next(link: Element) -> bool:
    labels = [text_of(link), link.get("title"), link.get("aria-label"), *(icon.get("alt") for icon in link.iter("img"))]
    return any(_NEXT.fullmatch(label) for label in labels if label) or (not labels[0] and "next" in names_of(link))


def _is_page_of(url: str, base: str) -> bool:
    stem = base.removesuffix("/")
    return bool(_PAGE_IN_URL.search(url) or re.fullmatch(rf"{re.escape(stem)}/\d{{1,2}}/?", url))
