"""Numbers in digits, in Sino-Korean words (1만 5천, 천만) and in native words (열두)."""

import re
from fractions import Fraction

_SINO_DIGITS = {digit: value for value, digit in enumerate("일이삼사오육칠팔구", start=1)}
_PLACES = {"십": 10, "백": 100, "천": 1000}
_MYRIADS = {"만": 10**4, "억": 10**8, "조": 10**12}
_NATIVE_ONES = {
    "한": 1,
    "두": 2,
    "세": 3,
    "네": 4,
    "하나": 1,
    "둘": 2,
    "셋": 3,
    "넷": 4,
    "다섯": 5,
    "여섯": 6,
    "일곱": 7,
    "여덟": 8,
    "아홉": 9,
}
_NATIVE_TENS = {
    "열": 10,
    "스물": 20,
    "스무": 20,
    "서른": 30,
    "마흔": 40,
    "쉰": 50,
    "예순": 60,
    "일흔": 70,
    "여든": 80,
    "아흔": 90,
}

_DIGITS = r"(?:\d{1,3}(?:,\d{3}){1,8}(?!\d)|\d{1,24})(?:\.\d{1,12})?"
# 조 is also an article of a law and a team, so it multiplies only before money or smaller places.
_MAGNITUDE = r"(?:[십백천]?(?:만(?!에|큼)|억|조(?= ?(?:여|원|달러|엔|위안|유로|\d[\d,]{0,5} ?[천백억])))|[십백천])"
_ONES, _TENS = "|".join(_NATIVE_ONES), "|".join(_NATIVE_TENS)

IN_DIGITS = rf"{_DIGITS}(?:여? ?(?=[만억]\s?[원명])|여(?=[만억]))?(?:{_MAGNITUDE}(?: ?{_DIGITS}{_MAGNITUDE}?){{0,6}})?"
IN_SINO_WORDS = r"(?:[일이삼사오육칠팔구]?[십백천만억]){1,12}[일이삼사오육칠팔구]?"
IN_NATIVE_WORDS = rf"(?:(?:{_TENS})(?: ?(?:{_ONES}))?|{_ONES})"

_PIECE = re.compile(rf"{_DIGITS}|[일이삼사오육칠팔구십백천만억조]")
_NATIVE = re.compile(rf"({_TENS})? ?({_ONES})?")


def amount_of(numeral: str) -> Fraction:
    """The value of a text that one of this module's patterns matches."""
    if native := _NATIVE.fullmatch(numeral):
        return Fraction(_NATIVE_TENS.get(native[1], 0) + _NATIVE_ONES.get(native[2], 0))
    total = section = digits = Fraction(0)
    for piece in _PIECE.findall(numeral):
        if piece in _MYRIADS:
            total += (section + digits or 1) * _MYRIADS[piece]
            section = digits = Fraction(0)
        elif piece in _PLACES:
            section += (digits or 1) * _PLACES[piece]
            digits = Fraction(0)
        else:
            digits = Fraction(_SINO_DIGITS.get(piece) or piece.replace(",", ""))
    return total + section + digits
