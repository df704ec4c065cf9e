"""Hints about dates and tables, and the route of a query that names no source."""

import calendar
import datetime as dt
import re

from danseo.hookspecs.routes import Route, RouteProvider, RouteRequest
from danseo.korean.mentions import mentions
from danseo.korean.recency import points_at_today, with_dates_resolved
from danseo.korean.words import word_set

_LISTS = word_set(
    "표 순위표 시간표 일정표 요금표 도표 목차 목록 명단 순위 랭킹 차트 오름차순 내림차순 정렬 열거 나열 트랙"
    " 수록곡 전적 버전기록 변경이력 릴리스기록 타순 라인업 연혁 각주 득표수"
)
_ORDINAL = (
    r"번째(?:로|에)(?! ?(?:개최|열린|설립|지정))|번째 ?(?:\S+ )?(?:항목|줄|행|열|장|곡|문단|문장|댓글|링크|글|사진"
    r"|멤버|골|파트|[금은동]?메달|질문|문제|순서|저자|정거장|정류장)|(?:뒤|앞|위|아래|끝)에서 ?\S{1,4} ?번째"
    r"|몇 ?(?:위|등|번째)|\d\d위[였인에]|순서대로|순서상|순으로"
    r"|마지막 (?:\S+ )?(?:항목|줄|행|연|장|곡|시)[은는이의을를로]"
)
# Comparing, counting or adding up entries takes the whole table.
_AGGREGATE = (
    r"(?:가장|제일) (?:많|적[은게]|낮|작|길|긴|짧|이른|빠른)"
    r"|(?:중|가운데|중에서)[, ][^.?]{0,40}(?:가장|제일) (?:높|큰|크)|(?:모두|총) 몇 ?[개명건회편곡]"
    r"|의 (?:합|차이|평균)[은는을를이과]|합계|총합|[을를두] (?:더[하한]|합[한하산]|빼|뺀)"
)
_LOOKUP = re.compile(f"{_ORDINAL}|{_AGGREGATE}")

_YEAR = r"(?<!\d)(?:1\d|20)\d\d"
_DATE = re.compile(
    rf"{_YEAR}(?: ?년(?!대|생| 이[전후])|학년도| ?시즌|[./-] ?\d\d?[./-] ?\d)|(?<![\d,.])20[12]\d(?=[ ~–-]|년 이)"
    r"|(?<!\d)\d\d년도? ?(?:\d\d?월|(?:\S{1,3} )?기준|[상하]반기)|(?<!\d)\d\d?월 ?\d\d?일"
)

# 2025년 3월에 올라온 공지 dates the page itself, whereas 2012년에 개봉한 영화 is described on pages of any date.
_POSTS = r"(?:글|게시글|게시물|공지사항|공지|공고|기사|뉴스|포스팅|후기|블로그|보도자료)"
_POSTED = (
    rf"(?P<year>{_YEAR})년(?: ?(?P<month>1[0-2]|0?[1-9])월(?: ?\d\d?일)?)?(?:에|자|의)? "
    rf"(?:(?:\S+ ){{0,2}}?(?:올라온|(?:게시|작성|업로드|보도)[된한]) (?:\S+ ){{0,3}}?{_POSTS}"
    r"|(?:공지사항|보도자료|뉴스|게시글))(?:[은는이가을를의에]|에서)?(?![가-힣])"
)


def _is_dated(text: str) -> bool:
    return bool(_DATE.search(text)) or points_at_today(text)


def _published(request: RouteRequest) -> tuple[dt.date, dt.date] | None:
    posted = re.search(_POSTED, with_dates_resolved(request.question, request.today))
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
