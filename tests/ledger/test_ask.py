"""The passages and values that are offered for what a question asks."""

import pytest

from danseo._evidence.ask_values import is_of_kind


@pytest.mark.parametrize(
    ("kind", "unit", "possible", "impossible"),
    [
        ("date", "년", ["2019년", "2019", "2019. 3. 1.", "세종 25년", "임진년", "작년"], ["농심", "32명", "10월"]),
        ("date", "", ["3월 1일", "저녁 8시", "조선 시대", "전쟁 직후", "매주 월요일"], ["김영일", "5,000원"]),
        ("time", "", ["16:00", "정오", "8"], ["농심", "2019년"]),
        ("quantity", "년", ["10년", "500년", "10", "십"], ["10월", "10명", "농심"]),
        ("quantity", "", ["무료", "세 곳", "1300여 개", "15일"], ["농심", "2019년 3월"]),
        ("person", "", ["김하늘", "2PM", "이천"], ["2019년", "32명"]),
        ("place", "", ["본관 3층", "3층"], ["2019년"]),
        ("name", "", ["1987", "26년", "농심"], ["2019년 3월 1일"]),
        ("phone", "", ["02-123-4567", "120", "120번"], ["농심", "5,000원"]),
        ("any", "", ["농심", "2019년"], []),
    ],
)
def test_a_value_is_refused_only_if_it_is_surely_of_another_kind(kind, unit, possible, impossible):
    assert [value for value in possible + impossible if is_of_kind(value, kind, unit)] == possible
