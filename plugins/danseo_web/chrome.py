"""Taking out what is not the page's own statement: hidden and struck text, controls, menus, comments, teasers."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from lxml import etree

from danseo.markup import Element, remove, text_of
from danseo_web.flow import BLOCK_TAGS, HEADINGS
from danseo_web.weights import Weights, weigh

_NEVER_TEXT = frozenset(
    "script style title template noscript noframes noembed iframe object svg canvas video audio select datalist "
    "textarea dialog legend rp rt annotation del s strike".split()
)
_HIDING_STYLE = re.compile(
    r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden|opacity\s*:\s*0(?![.\d]))", re.IGNORECASE
)
_HIDING_CLASSES = frozenset(["hidden", "hide", "d-none", "is-hidden", "invisible", "displaynone", "display-none"])
_SHOWN_WHEN_WIDE = re.compile(r"(?:sm|md|lg|xl):(?:block|flex|grid|inline|table)|d-(?:sm|md|lg|xl)-(?!none)")
_SPOKEN_CLASSES = frozenset(
    ["blind", "sr-only", "sr_only", "screen_out", "sound_only", "visually-hidden", "screen-reader-text", "hdn", "skip"]
)
_STREAMED = re.compile(r"S:\w+")

_CHROME_TAGS = frozenset(["nav", "aside", "footer", "button"])
_CHROME_ROLES = frozenset(
    "navigation banner contentinfo complementary search dialog alertdialog menu menubar toolbar tooltip".split()
)
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_CHROME_WORDS = frozenset(
    "nav navi navbar navigation gnb lnb snb tnb menu submenu allmenu topmenu leftmenu sitemap breadcrumb breadcrumbs "
    "footer sidebar aside skip skipnav quick quickmenu util toolbar sns share sharing social banner ad ads adsbygoogle "
    "advert advertisement popup modal tooltip cookie cookies copyright kogl satisfaction paging pagination pager "
    "subscribe newsletter editsection".split()
)
_FOREIGN_WORDS = frozenset(
    "comment comments cmt reply replies cbox disqus livere trackback related relation relate recommend recommended "
    "popular".split()
)
_STATE_WORDS = frozenset(["has", "with", "no", "non", "is", "use", "tag", "category"])
_HEADER_OF_CONTENT = frozenset(
    "article post entry view board bbs content contents news title tit card section table tbl accordion panel".split()
)
_BODY_NAME = re.compile(
    r"(?:^|[\s_-])(?:article|entry|post|news|story|view|board|bbs)[_-]?(?:view[_-]?)?(?:body|content|cont?|te?xt)(?![a-z])",
    re.IGNORECASE,
)
_TEASER_LABEL = re.compile(
    r"\W*(?:(?:관련|추천|인기|주요|최신|연관|많이 ?본|함께 ?(?:보면|읽으면) ?좋은|함께 ?볼 ?만한) ?(?:기사|뉴스|글|게시[물글]|포스트|콘텐츠)"
    r"(?: ?더? ?보기| ?목록)?|.{0,40}카테고리의 ?(?:다른|인기|최신) ?글|related (?:articles|posts|stories))\W*",
    re.IGNORECASE,
)
_NEIGHBOUR_LABEL = re.compile(r"\W*(?:(?:이전|다음|윗|아랫) ?(?:글|기사|게시[물글]|포스트))")
_DATE = re.compile(r"\d\d[./-] ?\d\d?[./-] ?\d")
_LONGEST_LABEL = 60


def drop_unseen(root: Element) -> None:
    for element in list(_outermost(root, _is_unseen)):
        if element.tag in ("td", "th") and not _is_hidden(element):
            # A struck cell keeps its place in the row.
            element.text = None
            element[:] = []
        else:
            remove([element])


def drop_chrome(root: Element, known: Sequence[Element]) -> None:
    """Names mislead (`wrap has-sidebar`, an unclosed header), so what holds the content stays whatever it is called."""
    weights = weigh(root)
    total = weights[root].prose
    marks = [element for element in weights if marks_content(element) and not _is_in_foreign(element)]
    heaviest = max(marks, key=lambda element: weights[element].prose, default=root)
    has_mark = heaviest is not root and weights[heaviest].prose > 0
    holders = {heaviest, *heaviest.iterancestors()} if has_mark else {root}
    holders.update(holder for element in known for holder in (element, *element.iterancestors()))

    def is_chrome(element: Element) -> bool:
        if element in holders or element.tag == "body":
            return False
        if _is_foreign(element):
            return has_mark or weights[element].prose < total * 0.95
        if not _is_furniture(element):
            return False
        is_certain = element.tag in _CHROME_TAGS or "footer" in names_of(element)
        is_bulk = weights[element].prose > total * 0.6 and weights[element].prose > weights[element].linked
        return not is_bulk or (is_certain and weights[element].prose < 1000)

    remove(list(_outermost(root, is_chrome)))


def drop_teasers(root: Element, weights: Weights) -> None:
    """Lists of other articles, and the links to the previous and next post, known by their labels."""
    for element in list(_outermost(root, lambda element: _is_label(element, weights))):
        label = text_of(element)
        if _TEASER_LABEL.fullmatch(label):
            remove(_teasers_under(element, weights))
        elif _NEIGHBOUR_LABEL.fullmatch(label):
            remove(_neighbour_beside(element, weights))


def drop_menus(root: Element, weights: Weights) -> None:
    """Groups of bare links, unless links are what the page is for."""
    is_listing = weights[root].headlines > weights[root].prose

    def is_menu(element: Element) -> bool:
        weight = weights[element]
        if element.tag not in ("ul", "div", "dl", "td") or weight.links < 3 or weight.linked < weight.chars * 0.85:
            return False
        if element.tag == "td" and weight.links < 6:
            return False
        has_titles = weight.headlines > weight.linked / 3
        return not (has_titles and (is_listing or len(_DATE.findall(text_of(element))) > 2))

    remove(list(_outermost(root, lambda element: is_menu(element) and not _is_data(element))))


def marks_content(element: Element) -> bool:
    return element.tag in ("main", "article") or element.get("role") == "main" or is_body(element)


def is_body(element: Element) -> bool:
    """The markup calls it the text of an article or post."""
    return element.get("itemprop") == "articleBody" or bool(_BODY_NAME.search(_label(element)))


def names_of(element: Element) -> frozenset[str]:
    """The words in its id and classes."""
    return _words(_label(element))


def _label(element: Element) -> str:
    return f"{element.get('id', '')} {element.get('class', '')}"


@lru_cache(maxsize=4096)
def _words(label: str) -> frozenset[str]:
    names = ([word.lower() for word in _WORD.findall(name)] for name in label.split() if not _is_generated(name))
    return frozenset(word for words in names if words and words[0] not in _STATE_WORDS for word in words)


def _is_generated(name: str) -> bool:
    """A hash can spell `ad` by chance."""
    return bool(re.search(r"\d[A-Za-z]|\[", name))


def _outermost(root: Element, matches: Callable[[Element], bool]) -> Iterator[Element]:
    walk = etree.iterwalk(root, events=("start",))
    next(walk)
    for _, element in walk:
        if matches(element):
            walk.skip_subtree()
            yield element


def _is_unseen(element: Element) -> bool:
    if element.tag in _NEVER_TEXT:
        return True
    if not element.attrib or element.tag == "body":
        return False
    return _is_hidden(element) or "line-through" in element.get("style", "") + element.get("class", "")


def _is_hidden(element: Element) -> bool:
    # React streams a page's real content in hidden blocks, which its script then moves into place.
    if element.get("hidden") not in (None, "until-found"):
        return not _STREAMED.fullmatch(element.get("id", ""))
    if _HIDING_STYLE.search(element.get("style", "")):
        return True
    classes = element.get("class", "")
    names = classes.lower().split()
    if element.tag == "caption" or (_HIDING_CLASSES.isdisjoint(names) and _SPOKEN_CLASSES.isdisjoint(names)):
        return False
    if not _HIDING_CLASSES.isdisjoint(names):
        return not _SHOWN_WHEN_WIDE.search(classes)
    # In and around tables, text for screen readers says what an icon or a chart shows.
    return (
        next(element.iterancestors("th", "td", "dt"), None) is None
        and next(element.iter("table", "th", "dt"), None) is None
    )


def _is_foreign(element: Element) -> bool:
    return (
        element.tag in BLOCK_TAGS
        and element.tag not in ("td", "th")
        and not _FOREIGN_WORDS.isdisjoint(names_of(element))
    )


def _is_in_foreign(element: Element) -> bool:
    """Each comment may be an <article> of its own."""
    return element.tag == "article" and any(
        map(_is_foreign, [element, *element.iterancestors("li", "ol", "ul", "section")])
    )


def _is_furniture(element: Element) -> bool:
    if element.tag == "button":
        return next(element.iterancestors("th", "td", "dt", *HEADINGS), None) is None
    if element.tag in _CHROME_TAGS or element.get("role") in _CHROME_ROLES:
        return True
    names = names_of(element)
    if element.tag == "header" or ("header" in names and element.tag == "div"):
        return _HEADER_OF_CONTENT.isdisjoint(names) and not any(map(_is_content_area, element.iterancestors()))
    return not _CHROME_WORDS.isdisjoint(names) and element.tag not in ("td", "th", "tr", "table")


def _is_content_area(element: Element) -> bool:
    return marks_content(element) or (element.tag != "body" and not _HEADER_OF_CONTENT.isdisjoint(names_of(element)))


def _is_label(element: Element, weights: Weights) -> bool:
    return 0 < weights[element].chars <= _LONGEST_LABEL and bool((element.text or "").strip())


def _teasers_under(label: Element, weights: Weights) -> list[Element]:
    """The label, and the run of links that follows it."""
    for parent in label.iterancestors():
        if weights[parent].chars > weights[label].chars:
            break
        label = parent
    teasers = []
    for sibling in label.itersiblings():
        weight = weights[sibling]
        if weight.chars and (sibling.tag in HEADINGS or not weight.links or (sibling.tag == "p" and weight.prose > 10)):
            break
        teasers.append(sibling)
    return [label, *teasers] if any(weights[teaser].links for teaser in teasers) else []


def _neighbour_beside(label: Element, weights: Weights) -> list[Element]:
    if label.tag == "dt":
        return [label, *list(label.itersiblings("dd"))[:1]]
    holder = next((parent for parent in label.iterancestors() if weights[parent].chars > weights[label].chars), label)
    return [holder] if weights[holder].chars < 2 * _LONGEST_LABEL and weights[holder].links else [label]


def _is_data(element: Element) -> bool:
    """It is, or stands in, a cell with a header."""
    cell = element if element.tag == "td" else next(element.iterancestors("td", "dd"), None)
    return cell is not None and next(cell.itersiblings("th", "dt", preceding=True), None) is not None
