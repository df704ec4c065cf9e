"""Dates in their Korean spellings, each as the period that it names."""

import calendar
import datetime as dt
import re
from typing import Literal, NamedTuple

from danseo.korean.text import normalize

UNKNOWN = 0

Day = tuple[int, int, int]


class DateValue(NamedTuple):
    start: int
    end: int
    low: Day
    """(year, month, day) on which the period begins. A year or month may be `UNKNOWN`; a year BC is negative."""
    high: Day
    bound: Literal["before", "after"] | None = None
    """Set by 이전 and 이후, which `low` and `high` do not reflect."""
    edge: Literal["from", "until"] | None = None
    """Which end of a stretch of time this is: 부터, 까지, or a side of a tilde."""
    rough: bool = False
    """The period's limits are a matter of opinion: 초, 후반, 봄, 무렵."""
    relative: bool = False
    """Resolved against today."""
    carried: bool = False
    """The year or month comes from an earlier date."""

    @property
    def first(self) -> dt.date | None:
        return dt.date(*self.low) if self.low[0] > UNKNOWN else None

    @property
    def last(self) -> dt.date | None:
        return dt.date(*self.high) if self.high[0] > UNKNOWN else None


_YEARS_FROM_TODAY = {"올해": 0, "금년": 0, "작년": -1, "지난해": -1, "재작년": -2, "내년": 1, "내후년": 2}
_YEARS_FROM_LAST = {"같은해": 0, "그해": 0, "이해": 0, "동년": 0, "이듬해": 1, "다음해": 1, "익년": 1}
_MONTHS_FROM_TODAY = {"이번달": 0, "이달": 0, "지난달": -1, "다음달": 1, "내달": 1}
_DAYS_FROM_TODAY = {"오늘": 0, "어제": -1, "그제": -2, "그저께": -2, "내일": 1, "모레": 2}
_MONTHS_OF = {
    "상반기": (1, 6),
    "하반기": (7, 12),
    "1분기": (1, 3),
    "2분기": (4, 6),
    "3분기": (7, 9),
    "4분기": (10, 12),
    "봄": (3, 5),
    "여름": (6, 8),
    "가을": (9, 11),
}
_THIRD_OF = {
    **dict.fromkeys(["초", "초반", "초기", "초엽", "초순", "상순"], 0),
    **dict.fromkeys(["중반", "중기", "중엽", "중순"], 1),
    **dict.fromkeys(["말", "후반", "후기", "말기", "말엽", "하순"], 2),
}
_CENTURY_PIVOT = 40

