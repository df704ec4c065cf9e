"""Each case is a question, and its constraints joined by bars."""

import pytest


def cut(plan):
    return " | ".join(constraint.text for constraint in plan.constraints if constraint.mandatory)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        (
            "1988년에 개관했고 대전에 있으며 입장료가 없는 박물관은?",
            "1988년에 개관했고 | 대전에 있으며 | 입장료가 없는",
        ),
        ("목포에서 촬영했고,여름에 개봉한 영화는?", "목포에서 촬영했고 | 여름에 개봉한"),
        ("1962년 창립되어 라면을 만들고 있는 회사는?", "1962년 창립되어 | 라면을 만들고 있는"),
        ("정가가 9,000원이고 할인가가 7,200원인 품목은?", "정가가 9,000원이고 | 할인가가 7,200원인"),
        ("한국과학기술원과 협약을 맺은 병원은?", "한국과학기술원과 협약을 맺은"),
    ],
)
def test_clauses_are_cut_where_each_holds_alone(plan, question, expected):
    assert cut(plan(question)) == expected


@pytest.mark.parametrize(
    "clause",
    [
        "작사는 김이나, 작곡은 이민수가 맡은",
        "술을 마시고 운전한 적이 없는",
        "성문을 열지 않고 겨울을 버틴",
        "경연에 참가하여 결선에 오른",
        "광주에서 태어났거나 전주에서 자란",
        "사진을 찍고 보내는 기능이 있는",
        "《바람이 불고 비가 온다》를 부른",
        "'너는 가고, 나는 남았다'를 쓴",
        "아버지가 세운 학교에서 가르친",
        "전쟁 중 부산으로 옮긴",
        "조선 팔경 중 하나인",
        "드라마로 만들어진",
        "두 번째 음반으로 《푸른 항구》를 발매한",
        "두 번째 음반으로, 《푸른 항구》를 발매한",
        "주연 배우로 《푸른 항구》에 출연한",
        "은행에서 일한 뒤 1999년에 등단한",
        "은행에서 일하면서 소설을 발표한",
        "휴간했다가 삼 년 만에 복간한",
        "대상 후보에 올랐으나 끝내 수상하지 못한",
        "《푸른 항구》를 발매했고 그 음반으로 상을 받은",
        "1999년에 데뷔했고 같은 해 신인상을 받은",
        "술을 마시며 운전한 적이 없는",
    ],
)
def test_a_clause_whose_halves_would_say_something_else_stays_whole(plan, clause):
    assert cut(plan(f"{clause} 것은?")) == clause


@pytest.mark.parametrize(
    "question",
    [
        "(1) 제주에 있다 (2) 1995. 3. 1. 문을 열었다. 이 공원은?",
        "다음 조건을 모두 만족하는 공원은?(1)제주에 있다.(2)1995. 3. 1. 문을 열었다.",
        "1. 제주에 있다. 2. 1995. 3. 1. 문을 열었다. 어느 공원인가?",
        "공원을 찾으시오. 1) 제주에 있다.2) 1995. 3. 1. 문을 열었다.",
        "(가) 제주에 있다\r\n(나) 1995. 3. 1. 문을 열었다\r\n위 조건에 모두 해당하는 공원은?",
        "① 제주에 있다 ② 1995. 3. 1. 문을 열었다 이상의 조건을 충족하는 공원은?",
        "ㄱ. 제주에 있다\nㄴ. 1995. 3. 1. 문을 열었다\n공원 이름을 알려 주세요.",
        "아래 힌트를 보고 공원을 맞혀 봐.\n단서 1: 제주에 있다\n단서 2: 1995. 3. 1. 문을 열었다",
        "<조건>\n• 제주에 있다\n• 1995. 3. 1. 문을 열었다\n이 공원 이름 좀",
        "아래 두 조건에 맞는 공원은? 첫째, 제주에 있다. 둘째, 1995. 3. 1. 문을 열었다.",
        "공원을 찾고 있어. 제주에 있다. 1995. 3. 1. 문을 열었다. 혹시 기억나?",
        "[단서] 제주에 있다 / 1995. 3. 1. 문을 열었다 / 어느 공원인가?",
        "공원은? - 제주에 있다 - 1995. 3. 1. 문을 열었다",
        "다음은 어떤 공원에 관한 문제입니다. 제주에 있다. 또한 1995. 3. 1. 문을 열었다. 이 공원은? 한 단어로 답하시오.",
    ],
)
def test_markers_labels_frames_and_instructions_are_no_constraints(plan, question):
    made = plan(question)
    assert cut(made) == "제주에 있다 | 1995. 3. 1. 문을 열었다"
    assert made.target == "공원"


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("전시실 다섯 곳 이상을 갖춘 미술관은?", "전시실 다섯 곳 이상을 갖춘"),
        ("입학 조건을 충족한 학생은?", "입학 조건을 충족한"),
        ("목포에서 촬영한 영화를 찾아줘. 흑백 영화만 알려줘. 출처도 알려줘.", "목포에서 촬영한 | 흑백 영화만"),
        ("1999년에 개봉한 영화는? 단, 만화는 제외한다.", "1999년에 개봉한 | 만화는 제외한다"),
    ],
)
def test_a_condition_that_looks_like_an_instruction_is_kept(plan, question, expected):
    assert cut(plan(question)) == expected


