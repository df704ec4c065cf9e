"""Finds a page's title.

Sites add their name to <title>, and boards give every post the board's title, so the headings are compared with it.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from danseo.markup import Element, text_of
from danseo.models.blocks import Block, Table, to_lines
from danseo_web.elements import is_inside, names_of
from danseo_web.metadata import Metadata

_SEPARATOR = re.compile(r" (?:[-–—:<>·｜ㅣ]) | ?(?:\||::) ?")
_SURE_SUFFIX = re.compile(r" [|｜] [^|]{1,30}$")
_POST_WORDS = {"view", "article", "post", "entry", "news", "detail"}
_BOARD_WORDS = {"board", "bbs", "brd", "bo", "notice"}
_TITLE_WORDS = {"title", "tit", "subject", "sbj", "headline"}
_TITLE_LABEL = re.compile(r"(?:글 ?)?제 ?목")
_DETAIL_LABEL = re.compile(r"작성|등록|조회|게시|담당|첨부")
_BYLINE = re.compile(r"(?:작성[자일]|등록[자일]|게시일|글쓴이|조회수?|담당 ?부서)(?![가-힣])")
_LONGEST_TITLE = 200
_LONGEST_SECTION_NAME = 15
_LONGEST_BOARD_NAME = 6
_BYLINE_WITHIN = 8


def find_title(head: Metadata, root: Element, blocks: Sequence[Block]) -> str | None:
    site = head.metas.get("og:site_name") or head.metas.get("application-name") or ""
    is_article = head.metas.get("og:type") == "article"
    stated = _stated_titles(head, site, is_article)
    posts = list(dict.fromkeys(filter(_is_short, _post_titles(root))))
    headings = [text for text in map(text_of, root.iter("h1", "h2", "h3")) if _is_short(text) and text != site]
    shown = [text for text in (*posts, *headings) if any(_is_part_of(text, title) for title in stated)]
    confirmed = max(shown, key=lambda text: (text in posts and len(text) > _LONGEST_BOARD_NAME, len(text)), default="")
    unstated = [post for post in posts if post != site and not any(post in _SEPARATOR.split(title) for title in stated)]
    # Many post titles are a list of other posts.
    is_post = 0 < len(unstated) <= 2 and not is_article and len(confirmed) <= _LONGEST_SECTION_NAME
    is_unspecific = not is_article and all(len(part) <= _LONGEST_SECTION_NAME for part in _SEPARATOR.split(head.title))
    choices = (
        head.metas.get("citation_title"),
        _labelled_title(blocks),
        unstated[0] if is_post and len(unstated[0]) >= len(confirmed) else None,
        _above_byline(blocks, len(confirmed)) if is_unspecific else None,
        confirmed,
        *stated,
        *headings[:1],
        head.title,
    )
    return next(filter(None, choices), None)


def _is_short(text: str) -> bool:
    return 0 < len(text) <= _LONGEST_TITLE


def _stated_titles(head: Metadata, site: str, is_article: bool) -> list[str]:
    shared = head.metas.get("og:title", "")
    first, *further = _SEPARATOR.split(head.title)
    # Some sites give every page their own name as og:title.
    is_site_name = bool(further) and shared.startswith(further[-1]) and first not in shared
    is_site = is_site_name and site != first and not is_article
    return [_without_site(title, site) for title in ("" if is_site else shared, head.title) if title and title != site]


def _without_site(title: str, site: str) -> str:
    marks = list(_SEPARATOR.finditer(title))
    if marks and site and title[marks[-1].end() :] == site:
        return title[: marks[-1].start()]
    if marks and site and title[: marks[0].start()] == site:
        return title[marks[0].end() :]
    return _SURE_SUFFIX.sub("", title)


def _is_part_of(text: str, title: str) -> bool:
    """It is the title's first part, its longer half, or the last step of a trail such as `site > section > page`."""
    if title.startswith(text):
        return text == title or bool(_SEPARATOR.match(title, len(text)))
    before = title.removesuffix(text)
    *parts, last = _SEPARATOR.split(before)
    return bool(parts) and not last and (before.endswith("> ") or len(text) > sum(map(len, parts)))


def _post_titles(root: Element) -> Iterator[str]:
    """What the markup calls a post's title, and the first heading in what it calls a board's post."""
    for element in root.iter("h1", "h2", "h3", "h4", "p", "div", "strong", "span", "th", "dt"):
        names = names_of(element)
        is_named = not _TITLE_WORDS.isdisjoint(names) and not (_POST_WORDS | _BOARD_WORDS).isdisjoint(names)
        is_headline = element.tag == "h1" and is_inside(element, "article")
        if is_headline or ((is_named or "subject" in names) and _is_line(element)):
            yield text_of(element)
        elif "view" in names and not _BOARD_WORDS.isdisjoint(names):
            yield next((text_of(inner) for inner in element.iterdescendants() if _may_head_post(inner)), "")


def _is_line(element: Element) -> bool:
    return next(element.iterchildren("div", "p", "ul", "dl", "h1", "h2", "h3", "h4"), None) is None


def _may_head_post(element: Element) -> bool:
    is_named = not _TITLE_WORDS.isdisjoint(names_of(element)) and _is_line(element)
    return (is_named or element.tag in ("h1", "h2", "h3", "h4")) and not _DETAIL_LABEL.match(text_of(element)[:5])


def _above_byline(blocks: Sequence[Block], longer_than: int) -> str | None:
    lines = to_lines(blocks[:_BYLINE_WITHIN])[:_BYLINE_WITHIN]
    above = next((line for line, below in pairwise(["", *lines]) if _BYLINE.match(below)), "")
    is_title = max(longer_than, _LONGEST_BOARD_NAME) < len(above) <= _LONGEST_TITLE and not above.endswith("다.")
    return above if is_title and not re.match(r"(?:글 ?)?번호|분류|구분", above) else None


def _labelled_title(blocks: Sequence[Block]) -> str | None:
    """The 제목 of a board's post, which stands among details such as its date and views."""
    tables = [block for block in blocks if isinstance(block, Table) and not block.header_rows]
    pairs = [pair for table in tables[:3] for row in table.rows for pair in pairwise(row)]
    if not any(_DETAIL_LABEL.match(label) for label, _ in pairs):
        return None
    return next((value for label, value in pairs if _TITLE_LABEL.fullmatch(label) and value != label), None)
