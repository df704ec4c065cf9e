"""The judge as the core calls it: with a candidate's name, headings, tables and lists."""

import datetime as dt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from danseo._evidence.passages import passages_of
from danseo.models.evidence import MAX_QUOTE_CHARS, Claim, Dossier
from danseo.models.page import Page
from danseo_rules.explain import explain
from danseo_rules.judge import judge
from danseo_rules.swaps import swapped_roles
from danseo_rules.veto import veto

PRICES = "| 품목 | 정가 | 할인가 |\n|---|---|---|\n| 공책 | | 900 |\n| 물감 | 3,000원 | 2,400원 |"
SONGS = "## 수록곡\n\n1. 새벽 기차\n2. 유리병\n3. 먼 바다"


def dossier(content, name=None, date=None):
    passages = passages_of(Page(state="ok", title=name, content=content))
    return Dossier(passages=tuple(passages), names=(name,) if name else (), date=date)


def status(claim, content, name=None, **fields):
    return judge(Claim(text=claim, **fields), dossier(content, name)).status


@pytest.mark.parametrize(
    "text",
    [
        "《물빛 마을》은 2020년에 개봉했다.",
        "물빛 마을은 2020년에 개봉한 영화이다.",
        "이 영화는 2020년에 개봉했다.",
        "2020년에 개봉했다.",
    ],
)
def test_a_clause_about_the_candidate_proves(text):
    assert status("2020년에 개봉했고", text, "물빛 마을") == "supported"


@pytest.mark.parametrize(
    "text",
    [
        "속편은 2020년에 개봉했다.",
        "《겨울 정원》은 2020년에 개봉했다.",
        "겨울 정원은 2020년에 개봉했다.",
        "2020년에 개봉한 영화를 리메이크했다.",
        "물빛 마을은 흥행했고 속편이 2020년에 개봉했다.",
        "## 겨울 정원\n\n속편이다. 2020년에 개봉했다.",
        "속편은 흥행에 실패했다. 2020년에 개봉했다.",
    ],
)
def test_a_clause_about_another_entity_does_not(text):
    assert status("2020년에 개봉했고", text, "물빛 마을") == "pending"


def test_a_name_inside_a_longer_one_is_another_entity():
    assert status("1923년에 개통했고", "1923년에 북가람역이 개통했다.", "가람역") == "pending"


def test_a_pronoun_may_point_to_someone_just_introduced():
    assert status("통영에서 태어났고", "스승은 김철수이다. 그는 통영에서 태어났다.", "한서윤") == "pending"


def test_a_kind_is_proved_by_the_definition_and_not_by_a_mention():
    assert status("양궁 선수", "한서윤은 대한민국의 은퇴한 양궁 선수이다.", "한서윤") == "supported"
    assert status("양궁 선수", "한서윤은 양궁 선수와 결혼했다.", "한서윤") == "pending"


@pytest.mark.parametrize(
    ("claim", "expected"),
    [("1941년생 화가", "supported"), ("2009년에 사망한", "supported"), ("2009년에 태어난", "contradicted")],
)
def test_the_dates_after_a_name_are_birth_and_death(claim, expected):
    assert status(claim, "한서윤(1941년 3월 2일 ~ 2009년 5월 1일)은 화가이다.", "한서윤") == expected


def test_a_claim_may_be_about_its_own_subject():
    text = "주인공은 통영으로 떠난다. 동생은 거제로 떠난다."
    assert status("통영으로 떠난다", text, "물빛 마을", subject="주인공") == "supported"
    assert status("거제로 떠난다", text, "물빛 마을", subject="주인공") == "pending"


def test_a_heading_supplies_the_setting():
    assert status("줄거리에서 형제가 등대에 모이는", "## 줄거리\n\n형제가 등대에 모인다.", "물빛 마을") == "supported"


def test_a_relative_date_is_the_pages_on_the_page_and_today_in_the_claim():
    claim, text = Claim(text="작년에 개관했다", today=dt.date(2025, 6, 1)), "올해 개관했다."
    assert judge(claim, dossier(text, date=dt.date(2024, 9, 1))).status == "supported"
    assert judge(claim, dossier(text, date=dt.date(2025, 2, 1))).status == "contradicted"


@pytest.mark.parametrize("claim", ["공책의 할인가는 900이다", "물감의 정가는 3천 원"])
def test_a_cell_is_read_with_its_header(claim):
    assert status(claim, PRICES) == "supported"


@pytest.mark.parametrize(
    "claim", ["정가 900", "할인가가 2,400원인", "공책의 정가는 900이다", "공책의 할인가는 2,400원이다"]
)
def test_a_value_of_another_column_or_row_is_no_support(claim):
    assert status(claim, PRICES) != "supported"


def test_one_row_of_many_contradicts_only_a_claim_that_names_it():
    assert status("물감의 정가는 2,400원이다", PRICES) == "contradicted"
    assert status("정가가 5,000원인", PRICES) == "pending"


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("312페이지", "supported"),
        ("솔빛출판", "supported"),
        ("2024년 3월 8일에 출간된", "supported"),
        ("저자는 오지안이다", "pending"),
    ],
)
def test_label_lines_prove_bare_values_and_keywords(claim, expected):
    lines = "저자: 한서윤 / 역자: 오지안\n\n출판사: 솔빛출판\n\n출간일: 2024.03.08\n\n쪽수: 312쪽"
    assert status(claim, lines, "물빛 마을") == expected


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("두 번째 항목은 유리병이다", "supported"),
        ("3번째 수록곡은 먼 바다", "supported"),
        ("첫 번째 항목은 유리병이다", "contradicted"),
        ("일곱 번째 항목은 유리병이다", "pending"),
    ],
)
def test_a_position_is_looked_up(claim, expected):
    assert status(claim, SONGS) == expected


