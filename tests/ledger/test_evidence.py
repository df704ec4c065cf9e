import datetime as dt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from danseo import Danseo, InputError, Judge, Verdict
from danseo.korean.text import squash
from support.research import (
    QUESTION,
    RELEASED,
    SHOT,
    WATCHED,
    believing_anything,
    credulous,
    film,
    judged_by,
    page_of,
    plan_of,
)

PAGE = page_of("소금길", film("소금길", RELEASED))
PLAN = plan_of("개봉")


def saying(name, status, quote=RELEASED, **fields):
    return Judge(name=name, judge=lambda claim, dossier: Verdict(status=status, quote=quote), **fields)


def row(danseo, page=PAGE, **flags):
    return danseo.verify(PLAN, pages=[page], **flags).ledger.constraints[0]


def test_a_verdict_carries_its_quote_judge_and_date():
    evidence = row(believing_anything(), page_of("소금길", film("소금길", RELEASED), date="2020-01-02")).evidence[0]
    assert (evidence.quote, evidence.judge, evidence.date) == (RELEASED, "credulous", dt.date(2020, 1, 2))


@pytest.mark.parametrize("quote", ["", "2018년에 개봉했다.", "가" * 401])
def test_a_quote_that_is_not_on_the_page_or_too_long_proves_nothing(quote):
    danseo = judged_by(saying("liar", "supported", quote))
    assert row(danseo, page_of("소금길", film("소금길", RELEASED), "가" * 500 + "다.")).status == "pending"
    assert "liar" in danseo.plugin_faults[0]


def test_judges_that_disagree_leave_the_constraint_pending():
    found = row(judged_by(saying("yes", "supported"), saying("no", "contradicted")))
    assert found.status == "pending"
    assert "disagree" in found.leads[0].reason


@pytest.mark.parametrize("broken", [lambda claim, dossier: 1 / 0, lambda claim, dossier: "supported"])
def test_a_judge_that_fails_leaves_the_constraint_pending_and_is_named(broken):
    danseo = judged_by(saying("yes", "supported"), Judge(name="broken", judge=broken))
    assert row(danseo).status == "pending"
    assert "broken" in danseo.plugin_faults[0]


def test_an_opt_in_judge_runs_only_when_named():
    danseo = judged_by(saying("extra", "supported", opt_in=True))
    assert [row(danseo).status, row(danseo, judges=["extra"]).status] == ["pending", "supported"]
    with pytest.raises(InputError, match="extra"):
        row(danseo, judges=["other"])


def test_a_judge_of_leads_sees_only_the_best_passages_and_can_be_vetoed():
    seen = []

    def second(claim, dossier):
        seen.extend(passage.text for passage in dossier.passages)
        return credulous(claim, dossier)

    model = Judge(name="model", judge=second, leads_only=True)
    page = page_of("소금길", film("소금길", RELEASED, SHOT, WATCHED))
    assert row(judged_by(saying("first", "pending"), model), page).status == "supported"
    assert seen == [RELEASED]
    vetoed = row(judged_by(saying("first", "pending", veto=lambda claim, dossier: "another year"), model), page)
    assert (vetoed.status, seen) == ("pending", [RELEASED])


@pytest.mark.parametrize("state", ["shell", "blocked", "login", "not-found", "error"])
def test_only_a_readable_page_is_evidence(state):
    found = row(believing_anything(), PAGE.model_copy(update={"state": state}))
    assert (found.status, found.leads) == ("pending", [])


@pytest.mark.parametrize(("ending", "status"), [("2019년에 개봉", "pending"), ("2019년에 개봉했다. 그러", "supported")])
def test_the_unfinished_sentence_of_a_truncated_page_is_left_out(ending, status):
    assert row(believing_anything(), page_of("소금길", film("소금길", ending), state="truncated")).status == status


def test_no_constraint_is_never_complete():
    assert believing_anything().verify(plan_of(), pages=[PAGE]).summary.status == "insufficient-evidence"


@pytest.mark.parametrize(
    "lines",
    [
        ["이 영화는 2019년에 개봉했다.", "통영에서 촬영했다.", "이 영화의 제목은 무엇인가?"],
        ["2019년에 개봉했다. 통영에서 촬영했다. 뭔지 아시는 분 계신가요?"],
    ],
)
def test_a_page_that_asks_the_question_proves_nothing(lines):
    question = "이 영화는 2019년에 개봉했다. 통영에서 촬영했다. 이 영화의 제목은 무엇인가?"
    danseo = Danseo()
    report = danseo.verify(danseo.plan(question), pages=[page_of("오늘의 퀴즈", *lines)])
    assert report.summary.supported == []


