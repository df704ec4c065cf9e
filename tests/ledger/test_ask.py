"""The passages and values that are offered for what a question asks."""

import pytest

from danseo import Danseo
from danseo._evidence.ask_values import is_of_kind
from support.research import RELEASED, SHOT, film, page_of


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


NOTICE = page_of(
    "물빛 사진 공모전 안내",
    "물빛 사진 공모전에 많은 참여를 바랍니다.",
    "- 접수 기간: 2031. 4. 7.(월) 10:00 ~ 5. 19.(월) 16:00",
    "- 문의: 문화과 055-123-4567",
    "",
    "| 부문 | 인원 | 상금 |",
    "|---|---|---|",
    "| 금상 | 1명 | 300만 원 |",
    "| 은상 | 2명 | 100만 원 |",
)
OTHER = page_of("솔숲 걷기 대회", "- 접수 기간: 2031. 9. 1.(월)까지", "- 문의: 055-999-0000")


def ask_of(question, *pages):
    danseo = Danseo()
    return danseo.verify(danseo.plan(question), pages=pages).ledger.ask


@pytest.mark.parametrize(
    ("question", "value"),
    [
        ("물빛 사진 공모전 접수 언제까지야?", "2031. 4. 7.(월) 10:00 ~ 5. 19.(월) 16:00"),
        ("물빛 사진 공모전 문의 전화번호 뭐야?", "055-123-4567"),
        ("물빛 사진 공모전 은상 상금 얼마야?", "100만 원"),
    ],
)
def test_an_everyday_question_gets_its_value_from_the_page_that_it_names(question, value):
    ask = ask_of(question, OTHER, NOTICE)
    assert (ask.values[0].value, ask.leads[0].url) == (value, NOTICE.url)
    assert all(each.value in each.quote and each.judge is None for each in ask.values)


@pytest.mark.parametrize(("asked", "value"), [("영화는?", "소금길"), ("영화의 감독은?", "한도윤")])
def test_a_question_with_conditions_gets_its_value_from_the_leader(asked, value):
    rival = page_of("겨울 정원", film("겨울 정원", RELEASED, "이 영화의 감독은 박서진이다."))
    sought = page_of("소금길", film("소금길", RELEASED, SHOT, "감독은 한도윤이다."))
    ask = ask_of(f"2019년에 개봉했고 통영에서 촬영한 {asked}", rival, sought)
    assert (ask.values[0].value, {lead.url for lead in ask.leads}) == (value, {sought.url})


def test_a_comparison_has_a_lead_for_each_side():
    pages = [
        page_of("한라산", "한라산의 높이는 1,947m이다.", "한라산의 둘째 봉우리는 높이가 1,700m이다."),
        page_of("지리산", "지리산은 남쪽에 있다.", "높이는 1,915m이다."),
    ]
    ask = ask_of("한라산과 지리산 중 높이가 더 높은 산은?", *pages)
    assert [lead.url for lead in ask.leads[:2]] == [page.url for page in pages]
