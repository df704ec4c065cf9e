"""The ways in which a case may, and may not, become complete."""

import datetime as dt

import pytest

from danseo import InputError, Page
from danseo.models.search import SearchResult, SearchResults
from support.casework import DIRECTOR, GARDEN, HARBOUR, MEDALS, OTHER_DIRECTOR, page, table, work_on

OPEN = "insufficient-evidence"
FILMS = (HARBOUR, GARDEN, DIRECTOR, OTHER_DIRECTOR)


def directors_home():
    """A finished chain: the film, its director, his home town."""
    work = work_on(["2019년에 개봉했다", "연출자가 남자다"], "그의 출신지는?", *FILMS)
    work.bind("x", "푸른 항구", cite=["p1:2"])
    work.bind("director", "한도윤", cite=["p1:4"], via="c2", subject_of=["ask"])
    work.attest("ask", answer="목포", cite=["p3:3"])
    assert work.status == "complete"
    return work


def test_a_case_is_complete_only_with_a_cited_answer():
    work = work_on(["2019년에 개봉했다"], "감독은?", HARBOUR)
    assert (work.status, work.show().summary.pending) == (OPEN, ["ask"])

    summary = work.attest("ask", answer="한도윤", cite=["p1:4"]).summary
    assert (summary.status, summary.completion, summary.answer) == ("complete", "judged", "한도윤")


def test_a_constraint_that_only_the_agent_vouches_for_makes_it_attested():
    assert directors_home().show().summary.completion == "attested"


def test_a_chain_of_values_through_one_table_completes():
    conditions = ["카누에 나가기 시작한 대회", "거기서 금을 A개 땄다", "그다음으로 금이 A개인 대회"]
    silver = page("1996년 대회 입상자", table("종목/메달", "유도/은", "양궁/금", "역도/은"))
    work = work_on(conditions, "두 번째 은메달 종목은?", page("역대 성적", MEDALS), silver)
    work.bind("games", "1984", cite=["p1:t1:r1"], via="c1", subject_of=["c2"])
    work.bind("A", "6", cite=["p1:t1:r1"], via="c2")
    work.bind("later", "1996", calc="nth(p1:t1, 1, 금 == A, 연도 > games)", via="c3")
    assert work.attest("ask", answer="역도", calc="nth(p2:t1, 2, 메달 == 은)").summary.status == "complete"

    update = work.bind("games", "1988", cite=["p1:t1:r2"])
    assert update.slots == {"games": "1988", "A": None, "later": None}
    assert update.summary.pending == ["c1", "c2", "c3", "ask"]


def test_attestations_about_two_candidates_do_not_add_up():
    work = work_on(["2019년에 개봉했다", "남해안에서 찍었다"], "감독은?", *FILMS)
    work.attest("c2", cite=["p2:5"])
    work.attest("ask", answer="한도윤", cite=["p1:4"])
    assert work.status == OPEN
    assert "겨울 정원" in work.row("c2").reason


def test_two_rows_of_one_table_do_not_add_up():
    films = page("상영작", table("제목/장르/배경", "푸른 항구/멜로/목포", "겨울 정원/공포/통영"))
    work = work_on(["사랑 이야기다", "경남이 무대다"], "제목은?", films)
    work.attest("c1", cite=["p1:t1:r1"])
    work.attest("c2", cite=["p1:t1:r2"])
    assert work.attest("ask", answer="푸른 항구", cite=["p1:t1:r1"]).summary.pending == ["c2"]


def test_an_answer_about_another_candidate_is_not_the_answer():
    work = work_on(["2019년에 개봉했다"], "감독은?", *FILMS)
    summary = work.attest("ask", answer="서미래", cite=["p2:4"]).summary
    assert (summary.status, summary.answer) == (OPEN, None)
    with pytest.raises(InputError, match="never add up"):
        work.attest("ask", answer="서미래", cite=["p2:4", "p1:3"])


def test_a_hop_from_another_candidate_does_not_join_the_chain():
    work = work_on(["2019년에 개봉했다", "연출자가 있다"], "그의 출신지는?", *FILMS)
    work.bind("director", "서미래", cite=["p2:4"], via="c2", subject_of=["ask"])
    work.attest("ask", answer="속초", cite=["p4:3"])
    assert work.status == OPEN


