import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.documents import columns, dotted, grid, pdf, rule, text_at

ROWS = [["시설", "정원", "요금"], ["수영장", "", "3,500"], ["체육관", "120", "2,000"], ["강당", "300", "무료"]]
SCAN = "q 500 0 0 700 40 60 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q\n"
LEFT = [
    "시는 낡은 창고를 고쳐 전시관으로 꾸민",
    "다음에 내년 봄부터 시민에게 개방한다.",
    "관람료는 받지 않을 예정이라고 밝혔다.",
]
RIGHT = [
    "군은 폐교를 사들여 야영장으로 바꾸는",
    "공사를 올해 가을까지 마치기로 하였다.",
    "이용료는 하루에 이만 원으로 정하였다.",
]


def tables(page):
    return [table.rows for table in page.tables]


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (text_at(50, 700, "총 45") + text_at(90, 704, "2)", 6) + text_at(102, 700, "명이다"), "총 45^2)명이다"),
        (text_at(50, 700, "2") + text_at(60, 704, "100", 6), "2^100"),
        (text_at(50, 700, "101") + text_at(80, 698, "2", 6), "101_2"),
        (text_at(50, 700, "H") + text_at(60, 698, "2", 6) + text_at(66, 700, "O"), "H2O"),
        (text_at(50, 700, "값은 5070원") + rule(80, 703, 100, 703), "값은 70원"),
        (text_at(50, 700, "값은 5070원") + rule(80, 698, 100, 698), "값은 5070원"),
        (
            text_at(50, 700, "물 3") + text_at(81, 705, "1", 7) + text_at(81, 695, "2", 7)
            + rule(80, 703, 89, 703) + text_at(90, 700, "컵씩"),
            "물 3 1/2 컵씩",
        ),
    ],
    ids=["note", "exponent", "base", "formula", "struck", "underlined", "fraction"],
)  # fmt: skip
def test_what_stands_apart_joins_no_number(lines, content, text):
    assert lines(pdf(content)) == [text]


def test_a_mark_drawn_last_goes_back_to_its_line(lines):
    content = text_at(50, 700, "정원 45") + text_at(106, 700, "명이다.") + text_at(50, 680, "끝.")

    assert lines(pdf(content + text_at(100, 704, "1", 6))) == ["정원 45^1명이다.", "끝."]


@pytest.mark.parametrize("shift", [0, 0.3, 1])
def test_overprinted_text_is_read_once(lines, shift):
    page = "".join(text_at(50, 700 - 30 * row, f"{row}번 방은 1100호이다.") for row in range(8))

    assert lines(pdf(page + text_at(50 + shift, 700 - shift, "0번 방은"))) == lines(pdf(page))
    assert len(lines(pdf(f"{page} 1 0 0 1 {shift} 0 cm {page}"))) == 8


@pytest.mark.parametrize("drop", [0, 7])
def test_columns_drawn_across_the_page_are_read_one_after_the_other(read, drop):
    rows = zip(range(700, 0, -14), LEFT, RIGHT, strict=False)
    content = "".join(text_at(40, y, left) + text_at(310, y - drop, right) for y, left, right in rows)

    assert read(pdf(content)).content.split() == " ".join(LEFT + RIGHT).split()


@pytest.mark.parametrize(
    ("end", "start", "joined"),
    [
        ("환경에", "영향을", "환경에 영향을"),
        ("프로그", "램을", "프로그램을"),
        ("주민", "에게", "주민에게"),
        ("12", "30명", "12 30명"),
    ],
)
def test_a_joined_line_gets_a_space_between_words_alone(lines, end, start, joined):
    content = text_at(50, 700, f"위원회는 올해 처음으로 마련한 {end}") + text_at(50, 686, f"{start} 알렸다.")

    assert lines(pdf(content)) == [f"위원회는 올해 처음으로 마련한 {joined} 알렸다."]


