"""Amounts with their units, ranges and comparisons, and ordinals."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Literal, NamedTuple

from danseo.korean.numbers import IN_DIGITS, IN_NATIVE_WORDS, IN_SINO_WORDS, amount_of

Bound = Literal["at_least", "over", "at_most", "under", "about"]


class Quantity(NamedTuple):
    start: int
    end: int
    amount: Fraction
    """In `unit`: 3km is 3000 m."""
    unit: str = ""
    """One spelling for each unit or counter, or empty."""
    ordinal: bool = False
    bound: Bound | None = None
    upto: Fraction | None = None
    """The upper end of a range."""


# Each unit with its other spellings, and the units that are multiples of it.
_SPELLINGS = {
    "명": "인 인조 사람",
    "쪽": "페이지 p",
    "회": "번 차례",
    "세": "살",
    "년": "해",
    "개월": "달",
    "주": "주일",
    "곳": "개소 군데",
    "%": "퍼센트 프로",
    "%p": "%포인트 퍼센트포인트",
    "위": "등",
    "달러": "불",
    "도": "°C °",
    "m": "미터",
    "g": "그램",
    "m2": "제곱미터 평방미터",
    "l": "L 리터",
}
_MULTIPLES = {
    "m": {"km 킬로미터": "1000", "cm 센티미터 센티": "0.01", "mm 밀리미터": "0.001"},
    "g": {"kg 킬로그램": "1000", "t 톤": "1000000", "mg 밀리그램": "0.001"},
    "m2": {"km2 제곱킬로미터 평방킬로미터": "1000000", "ha 헥타르": "10000"},
    "l": {"ml mL 밀리리터": "0.001"},
    "분": {"시간": "60"},
}
_COUNTERS = (
    "개 개국 가지 건 곡 골 관왕 권 급 기 그루 남 녀 단 단계 대 동 량 마리 막 배 부 부작 분 분기 석 선 승 "
    "시즌 엔 원 위안 유로 면 일 장 점 조 종 주년 집 차 채 척 초 층 칸 패 편 평 표 학기 학년 항 호 호선 화"
)
_UNITS = {
    **{counter: (counter, Fraction(1)) for counter in _COUNTERS.split()},
    **{word: (unit, Fraction(1)) for unit, words in _SPELLINGS.items() for word in [unit, *words.split()]},
    **{
        word: (unit, Fraction(factor))
        for unit, multiples in _MULTIPLES.items()
        for words, factor in multiples.items()
        for word in words.split()
    },
}
_BOUNDS: dict[Bound, str] = {
    "at_least": "이상|최소|적어도",
    "over": "초과|넘게|넘는|넘은",
    "at_most": "이하|이내",
    "under": "미만",
    "about": "약|대략|여|가량|정도|쯤|내외|안팎|남짓|가까이",
}
# 30^1명 may be a footnote or a power, and 1/2명 holds no 2명, so no amount is read from them.
_NOT_PLAIN = re.compile(
    r"(?<![\d,.])(?:\d[\d,.]*+)?\^\(?-?\d+\)?|(?<![\d,.])\d++_\(?\d+\)?"
    r"|(?<![\d/])(?:\d++ )?\d[/⁄]\d{1,2}(?![\d/])"
)
_EXCEEDS = re.compile(r"[이가을를]? 넘(?:[었고으습]|어(?![가간갔오온왔]))")
_BOUND_OF = {word: bound for bound, words in _BOUNDS.items() for word in words.split("|")}

# A counter ends its word, or a particle or suffix follows: the 대 of 3대학 counts nothing.
_WORD_ENDS = (
    r"(?:(?<=%)|(?![가-힣A-Za-z])|(?=[이가은는을를의에과와도만로으나뿐씩째간당인임입였여며다라쯤중차식]"
    r"|부터|까지|보다|정도|동안|미만|내외|안팎|남짓|짜리|밖에|초과|넘))"
)
_UNIT = "|".join(map(re.escape, sorted(_UNITS, key=len, reverse=True)))
_QUANTITY = re.compile(
    rf"""(?:(?<![가-힣])(?P<before>약|대략|최소|적어도)[ ]?)?
    (?:(?<![가-힣])(?P<nth>제)[ ]?(?=\d)|(?P<minus>(?<![^\s(])[-−]|영하[ ]?)(?=\d))?
    (?:(?<![A-Za-z\d])(?:(?P<parts>[1-9]\d{{0,3}})분의[ ]?)?(?P<digits>(?-x:{IN_DIGITS}))
        (?:[ ]?(?P<first_unit>{_UNIT})?[ ]?[~∼〜][ ]?(?P<upto>(?-x:{IN_DIGITS})))?
      |(?<![가-힣\d])(?:(?P<native>(?-x:{IN_NATIVE_WORDS})|첫)|(?P<sino>{IN_SINO_WORDS}|[삼사오육칠팔구])))
    (?P<odd>여(?=[ ]|{_UNIT}))?
    (?:[ ]?(?P<place>번[ ]?째|째)|(?P<gap>[ ])?(?P<unit>{_UNIT}){_WORD_ENDS}(?P<running>째)?)?
    (?:(?:[이가을를]?[ ](?=넘)|[ ]?)
       (?P<after>이상|초과|넘게|넘는|넘은|이하|이내|미만|가량|정도|쯤|내외|안팎|남짓|가까이){_WORD_ENDS})?""",
    re.VERBOSE,
)
_CLOCK = re.compile(
    r"(?:(?P<half>오전|오후|새벽|아침|저녁|밤) ?)?(?<!\d)(?P<hour>[01]?\d|2[0-4])"
    rf"(?:시(?!간)(?: ?(?P<minute>[0-5]?\d)분| (?P<thirty>반))?{_WORD_ENDS}|:(?P<digital>[0-5]\d)(?!\d))"
)
# Without a counter these are more often other words: a verb, heat, "your".
_AMBIGUOUS_ALONE = frozenset({"한", "열", "쉰", "네", "하나"})
_PARTICLE_OR_END = re.compile(r"(?:[이은을의과도]|이다)?(?![가-힣])")


def find_quantities(text: str) -> list[Quantity]:
    """Every amount and time of day, in text order. Dates are not told apart: use `find_values` for that."""
    text = _NOT_PLAIN.sub(lambda match: "\0" * len(match[0]), text)
    times = [_time_of_day(match) for match in _CLOCK.finditer(text)]
    rest = _CLOCK.sub(lambda match: "\0" * len(match[0]), text)
    return sorted([*times, *_with_shared_units(list(_amounts(rest)), rest)], key=lambda quantity: quantity.start)


def _with_shared_units(quantities: list[Quantity], text: str) -> list[Quantity]:
    """In 17·18대 the last number's unit is that of both."""
    for place in reversed(range(len(quantities) - 1)):
        one, following = quantities[place : place + 2]
        if not one.unit and following.unit in _COUNTERS.split() and text[one.end : following.start] in ("·", ",", ", "):
            quantities[place] = one._replace(unit=following.unit)
    return quantities


def _time_of_day(match: re.Match[str]) -> Quantity:
    hour = int(match["hour"])
    if match["half"] in ("오후", "저녁", "밤") and hour < 12:
        hour += 12
    minute = 30 if match["thirty"] else int(match["minute"] or match["digital"] or 0)
    return Quantity(match.start(), match.end(), hour + Fraction(minute, 60), "시")


def _amounts(text: str) -> Iterator[Quantity]:
    for match in _QUANTITY.finditer(text):
        if match["digits"] or _is_number_word(match):
            yield _quantity(match)


def _is_number_word(match: re.Match[str]) -> bool:
    """Whether Hangul that spells a number means one here: 천 장 does, 천장 does not."""
    word, unit = match["native"] or match["sino"], match["unit"]
    if match["place"]:
        return True
    if unit:
        is_plain = word not in "사오육칠팔구" and unit in ("원", "명", "번", "개", "살", "년")
        return bool(match["gap"]) or is_plain or word == "삼" or (len(word) > 1 and bool(match["native"]))
    if not _PARTICLE_OR_END.match(match.string, match.end()):
        return False
    if match["sino"]:
        return word.endswith(("십만", "백만", "천만", "억")) and len(word) > 1
    return word not in _AMBIGUOUS_ALONE and (len(word) > 1 or match.string.startswith(" ", match.end()))


def _quantity(match: re.Match[str]) -> Quantity:
    numeral = match["digits"] or match["native"] or match["sino"]
    amount = Fraction(1) if numeral == "첫" else amount_of(numeral) / int(match["parts"] or 1)
    unit, factor = _UNITS.get(match["unit"] or match["first_unit"], ("", Fraction(1)))
    upto = amount_of(match["upto"]) * factor if match["upto"] else None
    if upto is not None and not match["first_unit"] and not numeral.endswith(tuple("십백천만억조")):
        # In 3~4만 the places of the upper end belong to both.
        amount *= amount_of(match["upto"].lstrip("0123456789,.") or "1")
    first_factor = _UNITS[match["first_unit"]][1] if match["first_unit"] else factor
    is_rough = match["odd"] or (match["digits"] and "여" in numeral)
    # The verb is left out of the value, as it is the sentence's predicate.
    exceeds = _EXCEEDS.match(match.string, match.end())
    return Quantity(
        match.start(),
        match.end(),
        amount * first_factor * (-1 if match["minus"] else 1),
        unit,
        ordinal=bool(match["nth"] or match["place"] or match["running"]) or numeral == "첫",
        bound="over" if exceeds else _BOUND_OF.get(match["after"] or match["before"] or ("여" if is_rough else "")),
        upto=upto,
    )
