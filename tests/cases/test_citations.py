"""Every citation is refused, disputed, weak or firm."""

from types import SimpleNamespace

import pytest

from danseo import Danseo, InputError, Judge, Review, RowVerdict, hookimpl
from danseo.cases import as_text, render_report
from support.casework import MEDALS, page, table, work_on

FILM = page(
    "푸른 항구",
    "《푸른 항구》는 대한민국의 영화이다.",
    "연출은 한서윤 감독의 몫이었다.",
    "2012년 10월에 첫선을 보였고, 2019년에 재개봉하였다.",
    "시사회에 온 관객은 32명이었다고 기록은 전한다.",
)


def strict(rows, ask="감독은?", *pages, **fields):
    work = work_on(rows, ask, *(pages or [FILM]), **fields)
    work.because = None
    return work


def outcome(work, row, **citation):
    try:
        work.attest(row, **citation)
    except InputError:
        return "refused"
    return "weak" if work.row(row).weak else work.row(row).status


@pytest.mark.parametrize(
    ("row", "ref", "plain", "explained"),
    [
        ("푸른 항구라는 제목이다", "p1:1", "refused", "refused"),
        ("2015년에 재개봉했다", "p1:4", "disputed", "disputed"),
        ("2019년에 첫선을 보였다", "p1:4", "disputed", "disputed"),
        ("2019년부터 재개봉했다", "p1:4", "weak", "weak"),
        ("다시 극장에 걸렸다", "p1:4", "refused", "weak"),
        ("봉준호가 감독했다", "p1:3", "refused", "weak"),
        ("감독이 마흔 살에 연출했다", "p1:3", "weak", "weak"),
        ("티이씨앤코가 감독으로 연출을 했다", "p1:3", "weak", "weak"),
        ("시사회 관객이 30명을 넘었다", "p1:5", "supported", "supported"),
        ("신인 감독의 장편 데뷔작이다", "p1:3", "weak", "weak"),
        ("시사회 관객이 30명 넘게 왔다", "p1:5", "supported", "supported"),
        ("감독 한서윤이 연출을 했다", "p1:3", "supported", "supported"),
    ],
)
def test_what_becomes_of_a_citation(row, ref, plain, explained):
    assert outcome(strict([row]), "c1", cite=[ref]) == plain
    assert outcome(strict([row]), "c1", cite=[ref], because="같은 말이다") == explained


def test_a_refusal_says_what_to_do():
    with pytest.raises(InputError, match=r"lacks 봉준호.*case read k1 --for c1.*--because"):
        strict(["봉준호가 감독했다"]).attest("c1", cite=["p1:3"])


def test_a_contradiction_must_speak_of_its_row():
    assert outcome(strict(["봉준호가 감독했다"]), "c1", cite=["p1:3"], contradicts=True) == "contradicted"
    assert outcome(strict(["봉준호가 감독했다"]), "c1", cite=["p1:5"], contradicts=True) == "refused"


def test_a_weak_row_and_supplied_text_are_named_wherever_the_status_is(cli):
    work = strict(["다시 극장에 걸렸다"])
    work.attest("c1", cite=["p1:4"], because="재개봉이 그 뜻이다")
    summary = work.attest("ask", answer="한서윤", cite=["p1:3"]).summary
    assert (summary.status, summary.evidence_status, summary.weak_constraints) == ("complete", "partial", ["c1"])
    report = work.show(full=True)
    for text in (
        as_text(report),
        render_report(report, "md"),
        render_report(report, "html"),
        cli("case", "list").stdout,
    ):
        assert "weak: c1; from text that the caller supplied: c1 ask" in text
    assert "agent's word" in report.gaps[0]
    assert "재개봉이 그 뜻이다" in report.gaps[0]


def test_supplied_text_alone_is_not_weak():
    assert strict([]).attest("ask", answer="한서윤", cite=["p1:3"]).summary.evidence_status == "sufficient"


