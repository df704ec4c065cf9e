"""One claim against a sentence or two."""

import unicodedata

import pytest

from danseo import Danseo

SUPPORTED = [
    ("2018.4.5에 개관했고", "2018년 4월 5일 문화의 거리에 개관하였다."),
    ("1990년대 후반에 창단한", "1998년에 창단되었다."),
    ("단원이 열두 명인", "단원은 12명이다."),
    ("관객 100만 명을 돌파했고", "개봉 열흘 만에 관객 130만 명을 돌파했다."),
    ("길이가 2km 이상이다", "길이는 2,400m이다."),
    ("한서윤이 감독했다", "한서윤 감독의 첫 장편이다."),
    ("감독은 한서윤이다", "한서윤이 감독했다."),
    ("솔빛출판이 2019년에 인수한", "2019년 솔빛출판에 인수되었다."),
    ("1931년에 설립된", "1931년에 주민들이 세운 학교이다."),
    ("연극으로 만들어졌으며", "2004년에 연극화되었다."),
    ("2015년 3월 2일에 방영을 시작한", "2015년 3월 2일부터 6월 9일까지 방영되었다."),
    ("2011년 8월에 준공했다", "2011년 2월에 착공했고 8월 9일에 준공했다."),
    ("스승의 권유로 입단했다", "스승의 권유를 받아 입단하였다."),
    ("결승에서 은메달 획득", "결승에서 은메달을 땄다."),
    ("번역은 오지안", "편집은 박도윤, 번역은 오지안이 맡았다."),
    ("결선에 오르지 못했다", "예선은 통과했으나 결선에는 오르지 못하였다."),
    ("내년에 재개관할 예정이다", "내년 봄에 재개관할 예정이다."),
    ("6대 시의원을 지낸", "제5·6대 시의원을 역임하였다."),
    ("온라인으로 신청할 수 있다", "온라인으로 신청이 가능하다."),
    ("등대를 세운 해는 1908년이다", "1908년에 등대를 세웠다."),
    ("통영에서 촬영했고 은관상을 수상한", "통영에서 촬영하였다. 이듬해 은관상을 수상하였다."),
]
CONTRADICTED = [
    ("2018년 4월 6일에 개관했고", "2018년 4월 5일에 개관하였다."),
    ("단원이 열세 명인", "단원은 12명이다."),
    ("길이가 3km 이상이다", "길이는 2,400m이다."),
    ("2015년 6월 9일에 방영을 시작한", "2015년 3월 2일부터 6월 9일까지 방영되었다."),
    ("금메달이 1개인", "통산 금메달 3개, 은메달 1개를 땄다."),
    ("은관상을 수상한", "은관상을 수상하지 못하였다."),
    ("입장객이 증가했다", "입장객이 감소했다."),
    ("회의는 공개로 열렸다", "회의는 비공개로 열렸다."),
    ("통영에서만 촬영했다", "통영과 거제에서 촬영했다."),
]
NOT_ASSERTED = [
    "은관상을 수상할 예정이다.",
    "은관상을 수상하려고 출품했다.",
    "은관상을 수상하기 위해 다시 편집했다.",
    "은관상을 수상하면 재개봉한다.",
    "은관상을 수상했다는 소문이 돌았다.",
    "은관상을 수상했다고 주장했다.",
    "은관상을 수상한 것으로 알려졌다.",
    "은관상을 수상했나요?",
    "은관상을 수상했는지 모른다.",
    "은관상을 수상했으나 취소되었다.",
    "은관상 수상 후보였다.",
    "은관상 수상을 노렸다.",
    "은관상 수상은 불발됐다.",
    "은관상이 아닌 신인상을 수상했다.",
    "은관상 후보에 올랐고 신인상을 수상했다.",
]
BOUND_ELSEWHERE = [
    ("1950년에 졸업했다", "1950년에 태어나 사범학교를 졸업했다."),
    ("1921년에 인수했다", "1921년에 설립된 양조장을 인수했다."),
    ("2016년에 개봉한", "2016년에 영화제에서 상영 후 2017년 개봉하였다."),
    ("박도윤이 번역했다", "박도윤이 편집하고 오지안이 번역했다."),
    ("번역은 박도윤", "편집은 박도윤, 번역은 오지안이 맡았다."),
    ("솔빛출판을 인수했다", "솔빛출판에 인수되었다."),
    ("청군이 백군을 꺾었다", "백군이 청군을 꺾었다."),
    ("한서윤이 창건했다", "한서윤의 제자인 오지안이 창건했다."),
    ("통영에서 촬영했다", "통영 출신 감독이 거제에서 촬영했다."),
    ("2020년에 개봉했다", "2020년에 재개봉했다."),
    ("한국 영화", "한국에서 개봉한 프랑스 영화이다."),
    ("최고 기온이 18도였다", "평균 기온 18도 최고 기온 27도를 기록했다."),
    ("최고 점유율이 18%였다", "평균 점유율 18% 최고 점유율 27%기록 후 물러났다."),
    ("2003년에 50명이었다", "회원은 2003년 10명에 비해 2011년 50명이었다."),
    ("2회 우승했다", "제2회 대회에서 우승했다."),
    ("신춘문예 대상을 수상했다", "신춘문예 가작을 수상했다."),
    ("은관상을 받았다", "은관상의 심사위원이다."),
]
OPEN = [
    ("2018년 4월 5일에 개관했다", "2018년 4월에 개관했다."),
    ("2016년에 방영되었다", "2015년부터 2017년까지 방영되었다."),
    ("2002년 본점을 시작으로 2018년 현재 점포를 운영하고 있다", "2002년 본점을 시작으로 2018년 현재 점포를 연다."),
    ("분관은 6곳이다", "분관은 기존 4곳에 2곳을 더했다."),
    ("관객 100만 명을 모았다", "관객을 많이 모았다."),
    ("지원금을 받지 않았다", "지원금 수령을 거부했다."),
]


@pytest.fixture
def status():
    danseo = Danseo()
    return lambda claim, text: danseo.check(claim, text).status


@pytest.mark.parametrize(("claim", "text"), SUPPORTED)
def test_the_same_fact_in_another_form_is_supported(status, claim, text):
    assert status(claim, text) == "supported"


@pytest.mark.parametrize(("claim", "text"), CONTRADICTED)
def test_another_value_or_polarity_contradicts(status, claim, text):
    assert status(claim, text) == "contradicted"


@pytest.mark.parametrize("text", NOT_ASSERTED)
def test_what_is_not_asserted_is_no_support(status, text):
    assert status("은관상을 수상한", text) == "pending"


@pytest.mark.parametrize(("claim", "text"), BOUND_ELSEWHERE)
def test_words_that_belong_to_something_else_are_no_support(status, claim, text):
    assert status(claim, text) != "supported"


@pytest.mark.parametrize(("claim", "text"), OPEN)
def test_what_may_or_may_not_hold_is_pending(status, claim, text):
    assert status(claim, text) == "pending"


def test_decomposed_hangul_and_wide_digits_are_judged_the_same(status):
    assert status("2018년에 개관했다", unicodedata.normalize("NFD", "２０１８년에 개관하였다.")) == "supported"


def test_an_event_that_recurs_is_not_contradicted_by_its_other_dates(status):
    assert status("2012년에 음반을 발매했다", "2010년에 음반을 발매했다. 2012년에는 새 음반을 선보였다.") == "pending"
