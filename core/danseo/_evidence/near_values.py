"""Whether a page's value is near enough to a claim's that no alarm is due. That is less than proof."""

import re
from fractions import Fraction

from danseo.korean.comparison import Fit, compare_values
from danseo.korean.dates import UNKNOWN
from danseo.korean.names import name_key
from danseo.korean.values import DateValue, Quantity, Value

_MEASURES = frozenset({"%", "%p", "m", "m2", "g", "l", "원", "달러", "엔", "위안", "유로", "년", "개월", "일", "분"})
_SHORTENED = re.compile(r"\d\.\d|\d ?[만억조천]")
_YEAR = re.compile(r"\d{3}년")
_PASSES = re.compile(r"[을를이가]? ?(?:훌쩍 )?(?:넘|돌파|웃[돌도]|상회)")
_NEARS = re.compile(r"에 (?:가까|가깝|육박)")


def as_meant(value: Value, text: str) -> Value:
    """With the bound that its verb gives it: 천만 명을 돌파했다 is 천만 명 이상."""
    if isinstance(value, DateValue) or value.bound:
        return value
    return value._replace(
        bound="at_least" if _PASSES.match(text, value.end) else "about" if _NEARS.match(text, value.end) else None
    )


def agrees(claimed: Value, spelling: str, stated: Value, context: str = "") -> bool:
    """`context` are the letters that lead up to the stated value, for a year that it leaves out."""
    if isinstance(claimed, Quantity) and isinstance(stated, Quantity) and _are_far_apart(claimed, spelling, stated):
        return False
    claimed, stated = _plain(claimed), _plain(stated)
    if isinstance(claimed, DateValue) and isinstance(stated, DateValue):
        if claimed.relative and spelling and name_key(spelling) in context:
            return True
        year = claimed.low[0]
        lacks_year = stated.low[0] == UNKNOWN
        if ((lacks_year or stated.carried) and str(year) in context) or (lacks_year and not _YEAR.search(context)):
            stated = stated._replace(low=(year, *stated.low[1:]), high=(year, *stated.high[1:]))
        if claimed.carried:
            claimed = claimed._replace(low=(UNKNOWN, *claimed.low[1:]), high=(UNKNOWN, *claimed.high[1:]))
        if (claimed.rough or stated.rough) and compare_values(claimed, stated) is Fit.OPEN:
            return claimed.low[0] <= stated.high[0] and stated.low[0] <= claimed.high[0]
    if isinstance(claimed, Quantity) and isinstance(stated, Quantity):
        if not {claimed.unit, stated.unit} <= _MEASURES and not _is_measured_otherwise(claimed, stated):
            stated = stated._replace(unit=claimed.unit)  # 45개국 and 45개 회원국
        is_spelled = claimed.upto is None and claimed.amount in (stated.amount, stated.upto)
        if claimed.unit == stated.unit and (is_spelled or _is_rounded(claimed, spelling, stated)):
            return _side(claimed) * _side(stated) >= 0
    return compare_values(claimed, stated, bare_numbers=True) is Fit.PROVES


def differs(claimed: Value, stated: Value) -> bool:
    """Whether the page's value is of the same kind, and another one."""
    if isinstance(claimed, Quantity) and isinstance(stated, Quantity) and claimed.ordinal != stated.ordinal:
        return False
    return compare_values(_plain(claimed), _plain(stated)) is Fit.EXCLUDES


def is_counting_word(value: Value, spelling: str) -> bool:
    """첫 and the 두 of 두 회사 are often the writer's own count, and 올해 the writer's own day."""
    is_small = value.amount < 10 if isinstance(value, Quantity) else True
    return is_small and not any(map(str.isdigit, spelling))


def _are_far_apart(claimed: Quantity, spelling: str, stated: Quantity) -> bool:
    """A quick way out, since most of a page's numbers are plain other ones and exact arithmetic is slow."""
    is_plain = not (claimed.bound or claimed.upto or stated.upto or _SHORTENED.search(spelling))
    return is_plain and claimed.amount != stated.amount


def _plain(value: Value) -> Value:
    """Without what a paraphrase adds and drops freely: 부터, 까지 and 번째."""
    if isinstance(value, DateValue):
        return value._replace(edge=None, bound=None)
    return value._replace(ordinal=False)


def _is_measured_otherwise(one: Quantity, other: Quantity) -> bool:
    return bool(one.unit and other.unit and {one.unit, other.unit} & _MEASURES)


def _is_rounded(claimed: Quantity, spelling: str, stated: Quantity) -> bool:
    """7.3km may stand for 7,310m, and 1,230만 for 12,304,000. 1,950m does not stand for 1,947m."""
    digits = re.sub(r"\D", "", spelling).lstrip("0")
    if not _SHORTENED.search(spelling) or len(digits) < 2 or claimed.upto or not claimed.amount:
        return False
    step = Fraction(10) ** (len(str(int(abs(claimed.amount) * 10**9))) - 9 - len(digits))
    return -step / 2 <= stated.amount - claimed.amount < step


def _side(quantity: Quantity) -> int:
    return {"at_least": 1, "over": 1, "at_most": -1, "under": -1}.get(quantity.bound or "", 0)
