"""A stored value as its number format displays it."""

import datetime as dt
import re
from functools import cache
from typing import Any

from danseo_documents.runs import plain_line

GENERAL = "General"

_DATE_TOKEN = re.compile(r'"[^"]*"|\\.|\[[^\]]*\]|[_*].|y+|m+|d+|a{3,4}', re.IGNORECASE)
_LITERAL = re.compile(r'"[^"]*"|\\.|\[[^\]]*\]')
_YEAR_MONTH_DAY = re.compile(r"(?=.)(?:y{2}|y{4})?m{0,2}d{0,2}(?:a{3,4})?")
# Excel's own formats for the Korean locale, which files name by number alone.
_KOREAN_BUILT_IN = {41: '#,##0;-#,##0;"-"', 42: '"₩"#,##0;-"₩"#,##0;"-"', 43: '#,##0.00;-#,##0.00;"-"'}
_KOREAN_BUILT_IN |= {5: '"₩"#,##0', 6: '"₩"#,##0', 7: '"₩"#,##0.00', 8: '"₩"#,##0.00', 44: '"₩"#,##0.00'}
_KOREAN_BUILT_IN |= dict.fromkeys([*range(27, 37), *range(50, 59)], "yyyy-mm-dd") | {32: "h:mm", 33: "h:mm:ss"}


def built_in_format(number: int) -> str:
    if not number:
        return GENERAL
    from dochan.spreadsheet_format import BUILTIN_NUM_FORMATS

    code: str = _KOREAN_BUILT_IN.get(number) or BUILTIN_NUM_FORMATS.get(number, GENERAL)
    return code


def displayed(value: object, code: str) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float | int):
        return f"{value:.15g}" if code == GENERAL else plain_line(_formatter()._format_cell_value(repr(value), code))
    if isinstance(value, dt.timedelta):
        return plain_line(_formatter()._format_cell_value(repr(value / dt.timedelta(days=1)), code))
    if isinstance(value, dt.date):
        return _date(value, code.partition(";")[0])
    if isinstance(value, dt.time) and "s" not in code.lower():
        return f"{value:%H:%M}"
    return plain_line(str(value))


def _date(value: dt.date, code: str) -> str:
    """A format in another order than year, month, day gives the ISO form, since 3/4/23 can be read in three ways."""
    if not _YEAR_MONTH_DAY.fullmatch(re.sub("[^a-z]", "", _LITERAL.sub("", code.lower()))):
        return str(value).removesuffix(" 00:00:00")
    weekday = "월화수목금토일"[value.weekday()]
    parts = {
        "yyyy": f"{value.year}", "yy": f"{value:%y}", "mm": f"{value:%m}", "m": f"{value.month}",
        "dd": f"{value:%d}", "d": f"{value.day}", "aaa": weekday, "aaaa": f"{weekday}요일",
    }  # fmt: skip

    def written(token: re.Match[str]) -> str:
        return "" if token[0][0] in "[_*" else parts.get(token[0].lower(), token[0].strip('"').removeprefix("\\"))

    return plain_line(_DATE_TOKEN.sub(written, code))


@cache
def _formatter() -> Any:
    from dochan.spreadsheet_format import SpreadsheetNumberFormatter

    return SpreadsheetNumberFormatter()
