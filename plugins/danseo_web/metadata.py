"""A page's own title, and the day it was published."""

import datetime as dt
import re
from collections.abc import Callable, Iterator, Sequence

from danseo.korean.dates import parse_date
from danseo.markup import Element, clean, text_of
from danseo.models.blocks import Block, Table, to_lines
from danseo_web.names import names_of

_SEPARATOR = re.compile(r"\s+(?:[-–—|:<>·｜ㅣ]|::)\s+|\s*(?:\||::)\s*")
_SURE_SUFFIX = re.compile(r"\s+(?:\||::|｜)\s+[^|:]{1,30}$")
_POST_WORDS = frozenset(["view", "board", "bbs", "article", "post", "entry", "news", "detail", "bo"])
_TITLE_WORDS = frozenset(["title", "tit", "subject", "sbj", "headline"])
_TITLE_LABEL = re.compile(r"(?:글 ?)?제 ?목")
_LONGEST_TITLE = 200
_LONGEST_SECTION_NAME = 15

_DATE_METAS = (
    "article:published_time", "og:article:published_time", "og:published_time", "datepublished", "og:regdate",
    "citation_publication_date", "citation_date", "dc.date.issued", "dcterms.issued", "dc.date", "pubdate",
    "publishdate", "publish-date", "article:published", "date",
)  # fmt: skip
_LINKED_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]{8,40})"')
_DAY = r"(?:\d{4}|\d\d) ?[./년-] ?\d\d? ?[./월-] ?\d\d?(?!\d)일?"
_LABEL = r"(?:기사 ?|최초 ?)?(?:입력|등록|작성|게시|게재|승인|송고|배포|발행)(?: ?(?:일시|일자|시간|시각|날짜|일))?|published(?: on)?|posted(?: on)?"
_LABELLED_DATE = re.compile(
    rf"(?<![가-힣])(?P<label>{_LABEL})[\s:：\]]*(?P<day>{_DAY})(?![^~가-힣]{{0,12}}(?:~|부터|까지))", re.IGNORECASE
)
_STAMP = re.compile(rf"(?:날짜 ?:? ?)?{_DAY}\.?(?: ?\(.\))?(?: (?:오[전후] )?\d\d?:\d\d(?::\d\d)?)?")
_SENTENCE = re.compile(r"[가-힣]다\.|기간|마감|변경|수정일 ?전")
_NOT_PUBLICATION = frozenset(["modified", "updated", "update", "modify", "edit", "today", "event", "start", "end"])
_KOREA = dt.timezone(dt.timedelta(hours=9))
_LONGEST_BYLINE = 150


class Head:
    """What a page says about itself outside its text. Read before anything is taken out of the tree."""

    def __init__(self, root: Element) -> None:
        self.metas: dict[str, str] = {}
        for meta in root.iter("meta"):
            name = meta.get("property") or meta.get("name") or meta.get("itemprop") or ""
            if content := clean(meta.get("content", "")):
                self.metas.setdefault(name.lower(), content)
        titles = (title for title in root.iter("title") if next(title.iterancestors("svg"), None) is None)
        self.title = next(map(text_of, titles), "")
        data = "".join(script.text or "" for script in root.iter("script") if "ld+json" in script.get("type", ""))
        self.linked_dates = set(filter(None, map(_machine_date, _LINKED_DATE.findall(data))))


def find_title(head: Head, root: Element, blocks: Sequence[Block]) -> str | None:
    """Boards give every post the board's name as <title>, and sites add their own to it, so the text is asked too."""
    site = head.metas.get("og:site_name") or head.metas.get("application-name") or ""
    stated = _stated_titles(head, site)
    posts = list(_post_titles(root))
    headings = [text for text in map(text_of, root.iter("h1", "h2", "h3")) if text and text != site]
    shown = [text for text in (*posts, *headings) if any(_is_part_of(text, title) for title in stated)]
    confirmed = max(shown, key=len, default=None)
    first_h1 = next(filter(None, map(text_of, root.iter("h1"))), None)
    is_headline = confirmed == first_h1 or confirmed in posts or len(confirmed or "") > _LONGEST_SECTION_NAME
    choices = (
        head.metas.get("citation_title"),
        _labelled_title(blocks),
        confirmed if is_headline else None,
        posts[0] if 0 < len(set(posts)) <= 2 and head.metas.get("og:type") != "article" else None,
        confirmed,
        *stated,
        first_h1,
        head.title,
    )
    return next(filter(None, choices), None)