@pytest.mark.parametrize(
    ("question", "expected", "ask", "target"),
    [
        ("준우승을 세 번 한 감독은?", "준우승을 세 번 한", "감독은?", "감독"),
        ("동메달을 딴 펜싱 선수의 이름은?", "동메달을 딴 | 펜싱 선수의", "펜싱 선수의 이름은?", "선수"),
        ("자녀가 세 명인 배우는 누구인가?", "자녀가 세 명인", "배우는 누구인가?", "배우"),
        ("프랑스 소설 중 1942년에 나온 작품은?", "프랑스 소설 | 1942년에 나온", "작품은?", "소설"),
        ("충북 출신 화가로, 파리에서 공부한 사람은?", "충북 출신 화가로 | 파리에서 공부한", "사람은?", "화가"),
        (
            "어느 씨름 선수에 대한 설명이다. 마산에서 자랐다. 누구인가?",
            "씨름 선수에 | 마산에서 자랐다",
            "누구인가?",
            None,
        ),
        ("이 독립 영화는 흑백이다. 제목은?", "독립 영화는 | 흑백이다", "제목은?", "영화"),
        ("임권택이 연출한 첫 영화는?", "임권택이 연출한 첫 영화는", "첫 영화는?", "영화"),
        ("전남에서 가장 넓은 섬은?", "전남에서 가장 넓은 섬은", "섬은?", "섬"),
        ("누가 1986년에 대상을 받았나?", "1986년에 대상을 받았나", "누가 1986년에 대상을 받았나?", None),
        (
            "이 배우는 1970년에 데뷔했다. 이 배우가 태어난 도시는?",
            "1970년에 데뷔했다",
            "이 배우가 태어난 도시는?",
            "배우",
        ),
        ("1973년에 놓인 다리는 며칠 만에 통행을 멈췄나?", "1973년에 놓인", "다리는 며칠 만에 통행을 멈췄나?", "다리"),
        ("영화는?", "", "영화는?", "영화"),
    ],
)
def test_the_ask_swallows_no_condition(plan, question, expected, ask, target):
    made = plan(question)
    assert (cut(made), made.ask, made.target) == (expected, ask, target)


@pytest.mark.parametrize(
    ("question", "fact"),
    [
        ("독립 영화 중 관객이 가장 많은 영화는?", "독립 영화 중 관객이 가장 많은"),
        ("출연 배우 중 가수로 데뷔한 사람이 있는 영화는?", "출연 배우 중 가수로 데뷔한"),
        ("대상을 받은 밴드의 멤버 중 대구에서 자란 멤버는?", "대상을 받은 밴드의 멤버"),
    ],
)
def test_a_rank_keeps_its_set_and_a_clause_its_noun(plan, question, fact):
    assert fact in cut(plan(question))


