import re
import unicodedata

from hypothesis import given, settings
from hypothesis import strategies as st

from danseo import InputError
from danseo.korean.question.cleaning import cleaned
from danseo.korean.text import normalize

FRAGMENTS = st.sampled_from(
    [
        *("이 영화는", "감독은", "한국 소설 중", "배우로,", "개봉했고", "태어난", "한", "적이 있다.", "뒤", "있다"),
        *("2019년", "3.1", "300쪽", "현재", "작년", "누가", "어느", "몇", "제목은?", "무엇인가?", "찾아줘", "좀"),
        *("다음 조건을 만족하는", "조건 1:", "(1)", "(2)", "1.", "2.", "-", "\n", "블로그에서", "공식 홈페이지"),
        *("(", ")", "'", "《", "》", "()", ",", "?", "\0", "\ud800", "SQL"),
        *("ㅋㅋ", "야", "부산과", "vs", "비교", "합하면", "정확한", "YYYY-MM-DD", "A + B는", "보다"),
    ]
)
FACTS = st.lists(
    st.sampled_from(["통영에서 촬영", "신인상을 수상", "2007년에 개봉", "소설을 각색", "전도연이 출연", "칸에 진출"]),
    min_size=1,
    unique=True,
)
JOINTS = st.sampled_from(["했고 ", "했으며, ", "하였다. ", "했지만 ", "함\n- "])


@settings(max_examples=400)
@given(st.lists(FRAGMENTS, max_size=12).map(" ".join) | st.text(max_size=30))
def test_any_text_gives_whole_word_spans_and_short_queries_or_a_clear_error(planner, question):
    try:
        plan = planner.plan(question)
    except InputError as error:
        is_empty = not any(map(str.isalnum, unicodedata.normalize("NFKC", question)))
        assert is_empty or ("no subject" in str(error) and not re.search("소설|배우|감독|SQL", question))  # noqa: PT017
        return
    for constraint in plan.constraints:
        assert re.search(rf"(?<![가-힣]){re.escape(constraint.text)}(?![가-힣])", normalize(cleaned(question)))
    assert 1 <= len(plan.atomic_queries) <= 3
    assert all(0 < len(query.query) <= 80 and len(query.query.split()) <= 10 for query in plan.atomic_queries)


@given(FACTS, JOINTS)
def test_every_fact_gets_a_mandatory_constraint_of_its_own(planner, facts, joint):
    plan = planner.plan(f"{joint.join(facts)}한 영화의 제목은?")
    assert [c.text[: len(fact)] for c, fact in zip(plan.constraints, facts, strict=True) if c.mandatory] == facts
    assert plan.ask == "영화의 제목은?"


@given(FACTS, JOINTS)
def test_decomposed_hangul_and_wide_digits_plan_the_same(planner, facts, joint):
    question = f"{joint.join(facts)}한 영화는?"
    typed = unicodedata.normalize("NFD", question).replace("2007", "２００７").replace(" ", "\u00a0")
    assert planner.plan(typed) == planner.plan(question)


def test_a_question_at_the_limit_loses_no_clause(plan):
    clauses = [f"{number}번 버스가 지나고" for number in range(1, 750)]
    made = plan(" ".join(clauses) + " 있는 곳은?")
    assert len(made.problem) > 9_000
    assert [constraint.text for constraint in made.constraints][:-1] == clauses[:-1]
