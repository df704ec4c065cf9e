"""Whether a value is of the kind that a question asks for."""

import datetime as dt
import re

from danseo.korean.morphemes import analyze
from danseo.korean.text import normalize
from danseo.korean.values import DateValue, Quantity, Value, find_values

_ANY_DAY = dt.date(2000, 1, 1)
"""With a day to count from, 작년 is a date."""
_TIME_WORD = re.compile(
    r"(?:[년해월달날때봄밤낮절]|[요일당전익휴말생]일|시대|[세시초중말후]기|연간|직[전후]|이[전후]|무렵|당시|여름|가을|겨울"
    r"|주말|추석|정오|자정|새벽|아침|점심|저녁|오[전후]|[상수즉]시|미정| [전후뒤중초말])(?:에|부터|까지)?(?![가-힣])"
)
_AMOUNT_WORD = re.compile(r"무료|공짜|없|절반|전[액원부]|무제한|면제|하루|이틀|[사나열]흘|[닷엿]새|보름|^[반영]$")
_UNITS_OF_TIME = ("", "시", "년", "일", "세", "분기", "학기", "학년", "주", "개월")
_MEASURES = frozenset({"원", "명", "m", "g", "m2", "l", "%", "세", "년"})
"""Unlike the counters (개, 곳, 편), none of these can stand for another."""


def is_of_kind(value: str, kind: str, unit: str) -> bool:
    """False only if the value surely is not of a plan's `ask_kind` and `ask_unit`: 농심 is no year."""
    text = normalize(value)
    values = find_values(text, _ANY_DAY)
    only = values[0] if len(values) == 1 and (values[0].start, values[0].end) == (0, len(text)) else None
    if kind in ("date", "time"):
        return _may_be_when(only, kind, unit) if only else _has_number(text, values) or bool(_TIME_WORD.search(text))
    if kind == "quantity":
        return _may_be_amount(only, unit) if only else _has_number(text, values) or bool(_AMOUNT_WORD.search(text))
    if kind == "phone":
        return sum(map(str.isdigit, text)) >= 3 and not (isinstance(only, Quantity) and only.unit not in ("", "회"))
    if kind not in ("person", "place", "name") or only is None or not text[0].isdigit():
        return True
    if isinstance(only, DateValue):
        return kind == "name" and not (only.first and only.low == only.high)
    return kind == "name" or only.unit not in _MEASURES


def _has_number(text: str, values: list[Value]) -> bool:
    return bool(values) or any(map(str.isdigit, text)) or all(m.tag in ("NR", "MM", "NNBC") for m in analyze(text))


def _may_be_when(value: Value, kind: str, unit: str) -> bool:
    if isinstance(value, DateValue):
        return kind == "date" and (unit != "년" or bool(value.low[0]))
    if kind == "time":
        return value.unit in ("", "시", "분", "초")
    return value.unit in (("", unit) if unit else _UNITS_OF_TIME)


def _may_be_amount(value: Value, unit: str) -> bool:
    if isinstance(value, Quantity):
        return value.unit == unit or not {value.unit, unit} <= _MEASURES
    # 500년 and 15일 may be lengths of time, while 10월 and 2019년 3월 are none.
    is_year, is_day = value.low[1:] == (1, 1) and value.high[1:] == (12, 31), value.low[:2] == (0, 0)
    return (is_year and unit in ("", "년")) or (is_day and unit in ("", "일"))
