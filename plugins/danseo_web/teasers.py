"""Removes what trafilatura leaves out of an article and is about something else: teasers, galleries, sign-up forms."""

import re
from itertools import islice

from danseo.markup import Element, remove, text_of
from danseo_web.article import SHORTEST_ARTICLE, Article
from danseo_web.elements import HEADINGS, holds, holds_details, is_inside, names_of, outermost_matches
from danseo_web.text_sizes import TextSizes

_BOXES = {"div", "section", "article", "ul", "ol", "li", "p", "figure", "form", "span", *HEADINGS}
_SIDE_WORDS = {
    "gallery", "slideshow", "carousel", "promo", "teaser", "rail", "widget", "newsletter", "subscribe", "signup",
    "feedback",
}  # fmt: skip
# Such a link is a fact of the page itself: where to apply, whom to ask, what is attached.
_ADDRESS = re.compile(
    r"https?://|www\.|\w@\w|\.(?:pdf|hwpx?|docx?|xlsx?|zip)\b|(?:바로 ?가기|하기|신청서?|다운로드)\W*$", re.IGNORECASE
)
_SEE_ALSO = re.compile(r"\W*(?:(?:관련|연관|추천) ?기사|(?:read|see) (?:more|also)|also read|related)", re.IGNORECASE)
_LONGEST_BULLET = 3
_LONGEST_LABEL = 20
_LONGEST_SUMMARY = 400
_SHARE_OF_LONGEST_RUN = 0.3


def drop_teasers(region: Element, sizes: TextSizes, article: Article, is_stated_article: bool) -> None:
    """A page that is a list of posts keeps them all. `is_stated_article` says that its metadata calls it an article."""

    def is_teaser(element: Element) -> bool:
        if element.tag not in _BOXES or not sizes[element].chars:
            return False
        is_aside = not _SIDE_WORDS.isdisjoint(names_of(element)) or (is_stated_article and _is_extra(element))
        if not (is_aside or _is_headline_box(element, sizes)) or _holds_facts(element):
            return False
        return article.chars[element] < max(sizes[element].prose / 2, _LONGEST_LABEL)

    if not (is_stated_article or holds(region, "article") or is_inside(region, "article")):
        return
    teasers = outermost_matches(region, is_teaser)
    if not teasers:
        return
    text = _longest_run(region, sizes, article)
    is_main = is_stated_article or text > sum(sizes[teaser].chars for teaser in teasers)
    if is_main and text > max(SHORTEST_ARTICLE, article.chars[region] * _SHARE_OF_LONGEST_RUN):
        remove([*teasers, *(heading for heading in map(_heading_of, teasers) if heading is not None)])


def _is_extra(element: Element) -> bool:
    """A form, or an illustration. A caption with a date or a figure may state a fact, and stays."""
    if element.tag not in ("form", "figure") and "caption" not in names_of(element):
        return False
    return not any(map(str.isdigit, text_of(next(element.iter("figcaption"), element))))


def _is_headline_box(element: Element, sizes: TextSizes) -> bool:
    """It is mostly headlines, or is one of several cards that each have a headline and a summary."""
    size = sizes[element]
    if (
        element.tag == "span"
        or not size.headlines
        or size.in_sentence
        or not any(map(_leads_elsewhere, element.iter("a")))
    ):
        return False
    if size.headlines > size.prose:
        # A list of facts may have a long link or two, and `신청: <link>` is a fact.
        has_facts = any(sizes[line].prose and not sizes[line].links for line in element.iterchildren("li"))
        if not has_facts and (size.links > 1 or size.prose < _LONGEST_BULLET or _SEE_ALSO.match(text_of(element))):
            return True
    neighbours = (*islice(element.itersiblings(preceding=True), 2), *islice(element.itersiblings(), 2))
    is_repeated = any(other.tag == element.tag and sizes[other].headlines for other in neighbours)
    is_card = element.tag != "p" and any(len(child) or child.tag in ("p", "div") for child in element)
    return is_repeated and is_card and size.prose < _LONGEST_SUMMARY


def _leads_elsewhere(link: Element) -> bool:
    return not link.get("href", "#").startswith(("#", "javascript:", "mailto:", "tel:"))


def _holds_facts(element: Element) -> bool:
    if holds(element, "h1") or holds_details(element) or is_inside(element, "dd"):
        return True
    cell = next(element.iterancestors("td"), None)
    if cell is not None and holds(next(cell.iterancestors("table"), cell), "th"):
        return True
    links = list(element.iter("a"))
    return sum(bool(_ADDRESS.search(text_of(link))) for link in links) * 2 > len(links)


def _longest_run(region: Element, sizes: TextSizes, article: Article) -> int:
    """The most kept text that stands together. On a list of posts, headlines part each summary from the next."""

    def run(holder: Element) -> int:
        parted = (child for child in holder if child.tag != "p" and sizes[child].headlines)
        return article.chars[holder] - sum(article.chars[child] for child in parted)

    return max(run(holder) for holder in region.iter() if holder in sizes)


def _heading_of(teaser: Element) -> Element | None:
    """The heading of a group of teasers that stands beside it."""
    before = teaser.getprevious()
    is_group = teaser.tag in ("ul", "ol", "div", "section") and not (teaser.tail or "").strip()
    after = teaser.getnext()
    is_last = after is None or after.tag in HEADINGS
    return before if is_group and is_last and before is not None and before.tag in HEADINGS.keys() - {"h1"} else None