@pytest.mark.parametrize(
    ("date", "status"), [("2026-01-01", "supported"), ("2025-12-31", "pending"), (None, "pending")]
)
def test_an_older_or_undated_page_gives_only_leads_on_the_current_state(date, status):
    page = page_of("소금길", film("소금길", RELEASED), date=date)
    found = believing_anything().verify(plan_of("개봉", since=dt.date(2026, 1, 1)), pages=[page]).ledger.constraints[0]
    assert found.status == status
    assert (found.evidence or found.leads)[0].quote == RELEASED


def test_pages_that_disagree_are_shown_with_both_dates():
    danseo = Danseo()
    agreeing = page_of("소금길", film("소금길", RELEASED, SHOT, WATCHED), date="2020-01-01")
    denying = page_of("소금길", film("소금길", "통영에서 촬영하지 않았다."), date="2021-01-01")
    report = danseo.verify(danseo.plan(QUESTION), pages=[agreeing, denying])
    disputed = report.ledger.constraints[1]
    assert (report.summary.status, disputed.status) == ("insufficient-evidence", "pending")
    assert {(lead.says, lead.date.year) for lead in disputed.leads} == {("supported", 2020), ("contradicted", 2021)}


def test_the_seventh_item_is_looked_up_as_a_lead_for_the_ask():
    danseo = Danseo()
    items = [f"{number}. {name}" for number, name in enumerate(["봄비", "여름밤", "가을볕", "첫눈"], 5)]
    report = danseo.verify(danseo.plan("주간 대출 순위에서 일곱 번째 책은?"), pages=[page_of("주간 대출 순위", *items)])
    assert report.ledger.ask.leads[0].quote == "7. 가을볕"


LINES = st.lists(
    st.lists(st.sampled_from([*"|#-.?:()《》 \t", "1. ", "| --- |", "개봉", "소금길은 ", "했다. ", "가" * 300])).map(
        "".join
    ),
    max_size=8,
)


@given(LINES, st.sampled_from(["ok", "truncated"]))
def test_every_quote_stands_on_its_page_whatever_the_markup(lines, state):
    page = page_of("소금길", *lines, state=state)
    found = row(Danseo(), page)
    for quote in [*found.evidence, *found.leads]:
        assert len(quote.quote) <= 400
        assert squash(quote.quote).replace("#", "") in squash(page.title + page.content).replace("#", "")


def test_a_heading_that_is_asked_for_comes_with_its_section():
    page = page_of("소금길", film("소금길", RELEASED), "## 목차", "1. 봄비", "2. 첫눈", "## 서평", "잔잔하다.")
    report = believing_anything().verify(plan_of("개봉", ask="목차"), pages=[page])
    assert report.ledger.ask.leads[0].quote == "목차 1. 봄비 2. 첫눈"


@pytest.mark.parametrize(
    ("claim", "lead"),
    [("14세기에 벌어진", "1380년의 싸움이다."), ("높이가 1,000m를 넘는", "정상은 1,187m 지점이다.")],
)
def test_a_value_within_a_claimed_stretch_makes_a_lead(claim, lead):
    page = page_of("소금재", "1592년의 기록에 보인다. 계곡은 850m 지점이다.\n\n" + lead)
    found = Danseo().verify(plan_of(claim), pages=[page]).ledger.constraints[0]
    assert [each.quote for each in found.leads] == [lead]


def test_a_contradicted_optional_row_rules_a_candidate_out():
    plan = plan_of("통영에서 촬영했고", "2019년에 개봉했다")
    plan.constraints[1].mandatory = False
    silent, against = (film("소금길", "통영에서 촬영했다.", *more) for more in ([], ["2021년에 개봉했다."]))
    assert Danseo().verify(plan, pages=[page_of("소금길", silent)]).summary.ready
    summary = Danseo().verify(plan, pages=[page_of("소금길", against)]).summary
    assert (summary.ready, summary.pending, summary.contradicted) == (False, [], ["c2"])
