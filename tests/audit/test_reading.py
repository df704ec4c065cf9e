"""Answers as assistants write them: what is a statement, and which links cover it."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from danseo import InputError
from danseo_audit.answer.reading import read_answer
from danseo_audit.answer.subjects import Subjects

A, B = "https://a.test/1", "https://b.test/2"
HIGH, PARK = "높이는 1,947m입니다.", "1970년에 국립공원이 됐습니다."


def statements(answer):
    return [part for part in read_answer(answer) if part.is_statement]


def cited(answer):
    return [(part.text, part.urls) for part in statements(answer)]


@pytest.mark.parametrize(
    "answer",
    [
        f"높이는 1,947m입니다 [한라산]({A}). 1970년에 국립공원이 됐습니다 [공단]({B}).",
        f"{HIGH} [한라산]({A}) {PARK} [공단]({B})",
        f"{HIGH} ([한라산]({A})) {PARK} (출처: [공단]({B}))",
        f"높이는 1,947m입니다({A}). 1970년에 국립공원이 됐습니다 (출처: 공단, {B}).",
        f"{HIGH} {A}\n{PARK} <{B}>",
        f"{HIGH} 출처: {A}\n\n{PARK} - [공단]({B})",
        f"{HIGH}\n출처: {A}\n{PARK}\n출처: {B}",
        f"{HIGH}\n\n출처: {A}\n\n{PARK}\n\n[공단]({B})",
        f"{HIGH}[1] {PARK}[2]\n\n[1] {A}\n[2] 공단 - {B}",
        f"{HIGH}[1] {PARK}[2]\n\n[1]: {A}\n[2]: {B} '공단'",
        f"{HIGH}[1] {PARK}[2]\n\n[1] 한라산\n{A}\n[2] 공단\n{B}",
        f"{HIGH}[1] {PARK}[2]\n\n출처: [1] {A} [2] {B}",
        f"높이는 1,947m입니다 [1]. {PARK}【2†source】\n\n## 참고 자료\n1. [한라산]({A})\n2. 공단: {B}",
        f"{HIGH}[1] {PARK}[2]\n\n1. [한라산]({A})\n2. 공단 {B}",
        f"{HIGH}[1] {PARK}[2]\n\n**출처**\n- [1] [한라산은 높다]({A})\n- [2] {B}",
        f"{HIGH}[1] {PARK}[2]\n\n| 번호 | 출처 |\n|-|-|\n| [1] | {A} |\n| [2] | [공단]({B}) |",
        f"{HIGH}[^높이] {PARK}[^2]\n\n[^높이]: {A}\n[^2]: [공단]({B})",
        f"{HIGH}<sup>[[1]]({A})</sup> {PARK}[2]({B})",
        f'{HIGH} <a href="{A}">한라산</a> {PARK} [공단][park]\n\n[park]: {B}',
        f"높이는 [1,947m]({A})입니다. 1970년에 [국립공원]({B})이 됐습니다.",
        f"- 높이는 **1,947m**입니다. [한라산]({A})\n- {PARK} [공단]({B})",
        f"• {HIGH} {A}\n• {PARK} {B}",
        f"- {HIGH}\n  - 출처: {A}\n- {PARK}\n  - {B}",
        f"## [한라산]({A})\n{HIGH}\n## 공원 [공단]({B})\n{PARK}",
        f"\x1b[32m{HIGH}\x1b[0m {A}\n\n{PARK} {B}",
        f"```markdown\n{HIGH} {A}\n\n{PARK} {B}\n```",
        unicodedata.normalize("NFD", f"\ufeff{HIGH}[１]\r\n\r\n{PARK}[2]\r\n\r\n[1] {A}\r\n[2] {B}\r\n"),
    ],
)
def test_each_way_of_citing(answer):
    assert cited(answer) == [(HIGH, [A]), (PARK, [B])]


@pytest.mark.parametrize(
    "answer",
    [
        f"{HIGH} {PARK} [한라산]({A})",
        f"{HIGH}\n{PARK}[1]\n\n[1] {A}",
        f"- {HIGH}\n- {PARK}\n\n출처: {A}",
        f"[안내]({A})의 내용은 다음과 같습니다.\n\n- {HIGH}\n- {PARK}",
        f"- **한라산** ([안내]({A}))\n  - {HIGH}\n  - {PARK}",
        f"{HIGH}\n\n## 보호\n{PARK}\n\n## 출처\n- [한라산]({A})",
    ],
)
def test_one_link_for_several_sentences(answer):
    assert cited(answer)[-2:] == [(HIGH, [A]), (PARK, [A])]


def test_a_link_reaches_past_its_sentence_only_if_it_introduces_the_rest():
    assert cited(f"[안내]({A})에 따르면 {HIGH} {PARK}") == [(f"안내에 따르면 {HIGH}", [A]), (PARK, [A])]
    assert cited(f"{HIGH} [안내]({A}) {PARK}") == [(HIGH, [A]), (PARK, [])]


@pytest.mark.parametrize("sources", [f"[1] {A}", f"출처:\n1. {A}", f"**참고 자료**\n\n- [한라산]({A})\n\n[1]: {A}"])
def test_the_source_list_does_not_cover_the_last_paragraph(sources):
    assert cited(f"{HIGH}[1]\n\n{PARK}\n\n{sources}") == [(HIGH, [A]), (PARK, [])]


@pytest.mark.parametrize("marks", ["[1][2]", "[1, 2]", "[1-2]", " [1], [2]"])
def test_several_numbers(marks):
    assert cited(f"{HIGH}{marks}\n\n[1]: {A}\n[2]: {B}") == [(HIGH, [A, B])]


@pytest.mark.parametrize(
    ("written", "url"),
    [
        ("https://a.test/wiki/산_(영화)", "https://a.test/wiki/산_(영화)"),
        ("(https://a.test/wiki/한라산).", "https://a.test/wiki/한라산"),
        ("https://a.test/view?id=1&page=2.", "https://a.test/view?id=1&page=2"),
        ("https://a.test/_x_/y_z", "https://a.test/_x_/y_z"),
        ("https://a.test/17에서 확인했습니다.", "https://a.test/17"),
    ],
)
def test_where_a_bare_url_ends(written, url):
    assert statements(f"높이는 1,947m입니다 {written}")[0].urls == [url]


def test_a_row_is_read_with_its_headers():
    table = f"| 산 | 높이(m) | 출처 |\n|-|-|-|\n| 한라산 | 1,947 | [안내]({A}) |\n| 설악산 | 1,708 | {B} |"
    assert [(part.claim, part.urls, part.line) for part in statements(table)] == [
        ("산: 한라산, 높이(m): 1,947m", [A], 3),
        ("산: 설악산, 높이(m): 1,708m", [B], 4),
    ]
    below = f"| 산 | 높이 |\n|-|-|\n| 한라산 | 1,947m |\n\n출처: {A}, {B}"
    assert cited(below) == [("한라산 | 1,947m", [A, B])]
    assert cited(below.replace("\n\n", "\n")) == [("한라산 | 1,947m", [A, B])]


@pytest.mark.parametrize(
    "rows",
    [
        f"| 높이 | 1,947m [1]({A}) | 1,708m [2]({B}) |",
        f"| 높이 | 1,947m | 1,708m |\n| 출처 | [안내]({A}) | [안내]({B}) |",
    ],
)
def test_in_a_comparison_each_cell_has_its_own_page(rows):
    found = statements(f"| 항목 | 한라산 | 설악산 |\n|-|-|-|\n{rows}")
    assert [(part.claim, part.urls) for part in found] == [("높이, 한라산: 1,947m", [A]), ("높이, 설악산: 1,708m", [B])]


def test_the_subject_comes_from_the_heading_or_the_sentence_before():
    parts = read_answer(
        f"## 1. 한라산\n### 개요\n{HIGH} 설악산은 1,708m입니다.\n## 그 밖의 산\n지리산은 1,915m입니다. {PARK}\n\n{PARK}"
    )
    assert list(Subjects().of(parts)) == ["한라산", None, None, "지리산", None]


@pytest.mark.parametrize(
    "text",
    [
        "안녕하세요! 좋은 질문입니다.",
        "한라산과 설악산을 3가지 기준으로 비교해 드릴게요.",
        "개인적으로는 설악산이 더 좋은 것 같습니다.",
        "두 산은 성격이 많이 다릅니다.",
        "더 궁금한 점이 있으신가요?",
        f"자세한 내용은 [안내]({A})를 참고하세요.",
        "```python\nprint(1947)  # 높이는 1,947m입니다.\n```",
        "**한라산**",
        "**2024년 주요 변화**",
        f"## 출처\n1. 2024년 한라산 안내 {A}",
    ],
)
def test_what_is_no_statement(text):
    assert statements(text) == []


@pytest.mark.parametrize(
    "text", ["한라산은 화산입니다.", "정상에는 화구호와 대피소가 있습니다.", "- 높이: 1,947m", "- 1970년 국립공원 지정"]
)
def test_a_fact_without_a_link_is_a_statement(text):
    assert [part.urls for part in statements(text)] == [[]]


def test_an_index_in_code_is_no_citation():
    (part,) = statements("`rows[0]`에는 1,947이 들어 있습니다.")
    assert (part.text, part.unknown_labels) == ("rows[0]에는 1,947이 들어 있습니다.", [])


PIECES = [HIGH, "[1]", "[^a]", f"[산]({A})", A, "출처", ":", "|", "|-|-|", "- ", "1. ", "## ", "> ", "```", "**", "  "]


@given(st.lists(st.sampled_from([*PIECES, *"()[]\n\n\n."]) | st.text(max_size=3), max_size=40).map("".join))
def test_any_text_is_read_or_refused(answer):
    try:
        found = statements(answer)
    except InputError:
        assert not answer.lstrip("\ufeff").strip() or "\0" in answer
    else:
        assert all(part.text.strip() and part.line >= 1 for part in found)