@pytest.mark.parametrize(
    "content",
    [
        grid(ROWS, 700, draw=dotted),
        grid(ROWS, 700, vertical=False),
        grid(ROWS, 700, vertical=False, draw=dotted),
        columns(ROWS, 700) + "".join(rule(60, y, 420, y) for y in (700, 680, 620)),
        columns(ROWS, 700) + "".join(rule(60, y, 420, y) for y in (700, 620)),
        grid(ROWS, 700, vertical=False) + rule(60, 620, 60, 700) + rule(420, 620, 420, 700),
    ],
    ids=[
        "dotted",
        "horizontal",
        "horizontal-dotted",
        "three-rules",
        "two-rules",
        "framed",
    ],
)
def test_a_table_keeps_its_rows_however_it_is_ruled(read, content):
    assert tables(read(pdf(content))) == [ROWS]


@pytest.mark.parametrize("turn", ["0 1 -1 0 800 0", "0 -1 1 0 -300 800", "-1 0 0 -1 595 842"])
def test_a_turned_page_keeps_its_table(read, turn):
    rows = [["Hall", "Seats"], ["East", "120"], ["West", "80"]]

    assert tables(read(pdf(f"{turn} cm {grid(rows, 700)}"))) == [rows]


def test_a_shaded_header_needs_no_rules(read):
    shades = "".join(f"0.9 g {x} 680 120 20 re f 0 g\n" for x in (60, 180, 300))

    assert tables(read(pdf(shades + columns(ROWS, 700) + "".join(rule(60, y, 420, y) for y in (660, 640, 620))))) == [
        ROWS
    ]


def test_a_centred_cell_of_several_lines_stays_in_its_row(read):
    texts = [(65, 686, "시설"), (185, 686, "안내"), (65, 666, "강당"), (185, 666, "휴관"), (65, 634, "별관")]
    texts += [(185, 646, "평일"), (185, 634, "오전"), (185, 622, "개방")]
    content = "".join(text_at(*text) for text in texts) + "".join(rule(60, y, 300, y) for y in (700, 680, 615))

    assert tables(read(pdf(content))) == [[["시설", "안내"], ["강당", "휴관"], ["별관", "평일 오전 개방"]]]


def test_a_page_of_countless_rules_is_read_as_text_with_a_warning(read):
    mesh = "".join(rule(10, 10 + 2 * n, 510, 10 + 2 * n) + rule(10 + 2 * n, 10, 10 + 2 * n, 510) for n in range(250))
    page = read(pdf(mesh + text_at(50, 700, "지도이다.")))

    assert page.content == "지도이다."
    assert "too many rules" in page.warnings[0]


def test_boxes_side_by_side_are_one_table(read):
    cards = [["2024", "설계"], ["2025", "착공"], ["2026", "개관"]]
    content = "".join(grid([[text] for text in card], 700, left=60 + 135 * n) for n, card in enumerate(cards))

    assert tables(read(pdf(content))) == [[["2024", "2025", "2026"], ["설계", "착공", "개관"]]]


def test_rows_without_rules_between_them_are_told_by_their_figures(read):
    rows = [["직급", "정원", "현원"], ["과장", "1", "1"], ["주사", "12", "-"], ["서기", "4", "3"]]
    rules = [rule(60, y, 420, y) for y in (700, 680, 620)] + [rule(x, 620, x, 700) for x in range(60, 421, 120)]

    assert tables(read(pdf(columns(rows, 700) + "".join(rules)))) == [rows]


def test_two_tables_with_a_caption_between_them_stay_two(read):
    content = grid(ROWS, 700, vertical=False) + text_at(60, 595, "둘째 표") + grid(ROWS[:3], 580, vertical=False)

    assert tables(read(pdf(content))) == [ROWS, ROWS[:3]]


def test_text_between_the_rules_of_a_head_and_a_foot_is_no_table(read):
    body = "".join(text_at(40, 770 - 14 * n, LEFT[n % 3]) + text_at(310, 770 - 14 * n, RIGHT[n % 3]) for n in range(50))

    assert not read(pdf(rule(40, 790, 560, 790) + body + rule(40, 60, 560, 60))).tables


