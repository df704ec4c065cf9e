"""Questions as people type them: chatter, formats, URLs, comparisons and follow-ups."""

import unicodedata

import pytest

from danseo import InputError
from danseo.korean.question import asked_kind

MUSEUM = "1971년에 개관한 박물관"


def rows(plan):
    return [constraint.text for constraint in plan.constraints]


def queries(plan):
    return [query.query for query in plan.atomic_queries]


@pytest.mark.parametrize(
    ("chatty", "plain"),
    [
        ("야 해운대 몇 명 봤냐ㅋㅋ", "해운대 몇 명 봤냐"),
        ("아 근데 진짜 궁금한데 경복궁 입장료 얼마임ㅠㅠ", "경복궁 입장료 얼마임"),
        ("안녕하세요! 첨성대 높이 좀 알려줘 ㅎㅎ 감사합니다", "첨성대 높이 알려줘"),
        ("혹시 군산에서 찍었고 좀 슬픈 결말이 있는 영화는?ㅋ😀", "군산에서 찍었고 슬픈 결말이 있는 영화는?"),
    ],
)
@pytest.mark.parametrize("form", ["NFC", "NFD", "NFKC"])
def test_chatter_reaches_no_row_or_query(plan, chatty, plain, form):
    made, expected = plan(unicodedata.normalize(form, chatty)), plan(plain)
    assert (rows(made), made.ask, queries(made)[0]) == (rows(expected), expected.ask, queries(expected)[0])


def test_a_question_without_its_mark_is_no_condition(plan):
    made = plan("해운대 몇 명 봤냐")
    assert (rows(made), made.about) == ([], ["해운대"])


@pytest.mark.parametrize(
    "question",
    [
        f"{MUSEUM}의 정확한 개관일을 YYYY-MM-DD 형식으로 알려줘.",
        f"{MUSEUM}의 개관일은? (YYYY-MM-DD)",
        f"{MUSEUM}의 면적을 소수점 첫째 자리까지 구하시오.",
        f"{MUSEUM}의 면적은? 답은 소수점 둘째 자리까지 적는다.",
        f"아주 정확한 답이 필요하다. {MUSEUM}은?",
        f"{MUSEUM}의 면적은? 평 단위 정수로 답하시오.",
        f"{MUSEUM}의 주소를 누리집에 적힌 그대로 쓰시오.",
        f"{MUSEUM}의 이름을 한 단어로 답하시오.",
    ],
)
def test_a_format_is_no_row_and_is_not_searched(plan, question):
    made = plan(question)
    assert rows(made) == ["1971년에 개관한"]
    assert not any(word in query for query in queries(made) for word in ("YY", "형식", "소수", "자리", "단어"))


def test_arithmetic_is_no_row(plan):
    made = plan("첨성대가 국보가 된 해를 A라고 하자. 숭례문이 불탄 해를 B라고 하자. A + B는?")
    assert rows(made) == ["첨성대가 국보가 된", "숭례문이 불탄"]
    assert rows(plan("한라산 높이와 지리산 높이를 모두 합하면 총 몇 m야?")) == []


@pytest.mark.parametrize(
    ("question", "kept"),
    [
        ("세계에서 가장 정확한 시계는?", "가장 정확한"),
        ("정확한 시간을 알려 주는 장치는?", "정확한 시간을"),
        ("편지 형식으로 작성된 소설은?", "편지 형식으로"),
        ("날짜가 YYYY-MM-DD 형태로 표기되어 있다. 이 사이트는?", "YYYY-MM-DD"),
        ("설탕을 뺀 음료는?", "뺀"),
        ("끝의 네 자리를 더하면 19이다. 이 책은?", "더하면 19이다"),
        ("《야 좀 비켜 ㅋㅋ》를 부른 가수는?", "야 좀 비켜"),
        ("정답은 1990년대에 나온 영화다. 제목은?", "1990년대"),
    ],
)
def test_content_that_looks_like_chatter_or_a_format_stays(plan, question, kept):
    assert kept in " ".join(rows(plan(question)))


@pytest.mark.parametrize(
    ("question", "url"),
    [
        ("https://example.com/a?b=1&c=2 공모전 마감일은?", "https://example.com/a?b=1&c=2"),
        ("(https://example.com/n/1)에 나온 공모전 마감일은?", "https://example.com/n/1"),
        ("https://example.com/wiki/공모_(2024)에서 공모전 마감일은?", "https://example.com/wiki/공모_(2024)"),
        ("공모전 마감일은? www.example.com/x.", "https://www.example.com/x"),
    ],
)
def test_a_url_is_set_apart(plan, question, url):
    made = plan(question)
    assert (made.urls, rows(made), queries(made)) == ([url], [], ["공모전 마감일"])


