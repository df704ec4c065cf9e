"""Words that point at today: which pages are fresh enough for them, and which dates they stand for."""

import datetime as dt
import re
from collections.abc import Iterable

from danseo.korean.words import QUOTED

_END = r"(?=(?:에서|에는|부터|까지|기준|[은는이가을를에도의로])?(?![가-힣]))"
# 올해의 신인상 is a prize, 현재 위치로 옮겼다 is history, and so is 당시 최신 기술.
_CURRENT = re.compile(
    r"(?<![가-힣])(?<!당시 )(?:(?P<day>오늘|금일)|(?P<week>이번 ?주|금주)|(?P<month>이번 ?달|이달)"
    r"|최근 ?(?P<count>\d{1,2}) ?(?P<unit>년|개월|달|주|일)(?:간|동안)?|(?P<lately>최근|요즘|요새)"
    rf"|(?P<year>최신(?:판|작|형|순)?|현행|현재|현직|지금|올해|금년))(?!의){_END}"
    r"(?! (?:이름|명칭|[교사역]명|상호|위치|자리|모습)(?:으?로|[을를]|에))"
)
_AS_OF_YEAR = re.compile(r"(?<!\d)((?:19|20)\d\d)년(?: ?\d\d?월)?(?: ?\d\d?일)? ?(?:기준|현재|최신)")
_YEAR = re.compile(r"(?<!\d)((?:19|20)\d\d)(?:년(?!대|생)|학년도|(?!\S))")
_DAYS_IN = {"년": 365, "개월": 31, "달": 31, "주": 7, "일": 1}

_YEARS = {"재작년": -2, "작년": -1, "지난해": -1, "올해": 0, "금년": 0, "내년": 1, "내후년": 2}
_MONTHS = {"지난달": -1, "저번달": -1, "이번달": 0, "이달": 0, "다음달": 1}
_DAYS = {"그저께": -2, "그제": -2, "어제": -1, "오늘": 0, "금일": 0, "내일": 1, "모레": 2}
_RELATIVE = re.compile(
    rf"{QUOTED.pattern}|(?<![가-힣])(?!올해의|오늘의|이달의|내일의)"
    rf"(?P<word>{'|'.join(' ?'.join(word) for word in (*_YEARS, *_MONTHS, *_DAYS))}){_END}"
)


def is_recency_word(word: str) -> bool:
    return bool(_CURRENT.fullmatch(word))


def points_at_today(text: str) -> bool:
    plain = QUOTED.sub(" ", text)
    return bool(_CURRENT.search(plain) or _RELATIVE.search(plain))


def fresh_since(texts: Iterable[str], today: dt.date, *, are_keywords: bool = False) -> dt.date | None:
    """The oldest page date that can prove the current state that these texts speak of, if they do.

    Among keywords, any year says which "now" is meant (2025년 요금 최신). In a clause, only 2025년 현재 does.
    """
    days = []
    for text in (QUOTED.sub(" ", text) for text in texts):
        years = [int(year) for year in (_YEAR if are_keywords else _AS_OF_YEAR).findall(text)]
        year = min(max(years, default=today.year), today.year)
        days += [_window_start(word, today, year) for word in _CURRENT.finditer(text)]
    return max(days, default=None)


def with_dates_resolved(text: str, today: dt.date) -> str:
    """`text` with 작년, 지난달 and 어제 written out as dates."""
    return _RELATIVE.sub(lambda m: _written_out(m["word"].replace(" ", ""), today) if m["word"] else m[0], text)


def _window_start(word: re.Match[str], today: dt.date, year: int) -> dt.date:
    if word["year"] or year != today.year:
        # Rules, prices and posts change with the calendar year: last year's notice does not prove this year's.
        return dt.date(year, 1, 1)
    if word["month"]:
        return today.replace(day=1)
    if word["count"]:
        return _shifted(today, -int(word["count"]) * _DAYS_IN[word["unit"]])
    return _shifted(today, -(0 if word["day"] else today.weekday() if word["week"] else _DAYS_IN["년"]))


def _written_out(word: str, today: dt.date) -> str:
    if word in _YEARS:
        return f"{today.year + _YEARS[word]}년"
    if word in _MONTHS:
        year, month = divmod(today.year * 12 + today.month - 1 + _MONTHS[word], 12)
        return f"{year}년 {month + 1}월"
    day = _shifted(today, _DAYS[word])
    return f"{day.year}년 {day.month}월 {day.day}일"


def _shifted(day: dt.date, days: int) -> dt.date:
    return dt.date.fromordinal(min(max(day.toordinal() + days, 1), dt.date.max.toordinal()))
