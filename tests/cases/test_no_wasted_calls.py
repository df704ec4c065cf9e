"""Honest steps go through at the first try, and a refusal says all that must change."""

import datetime as dt

import pytest

from danseo import Danseo, FetchOptions, InputError
from danseo.cases import as_text
from danseo.korean.values import find_values
from support.casework import DIRECTOR, GARDEN, HARBOUR, Work, page, work_on
from support.site import article

EARLY = page("가람호 침몰", "가람호 침몰은 1971년에 난 여객선 사고이다.", "승객 12명이 중경상을 입었다.")
LATE = page("나래호 침몰", "나래호 침몰은 1984년에 난 여객선 사고이다.", "승객 30명이 중경상을 입었다.")


def accidents(*labels):
    question = "1971년과 1984년의 두 사고에서 다친 사람을 더하면 몇 명인가?"
    return Work(Danseo().cases.open(question, each=labels, ask="부상자 수").case, EARLY, LATE)


def test_items_may_be_described_and_their_sum_keeps_its_unit():
    work = accidents("1971년 여객선 사고", "1984년 여객선 사고")
    assert work.next().action == "read"
    done = work.apply(
        [
            {"do": "attest", "rows": "i1", "answer": "12명", "cite": "p1:3"},
            {"do": "attest", "rows": "i2", "answer": "30명", "cite": ["p2:2", "p2:3"]},
            {"do": "attest", "rows": "ask", "calc": "12 + 30", "cite": ["p1:3", "p2:3"]},
        ]
    )
    assert (done.summary.evidence_status, done.summary.answer, done.notes) == ("sufficient", "42명", [])


@pytest.mark.parametrize("cite", [["p1:3"], ["p1:2", "p1:3"]])
def test_the_citation_of_one_item_does_not_settle_another(cite):
    with pytest.raises(InputError, match="cannot settle i2"):
        accidents("1971년 여객선 사고", "1984년 여객선 사고").attest("i2", answer="12명", cite=cite)


def test_an_item_in_other_words_needs_a_reason_and_is_weak():
    work = accidents("오래된 선박 조난", "1984년 여객선 사고")
    with pytest.raises(InputError, match="because"):
        work.cases.attest(work.case, "i1", answer="12명", cite=["p1:3"])
    assert work.attest("i1", answer="12명", cite=["p1:3"]).summary.weak_constraints == ["i1"]


@pytest.mark.parametrize(("text", "dates"), [("이달의 신인", 0), ("올해의 선수", 0), ("이달에 열린다", 1)])
def test_an_award_is_no_date(text, dates):
    assert len(find_values(text, dt.date(2024, 5, 2))) == dates


def test_find_repeats_and_falls_back_to_the_closest(cli):
    case = work_on([], "감독은?", HARBOUR, DIRECTOR).case
    read = cli("case", "read", case, "--find", "메가폰", "--find", "고향 출신지", "--json").json
    assert {"p1:4", "p2:3"} <= {line["ref"] for line in read["lines"]}
    assert read["notes"] == ["no passage has all of: 고향 출신지; the closest are shown"]


def test_every_refused_step_is_named():
    work = work_on(["2019년에 개봉했다"], "감독은?", HARBOUR)
    steps = [{"do": "attest", "rows": "ask", "answer": name, "cite": "p1:4"} for name in ("서미래", "한도윤", "박가람")]
    with pytest.raises(InputError, match=r"^step 1: '서미래'.* step 3: '박가람'"):
        work.apply(steps)
    assert work.row("ask").answer is None


def test_a_cited_name_ties_the_answer_weakly():
    film = page("푸른 항구", "《푸른 항구》는 대한민국의 영화이다.", "한도윤의 연출로 2019년에 개봉했다.")
    work = work_on(["2019년에 개봉했다"], "감독의 고향은?", film, DIRECTOR)
    work.attest("c1", cite=["p1:3"])
    summary = work.attest("ask", answer="목포", cite=["p2:3"]).summary
    assert (summary.status, summary.weak_constraints) == ("complete", ["ask"])


def test_a_rival_that_is_named_in_passing_ties_nothing():
    film = page("푸른 항구", "《푸른 항구》는 대한민국의 영화이다.", "겨울 정원보다 앞서 2019년에 개봉했다.")
    work = work_on(["2019년에 개봉했다"], "감독은?", film, GARDEN)
    work.attest("c1", cite=["p1:3"])
    assert work.attest("ask", answer="서미래", cite=["p2:4"]).summary.status == "insufficient-evidence"


def test_next_gives_the_bind_for_a_short_name(cli):
    first = page("라온 베르디", "라온 베르디는 육상 선수이다.", "형에게 지도를 받았다.")
    second = page("다솜 카림", "다솜 카림은 육상 선수이다.", "그는 베르디의 기록을 깼다.", "고향은 목포이다.")
    work = work_on(["형에게 지도를 받았다", "그의 기록을 깬 선수"], "고향은?", first, second)
    work.attest("c1", cite=["p1:3"])
    work.bind("breaker", "다솜 카림", cite=["p2:3"], via="c2", subject_of=["ask"])
    action = work.attest("ask", answer="목포", cite=["p2:4"]).next
    assert action.argv[4:8] == ["x", "라온 베르디", "--alias", "베르디"]
    assert cli(*action.argv[1:], "--json").json["summary"]["status"] == "complete"


def test_a_bound_name_may_stand_in_the_title():
    ship = page("KD-7 가람함", "2006년 3월에 진수되었다.")
    work = work_on(["2006년 3월에 진수되었다"], "함장은?", ship)
    assert work.bind("ship", "가람함", cite=["p1:2"], via="c1").slots == {"ship": "가람함"}


def test_the_asks_passage_is_shown_from_a_page_that_is_not_the_leaders():
    school = page("한도윤", "한도윤은 영화 감독이다.", "키가 크다.", "가람 고등학교를 졸업했다.")
    cases = Danseo().cases
    question = "2019년에 개봉한 영화의 감독은 어느 고등학교를 졸업했나?"
    case = cases.open(question, rows=["2019년에 개봉했다"], ask="졸업한 고등학교").case
    cases.add_page(case, HARBOUR)
    assert "p2:4 [ask]" in as_text(cases.add_page(case, school))


@pytest.mark.parametrize(("paged", "expected"), [("푸른 항구", "browse-needed"), ("유리 과수원", "partial")])
def test_only_the_leading_candidates_unread_part_is_worth_a_browser(site, paged, expected):
    texts = {"푸른 항구": "대한민국의 영화이다. 2019년에 개봉했다.", "유리 과수원": "장편 소설이다."}
    frame = '<iframe src="https://viewer.test/awards" width="900" height="1200"></iframe>'
    urls = [site.page(article(name, f"《{name}》은 {text}", frame * (name == paged))) for name, text in texts.items()]
    work = work_on(["2019년에 개봉했다", "대상을 받았다"], "영화는?")
    assert work.add_urls(urls, FetchOptions(allow_private_network=True)).summary.evidence_status == expected


def test_a_word_of_the_title_need_not_stand_in_the_passage_that_is_found():
    found = accidents("가람호", "나래호").read(find="나래호 중경상")
    assert ([line.ref for line in found.lines], found.notes) == (["p2:1", "p2:3"], [])
