import datetime as dt
import unicodedata
from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from danseo.korean.dates import parse_date
from danseo.korean.values import DateValue, Quantity, find_values

TODAY = dt.date(2025, 1, 15)
SPELLINGS = [
    "{y}년 {m}월 {d}일",
    "{y}년{m}월{d}일",
    "{y}. {m}. {d}.",
    "{y}.{m:02}.{d:02}",
    "{y}-{m:02}-{d:02}",
    "{y}/{m}/{d}",
]


def only(text):
    (value,) = find_values(text, TODAY)
    return value


def in_words(number):
    words = ""
    for myriad, size in (("억", 10**8), ("만", 10**4), ("", 1)):
        section = f"{number // size % 10**4:04}"
        places = zip(map(int, section), ("천", "백", "십", ""), strict=True)
        spelled = "".join(" 일이삼사오육칠팔구"[digit] + place for digit, place in places if digit)
        words += spelled + myriad if spelled else ""
    return words


@given(st.dates(dt.date(1000, 1, 1), dt.date(2999, 12, 31)), st.sampled_from(SPELLINGS))
def test_a_day_is_read_in_every_spelling(day, spelling):
    assert parse_date(f"등록일 {spelling.format(y=day.year, m=day.month, d=day.day)} 조회 31") == day


def test_wide_digits_and_decomposed_hangul_are_read():
    assert parse_date(unicodedata.normalize("NFD", "２０２１년 ４월 ９일")) == dt.date(2021, 4, 9)


@pytest.mark.parametrize("text", ["2021년 2월 30일", "2021년 4월", "4월 9일", "버전 3.11.7", "02-1234-5678"])
def test_what_is_no_full_day_is_not_parsed_as_one(text):
    assert parse_date(text) is None


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("1980년대 후반에", "1987-01-01", "1989-12-31"),
        ("70년대의", "1970-01-01", "1979-12-31"),
        ("2021년 하반기", "2021-07-01", "2021-12-31"),
        ("2021학년도 신입생", "2021-01-01", "2021-12-31"),
        ("15세기", "1401-01-01", "1500-12-31"),
        ("2020년 2월 하순", "2020-02-21", "2020-02-29"),
        ("2020년 초등학교", "2020-01-01", "2020-12-31"),
        ("1446년(세종 28년) 9월", "1446-09-01", "1446-09-30"),
        ("2001년부터 2004년 사이", "2001-01-01", "2004-12-31"),
        ("작년 3월", "2024-03-01", "2024-03-31"),
        ("지난달 3일", "2024-12-03", "2024-12-03"),
        ("어제", "2025-01-14", "2025-01-14"),
    ],
)
def test_a_date_is_the_period_that_it_names(text, first, last):
    value = only(text)
    assert (value.first.isoformat(), value.last.isoformat()) == (first, last)


def test_a_year_and_a_month_are_carried_forward():
    dates = find_values("2011년 5월 2일에 착공해 8월 9일 멈추고 20일 재개했으며 이듬해 3월 1일 준공했다")
    assert [date.first.isoformat() for date in dates] == ["2011-05-02", "2011-08-09", "2011-08-20", "2012-03-01"]


def test_a_year_is_not_carried_to_an_earlier_month():
    assert find_values("2011년 12월에 착공해 2월에 멈췄다")[1].first is None


def test_a_relative_date_needs_today():
    assert find_values("올해 열린다") == []


def test_the_ends_of_a_stretch_and_bounds_are_marked():
    assert [date.edge for date in find_values("2011. 5. 2.(월)~5. 9.")] == ["from", "until"]
    assert only("2011년 이후에").bound == "after"


@pytest.mark.parametrize(
    ("text", "amount", "unit"),
    [
        ("1,200만 명", 12_000_000, "명"),
        ("천만 관객", 10_000_000, ""),
        ("2만 5천 원", 25_000, "원"),
        ("스물세 사람", 23, "명"),
        ("12인의", 12, "명"),
        ("312페이지", 312, "쪽"),
        ("세 차례", 3, "회"),
        ("1.5km", 1500, "m"),
        ("4조 원", 4 * 10**12, "원"),
        ("4분의 3", Fraction(3, 4), ""),
        ("영하 7도", -7, "도"),
        ("오후 2시 30분", Fraction(29, 2), "시"),
        ("500년 동안", 500, "년"),
        ("5일간", 5, "일"),
        ("4대학", 4, ""),
    ],
)
def test_a_quantity_has_one_amount_and_unit(text, amount, unit):
    assert (only(text).amount, only(text).unit) == (amount, unit)


@pytest.mark.parametrize(
    ("text", "bound"),
    [
        ("40명 이상", "at_least"),
        ("40명이 넘는", "over"),
        ("40명 미만", "under"),
        ("약 40명", "about"),
        ("40여 명", "about"),
    ],
)
def test_a_comparison_belongs_to_its_quantity(text, bound):
    assert only(text)[:6] == (0, len(text), 40, "명", False, bound)


def test_a_range_shares_its_places():
    assert (only("2~3만 명").amount, only("2~3만 명").upto) == (20_000, 30_000)


@pytest.mark.parametrize(("text", "place"), [("제9회", 9), ("열한 번째", 11), ("셋째", 3), ("첫 번째", 1)])
def test_ordinals(text, place):
    assert (only(text).amount, only(text).ordinal) == (place, True)


@pytest.mark.parametrize("text", ["천장과 백조", "세계의 열대 과일", "노래를 한 가수", "MP3", "만화"])
def test_words_that_only_look_like_numbers(text):
    assert find_values(text) == []


@given(st.integers(10, 10**12 - 1))
def test_digits_and_words_agree(number):
    assert only(f"{number:,}원").amount == only(f"{in_words(number)} 원").amount == number


@given(
    st.lists(st.sampled_from([*"0123456789.,-~ 년월일대만천제여", "세기", "기원전", "초", "분의", "이후", "사이"])).map(
        "".join
    )
)
def test_values_of_any_text_are_in_order_and_apart(text):
    values = find_values(text, TODAY)
    assert all(0 <= value.start < value.end <= len(text) for value in values)
    assert all(one.end <= other.start for one, other in pairwise(values))
    assert all(value.first <= value.last for value in values if isinstance(value, DateValue) and value.first)


@pytest.mark.parametrize("text", ["30^1명", "30^(1)명", "10^-3g", "101_2개", "30 1/2명", "정원^1명"])
def test_a_footnote_a_power_or_a_fraction_gives_no_amount(text):
    assert [value for value in find_values(text) if isinstance(value, Quantity)] == []


@pytest.mark.parametrize("text", ["9. 14.(월) ~ 9. 25.(금)", "9. 14. ~ 9. 25.", "9/14(월)~9/25(금)"])
def test_a_range_without_a_year_has_both_ends(text):
    assert [(date.low, date.edge) for date in find_values(text)] == [((0, 9, 14), "from"), ((0, 9, 25), "until")]


@pytest.mark.parametrize("text", ["연 2.5~3.5(%)", "1.2. 개요", "3.5(월 평균)", "1/2~3/4(추정)"])
def test_a_decimal_or_a_section_number_is_no_date(text):
    assert not any(isinstance(value, DateValue) for value in find_values(text))
