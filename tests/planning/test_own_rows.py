import datetime as dt

import pytest

from danseo import InputError
from danseo._planning.own_rows import dropped_terms

TODAY = dt.date(2026, 6, 10)
FILM = "2012년 7월에 개봉했고 관객이 1,000만 명을 넘었으며 부산에서 촬영하지 않은 영화는?"


def rows(plan):
    return [(constraint.id, constraint.text) for constraint in plan.constraints]


@pytest.mark.parametrize(
    ("question", "kept", "dropped"),
    [
        (FILM, ["개봉일은 2012. 7. 25.", "관객 천만 명을 넘었다", "부산 촬영분이 없다"], []),
        (FILM, ["2012년 개봉", "관객 천만 명을 넘었다", "부산 촬영분이 없다"], ["2012년 7월"]),
        (FILM, ["2012년 7월 개봉", "관객 천만 명을 넘었다", "부산에서 촬영했다"], ["않은"]),
        (FILM, ["2012년 7월 개봉", "관객 천만 명을 넘었다", "그곳에서 촬영하지 않았다"], ["부산"]),
        ("작년에 《푸른 항구》를 낸 가수는?", ["2025년에 푸른항구를 냈다"], []),
        ("작년에 《푸른 항구》를 낸 가수는?", ["음반을 냈다"], ["푸른 항구", "작년"]),
        ("전남에서 가장 넓은 섬은?", ["전남 최대의 섬이다"], []),
        ("전남에서 가장 넓은 섬은?", ["전남의 넓은 섬이다"], ["가장"]),
        ("상을 받지 못했고 속편이 없는 영화는?", ["속편이 나오지 않았다"], ["못했고"]),
        ("(1) 강가에 있다 (2) 오래됐다. 면적을 소수점 2째 자리까지 구하시오.", ["강가에 있다"], []),
        ("경복궁 언제 닫아?", ["닫는 시각"], ["경복궁"]),
    ],
)
def test_dropped_terms(question, kept, dropped):
    assert dropped_terms(question, kept, TODAY) == dropped


def test_own_rows_come_first_and_a_dropped_term_brings_its_clause_back(plan):
    made = plan(FILM, rows=["관객 천만 명을 넘은 케이퍼 영화다", "2012년 7월 개봉"], ask="개봉 연도")
    assert rows(made) == [
        ("c1", "관객 천만 명을 넘은 케이퍼 영화다"),
        ("c2", "2012년 7월 개봉"),
        ("c3", "부산에서 촬영하지 않은"),
    ]
    assert (made.ask, made.ask_kind) == ("개봉 연도", "date")
    assert any("케이퍼" in query.query for query in made.atomic_queries)


def test_the_planners_ask_hides_no_dropped_condition(plan):
    assert rows(plan("누가 1986년에 대상을 받았나?", rows=["대상을 받았다"]))[1] == ("c2", "1986년에 대상을 받았나")


def test_an_own_ask_keeps_the_planners_rows_and_drops_no_term(plan):
    question = "목포에서 촬영한 영화는 2019년에 몇 명이 봤나?"
    assert rows(plan(question, ask="2019년 관객 수")) == rows(plan(question))
    assert "2019년" in rows(plan(question, ask="관객 수"))[-1][1]
    assert rows(plan("불국사 언제 폐쇄됐어?", ask="폐쇄한 날짜")) == []


def test_own_rows_give_a_follow_up_its_subject(plan):
    made = plan("그럼 작년은?", rows=["2025년 최저임금이다"])
    assert "최저임금" in made.atomic_queries[0].query


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"rows": [f"{number}번 조건" for number in range(41)]}, "41 rows, over the limit of 40"),
        ({"rows": ["가", "나" * 201]}, "row 2 has 201 characters"),
        ({"rows": [" ?"]}, "row 1 is empty"),
        ({"rows": "하나의 조건"}, "give a list"),
        ({"ask": ""}, "the ask is empty"),
    ],
)
def test_bad_rows_name_their_cause(plan, arguments, cause):
    with pytest.raises(InputError, match=cause):
        plan(FILM, **arguments)
