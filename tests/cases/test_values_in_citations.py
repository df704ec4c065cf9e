import pytest
from hypothesis import given
from hypothesis import strategies as st

from danseo import Danseo, Page
from danseo._evidence.conflicts import unconfirmed_values
from danseo._evidence.occurrence import occurs_in


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("6", "금메달 6개를 땄다"),
        ("6개", "| 1984 | 6 |"),
        ("1260", "관객은 1,260명이다"),
        ("1984", "1984년 7월 28일에 열렸다"),
        ("2019-03-02", "2019년 3월 2일에 개봉했다"),
        ("2019년", "2019. 3. 2. 개봉"),
        ("12000", "1만 2000명"),
        ("１２", "12명"),
        ("한도윤", "감독은 한도윤이다."),
        ("목포", "목포시에서 태어났다"),
        ("푸른항구", "《푸른 항구》는"),
        ("kbs", "KBS에서 방영"),
    ],
)
def test_a_value_stands_in_any_spelling(value, text):
    assert occurs_in(value, text)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("6", "16개"),
        ("260", "1,260명"),
        ("1", "1,260명"),
        ("6", "6.5%"),
        ("5", "6.5%"),
        ("6", "6만 명"),
        ("2000명", "1만 2000명"),
        ("1만", "1만 2000명"),
        ("3", "기온은 -3도"),
        ("16", "| 1 | 6 |"),
        ("6개", "6개월 동안"),
        ("6개", "6명"),
        ("2019년 3월 2일", "2019년 3월 20일"),
        ("2019년 3월 2일", "2019년에"),
        ("한도", "한도윤이 잡았다"),
        ("도윤", "한도윤이 잡았다"),
        ("KB", "KBS에서"),
        (".", "끝이다."),
    ],
)
def test_a_piece_of_a_longer_number_or_name_does_not_stand(value, text):
    assert not occurs_in(value, text)


@given(st.integers(0, 10**9), st.integers(0, 10**9), st.sampled_from(["{}", "{:,}"]))
def test_a_number_stands_only_where_it_is_the_number(value, written, spelling):
    assert occurs_in(str(value), f"인원은 {spelling.format(written)}명이다") == (value == written)


@pytest.mark.parametrize(
    ("claim", "cited", "against"),
    [
        ("2019년에 개봉한", "2021년 봄에 관객을 만났다", ["2021년 봄"]),
        ("2024년 12월 27일에 나온", "2024년 12월 3일 펴냄", ["2024년 12월 3일"]),
        ("540쪽인", "분량은 504페이지", ["504페이지"]),
        ("관객 100만 명 이상", "98만 명이 봤다", ["98만 명"]),
        ("2000년 이전에 지은", "| 가람관 | 2004 |", ["2004"]),
        ("금메달 7개", "| 1984 | 6 |", ["6"]),
        ("2019년에 개봉한", "그해 관객을 만났다", [None]),
        ("2005년에 재임한", "2003년부터 2008년까지 맡았다", [None]),
        ("2019년에 개봉한", "2019년 3월 2일에 관객을 만났다", []),
        ("관객 100만 명 이상", "120만 명이 봤다", []),
        ("1980년대에 열린", "| 1984 | 가람 |", []),
        ("2년 동안 활동한", "경연 STAR 48에서 뽑혀 활동했다", [None]),
        ("2019년에 개봉한", "2012년에 개봉했고 2019년에 상을 받았다", ["2012년"]),
        ("2019년에 개봉한", "2012년에 만들었고 2019년에 개봉했다", []),
        ("2012년에 개봉한", "2011년에 촬영을 마쳤다. 그 뒤에 개봉했다.", [None]),
    ],
)
def test_the_values_of_a_claim_are_held_against_the_citation(claim, cited, against):
    passages = list(Danseo().passages(Page(state="ok", content=cited)).passages.values())
    assert [value.against for value in unconfirmed_values(claim, passages, [], None)] == against


BUDGET = "(단위: 백만 원)\n\n| 사업 | 예산 |\n|---|---|\n| 가로등 교체 | 420 |"


@pytest.mark.parametrize(
    ("claim", "cited", "against"),
    [
        ("예산이 4억 2천만 원인", BUDGET, []),
        ("예산이 420원인", BUDGET, ["420백만 원"]),
        ("예산이 420인", BUDGET, []),
        ("손실이 31억 원인", "| 회사 | 손실(억 원) |\n|---|---|\n| 가람 | 31 |", []),
        ("9월 14일부터 접수한다", "접수: 9. 14.(월) ~ 9. 25.(금)", []),
        ("9월 15일부터 접수한다", "접수: 9. 14. ~ 9. 25.", ["9. 14."]),
    ],
)
def test_a_notice_is_read_with_its_units_and_its_dates_without_a_year(claim, cited, against):
    *_, passage = Danseo().passages(Page(state="ok", content=cited)).passages.values()
    assert [value.against for value in unconfirmed_values(claim, [passage], [], None)] == against