def test_the_answer_chooses_between_candidates_that_both_fit():
    work = work_on(["대한민국의 영화이다"], "감독은?", HARBOUR, GARDEN)
    summary = work.attest("ask", answer="서미래", cite=["p2:4"]).summary
    assert (summary.status, summary.candidate.name, summary.rivals) == ("complete", "겨울 정원", ["푸른 항구"])


def test_a_namesake_does_not_add_up():
    first = page("푸른 항구 (2019년 영화)", "《푸른 항구》는 대한민국의 영화이다.", "2019년에 개봉했다.")
    second = page("푸른 항구 (1968년 영화)", "《푸른 항구》는 대한민국의 영화이다.", "통영에서 촬영했다.")
    work = work_on(["2019년에 개봉했다", "통영에서 촬영했다"], "제목은?", first, second)
    work.bind("x", "푸른 항구", cite=["p1:2"])
    work.attest("c2", cite=["p2:3"])
    assert work.attest("ask", answer="푸른 항구", cite=["p1:2"]).summary.pending == ["c2"]


def test_a_citation_must_be_about_the_bound_subject():
    with pytest.raises(InputError, match="director = 한도윤, but p4:3 is about 서미래"):
        directors_home().attest("ask", answer="속초", cite=["p4:3"])


def test_an_alias_joins_two_names():
    english = page("Blue Harbour", "제작진은 통영 바닷가에 카메라를 세웠다.")
    work = work_on(["2019년에 개봉했다", "남해안에서 찍었다"], "감독은?", HARBOUR, english)
    work.bind("x", "푸른 항구", cite=["p1:2"], aliases=["Blue Harbour"])
    assert work.attest("c2", cite=["p2:2"]).summary.pending == ["ask"]


@pytest.mark.parametrize("answer", ["260명", "한도", "서미래"])
def test_the_answer_must_stand_in_the_citation(answer):
    with pytest.raises(InputError, match="does not stand"):
        work_on([], "무엇인가?", HARBOUR).attest("ask", answer=answer, cite=["p1:4", "p1:5"])


def test_a_clashing_date_is_disputed_until_it_is_retracted():
    work = work_on(["2020년에 극장에 걸렸다"], "감독은?", HARBOUR)
    (entry,) = work.attest("c1", cite=["p1:3"]).entries
    work.attest("c1", cite=["p1:2"])
    summary = work.attest("ask", answer="한도윤", cite=["p1:4"]).summary
    assert (summary.status, summary.disputed) == (OPEN, ["c1"])
    assert "2019년" in work.row("c1").reason
    assert work.retract(entry).summary.disputed == []


def test_an_answer_for_another_year_is_disputed():
    work = work_on([], "2024년의 정원은?", page("모집 안내", "2023년 정원은 40명이다."))
    assert work.attest("ask", answer="40명", cite=["p1:2"]).summary.disputed == ["ask"]


def test_a_contradiction_blocks_completion_and_next_says_so():
    work = directors_home()
    assert work.attest("c2", cite=["p1:4"], contradicts=True).summary.disputed == ["c2"]
    assert (work.status, work.next().action) == (OPEN, "resolve")


@pytest.mark.parametrize("date", [None, "2025-12-31"])
def test_an_old_or_undated_page_cannot_be_cited_for_the_present(date):
    work = work_on([], "현재 정원은?", page("안내", "정원은 40명이다.", date=date), since=dt.date(2026, 1, 1))
    with pytest.raises(InputError, match="only a lead"):
        work.attest("ask", answer="40명", cite=["p1:2"])


def test_an_unreadable_page_and_a_cut_sentence_cannot_be_cited():
    wall = Page(url="https://wall.test/", state="login", title="로그인", content="정원은 40명이다.")
    work = work_on([], "정원은?", wall, page("안내", "모집을 시작한다.", "정원은 40", state="truncated"))
    with pytest.raises(InputError, match="no evidence"):
        work.attest("ask", answer="40", cite=["p1:2"])
    with pytest.raises(InputError, match="there is no p2:3"):
        work.attest("ask", answer="40", cite=["p2:3"])


