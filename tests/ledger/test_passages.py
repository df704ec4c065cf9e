"""Passages come from a page's blocks, or else from its text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from danseo import Danseo, Heading, ItemList, Page, Paragraph, Response, Table

FRUIT = "<h1>과일</h1><p>고른 과일이다.</p>"
FRUIT += "<ol><li>사과<ul><li>부사</li><li>홍옥</li></ul></li><li>배</li><li>감</li></ol>"


def passages(page):
    return list(Danseo().passages(page).passages.values())


@pytest.mark.parametrize("tag", ["ol", "ul"])
def test_a_nested_list_does_not_shift_the_items_after_it(tag):
    html = FRUIT.replace("ol>", f"{tag}>").encode()
    page = Danseo().extract(Response("https://pages.test/", html, headers={"content-type": "text/html; charset=utf-8"}))
    assert [p.text.split()[-1] for p in passages(page) if p.position] == ["사과", "배", "감"]
    assert [p.position for p in passages(page) if p.position] == [1, 2, 3]
    assert Danseo().check("목록의 두 번째 항목은 배이다", page).status == "supported"
    assert Danseo().check("목록의 두 번째 항목은 부사이다", page).status != "supported"
    cases = Danseo().cases
    case = cases.open("두 번째 과일은?").case
    cases.add_page(case, page)
    assert cases.attest(case, "ask", answer="배", cite=["p1:l1:r2"]).summary.answer == "배"


def test_indented_items_of_a_text_have_no_position():
    found = passages(Page(state="ok", content="- 사과\n  - 부사\n- 배"))
    assert [p.position for p in found] == [1, None, 2]


def test_a_paragraph_that_looks_like_markdown_stays_a_paragraph():
    (passage,) = passages(Page.from_blocks([Paragraph("# 표시는 필수 항목이다.")]))
    assert (passage.kind, passage.text) == ("sentence", "# 표시는 필수 항목이다.")


def test_text_that_an_extractor_has_changed_outranks_the_blocks():
    page = Page.from_blocks([Paragraph("본문이다."), Paragraph("광고이다.")]).model_copy(
        update={"content": "본문이다."}
    )
    assert [p.text for p in passages(page)] == ["본문이다."]


def test_the_last_row_of_a_truncated_page_is_no_passage():
    table = Table(rows=[["연도", "관객"], ["2019", "1,200"], ["2020", "1,3"]])
    assert [p.cells[1][1] for p in passages(Page.from_blocks([table], state="truncated"))] == ["1,200"]
    assert len(passages(Page.from_blocks([table]))) == 2


def test_passages_are_ranked_against_any_text():
    page = Page(state="ok", content="입장료는 3,000원이다. 월요일에는 쉰다. 주차장은 없다.")
    assert [p.text for p in Danseo().passages(page).best("쉬는 날은 월요일", 1)] == ["월요일에는 쉰다."]


words = st.text("가나다 .|#-1)\n", max_size=12)
blocks = st.one_of(
    st.builds(Heading, words),
    st.builds(Paragraph, words),
    st.builds(ItemList, items=st.lists(words, max_size=3), start=st.none() | st.just(1)),
    st.builds(
        Table,
        caption=st.none() | words,
        rows=st.lists(st.lists(words, max_size=3), max_size=3),
        header_rows=st.integers(0, 4),
    ),
)


@given(st.lists(blocks, max_size=4))
def test_every_passage_stands_in_the_content_and_survives_storing(parts):
    page = Page.from_blocks(parts)
    assert all(passage.text in page.content for passage in passages(page))
    assert passages(Page.model_validate_json(page.model_dump_json())) == passages(page)