@pytest.mark.parametrize("vertical", [True, False])
@pytest.mark.parametrize("header", [[], ROWS[:1]], ids=["bare", "header-repeated"])
def test_a_table_runs_over_pages_past_their_heads_and_numbers(read, header, vertical):
    parts = [
        grid([ROWS[0], ROWS[2]], 110, vertical=vertical),
        grid([*header, ROWS[3], ROWS[1]], 780, vertical=vertical),
    ]
    pages = [part + text_at(280, 30, f"- {n} -") + text_at(60, 810, "시설 안내") for n, part in enumerate(parts, 1)]

    assert tables(read(pdf(*pages))) == [[ROWS[0], ROWS[2], ROWS[3], ROWS[1]]]


@pytest.mark.parametrize(
    ("top", "following"),
    [(110, [["이름", "부서", "직급"], ["가람", "총무", "과장"]]), (700, ROWS[2:])],
    ids=["a-new-header", "room-was-left"],
)
def test_another_table_on_the_next_page_is_not_joined(read, top, following):
    assert tables(read(pdf(grid(ROWS[:3], top), grid(following, 780)))) == [ROWS[:3], following]


@given(
    st.lists(st.lists(st.integers(0, 99_999).map("{:,}".format), min_size=3, max_size=3), min_size=2, max_size=9),
    st.booleans(),
)
@settings(max_examples=25)
def test_any_figures_stay_in_their_cells(read, figures, vertical):
    rows = [ROWS[0], *figures]

    assert tables(read(pdf(grid(rows, 700, vertical=vertical)))) == [rows]


PLACES = st.tuples(st.integers(1, 14).map(lambda n: 40 * n), st.integers(5, 30).map(lambda n: 25 * n))


@given(st.sets(PLACES, min_size=1, max_size=30), st.lists(st.tuples(PLACES, PLACES), max_size=12))
@settings(max_examples=40)
def test_no_rules_lose_a_word(read, places, corners):
    words = [f"w{number:02}" for number in range(len(places))]
    content = "".join(text_at(x + 4, y + 9, word, 8) for (x, y), word in zip(sorted(places), words, strict=True))
    for (x0, y0), (x1, y1) in corners:
        content += rule(x0, y0, x1, y0) + rule(x0, y1, x1, y1) + rule(x0, y0, x0, y1)
    text = read(pdf(content)).content

    assert [word for word in words if word not in text] == []


def test_scanned_pages_are_named_even_under_a_line_of_text(read):
    page = read(pdf(text_at(50, 700, "첫 쪽이다."), SCAN, SCAN + text_at(50, 800, "바다시 고시 제7호")))

    assert (page.state, [part.kind for part in page.unread]) == ("ok", ["scanned-pages"])
    assert "page 2-3 " in page.warnings[0]


def test_text_on_a_background_picture_is_no_scan(read):
    assert not read(pdf(SCAN + "".join(text_at(50, 600 - 20 * n, text) for n, text in enumerate(LEFT)))).warnings


def test_a_press_release_has_its_title_and_its_day(read):
    head = text_at(50, 780, "보도자료", 24) + text_at(50, 740, "보도시점 2025. 3. 5.(수) 조간 배포 2025. 3. 4.(화)")
    page = read(
        pdf(
            head
            + text_at(50, 700, "바다시, 야간 도서관", 18)
            + text_at(50, 675, "열 곳 연다", 18)
            + text_at(50, 640, LEFT[2])
        )
    )

    assert (page.title, str(page.date)) == ("바다시, 야간 도서관 열 곳 연다", "2025-03-04")


def test_a_day_that_a_notice_mentions_is_not_its_date(read):
    assert read(pdf(text_at(50, 700, "자료집 배포 2025. 3. 4.(화)"))).date is None