def test_a_step_of_a_chain_keeps_its_noun(plan):
    made = plan("원효가 세운 절이 있다. 이 절이 자리한 산은 도립공원이다. 이 산의 높이는?")
    assert cut(made) == "원효가 세운 절이 | 이 절이 자리한 산은 도립공원이다"


@pytest.mark.parametrize(
    ("question", "subjects"),
    [
        ("감독은 강릉에서 자랐고 단편으로 상을 받았다. 이 영화는?", [None, "감독"]),
        ("감독이 강릉에서 태어났고 1997년에 데뷔한 영화는?", [None, "감독"]),
        ("이 소설의 작가는 교사였다. 1988년에 사망했다. 이 소설은?", [None, "작가"]),
        ("감독은 강릉 출신이다. 1997년에 개봉했다. 이 영화는?", [None, None]),
        ("한석규가 출연했고 1997년에 개봉한 영화는?", [None, None]),
        ("원작은 만화이고 1997년에 개봉했다. 이 영화는?", [None, None]),
        ("주인공은 사진사이고 한석규가 출연했다. 이 영화는?", [None, None]),
        ("아버지는 교사였다. 1997년에 데뷔했다. 이 가수는?", [None, None]),
    ],
)
def test_a_subject_carries_over_only_to_what_is_said_of_it(plan, question, subjects):
    assert [constraint.subject for constraint in plan(question).constraints] == subjects


@pytest.mark.parametrize(
    ("question", "expected", "ask"),
    [
        ("한빛대학교출판부 2023년 5월 9일 312쪽 SQL 목차", "한빛대학교출판부 | 2023년 5월 9일 | 312쪽 | SQL", "목차"),
        ("2026년 수소차 보조금 지역별 차이 최신 기준 찾아봐", "2026년 수소차 보조금 | 지역별", "지역별 차이 최신 기준"),
        ("산림청 공식 홈페이지의 2024년 4월 공지사항 제목은?", "산림청 | 2024년 4월 | 공지사항", "제목은?"),
        ("4인 가구 중위소득", "4인 가구 중위소득", None),
    ],
)
def test_keywords_fall_into_facets(plan, question, expected, ask):
    made = plan(question)
    assert (cut(made), made.ask) == (expected, ask)


@pytest.mark.parametrize(
    ("question", "about"),
    [
        ("불국사 언제 폐쇄됐어?", ["불국사"]),
        ("경주 불국사는 왜 폐쇄됐나요?", ["경주 불국사"]),
        ("불국사의 주소는?", ["불국사"]),
        ("불국사에 대해 알려줘", ["불국사"]),
        ("경복궁 휴관일 언제임", ["경복궁 휴관일"]),
        ("한빛문화재단 공모전 접수 언제까지야?", ["한빛문화재단 공모전"]),
        ("제3회 한빛 마라톤은 어디서 열렸어?", ["제3회 한빛 마라톤"]),
        ("《푸른 항구》는 몇 명이 봤어?", ["《푸른 항구》"]),
        ("최신 여권 발급 비용", ["여권 발급"]),
        ("첨성대 높이", ["첨성대"]),
    ],
)
def test_a_bare_name_is_no_condition_but_reaches_the_ask_and_the_queries(plan, question, about):
    made = plan(question)
    assert (cut(made), made.about) == ("", about)
    assert about[0] in made.ask
    assert set(about[0].strip("《》").split()) <= set(made.atomic_queries[0].query.split())


@pytest.mark.parametrize("question", ["한국은행의 현재 총재는?", "2019년 대상 수상작의 제목은?", "불국사 폐쇄됐어?"])
def test_a_description_or_a_claim_is_more_than_a_name(plan, question):
    made = plan(question)
    assert cut(made)
    assert made.about == []