def _stated_titles(head: Head, site: str) -> list[str]:
    shared = head.metas.get("og:title", "")
    parts = _SEPARATOR.split(head.title)
    # Some sites give every page their own name as og:title.
    is_site = len(parts) > 1 and shared == parts[-1] and site != parts[0] and head.metas.get("og:type") != "article"
    return [_without_site(title, site) for title in ("" if is_site else shared, head.title) if title and title != site]


def _without_site(title: str, site: str) -> str:
    marks = list(_SEPARATOR.finditer(title))
    if marks and site and title[marks[-1].end() :] == site:
        return title[: marks[-1].start()]
    if marks and site and title[: marks[0].start()] == site:
        return title[marks[0].end() :]
    return _SURE_SUFFIX.sub("", title)


def _is_part_of(text: str, title: str) -> bool:
    """It is the title's first part, or the last step of a trail such as `site > section > page`."""
    if title.startswith(text):
        return text == title or bool(_SEPARATOR.match(title, len(text)))
    return title.endswith(f"> {text}")


def _post_titles(root: Element) -> Iterator[str]:
    for element in root.iter("h1", "h2", "h3", "h4", "p", "div", "strong", "span"):
        names = names_of(element)
        if _TITLE_WORDS.isdisjoint(names) or any(
            True for _ in element.iterchildren("div", "p", "ul", "dl", "h1", "h2", "h3")
        ):
            continue
        is_of_post = not _POST_WORDS.isdisjoint(names) or "subject" in names
        if is_of_post and 0 < len(text := text_of(element)) <= _LONGEST_TITLE:
            yield text


def _labelled_title(blocks: Sequence[Block]) -> str | None:
    """The 제목 of a board's post, which stands among details such as its date and views."""
    for table in blocks:
        if isinstance(table, Table) and not table.header_rows and _LABELLED_DATE.search(" ".join(to_lines([table]))):
            pairs = (pair for row in table.rows for pair in zip(row, row[1:], strict=False))
            return next((value for label, value in pairs if _TITLE_LABEL.fullmatch(label) and value != label), None)
    return None


def find_date(head: Head, root: Element, lines: Callable[[], Sequence[str]]) -> dt.date | None:
    """`lines` are those of the whole page without its chrome. A date that nothing calls the publication's is none."""
    stated = (_machine_date(head.metas[name]) for name in _DATE_METAS if name in head.metas)
    return (
        next(filter(None, stated), None) or _labelled_date(lines()) or _only(head.linked_dates) or _only(_stamps(root))
    )


def _machine_date(text: str) -> dt.date | None:
    if compact := re.fullmatch(r"(\d{4})(\d\d)(\d\d)(?:\d{4,6})?", text):
        text = "-".join(compact.groups())
    try:
        moment = dt.datetime.fromisoformat(text)
    except ValueError:
        return parse_date(text)
    if moment.year < 1900 or moment.year > 2999:
        return None
    return (moment.astimezone(_KOREA) if moment.utcoffset() == dt.timedelta(0) else moment).date()


def _labelled_date(lines: Sequence[str]) -> dt.date | None:
    """A label and a date in a byline. One label before several dates is a list of other posts."""
    bylines = "\n".join(line if len(line) <= _LONGEST_BYLINE and not _SENTENCE.search(line) else "…" for line in lines)
    found = [(match["label"], parse_date(match["day"])) for match in _LABELLED_DATE.finditer(bylines)]
    days = {day for label, day in found if label == found[0][0]}
    return found[0][1] if 0 < len(days) <= 2 else None


def _stamps(root: Element) -> set[dt.date]:
    """Dates that stand alone in an element which the markup calls a date."""
    days = set()
    for element in root.iter("time", "span", "p", "div", "em", "li", "dd"):
        names = names_of(element)
        if not _NOT_PUBLICATION.isdisjoint(names) or len(element) > 2:
            continue
        if element.get("itemprop") == "datePublished" or (element.tag == "time" and _stands_alone(element)):
            days.add(_machine_date(element.get("datetime") or element.get("content") or text_of(element)))
        elif not {"date", "regdate", "published", "pubdate"}.isdisjoint(names) and _STAMP.fullmatch(text_of(element)):
            days.add(parse_date(text_of(element)))
    return {day for day in days if day}


def _stands_alone(time: Element) -> bool:
    """It is no part of a sentence or of a table's data."""
    is_in_sentence = bool(re.match(r"\s*[가-힣~]", time.tail or ""))
    return not is_in_sentence and next(time.iterancestors("td"), None) is None


def _only(days: set[dt.date]) -> dt.date | None:
    return next(iter(days)) if len(days) == 1 else None