_ENDS = r"(?=[에의은는이을를도과와로으경쯤인였]|부터|까지|[^가-힣]|$)"
_NO_DURATION = (
    r"(?! ?(?:간|동안|만에|만의|째|넘|이상|이내|이하|미만|가까이|가량|정도|여[ 의]|(?:뒤|후|전)(?:[에인의]|부터|\b)))"
)
_MONTH, _DAY = r"(?:1[0-2]|0?[1-9])", r"(?:3[01]|[12]\d|0?[1-9])"
_WEEKDAY = r"[월화수목금토일](?:요일)?"
# 7. 21. alone may be a section's number. A weekday or a tilde makes it a date.
_YEARLESS = rf"\d\d?[./] ?\d\d?(?:\.? ?\({_WEEKDAY}\)|\. ?[~∼〜])"
_NUMERIC = (
    rf"(?<![\d.])(?:(?P<n_year>[12]\d{{3}}|['’‘]\d\d|\d\d(?=\.\d\d\.\d\d(?!\.?\d))) ?(?P<mark>[./-]) ?"
    rf"(?P<n_month>{_MONTH})(?: ?(?P=mark) ?(?P<n_day>{_DAY})(?!\d)(?:\.(?!\d)|일)?|(?:\.|(?<=0\d))(?![\d%A-Za-z]))"
    rf"|(?:(?<=[~∼〜]) ?(?=\d\d?\.)|(?={_YEARLESS}))"
    rf"(?P<r_month>{_MONTH})[./] ?(?P<r_day>{_DAY})(?:\.|(?= ?\({_WEEKDAY}\))))"
)
_ERA = r"(?<!\d)(?P<ancient>기원전 ?)?(?:(?P<century>[12]?\d) ?세기|(?P<decade>(?:[12]?\d)?\d0) ?년대)"
_YEAR = (
    r"(?:(?P<era>기원전|서기) ?(?P<era_year>[1-9]\d{0,3}) ?년"
    rf"|(?<![\d,.])(?<!약 )(?P<year>[12]\d{{3}}(?=학년도| ?년(?!간| 동안| 전[에 ]))"
    rf"|[1-9]\d\d(?= ?년{_NO_DURATION})"
    r"|(?<![종조왕군] )(?<![종조왕군])\d\d(?=년(?: ?\d\d?월|생|도))|['’‘]\d\d) ?(?:학?년도(?=[에의 ]|$)|년)"
    r"|(?<![\d,.])(?P<open_year>[12]\d{3})(?= ?[~∼〜–-] ?[12]\d{3}(?!\d))"
    r"|(?:(?<=[12]\d{3}[~∼〜–-])|(?<=[12]\d{3} [~∼〜–-] ))(?P<close_year>[12]\d{3})(?![\d가-힣])"
    rf"|(?<![가-힣])(?P<year_word>올해(?!의)|금년|작년|지난 ?해|재작년|내년|내후년"
    rf"|같은 ?해|그 ?해|이 해|동년|이듬해|다음 ?해|익년){_ENDS})"
)
_WORDED = (
    rf"(?=[\d'’‘기서올금작지재내같그이동다익]){_YEAR}?"
    rf"(?:(?:(?<=년) ?\([^()]{{1,20}}\))?(?:(?<=[년해도)]) ?)?(?:(?:(?<!\d)(?P<month>{_MONTH}) ?월"
    rf"|(?<![가-힣])(?P<month_word>이번 ?달|이달(?!의(?! ?\d))|지난 ?달|다음 ?달|내달){_ENDS})))?"
    rf"(?:(?:(?<=[월달]) ?|(?<![\d,.년해]))(?P<day>{_DAY})일(?(month)|{_NO_DURATION}{_ENDS}))?"
)
_DAY_WORD = rf"(?<![가-힣])(?P<day_word>{'|'.join(_DAYS_FROM_TODAY)}){_ENDS}"
_DATE = re.compile(f"{_NUMERIC}|{_ERA}|{_DAY_WORD}|{_WORDED}")
_TAIL = re.compile(
    rf"(?: ?\({_WEEKDAY}\))?"
    rf"(?: ?(?P<part>{'|'.join(sorted([*_MONTHS_OF, *_THIRD_OF], key=len, reverse=True))}){_ENDS})?"
    rf"(?: ?(?P<rough>경|무렵|쯤|즈음){_ENDS})?"
    rf"(?: ?(?P<bound>이후|이래|이전){_ENDS})?"
)
_TILDE = re.compile(r" ?[~∼〜–-] ?")
_BETWEEN, _AND = re.compile(r" ?사이"), re.compile(r"(?:부터|에서|과|와| ?[~∼〜–-]) ?")


def parse_date(text: str) -> dt.date | None:
    """The first full day in a text."""
    days = (date.first for date in find_dates(normalize(text)) if date.low == date.high)
    return next(filter(None, days), None)


def find_dates(text: str, today: dt.date | None = None, previous: DateValue | None = None) -> list[DateValue]:
    """Every date, in text order. One without a year takes it from the date before it, at first from `previous`."""
    dates: list[DateValue] = []
    for match in _DATE.finditer(text):
        is_free = not dates or match.start() >= dates[-1].end
        date = _read(match, today, previous) if match[0] and is_free else None
        if date is None:
            continue
        previous = _qualified(date, text)
        dates[-1:] = _joined(dates[-1], previous, text) if dates else [previous]
    return dates


def _read(match: re.Match[str], today: dt.date | None, previous: DateValue | None) -> DateValue | None:
    if match["century"] or match["decade"]:
        return _era(match)
    if match["day_word"] or match["month_word"]:
        return _near_today(match, today) if today else None
    month = int(match["n_month"] or match["r_month"] or match["month"] or UNKNOWN)
    day = int(match["n_day"] or match["r_day"] or match["day"] or UNKNOWN)
    word = (match["year_word"] or "").replace(" ", "")
    year = _year_of_word(word, today, previous) if word else _written_year(match)
    if not (year or month or day):
        return None
    # A word that could not be resolved stays outside the value.
    start = match.start("month") if word and not year and month else match.start()
    carried = word in _YEARS_FROM_LAST
    if not year and not word and previous and _runs_on(previous, month, day):
        year, month, carried = previous.low[0], month or previous.low[1], True
    date = _period(start, match.end(), year, month, day)
    return date and date._replace(relative=bool(year) and word in _YEARS_FROM_TODAY, carried=carried)


def _runs_on(previous: DateValue, month: int, day: int) -> bool:
    """Whether a date can lie in the year or month of the one before it. An earlier month may well be next year's."""
    if previous.low[0] != previous.high[0] or previous.bound:
        return False
    if month:
        return month >= previous.low[1]
    return previous.low == previous.high and day >= previous.low[2]


