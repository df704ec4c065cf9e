"""Finds the day on which a page was published. Only a date that is marked or labelled as such counts."""

import datetime as dt
import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from danseo.korean.dates import parse_date
from danseo.markup import Element, text_of
from danseo_web.elements import is_inside, names_of
from danseo_web.metadata import Metadata

_METAS = (
    "article:published_time", "og:article:published_time", "og:published_time", "datepublished", "og:regdate",
    "citation_publication_date", "citation_date", "dc.date.issued", "dcterms.issued", "pubdate", "publishdate",
    "publish-date", "article:published", "dc.date", "date",
)  # fmt: skip
_DAY = r"(?:\d{4}|\d\d) ?[./년-] ?\d\d? ?[./월-] ?\d\d?(?!\d)일?"
_ACT = r"(?:기사 ?|최초 ?)?(?:입력|등록|작성|게시|게재|승인|송고|배포|발행)"
# After another word, a bare 등록 is some other registration, unless that word is a reporter's title.
_LABEL = (
    rf"{_ACT} ?(?:일시|일자|시간|시각|날짜|일)"
    rf"|(?:(?<![가-힣] )|(?<=기자 )){_ACT}|입력|^날짜|(?:published|posted)(?: on)?"
)
_LABELLED = re.compile(
    rf"(?:(?<![가-힣])|(?<=기자)|(?=작성일))(?P<label>{_LABEL})[\s:：\]]*(?P<day>{_DAY})(?![^~가-힣\n]{{0,12}}(?:~|부터|까지))",
    re.IGNORECASE | re.MULTILINE,
)
_NO_BYLINE = re.compile(r"[가-힣]다\.|등록 ?번호|발행인")
_STAMP = re.compile(rf"{_DAY}\.?(?: ?\(.\))?(?: (?:오[전후] )?\d\d?:\d\d(?::\d\d)?)?")
_DATE_WORDS = {"date", "regdate", "published", "pubdate"}
_OTHER_DATE_WORDS = {"modified", "updated", "update", "modify", "edit", "today", "event", "start", "end"}
_KOREA = dt.timezone(dt.timedelta(hours=9))
_LONGEST_BYLINE = 150


def find_date(head: Metadata, root: Element, lines: Callable[[], Sequence[str]]) -> dt.date | None:
    """`lines` gives those of the whole page without its boilerplate."""
    stated = (_machine_date(head.metas[name]) for name in _METAS if name in head.metas)
    return (
        next(filter(None, stated), None)
        or _labelled_date(lines())
        or _only(map(_machine_date, head.linked_dates))
        or _only(_stamps(root))
    )


def _machine_date(text: str) -> dt.date | None:
    if compact := re.fullmatch(r"(\d{4})(\d\d)(\d\d)(?:\d{4,6})?", text):
        text = "-".join(compact.groups())
    try:
        moment = dt.datetime.fromisoformat(text)
    except ValueError:
        return parse_date(text)
    if not 1970 < moment.year < 3000:  # what software writes for "no date"
        return None
    return (moment.astimezone(_KOREA) if moment.utcoffset() == dt.timedelta(0) else moment).date()


def _labelled_date(lines: Sequence[str]) -> dt.date | None:
    """A label and a date in a byline. One label before several dates is a list of other posts."""
    bylines = (line if len(line) <= _LONGEST_BYLINE and not _NO_BYLINE.search(line) else "…" for line in lines)
    found = _LABELLED.findall("\n".join(bylines))
    return _only(_day(day) for label, day in found if label == found[0][0])


def _day(text: str) -> dt.date | None:
    """In a byline 24-01-02 is a date, though it need not be one in running text."""
    return parse_date(text.replace("-", "."))


def _stamps(root: Element) -> Iterator[dt.date | None]:
    """Dates that stand alone in an element which the markup calls a date."""
    for element in root.iter("time", "span", "p", "div", "em", "i", "li", "dd", "td"):
        names = names_of(element)
        if not _OTHER_DATE_WORDS.isdisjoint(names):
            continue
        if element.get("itemprop") == "datePublished" or (element.tag == "time" and _stands_alone(element)):
            yield _machine_date(element.get("datetime") or element.get("content") or text_of(element))
        elif not _DATE_WORDS.isdisjoint(names) and len(element) < 3 and _STAMP.fullmatch(text := text_of(element)):
            yield _day(text)


def _stands_alone(time: Element) -> bool:
    """True if the time is not part of a sentence or of a table's data."""
    return not re.match(r"\s*[가-힣~]", time.tail or "") and not is_inside(time, "td")


def _only(days: Iterable[dt.date | None]) -> dt.date | None:
    distinct = set(filter(None, days))
    return distinct.pop() if len(distinct) == 1 else None