def test_where_to_look_is_kept_but_needs_no_proof(plan):
    made = plan("네이버 블로그 후기 중 양양에 있고 2022년에 개장한 캠핑장은?")
    assert [(c.text, c.mandatory) for c in made.constraints] == [
        ("네이버 블로그 후기 중", False),
        ("양양에 있고", True),
        ("2022년에 개장한", True),
    ]


def test_a_site_on_which_something_happened_is_a_condition(plan):
    assert cut(plan("네이버 블로그에서 2010년에 연재된 소설은?")) == "네이버 블로그에서 2010년에 연재된"


def test_a_long_chain_of_modifiers_is_cut_after_a_verb(plan):
    chain = (
        "남해안의 작은 항구 도시에서 해마다 봄에 열리는 국제 음악제를 처음 기획한 작곡가의 "
        "제자가 독일 유학에서 돌아와 고향에 세운 음악 학교의 첫 졸업생이 지휘하는"
    )
    made = plan(f"{chain} 악단은?")
    assert " ".join(constraint.text for constraint in made.constraints) == chain
    assert made.constraints[0].text.endswith("돌아와")


@pytest.mark.parametrize(
    ("question", "condition"),
    [
        ("1999년에 데뷔했고 나이가 50대인 배우의 이름은?", "50대"),
        ("1999년에 데뷔했고 고향은 강릉인 가수는 누구인가?", "강릉"),
        ("상을 몇 번 받았고 1999년에 데뷔한 가수는 누구인가?", "1999년"),
        ("이 가수는 몇 년을 쉬었고 1999년에 복귀했는데 이름은?", "1999년"),
        ("며칠 만에 완판된 음반을 낸 가수는 누구인가?", "완판"),
        ("옥중에서 숨진 식민지기의 시인은?", "식민지기"),
        ("어느 흑백 영화가 대상을 받았나?", "흑백"),
    ],
)
def test_a_condition_beside_the_ask_is_never_left_to_it(plan, question, condition):
    assert condition in cut(plan(question))


@pytest.mark.parametrize(
    "question",
    [
        "다음 공원의 이름은? 1979년에 개장했다. 부산에 있다.",
        "단서는 두 가지다. 1979년에 개장했다. 부산에 있다. 어느 공원인가?",
        "1979년에 개장했다. 부산에 있다. 둘 다 맞는 곳은?",
        "1979년에 개장했다. 부산에 있다. 위 내용이 말하는 공원은?",
    ],
)
def test_talk_of_the_question_itself_is_no_constraint(plan, question):
    assert cut(plan(question)) == "1979년에 개장했다 | 부산에 있다"


@pytest.mark.parametrize(
    ("opening", "target", "kind"),
    [
        ("정치인 한 명을 찾습니다.", "정치인", ""),
        ("영화 하나를 찾아요.", "영화", ""),
        ("양궁 선수 이름이 기억나지 않아요.", "선수", "양궁 선수 | "),
        ("다음 배우는 누구인가?\n-", "배우", ""),
    ],
)
def test_saying_what_one_seeks_is_no_condition(plan, opening, target, kind):
    made = plan(f"{opening} 1984년에 상을 받았다.")
    assert (made.target, cut(made)) == (target, f"{kind}1984년에 상을 받았다")


@pytest.mark.parametrize("plot", ["형사가 범인을 찾습니다", "2004년 작품입니다. 잃어버린 아들을 찾습니다"])
def test_a_search_within_the_plot_is_a_condition(plan, plot):
    assert cut(plan(f"{plot}. 이 영화의 제목은?")) == plot.replace(". ", " | ")


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("국산 게임 중에서 1998년에 처음 나온 작품은?", "국산 게임 | 1998년에 처음 나온"),
        ("국산 게임 중에서 처음 수출된 작품은?", "국산 게임 중에서 처음 수출된"),
    ],
)
def test_first_ranks_within_a_set_unless_it_dates_a_beginning(plan, question, expected):
    assert cut(plan(question)) == expected
