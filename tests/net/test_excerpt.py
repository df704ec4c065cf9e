import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from danseo import InputError, Page
from danseo.models.blocks import Heading, ItemList, Paragraph, Table
from danseo.models.excerpt import excerpt

FEES = Table(caption="이용 요금", rows=[["구분", "요금"], ["어린이", "무료"], ["청소년", "500원"], ["어른", "900원"]])
RULES = ItemList(items=["음식을 들이지 않는다", "통화는 밖에서 한다"], start=1)
PAGE = Page.from_blocks(
    [
        Heading("햇살도서관", 1),
        Paragraph("햇살도서관은 구립 도서관이다."),
        Heading("이용 안내"),
        Paragraph("열람실은 아침에 연다. Wi-Fi를 쓸 수 있다."),
        FEES,
        Heading("지킬 일"),
        RULES,
        Heading("오시는 길"),
        Paragraph("마을버스에서 내려 걷는다."),
    ]
)


def found(text):
    return [line for line in excerpt(PAGE, find=text).content.split("\n") if line]


def test_nothing_is_cut_unless_asked():
    part = excerpt(PAGE)
    assert (part.content, part.tables, part.lists, part.next_offset) == (PAGE.content, [FEES], [RULES], None)


@pytest.mark.parametrize(
    "text", ["마을버스", "마을 버스", "걷는다 버스에서내려", unicodedata.normalize("NFD", "마을버스")]
)
def test_a_line_is_found_with_its_heading_however_it_is_typed(text):
    assert found(text) == ["## 오시는 길", "마을버스에서 내려 걷는다."]


def test_a_row_comes_with_the_head_of_its_table_and_gaps_are_marked():
    assert found("９００원") == [
        *("## 이용 안내", "[…]", "이용 요금", "| 구분 | 요금 |", "| --- | --- |", "[…]", "| 어른 | 900원 |")
    ]


def test_a_heading_brings_its_section_and_a_caption_its_table():
    assert excerpt(PAGE, find="지킬 일").content == f"## 지킬 일\n\n{RULES.markdown()}"
    assert excerpt(PAGE, find="이용요금").tables == [FEES]


def test_the_title_does_not_bring_the_whole_page():
    assert found("햇살") == ["# 햇살도서관", "햇살도서관은 구립 도서관이다."]


def test_a_match_says_where_to_read_on():
    (offset,) = excerpt(PAGE, find="wi-fi").matches
    assert excerpt(PAGE, offset=offset).content.startswith("열람실은")
    assert excerpt(PAGE, find="수영장").matches == []


def test_one_table():
    part = excerpt(PAGE, table=1)
    assert (part.content, part.tables, part.lists) == (FEES.markdown(), [FEES], [])


@pytest.mark.parametrize("request_", [{"table": 2}, {"table": 0}, {"find": " "}, {"offset": -1}, {"max_chars": 0}])
def test_a_part_that_cannot_exist_is_bad_input(request_):
    with pytest.raises(InputError):
        excerpt(PAGE, **request_)


def test_a_cut_falls_at_the_end_of_a_line():
    assert excerpt(PAGE, max_chars=30).content == "# 햇살도서관\n\n햇살도서관은 구립 도서관이다.\n\n"


TEXTS = st.lists(st.sampled_from(["\n", "\n\n", "## ", "| --- |", "| ", "가", "나. ", " "])).map("".join)


@given(TEXTS, st.integers(1, 20))
def test_reading_on_gives_every_character_once(text, size):
    page, offset, pieces = Page(state="ok", content=text), 0, []
    while offset is not None:
        part = excerpt(page, offset=offset, max_chars=size)
        pieces.append(part.content)
        offset = part.next_offset
    assert "".join(pieces) == text
    assert max(map(len, pieces)) <= size


@given(TEXTS)
def test_every_occurrence_is_found_once(text):
    assert excerpt(Page(state="ok", content=text), find="가").content.count("가") == text.count("가")