@pytest.mark.parametrize(("says", "weak"), [("supported", False), ("pending", True)])
def test_a_model_that_agrees_makes_other_words_firm(says, weak):
    def review(request):
        is_citation = len(request.pages[0].passages) == 1
        return Review(verdicts=(RowVerdict(status=says if is_citation else "pending", passages=(1,)),))

    work = strict(["신인 감독의 장편 데뷔작이다"])
    plugin = SimpleNamespace(danseo_judges=hookimpl(lambda: [Judge(name="model", review=review)]))
    work.cases = Danseo(extra_plugins={"model": plugin}).cases
    assert work.attest("c1", cite=["p1:3"]).summary.weak == weak


@pytest.mark.parametrize(
    ("ask", "kind", "answer", "ref", "result"),
    [
        ("재개봉한 해는?", "date", "2019년", "p1:4", "supported"),
        ("재개봉한 해는?", "date", "한서윤", "p1:3", "refused"),
        ("감독은?", "person", "2019년", "p1:4", "refused"),
        ("제작비는?", "quantity", "32", "p1:5", "weak"),
        ("제목은?", "name", "푸른 항구", "p1:3", "supported"),
        ("감독은?", "any", "푸른 항구", "p1:4", "weak"),
    ],
)
def test_an_answer_is_of_the_kind_asked_and_its_citation_speaks_of_the_ask(ask, kind, answer, ref, result):
    assert outcome(strict([], ask, ask_kind=kind), "ask", answer=answer, cite=[ref]) == result


def test_an_answer_comes_from_a_page_on_what_the_question_is_about():
    for name, result in (("푸른 항구", "supported"), ("겨울 정원", "refused")):
        assert outcome(strict([], "재개봉한 해는?", about=[name]), "ask", answer="2019년", cite=["p1:4"]) == result


@pytest.mark.parametrize(
    ("row", "because", "result"),
    [
        ("《붉은 항구》로 제작된 속편", None, "supported"),
        ("속편이 제작된 영화", None, "pending"),
        ("속편이 제작된 영화", "그 속편이다", "weak"),
    ],
)
def test_a_sentence_about_another_work_on_the_subjects_page(row, because, result):
    film = page(
        "푸른 항구",
        "《푸른 항구》는 대한민국의 영화이다.",
        "2019년에 개봉했다.",
        "《붉은 항구》는 그 속편으로 제작될 영화다.",
    )
    assert outcome(strict(["2019년에 개봉했다", row], "감독은?", film), "c2", cite=["p1:4"], because=because) == result


def test_a_pages_subject_is_bound_from_any_passage_about_it():
    assert strict([]).bind("film", "푸른 항구", cite=["p1:4"]).slots == {"film": "푸른 항구"}


@pytest.mark.parametrize(("calc", "answer"), [("2019 - 2012", "7년"), ("2012 - 10", None), ("2019 - 32", None)])
def test_a_calculation_gives_the_answer_from_operands_of_one_kind(calc, answer):
    work = strict([], "몇 년 만인가?", ask_kind="quantity", ask_unit="년")
    assert outcome(work, "ask", cite=["p1:4", "p1:5"], calc=calc) == ("supported" if answer else "refused")
    assert work.row("ask").answer == answer


def test_passages_can_be_counted_on_the_agents_word():
    summary = strict([], "몇 가지인가?").attest("ask", calc="count(p1:3, p1:4, p1:3)").summary
    assert (summary.answer, summary.weak_constraints) == ("2가지", ["ask"])


def test_a_count_settles_the_rows_that_name_its_table_and_filter():
    rows = ["역대 성적 표에서", "연도가 1990년 이후인", "금메달이 모두 9개인", "날씨가 맑았다"]
    work = strict(rows, "대회는 몇 개인가?", page("역대 성적", MEDALS))
    found = [outcome(work, f"c{number}", calc="count(p1:t1, 연도 >= 1990)") for number in range(1, 5)]
    assert found == ["supported", "supported", "disputed", "refused"]


def test_notes_in_a_table_are_not_counted():
    listed = table("이름/인원", "가람/3", "나래/5", "※ 잠정치/", "자료: 군청/자료: 군청")
    work = strict([], "몇 곳인가?", page("현황", listed))
    assert work.attest("ask", calc="count(p1:t1, 인원 > 1)").summary.answer == "2곳"