def test_a_pending_verdict_gives_the_closest_passage_and_what_it_lacks():
    page = dossier("날씨가 맑았다. 통영에서 촬영했다.")
    near, far = (judge(Claim(text=text), page) for text in ("통영에서 겨울에 촬영했다", "거제에서 겨울에 촬영했다"))
    assert (near.quote, near.reason) == ("통영에서 촬영했다.", "the passage lacks 겨울")
    assert 1 > near.closeness > far.closeness > 0


def test_a_long_sentence_is_quoted_where_it_proves():
    text = "봄에는 꽃이 피었고 " * 50 + "2018년에 개관했으며 " + "가을에는 잎이 졌고 " * 20 + "문을 닫았다."
    verdict = judge(Claim(text="2018년에 개관했다"), dossier(text))
    assert verdict.status == "supported"
    assert "2018년에 개관했으며" in verdict.quote
    assert len(verdict.quote) <= MAX_QUOTE_CHARS


@pytest.mark.parametrize(
    ("claim", "text"),
    [
        ("2019년에 문을 열었다", "2018년에 영업을 시작했다."),
        ("김철수가 창건한", "이영희가 창건하였다."),
        ("청군이 백군을 꺾었다", "백군이 청군을 꺾었다."),
        ("은관상을 수상했다", "은관상을 수상하지 못했다."),
        ("2018년에 개관했다", "2018년에 개관할 예정이었다."),
    ],
)
def test_a_differing_value_name_role_polarity_or_mood_is_vetoed(claim, text):
    assert veto(Claim(text=claim), dossier(text))


def test_a_paraphrase_is_not_vetoed():
    assert veto(Claim(text="2018년에 문을 열었다"), dossier("2018년 3월 영업을 시작했다.")) is None


@pytest.mark.parametrize(
    ("claim", "text", "leftover"),
    [
        ("관람료는 2,000원이다", "단체 관람료는 2,000원이다.", "단체"),
        ("공연은 강당에서 열린다", "폭설 시 공연은 강당에서 열린다.", "폭설"),
        ("면접일은 5월 7일이다", "면접일: 5월 7일 → 5월 9일", "→ 5월 9일"),
        ("다리는 1975년에 놓였다", "“내가 봤다. 다리는 1975년에 놓였다. 확실하다.”", "내가 봤다"),
        ("2004년에 개관했다", "# 2004년에 개관했다\n\n날씨가 맑다.", "2004년에 개관했다"),
    ],
)
def test_the_reason_quotes_what_is_left_over(claim, text, leftover):
    verdict = judge(Claim(text=claim), dossier(text))
    assert verdict.status == "pending"
    assert f"“{leftover}" in verdict.reason


def test_an_explanation_tells_harmless_leftovers_from_the_others():
    lines = list(explain(Claim(text="도로가 통제되었다"), dossier("도로가 2020년에 부분적으로 통제되었다.")))
    assert "  left over, harmless: “2020년에”, a date of the event" in lines
    assert any(line.startswith("  left over, not known to be harmless: “부분적으로”") for line in lines)


@pytest.mark.parametrize(
    ("claim", "text", "is_swapped"),
    [
        ("김철수가 이영희를 가르쳤다", "이영희는 김철수를 가르쳤다.", True),
        ("김철수는 이영희의 스승이다", "이영희는 김철수의 스승이다.", True),
        ("일본이 미국을 공격했다", "일본은 미국에 의해 공격당했다.", True),
        ("미국이 일본을 공격했다", "일본은 미국에 의해 공격당했다.", False),
        ("김철수가 이영희를 가르쳤다", "이영희는 김철수에게 배웠다.", False),
        ("김철수가 이영희를 만났다", "이영희가 김철수를 만났다.", False),
        ("한국이 일본을 꺾었다", "일본이 한국을 꺾었다. 이듬해에는 한국이 일본을 꺾었다.", False),
    ],
)
def test_only_swapped_names_bind_a_review(claim, text, is_swapped):
    assert bool(swapped_roles(Claim(text=claim), dossier(text))) == is_swapped


WORDS = (
    "물빛 마을은 그는 2020년 3월에 1970년생 두 명이 제3회 (취소) (1950년~) "
    "《물빛》 'A' 와 의 중 하나 후 , . ? : | 만 안 "
    "아닌 개봉했고 개봉한 시작했다 것은 것으로 계획이다 있는 큰 회사로, 금메달 4개 1개 번째 항목은 가능 되었다 \n"
)
texts = st.lists(st.sampled_from(WORDS.split(" ")), max_size=14).map(" ".join) | st.text(max_size=30)


@given(texts, texts)
def test_any_claim_on_any_text_gets_a_verdict_whose_quote_is_on_the_page(claim, text):
    page = dossier(text, "물빛 마을")
    verdict = judge(Claim(text=claim), page)
    assert verdict.quote in " ".join(passage.text for passage in page.passages)
    assert 0 <= verdict.closeness < 1
    assert list(explain(Claim(text=claim), page))[-1].startswith(f"verdict: {verdict.status}")
    assert swapped_roles(Claim(text=claim), dossier(claim)) is None
    assert verdict.status != "supported" or veto(Claim(text=claim), page) is None