@pytest.mark.parametrize("target", ["p1", "e7", "p3"])
def test_what_rested_on_a_retracted_entry_falls_with_it(target):
    work = directors_home()
    assert [line.ref for line in work.show(full=True).log] == ["e6", "e7", "e8"]
    update = work.retract(target)
    assert (update.summary.status, update.summary.answer) == (OPEN, None)
    assert work.retract(update.entries[0]).summary.status == "complete"


def test_rebinding_reopens_the_chain_behind_it():
    update = directors_home().bind("x", "겨울 정원", cite=["p2:2"])
    assert update.slots == {"x": "겨울 정원", "director": None}
    assert update.summary.pending == ["c1", "c2", "ask"]


def test_binding_the_same_value_again_reopens_nothing():
    assert directors_home().bind("x", "푸른 항구", cite=["p1:1"]).summary.status == "complete"


def test_a_rejected_value_is_dropped_and_not_suggested_again():
    work = directors_home()
    update = work.reject("x", "푸른 항구", "장르가 다르다")
    assert update.summary.supported == []
    assert "푸른" not in str(update.next) + str(update.summary.candidate)
    with pytest.raises(InputError, match="was rejected"):
        work.bind("x", "푸른 항구", cite=["p1:2"])


def test_a_split_judges_the_stored_pages_again_and_a_waiver_lowers_the_status():
    work = work_on(["2019년에 개봉했다, 그리고 흑백이다"], "감독은?", HARBOUR)
    update = work.split("c1", ["2019년에 개봉했다", "흑백이다"])
    assert [(row.id, row.status) for row in update.rows] == [("c2", "supported"), ("c3", "pending")]
    work.attest("ask", answer="한도윤", cite=["p1:4"])
    assert work.waive("c3", "어느 문서에도 없다").summary.status == "complete-with-waivers"
    with pytest.raises(InputError, match="cannot be waived"):
        work.waive("ask", "모른다")


@pytest.mark.parametrize(
    ("spans", "fault"),
    [
        (["2019년에", "개봉하지"], "leave out 않았다"),
        (["2019년", "개봉하지 않았다"], "whole-word"),
        (["2020년에", "개봉하지 않았다"], "verbatim"),
        (["2019년에 개봉하지 않았다"], "at least two"),
    ],
)
def test_a_split_cannot_drop_or_reword_anything(spans, fault):
    with pytest.raises(InputError, match=fault):
        work_on(["2019년에 개봉하지 않았다"], "무엇인가?").split("c1", spans)


def test_a_constraint_is_judged_for_the_slot_that_it_is_moved_to():
    work = work_on(["2019년에 개봉했다", "1975년에 태어났다"], "제목은?", HARBOUR, DIRECTOR)
    assert len(work.show().summary.supported) == 1
    assert work.bind("director", "한도윤", cite=["p1:4"], subject_of=["c2"]).summary.supported == ["c1", "c2"]


@pytest.mark.parametrize(("aliases", "completion"), [([], "judged"), (["Blue Harbour"], "attested")])
def test_an_alias_makes_the_completion_rest_on_the_agent(aliases, completion):
    work = work_on(["2019년에 개봉한"], "영화는?", HARBOUR)
    work.bind("x", "푸른 항구", cite=["p1:2"], aliases=aliases)
    assert work.attest("ask", answer="푸른 항구", cite=["p1:2"]).summary.completion == completion


def test_a_post_that_was_read_is_not_unread_under_another_of_its_urls():
    work = work_on(["2019년에 개봉한", "부산에서 촬영한"], "영화는?")
    work.add_page(
        page("후기", "《푸른 항구》는 2019년에 개봉했다.", url="https://m.blog.naver.com/writer/223000000001")
    )
    result = SearchResult(url="https://blog.naver.com/writer/223000000001", title="푸른 항구 후기")
    work.add_results(SearchResults(results=[result]), max_results=0)
    for row in ("c2", "ask"):
        work.read(row=row)
    assert work.next().action != "fetch"
