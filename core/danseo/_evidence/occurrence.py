"""Whether a value stands in a text as a whole, and not as a piece of a longer number or name."""

import re
from functools import lru_cache
from itertools import pairwise

from danseo.korean.comparison import Fit, compare_values
from danseo.korean.text import normalize
from danseo.korean.values import DateValue, Quantity, Value, find_values

_PLACES = "십백천만억조"
_NUMBER_BEFORE = rf"(?<![\dA-Za-z])(?<!\d[.,])(?<!\d[{_PLACES}])(?<!\d[{_PLACES}] )(?<!(?<![^\s(])[-−])"
_SUFFIX = "특별시|광역시|[시군구도읍면동들씨님생]"
_PARTICLE = (
    "에서|에게|한테|께서|으로|부터|까지|보다|처럼|조차|마저|이나|이며|이고|이자|이다|이란|이라|라고|라는|"
    "[이가은는을를의에와과도만로나며다란인등뿐서써]"
)
_WORD_ENDS = rf"(?=(?:{_SUFFIX})?(?:(?:{_PARTICLE}){{0,3}}(?![가-힣])|이었|이라|이지|였|입니|임))"


def occurs_in(value: str, text: str) -> bool:
    """True if `text` has `value` as whole words, or has the same date or amount in another spelling."""
    value, text = normalize(value), normalize(text)
    if not any(character.isalnum() for character in value):
        return False
    if _pattern(value).search(text):
        return True
    wanted = sole_value(value)
    return wanted is not None and any(_says(found, wanted) for found in find_values(text))


@lru_cache(maxsize=256)
def sole_value(text: str) -> Value | None:
    """The date or amount that is all of `text`."""
    text = normalize(text)
    return next((value for value in find_values(text) if value.end - value.start == len(text)), None)


@lru_cache(maxsize=256)
def _pattern(value: str) -> re.Pattern[str]:
    letters = value.replace(" ", "")
    body = re.escape(letters[0]) + "".join(
        _gap(before, after, value) + re.escape(after) for before, after in pairwise(letters)
    )
    return re.compile(_opening(letters[0]) + body + _closing(letters), re.IGNORECASE)


def _gap(before: str, after: str, value: str) -> str:
    """Korean spacing varies, but a space between digits makes two numbers."""
    return "" if before.isdigit() and after.isdigit() and f"{before} {after}" not in value else " ?"


def _opening(first: str) -> str:
    if first.isdigit():
        return _NUMBER_BEFORE
    return r"(?<![^\W_])" if first.isalpha() else ""


def _closing(letters: str) -> str:
    last = letters[-1]
    if last.isdigit():
        return rf"(?![\d{_PLACES}]|[.,]\d)"
    if re.search(rf"\d[{_PLACES}]+$", letters):
        return rf"(?! ?\d|[{_PLACES}])"
    if "가" <= last <= "힣":
        return rf"(?!\d){_WORD_ENDS}"
    return r"(?![A-Za-z\d])" if last.isalpha() else ""


def _says(found: Value, wanted: Value) -> bool:
    """Proof is not enough: 150명 proves 100명 이상, but does not spell it."""
    if isinstance(wanted, Quantity) and isinstance(found, Quantity):
        if (wanted.amount, wanted.upto) != (found.amount, found.upto) or wanted.bound not in (None, found.bound):
            return False
        found = found._replace(bound=wanted.bound, ordinal=wanted.ordinal)
    elif wanted.bound or (isinstance(wanted, DateValue) and wanted.rough):
        return False
    is_carried = isinstance(found, DateValue) and found.carried
    return not is_carried and compare_values(wanted, found, bare_numbers=True) is Fit.PROVES