def _written_year(match: re.Match[str]) -> int:
    if match["era"]:
        return int(match["era_year"]) * (-1 if match["era"] == "기원전" else 1)
    digits = (match["n_year"] or match["year"] or match["open_year"] or match["close_year"] or "").lstrip("'’‘")
    return _full_year(digits) if digits else UNKNOWN


def _full_year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) > 2 else year + (2000 if year < _CENTURY_PIVOT else 1900)


def _year_of_word(word: str, today: dt.date | None, previous: DateValue | None) -> int:
    if word in _YEARS_FROM_TODAY:
        return today.year + _YEARS_FROM_TODAY[word] if today else UNKNOWN
    if previous and previous.low[0] == previous.high[0] > UNKNOWN:
        return previous.low[0] + _YEARS_FROM_LAST[word]
    return UNKNOWN


def _era(match: re.Match[str]) -> DateValue:
    if match["century"]:
        first, last = int(match["century"]) * 100 - 99, int(match["century"]) * 100
    else:
        first = _full_year(match["decade"])
        last = first + 9
    if match["ancient"]:
        first, last = -last, -first
    return DateValue(match.start(), match.end(), (first, 1, 1), (last, 12, 31))


def _near_today(match: re.Match[str], today: dt.date) -> DateValue | None:
    if match["day_word"]:
        year, month, day = (today + dt.timedelta(_DAYS_FROM_TODAY[match["day_word"]])).timetuple()[:3]
    else:
        months = today.year * 12 + today.month - 1 + _MONTHS_FROM_TODAY[match["month_word"].replace(" ", "")]
        year, month, day = months // 12, months % 12 + 1, int(match["day"] or UNKNOWN)
    date = _period(match.start(), match.end(), year, month, day)
    return date and date._replace(relative=True)


def _period(start: int, end: int, year: int, month: int, day: int) -> DateValue | None:
    if day:
        exists = not month or day <= _last_day(year, month)
        return DateValue(start, end, (year, month, day), (year, month, day)) if exists else None
    return DateValue(start, end, (year, month or 1, 1), (year, month or 12, _last_day(year, month or 12)))


def _last_day(year: int, month: int) -> int:
    return calendar.monthrange(2000 if calendar.isleap(year) else 2001, month)[1]


def _qualified(date: DateValue, text: str) -> DateValue:
    """The date with the words after it that narrow, blur or bound it."""
    tail = _TAIL.match(text, date.end)
    assert tail is not None
    if tail["part"]:
        date = _narrowed(date, tail["part"])
    date = date._replace(end=tail.end(), rough=date.rough or bool(tail["rough"]))
    if tail["bound"]:
        return date._replace(bound="before" if tail["bound"] == "이전" else "after")
    if text.startswith(("부터", "로부터", "으로부터"), date.end) or text[date.end : date.end + 2].lstrip()[:1] == "~":
        return date._replace(edge="from")
    return date._replace(edge="until") if text.startswith("까지", date.end) else date


def _narrowed(date: DateValue, part: str) -> DateValue:
    (year, month, _), (last_year, last_month, last_day) = date.low, date.high
    if date.low == date.high or (part in _MONTHS_OF and (year != last_year or month == last_month)):
        return date
    if part in _MONTHS_OF:
        month, last_month = _MONTHS_OF[part]
        high = (year, last_month, _last_day(year, last_month))
        return date._replace(low=(year, month, 1), high=high, rough=not part.endswith("기"))
    third = _THIRD_OF[part]
    if year != last_year:
        tenth = (last_year - year + 1) // 10
        first, last = ((0, 4), (4, 7), (7, 10))[third]
        low, high = (year + first * tenth, 1, 1), (year + last * tenth - 1, 12, 31)
    elif month != last_month:
        low, high = (year, 4 * third + 1, 1), (year, 4 * third + 4, _last_day(year, 4 * third + 4))
    else:
        low, high = (year, month, 10 * third + 1), (year, month, last_day if third == 2 else 10 * third + 10)
    return date._replace(low=low, high=high, rough=True)


def _joined(first: DateValue, second: DateValue, text: str) -> list[DateValue]:
    """Two neighbours: one period if something lies between them (사이), the ends of a stretch, or unrelated."""
    between = _BETWEEN.match(text, second.end)
    if between and _AND.fullmatch(text, first.end, second.start) and first.low <= second.low:
        return [first._replace(end=between.end(), high=second.high, edge=None)]
    if _TILDE.fullmatch(text, first.end, second.start):
        return [first._replace(edge="from"), second._replace(edge="until")]
    return [first, second]