@pytest.mark.parametrize("words", ["", " 이 기사 사실이야?", " 요약해줘"])
def test_a_url_that_is_the_only_subject_leaves_nothing_to_search(plan, words):
    made = plan(f"https://example.com/a{words}")
    assert (made.urls, rows(made), queries(made)) == (["https://example.com/a"], [], [])


@pytest.mark.parametrize(
    ("question", "sides", "expected"),
    [
        ("한빛 5G 라이트랑 새롬 베이직 요금제 비교해줘", ["한빛 5G 라이트", "새롬 베이직"], "{} 요금제"),
        ("한라산과 지리산 중 어디가 더 높아?", ["한라산", "지리산"], "{}"),
        ("한라산이 지리산보다 높아?", ["한라산", "지리산"], "{}"),
        ("아이폰 16 vs 갤럭시 S24", ["아이폰 16", "갤럭시 S24"], "{}"),
        ("서울과 부산의 인구 차이는?", ["서울", "부산"], "{} 인구"),
        ("2023년과 2024년 최저임금 비교해줘", ["2023년", "2024년"], "{} 최저임금"),
        ("2024년 서울, 부산, 대구 인구 비교", ["서울", "부산", "대구"], "{} 2024년 인구"),
    ],
)
def test_a_comparison_has_a_query_for_each_side(plan, question, sides, expected):
    made = plan(question)
    assert (made.sides, rows(made)) == (sides, [])
    assert queries(made) == [expected.format(side) for side in sides]


@pytest.mark.parametrize(
    "question",
    [
        "봉준호와 송강호가 함께한 영화 중 가장 먼저 나온 것은?",
        "한라산보다 높이가 낮은 산은?",
        "서울과 부산을 잇는 도로의 길이는?",
        "문학과 철학을 비교한 책은?",
    ],
)
def test_two_names_are_not_yet_a_comparison(plan, question):
    made = plan(question)
    assert made.sides == []
    assert rows(made)


@pytest.mark.parametrize(
    "question", ["그럼 작년은?", "그건 얼마야?", "그 사람 나이는?", "2024년은?", "언제 끝났어?", "ㅋㅋ"]
)
def test_a_follow_up_says_that_it_needs_a_subject(plan, question):
    with pytest.raises(InputError, match="no subject"):
        plan(question)


@pytest.mark.parametrize(
    "question", ["그럼 부산은?", "그럼 작년 최저임금은?", "그것이 알고 싶다 언제 해?", "1984는?", "시간"]
)
def test_any_subject_will_do(plan, question):
    assert queries(plan(question))


@pytest.mark.parametrize(
    ("question", "kind", "unit"),
    [
        ("공모전 접수 언제까지야?", "date", ""),
        ("첨성대는 몇 년에 세워졌나?", "date", "년"),
        ("축제는 몇 월에 열려?", "date", "월"),
        ("공모전 마감일을 알려줘", "date", "일"),
        ("공연 몇시에 해?", "time", ""),
        ("숭례문은 몇 년 만에 복구됐나?", "quantity", "년"),
        ("게이트 몇개야ㅋㅋ", "quantity", "개"),
        ("마라톤은 몇 킬로미터야?", "quantity", "m"),
        ("경복궁 입장료 얼마야?", "quantity", ""),
        ("첨성대의 높이는?", "quantity", ""),
        ("첨성대는 누가 세웠어?", "person", ""),
        ("1999년에 데뷔한 배우는?", "person", ""),
        ("결승은 어디서 했어?", "place", ""),
        ("1999년에 우승한 팀은 어디인가?", "name", ""),
        ("1999년에 개봉한 영화의 제목은?", "name", ""),
        ("시청 민원실 전화번호는?", "phone", ""),
        ("《언제나 몇 번이라도》를 부른 가수는?", "person", ""),
        ("첨성대는 누가 언제 세웠어?", "any", ""),
        ("불국사는 왜 유명해?", "any", ""),
        ("은행이 뭐야?", "any", ""),
        ("이순신 장군은 누구야?", "any", ""),
        ("시청에 가려면 몇 번 버스를 타?", "any", ""),
        ("경복궁 입장료가 올랐어?", "any", ""),
        ("박물관의 이름과 높이는?", "any", ""),
    ],
)
def test_the_kind_of_the_answer_is_sure_or_any(plan, question, kind, unit):
    made = plan(question)
    assert (made.ask_kind, made.ask_unit) == asked_kind(question, made.ask) == (kind, unit)
