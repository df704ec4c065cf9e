"""The spans of a passage that may be the answer, verbatim and best first."""

import datetime as dt
import math
import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from danseo._evidence.ask_names import Span, name_spans
from danseo._evidence.asked import Asked
from danseo._evidence.leads import Term
from danseo.korean.names import name_key
from danseo.korean.values import DateValue, Quantity, Value, find_values
from danseo.models.evidence import Passage

_VALUES_PER_PASSAGE = 3
_LONGEST_VALUE = 60
_LONGEST_SEARCHED = 2000
_UNLIKELY = 0.2
"""An amount in another unit still speaks for its passage a little, but is not offered."""
_REACH = 15
"""A word of the question that is so many characters away speaks half as much for a value."""
_ANY_DAY = dt.date(2000, 1, 1)
"""With a day to count from, 내년 3월 is one date."""
_PHONE = re.compile(r"(?<![\d-])(?:\(?0\d{1,3}[-.) ] ?\d{3,4}[-. ]\d{4}|1\d{3}-\d{4})(?:[~/]\d{1,4})?(?!\d)")
_JOINS = re.compile(r"\.?,? ?|\.? ?[~∼〜–-] ?| ?부터 ")
_YEAR = re.compile(r"(?:기원전 ?)?\d{3,4}(?: ?년)?")
_UNKNOWN_UNIT = re.compile(r" ?(?:[A-Za-z㎀-㏿℃]{1,4}(?![A-Za-z]))")
_LABELLED = re.compile(r"([^:：]{2,30}?) ?[:：] ?(?!\d\d\b|//)(\S.*)")


class _Field(NamedTuple):
    """A cell with its header, or a value with its label."""

    label: str
    start: int
    end: int


def fit_of(asked: Asked, passage: Passage) -> float:
    """From 0 to 1: whether the passage has a value of the kind asked. Any passage may hold a name."""
    if not asked.is_numeric:
        return 1.0
    return max((span.fit for span in _numeric_spans(asked, _plain(passage.text[:_LONGEST_SEARCHED]))), default=0.0)


def values_in(asked: Asked, passage: Passage, quote: str, weights: Mapping[Term, float]) -> list[str]:
    """`quote` is the part of `passage` that is shown, and `weights` say how telling each term is on its page."""
    text = _plain(quote)
    fields = _fields(passage, quote)
    if asked.is_numeric:
        spans = [span for span in _numeric_spans(asked, text) if span.fit > _UNLIKELY]
    else:
        whole = [Span(field.start, field.end, 2.0) for field in fields if _weight_in(field.label, weights)]
        spans = [*whole, *name_spans(asked, text), *(s._replace(fit=s.fit / 4) for s in _numeric_spans(asked, text))]
    folded, question = text.lower(), name_key(asked.question)
    places = [
        (weight, len(term), found)
        for term, weight in weights.items()
        if isinstance(term, str) and (found := [match.start() for match in re.finditer(re.escape(term), folded)])
    ]

    def score(span: Span) -> float:
        near = math.fsum(
            weight / (1 + min(max(span.start - at - size, at - span.end, 0) for at in found) / _REACH)
            for weight, size, found in places
        )
        labels = (field.label for field in fields if field.start <= span.start < field.end)
        return span.fit * (0.1 + near + 3 * _weight_in(next(labels, ""), weights))

    values = (quote[span.start : span.end].strip() for span in sorted(spans, key=lambda span: -score(span)))
    new = (value for value in values if len(value) <= _LONGEST_VALUE and name_key(value) not in question)
    return list(dict.fromkeys(new))[:_VALUES_PER_PASSAGE]


def _plain(text: str) -> str:
    """Normalised letter by letter, so that an offset into it is one into `text`."""
    if unicodedata.is_normalized("NFKC", text):
        return text
    return "".join(plain if len(plain := unicodedata.normalize("NFKC", letter)) == 1 else letter for letter in text)


def _weight_in(label: str, weights: Mapping[Term, float]) -> float:
    letters = name_key(label)
    return math.fsum(weight for term, weight in weights.items() if isinstance(term, str) and term in letters)


def _fields(passage: Passage, quote: str) -> list[_Field]:
    if not passage.cells:
        labelled = _LABELLED.match(quote)
        return [_Field(labelled[1], *labelled.span(2))] if labelled else []
    fields, end = [], 0
    for header, value in passage.cells:
        if value and (start := quote.find(value, end)) >= 0:
            end = start + len(value)
            fields.append(_Field(header, start, end))
    return fields


