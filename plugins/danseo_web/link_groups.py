"""Removes groups of links that have no telling class name: teasers by their labels, and menus by their shape."""

import re
from itertools import islice, takewhile

from danseo.markup import Element, remove, text_of
from danseo_web.elements import HEADINGS, holds, names_of, outermost_matches
from danseo_web.text_sizes import TextSizes

_TEASER_LABEL = re.compile(
    r"\W*(?:(?:관련|추천|인기|주요|최신|최근|연관|많이 ?본|함께 ?(?:보면|읽으면) ?좋은|함께 ?볼 ?만한) ?"
    r"(?:기사|뉴스|글|게시[물글]|포스트|콘텐츠)(?: ?더? ?보기| ?목록)?"
    r"|.{0,40}카테고리의 ?(?:다른|인기|최신) ?글|related (?:articles|posts|stories))\W*",
    re.IGNORECASE,
)
_COMMENTS_LABEL = re.compile(r"(?:전체 ?)?(?:댓글|덧글|comments?)(?: ?목록)?\W*(?:\d+개?\W*)?", re.IGNORECASE)
_NEIGHBOUR_LABEL = re.compile(r"\W*(?:이전|다음|윗|아랫) ?(?:글|기사|게시[물글]|포스트)\W*")
_DATE = re.compile(r"\d\d[./-] ?\d\d?[./-] ?\d")
_LONGEST_LABEL = 60
_LIST_WORDS = {"board", "bbs", "notice", "rank", "ranking", "chart", "popular", "best", "result", "results"}
_SHORTEST_TEXT = 200
_LINK_SHARE = 0.85


def drop_labelled_links(root: Element, sizes: TextSizes) -> None:
    """Lists of other articles, comments, and the links to the previous and the next post."""

    def may_be_label(element: Element) -> bool:
        return 0 < sizes[element].chars <= _LONGEST_LABEL and bool((element.text or "").strip())

    dropped: set[Element] = set()
    for element in outermost_matches(root, may_be_label):
        label = text_of(element) if dropped.isdisjoint((element, *islice(element.iterancestors(), 3))) else ""
        if _TEASER_LABEL.fullmatch(label):
            dropped.update(_teasers_under(element, sizes))
        elif element.tag in HEADINGS and _COMMENTS_LABEL.fullmatch(label):
            dropped.update([element, *takewhile(lambda sibling: sibling.tag not in HEADINGS, element.itersiblings())])
        elif _NEIGHBOUR_LABEL.fullmatch(label):
            dropped.update(_neighbour_beside(element, sizes))
    remove(dropped)


def drop_menus(region: Element, sizes: TextSizes) -> None:
    """Removes groups of bare links, but keeps the titles on a page that is a list of posts."""
    is_listing = sizes[region].headlines > sizes[region].prose
    is_bare = sizes[region].prose < _SHORTEST_TEXT

    def is_menu(element: Element) -> bool:
        size = sizes[element]
        fewest = {"ul": 3, "div": 3, "dl": 3, "td": 6, "table": 6}.get(str(element.tag))
        if not fewest or size.links < fewest or size.linked < size.chars * _LINK_SHARE:
            return False
        if size.in_sentence or _is_content(element) or (is_bare and _is_named_list(element)):
            return False
        has_titles = size.headlines > size.linked / 3
        return not (has_titles and (is_listing or len(_DATE.findall(text_of(element))) > 2))

    remove(outermost_matches(region, is_menu))


def _teasers_under(label: Element, sizes: TextSizes) -> list[Element]:
    """The label, and the run of links that follows it."""
    for parent in label.iterancestors():
        if sizes[parent].chars > sizes[label].chars:
            break
        label = parent
    teasers = []
    for sibling in label.itersiblings():
        size = sizes[sibling]
        is_text = not size.links or sibling.tag in HEADINGS or (sibling.tag == "p" and size.prose > size.linked)
        if size.chars and is_text:
            break
        teasers.append(sibling)
    return [label, *teasers] if any(sizes[teaser].links for teaser in teasers) else []


def _neighbour_beside(label: Element, sizes: TextSizes) -> list[Element]:
    label = next((term for term in islice(label.iterancestors(), 1) if term.tag == "dt"), label)
    value = label.getnext()
    if label.tag == "dt" and value is not None:
        return [label, value]
    holder = next((parent for parent in label.iterancestors() if sizes[parent].chars > sizes[label].chars), label)
    is_link = sizes[holder].links and sizes[holder].prose < _LONGEST_LABEL / 2
    return [holder] if is_link and sizes[holder].chars < 3 * _LONGEST_LABEL else [label]


def _is_named_list(group: Element) -> bool:
    """The markup calls it a board or a ranking, whose titles may be as short as a menu's entries."""
    parts = (*islice(group.iterancestors(), 2), *islice(group.iter(), 5))
    return any(part.tag == "ol" or not _LIST_WORDS.isdisjoint(names_of(part)) for part in parts)


def _is_content(group: Element) -> bool:
    """The links fill a table with headers, or are a list that stands among the paragraphs."""
    if holds(group, "th"):
        return True
    cell = group if group.tag == "td" else next(group.iterancestors("td", "dd"), None)
    if cell is not None:
        table = next(cell.iterancestors("table", "dl"), cell)
        return holds(table, "th", "dt")
    before = islice(group.itersiblings(preceding=True), 4)
    return group.tag == "ul" and any(sibling.tag == "p" for sibling in before)
