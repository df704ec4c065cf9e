import datetime as dt

import pytest

from danseo._planning.queries import follow_up_query
from danseo.korean.keywords import keywords

FILM = "한국 영화 중 1998년에 개봉했고 군산에서 촬영했으며 배우 심은하가 주차 단속원으로 나오는 영화의 제목은?"


def texts(plan):
    return [query.query for query in plan.atomic_queries]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("해당 조건을 만족하는 어느 항구에서 촬영했으며", ["항구", "촬영"]),
        ("대한적십자사가 2004.7.1에 세운", ["대한적십자사", "2004년", "7월", "1일"]),
        ("《봄날은 간다》의 관객이 1,200명", ["봄날은", "간다", "관객", "1,200명"]),
        ("K-POP 그룹들의 v2.1.0 앱", ["K-POP", "그룹", "v2.1.0", "앱"]),
        ("정가가 2,400원인", ["정가", "2,400원"]),
    ],
)
def test_keywords_are_whole_terms_without_particles_or_filler(text, expected):
    assert keywords(text) == expected


def test_the_first_query_holds_the_names_and_the_date(plan):
    first = plan(FILM).atomic_queries[0]
    assert {"심은하", "군산", "1998년", "영화"} <= set(first.query.split())
    assert {"c2", "c3", "c4"} <= set(first.constraint_ids)


def test_a_quoted_title_goes_first(plan):
    assert texts(plan("1970년대에 데뷔했고 '긴 머리 소녀'를 부른 가수는?"))[0].startswith("긴 머리 소녀 ")


def test_queries_differ_and_stay_within_the_limit(plan):
    assert len({frozenset(text.split()) for text in texts(plan(FILM))}) == len(texts(plan(FILM))) > 1
    assert texts(plan(FILM, max_queries=1)) == texts(plan(FILM))[:1]


def test_a_leftover_word_is_not_searched_alone(plan):
    assert texts(plan("한빛대학교출판부 2023년 5월 9일 312쪽 SQL 목차"))[1] == "한빛대학교출판부 목차"


def test_the_name_of_a_source_stays_out_of_the_queries(plan):
    first = texts(plan("네이버 블로그 후기 중 양양에 있고 2022년에 개장한 캠핑장은?"))[0].split()
    assert "후기" in first
    assert not {"네이버", "블로그"} & set(first)


@pytest.mark.parametrize(
    ("word", "date"),
    [("올해", "2026년"), ("작년에", "2025년"), ("지난달", "2026년 5월"), ("어제", "2026년 6월 9일")],
)
def test_a_relative_date_is_written_out(plan, word, date):
    assert date in texts(plan(f"{word} 춘천에서 열린 마라톤 대회는?"))[0]


@pytest.mark.parametrize(
    ("question", "since"),
    [
        ("여권 발급 비용 최신 기준", "2026-01-01"),
        ("2024년 여권 발급 비용 최신 기준", "2024-01-01"),
        ("2027년 수능 일정 최신", "2026-01-01"),
        ("한국은행의 현재 총재는?", "2026-01-01"),
        ("2019년에 설립되었고 현재 대구에 있는 회사는?", "2026-01-01"),
        ("2021년 현재 직원이 40명인 회사는?", "2021-01-01"),
        ("이번 달 개막한 전시는?", "2026-06-01"),
        ("이번 주에 개봉한 영화는?", "2026-06-08"),
        ("오늘 원주 날씨", "2026-06-10"),
        ("최근 리모델링한 도서관은?", "2025-06-10"),
        ("최근 2주 동안 문을 연 식당은?", "2026-05-27"),
        ("1946년에 세워진 학교다. 이 학교의 현재 이름은?", None),
        ("1983년에 현재의 자리로 옮긴 학교는?", None),
        ("1983년에 현재 이름으로 바꾼 학교는?", None),
        ("올해의 작가상을 받은 화가는?", None),
        ("'지금 이 순간'을 부른 배우는?", None),
        ("당시 최신 공법으로 지은 다리는?", None),
        ("작년에 개봉한 영화는?", None),
        ("주인공이 한때 형사였지만 지금은 택시를 모는 영화는?", None),
        ("2005년에 개봉했고, 왕년의 복서가 지금은 전단지를 돌리며 사는 영화는?", None),
        ("줄거리에서 현재 노인이 된 화가가 고향을 찾는 작품은?", None),
        ("주인공을 맡은 배우가 지금은 국회의원인 영화는?", "2026-01-01"),
        ("감독은 교사였지만 지금은 농사를 짓는다. 이 영화는?", "2026-01-01"),
        ("주인공이 형사이고 지금은 절판된 소설은?", "2026-01-01"),
        ("주인공이 형사이고 현재 인기가 많은 드라마는?", "2026-01-01"),
        ("창고였지만 지금은 미술관인 건물은?", "2026-01-01"),
        ("한빛전자 현재 주가 얼마야?", "2026-01-01"),
    ],
)
def test_only_a_question_about_the_current_state_needs_fresh_pages(plan, question, since):
    assert plan(question).to_json()["since"] == since


def test_a_given_since_wins(plan):
    assert plan("여권 발급 비용 최신 기준", since=dt.date(2020, 2, 2)).since == dt.date(2020, 2, 2)


def test_follow_ups_join_the_candidate_to_each_pending_constraint_once(planner):
    made, asked = planner.plan(FILM), []
    while query := follow_up_query(planner.runtime, made, "8월의 크리스마스", ["c2", "c4"], asked):
        asked.append(query.query)
    assert asked == ["8월의 크리스마스 배우 심은하 주차 단속원", "8월의 크리스마스 1998년 개봉"]


def test_a_decade_among_many_clues_is_not_searched(plan):
    riddle = plan(
        "1950년대 중반 남해안 어촌에서 태어났고 고시에 붙었으며 영국 재단이 주는 우수 행정가 상을 받은 정치인은?"
    )
    assert not {"1950년대", "중반"} & set(texts(riddle)[0].split())
    assert "1990년대" in texts(plan("1990년대 후반에 유행한 댄스곡은?"))[0].split()
