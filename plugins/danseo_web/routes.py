"""Hints about dates and tables, and the route of a query that names no source."""

import calendar
import datetime as dt
import re

from danseo.hookspecs.routes import Route, RouteProvider, RouteRequest
from danseo.korean.mentions import mentions
from danseo.korean.recency import points_at_today, with_dates_resolved

_LISTS = frozenset(
    [
        "표",
        "순위표",
        "시간표",
        "일정표",
        "요금표",
        "도표",
        "목차",
        "목록",
        "명단",
        "순위",
        "랭킹",
        "차트",
        "오름차순",
        "내림차순",
        "정렬",
        "성공률",
    ]
)
# An ordinal points into a list when it counts entries, and so does a sum or a count over them.
_LOOKUP = re.compile(
    r"번째(?:로|에)? ?(?:\S+ )?(?:항목|줄|행|열|장|곡|트랙|문단|댓글|링크|글|사진|발매|기재|수록|등장|오는|나오는|적힌)"
    r"|(?:뒤|앞|위|아래|끝)에서 ?\S+ ?번째|[의] 합(?:[은을이과]|계)|모두 더[하한]|몇 ?(?:위|번째)|순서대로|순으로"
)

_YEAR = r"(?<!\d)(?:1[89]|20)\d\d"
_POINT_IN_TIME = re.compile(
    rf"(?:{_YEAR}|(?<!\d)\d\d)년? ?\d\d?(?:월|분기|학기)|{_YEAR}[./-] ?\d\d?(?:[./-] ?\d|(?![\d%]))|(?<!\d)\d\d?월 ?\d\d?일"
    rf"|(?<!\d)\d\d(?:\d\d)?년[을도]? ?(?:기준|현재|시점|상반기|하반기|봄|여름|가을|겨울)|(?<!\d)20[2-9]\d(?:년(?!대|생)| ?시즌|학년도)"
)

# "In March 2025 (the ministry) posted (a notice)": the date is that of the page itself, not of an event on it.
_POSTED = re.compile(
    rf"(?P<year>{_YEAR})년(?: ?(?P<month>1[0-2]|0?[1-9])월(?: ?\d\d?일)?)?(?:에|자|의)? "
    r"(?:(?:\S+ ){0,2}?(?:올라온|게시된|게시한|작성된|업로드된|보도된) (?:\S+ ){0,2}?(?:글|게시|공지|기사|포스|후기|블로그|보도자료)"
    r"|(?:공지사항|보도자료|기사|뉴스|게시글)(?:[은는이가을를의에]|에서)?(?![가-힣]))"
)


def _is_dated(text: str) -> bool:
    return bool(_POINT_IN_TIME.search(text)) or points_at_today(text)


def _published(request: RouteRequest) -> tuple[dt.date, dt.date] | None:
    posted = _POSTED.search(with_dates_resolved(request.question, request.today))
    if not posted:
        return None
    year = int(posted["year"])
    first, last = (int(posted["month"]),) * 2 if posted["month"] else (1, 12)
    return dt.date(year, first, 1), dt.date(year, last, calendar.monthrange(year, last)[1])


ROUTE_PROVIDERS = [
    RouteProvider(
        name="structured",
        priority=20,
        detect=lambda text: mentions(text, _LISTS) or bool(_LOOKUP.search(text)),
        browse_reason="table-list-ordinal-requires-dom",
    ),
    RouteProvider(name="date", priority=10, detect=_is_dated, period=_published),
    RouteProvider(
        name="web",
        priority=-100,
        route=lambda request: Route(name="google_kr", url=request.url("https://www.google.com/search?hl=ko&gl=kr&q=")),
    ),
]