@lru_cache(maxsize=256)
def _numeric_spans(asked: Asked, text: str) -> list[Span]:
    phones = [Span(*match.span(), 1.0) for match in _PHONE.finditer(text)]
    if asked.kind == "phone":
        return phones
    rest = _PHONE.sub(lambda match: "\0" * len(match[0]), text)
    values = find_values(rest, _ANY_DAY)
    moments = [] if asked.kind == "quantity" else _moments(asked, text, values)
    amounts = [] if asked.kind in ("date", "time") else _amounts(asked, text, values)
    question = name_key(asked.question)
    return [span for span in (*moments, *amounts) if name_key(text[span.start : span.end]) not in question]


def _is_clock(value: Value) -> bool:
    return isinstance(value, Quantity) and value.unit == "시"


def _moments(asked: Asked, text: str, values: list[Value]) -> Iterator[Span]:
    """A date with its time of day, and a range with both ends, is one value."""
    runs: list[list[Value]] = []
    for value in values:
        if _is_clock(value) or (isinstance(value, DateValue) and asked.kind != "time"):
            joint = _JOINS.fullmatch(text, runs[-1][-1].end, value.start) if runs else None
            if joint and (_is_clock(value) or joint[0].strip(" ,.")):
                runs[-1].append(value)
            else:
                runs.append([value])
    for run in runs:
        first, end = run[0], run[-1].end
        if not isinstance(first, DateValue):
            yield Span(first.start, end, 1.0 if asked.kind == "time" else 0.1 if asked.unit else 0.6)
        elif not any(map(str.isdigit, text[first.start : end])):
            yield Span(first.start, end, 0.25)
        elif asked.unit == "년":
            year = _YEAR.match(text, first.start, first.end) if len(run) == 1 else None
            yield Span(first.start, year.end() if year else end, 1.0 if first.low[0] else 0.2)
        else:
            is_day = first.low == first.high
            yield Span(first.start, end, 1.0 if is_day else 0.5 if asked.unit == "일" else 0.8)


def _amounts(asked: Asked, text: str, values: list[Value]) -> Iterator[Span]:
    counter = re.compile(rf" ?{re.escape(asked.noun)}") if asked.noun and "몇" in asked.question else None
    for value in values:
        if not isinstance(value, Quantity):
            if asked.unit in ("년", "일") and re.fullmatch(rf"\d{{1,3}}{asked.unit}", text[value.start : value.end]):
                yield Span(value.start, value.end, 0.8)
        elif not value.unit and counter and (counted := counter.match(text, value.end)):
            yield Span(value.start, counted.end(), 1.0)
        elif not value.unit:
            unit = _UNKNOWN_UNIT.match(text, value.end)
            is_marker = not text[: value.start].strip("|-(* ") and len(text[value.start : value.end]) <= 2
            is_marker = is_marker or text.endswith("[", 0, value.start)
            is_cell = text.startswith("|")
            fit = 0.1 if is_marker else 0.8 if is_cell or (unit and not asked.unit) else 0.4
            yield Span(value.start, unit.end() if unit else value.end, fit)
        elif not _is_clock(value):
            yield Span(value.start, value.end, _unit_fit(asked, value))


_UNITS_OF_NOUNS = {
    r"가격|정가|금$|액$|료$|비$|비용|값$|예산|매출|연봉": ("원", "달러", "엔", "유로", "위안"),
    r"높이|길이|깊이|너비|두께|거리|지름|고도|^키$": ("m",),
    r"무게|중량": ("g",),
    r"면적|넓이": ("m2", "평"),
    r"[율률]$|비중": ("%",),
    r"인구|인원|정원": ("명",),
}
_GENERAL_COUNTERS = frozenset({"개", "곳", "가지", "종", "건", "개국"})


def _unit_fit(asked: Asked, value: Quantity) -> float:
    if asked.unit:
        return 1.0 if value.unit == asked.unit else 0.7 if {value.unit, asked.unit} <= _GENERAL_COUNTERS else 0.15
    likely = next((units for noun, units in _UNITS_OF_NOUNS.items() if re.search(noun, asked.noun)), None)
    if likely:
        return 1.0 if value.unit in likely else 0.2
    return 0.5 if value.ordinal else 0.9
