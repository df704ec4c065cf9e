"""Calculations, and claims about whole tables."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from danseo import Danseo, InputError
from danseo._research.case.calc.evaluate import Calculator
from danseo._research.case.calc.sheets import Row, Sheet
from danseo.models.blocks import ItemList
from support.casework import MEDALS, page, table, work_on

TEXT = "2020년 2월 1일에 착공해 2021년 3월 1일에 열었다. 좌석은 1만 2000석이고 그중 3,000석이 실내다."
BOOKS = ItemList(items=["바다 (소설)", "숲 (시집)", "강 (소설)"], start=1)
ASK = "2000년 이전 기록에서 두 번째 것은?"


def records(**fields):
    return work_on([], ASK, page("기록", TEXT, MEDALS, BOOKS, **fields))


@pytest.mark.parametrize(
    ("calc", "answer"),
    [
        ("12000 - 3,000", "9,000석"),
        ("percent(3000, '1만 2000')", "25%"),
        ("3000 / 12000 / 2", "0.13"),
        ("round(12000 / 3000 / 2 / 2 / 2)", "1"),
        ("days(2020-02-01, 2021-03-01)", "394일"),
        ("2021.3.1 - 2020.2.1", "394"),
        ("months(2020-02-01, 2021-03-01)", "13개월"),
        ("inclusive(2020, 2021)", "2"),
        ("count(p1:t1)", "4"),
        ("count(p1:t1, 금 = 6 or 연도 > 1990)", "3"),
        ("count(p1:t1, '카누' in 비고)", "1"),
        ("count(p1:t1, 개최지 == 마루)", "0"),
        ("distinct(p1:t1, 금)", "3"),
        ("sum(p1:t1, 금)", "1224"),
        ("mean(p1:t1, 금, 연도 < 1990)", "9"),
        ("max(p1:t1, 금)", "다솜"),
        ("min(p1:t1, 금, 연도 > 1984)[연도] - p1:t1:r1[1]", "12년"),
        ("nth(desc(p1:t1, 금), 2)", "나래"),
        ("nth(p1:t1, -1)", "라온"),
        ("nth(p1:l1, 2, 소설)", "강"),
    ],
)
def test_a_calculation_gives_this_answer_and_no_other(calc, answer):
    work = records()
    assert work.attest("ask", answer=answer, cite=["p1:2", "p1:3"], calc=calc).entries
    with pytest.raises(InputError, match="--calc gives"):
        work.attest("ask", answer="77", cite=["p1:2", "p1:3"], calc=calc)


@pytest.mark.parametrize(
    ("calc", "fault"),
    [
        ("77", "stands in no cited passage"),
        ("3000 - 3000 + 77", "stands in no cited passage"),
        ("300", "stands in no cited passage"),
        ("count(p1:t1) + 12", "stands in no cited passage"),
        ("2 * 2", "uses nothing that is cited"),
        ("nth(p1:t1, 3)", "stands in no cited passage"),
        ("min(p1:t1, 금)", "p1:t1:r1, p1:t1:r4 tie"),
        ("max(p1:t1, 개최지)", "not one number"),
        ("count(p1:t1, 비고 == 카누)", "is exactly"),
        ("sum(p1:t1, 은)", "names no columns"),
        ("count(p1:t9)", "there is no p1:t9"),
        ("3000 / (3000 - 3000)", "divides by zero"),
        ("3000 ** 3000", "cannot use"),
        ("*".join(["3000"] * 40), "too large"),
        ("(" * 240 + "3000" + ")" * 240, "cannot read"),
        ("3000+" * 200, "longer than"),
        ("p1:t1.rows", "cannot use"),
    ],
)
def test_a_calculation_is_refused_with_the_cause(calc, fault):
    with pytest.raises(InputError, match=fault):
        records().attest("ask", answer="77", cite=["p1:3"], calc=calc)


def test_an_expression_is_never_run(tmp_path):
    with pytest.raises(InputError, match="cannot use"):
        records().attest("ask", answer="1", calc=f"open('{tmp_path / 'made'}', 'w')")
    assert not (tmp_path / "made").exists()


PIECES = [
    *["(", ")", "[", "]", ",", "+", "-", "*", "/", "==", ">", "in", "and", "not", "True"],
    *["0", "3", "2020-02-01", "2020-13-45", "1e999", "'가'", "금", "a", "p1:t1", "p1:t1:r1", "p1:4"],
    *(f"{name}(" for name in ["count", "max", "nth", "sum", "mean", "round", "days", "whole", "desc", "percent"]),
]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=8).map(" ".join) | st.text(max_size=12), max_size=30))
def test_any_expression_gives_a_result_or_an_input_error(expressions):
    sheet = Sheet("p1:t1", ("금",), (Row("p1:t1:r1", ("금",), ("3",)),))
    for expression in expressions:
        with suppress(InputError):
            assert Calculator(lambda _: sheet, ["3 0 2020-02-01"], {"a": "3"}, "").run(expression) is not None


@pytest.mark.parametrize(("calc", "status"), [("== 1", "disputed"), ("> 1", "supported")])
def test_a_comparison_settles_a_constraint(calc, status):
    work = work_on(["같은 성적이 되풀이됐다"], "언제인가?", page("기록", MEDALS))
    work.attest("c1", calc=f"count(p1:t1, 금 == 6) {calc}")
    assert work.row("c1").status == status


def test_a_ranking_does_not_support_a_row_that_it_passed_over():
    work = work_on(["금이 가장 많다"], "어디인가?", page("기록", MEDALS))
    assert work.attest("c1", cite=["p1:t1:r2"], calc="max(p1:t1, 금)").summary.disputed == ["c1"]


@pytest.mark.parametrize(
    "cut",
    [
        page("기록", MEDALS.model_copy(update={"truncated": True})),
        page("기록", MEDALS, state="truncated"),
        page("기록", MEDALS, unloaded_tables=True),
    ],
)
def test_nothing_is_claimed_of_the_whole_of_a_cut_table(cut):
    work = work_on(["금이 가장 많다", "가람에서 열렸다"], "어디인가?", cut)
    for claim in (
        {"calc": "max(p1:t1, 금)"},
        {"cite": ["p1:t1:r3"]},
        {"cite": ["p1:4"]},
        {"cite": ["p1:t1:r3"], "calc": "p1:t1:r3[금] > p1:t1:r2[금]"},
    ):
        with pytest.raises(InputError, match="may lack rows"):
            work.attest("c1", **claim)
    assert "c2" in work.attest("c2", cite=["p1:t1:r1"]).summary.supported


def test_the_pages_of_a_table_count_as_whole_when_they_reach_its_total():
    parts = [("솔/30", "숲/50"), ("들/90", "강/10"), ("별/20",)]
    pages = [
        page("도서관", "총 5건", table("이름/장서", *rows), url="https://county.test/list", unloaded_tables=True)
        for rows in parts
    ]
    work = work_on([], "장서가 가장 많은 곳은?", *pages)
    for total, tables, fault in [(5, "p1:t1, p3:t1, p1:t1", "3 different rows"), (3, "p1:t1, p3:t1", "as the total")]:
        with pytest.raises(InputError, match=fault):
            work.attest("ask", answer="숲", cite=["p1:2"], calc=f"max(whole({total}, {tables}), 장서)")
    update = work.attest("ask", answer="들", cite=["p1:2"], calc="max(whole(5, p1:t1, p2:t1, p3:t1), 장서)")
    assert update.summary.status == "complete"


def test_markup_that_the_host_cut_off_is_a_cut_table():
    rows = "".join(f"<tr><td>마을 {number}</td><td>{number}</td></tr>" for number in range(30))
    markup = f"<body><h1>현황</h1><table><tr><th>이름</th><th>인원</th></tr>{rows}</table></body>"
    work = work_on([], "몇 곳인가?", Danseo().saved_page(markup[:500].encode(), url="https://county.test/"))
    with pytest.raises(InputError, match="may lack rows"):
        work.attest("ask", answer="11", calc="count(p1:t1)")
