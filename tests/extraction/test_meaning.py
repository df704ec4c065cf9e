"""Nothing is joined that the eye sees apart, and nothing is lost that changes the meaning."""

import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.site import article

INTRO = "강좌는 봄과 가을에 열린다."


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("1,250<sup><a href='#n2'>2</a></sup>명", "1,250[2]명"),
        ("1,250<a href='#n2'><sup>2</sup></a>명", "1,250[2]명"),
        ("30<sup>1)</sup>명과 40<sup>[2]</sup>명", "30^1)명과 40[2]명"),
        ("30<span style='vertical-align: super'>4</span>명", "30^(4)명"),
        ("30¹명, 10⁻³, 101₂, 1½컵, ①30일, 5m²3개", "30^(1)명, 10^-3, 101_2, 1 ½컵, ① 30일, 5m² 3개"),
        ("2<sup>n</sup>, 1<sup>st</sup>, 85m<sup>2</sup>, H<sub>2</sub>O", "2^n, 1st, 85m2, H2O"),
        ("1<sup>1</sup>/<sub>2</sub>컵", "1 1/2컵"),
        ("<math><mn>2</mn><mfrac><mn>11</mn><mn>30</mn></mfrac></math>", "2 11/30"),
        (
            "<math><mfrac><mrow><mi>a</mi><mo>+</mo><mn>1</mn></mrow><msqrt><mn>2</mn></msqrt></mfrac></math>",
            "(a+1)/(√2)",
        ),
        ("<math><semantics><msup><mn>10</mn><mn>3</mn></msup><annotation>x</annotation></semantics></math>", "10^3"),
        ("2024<del>500</del>400원", "2024 400원"),
        ("<style>.was { text-decoration: line-through }</style><b class=was>500</b>400원", "400원"),
        ("<span class=home>3</span><span class=away>1</span>", "3 1"),
        ("<span>20</span><span>24</span>년 <b>1</b>0월", "2024년 10월"),
        ("<span class='se-fs15'>20</span><span class='se-fs16'>24</span>년", "2024년"),
        ("<span class=no9>9</span><span class=no2>2</span>", "92"),
        ("<span aria-hidden=true>92,700</span><span class=blind>92,700</span>", "92,700"),
        ("<span aria-hidden=true>92,700</span><span class=sr-only>92,700원</span>", "92,700원"),
        ("15<span class=blind>5</span>", "15 5"),
        ("불가능<span class=blind>가능</span>", "불가능 가능"),
        ("<i class=ico></i>반려동물<span class=blind>금지</span>", "반려동물 금지"),
        ("취사 <i class=ico><span class=hide>금지</span></i>", "취사 금지"),
        ("<a href='/a'>안내<span class=sr-only>새 창 열림</span></a>", "안내"),
        ("주차 <img src=x.png alt='불가'>", "주차 불가"),
        ("주차 <img src=x.png alt='아이콘'><img src=y.png alt='y_1.png'>", "주차"),
        ("<select><option>2023<option selected>2024</select>시즌", "2024 시즌"),
        ("<select><option selected>선택하세요<option>2024</select>시즌", "시즌"),
    ],
)
@pytest.mark.parametrize("holder", ["<p>{}</p>", "<table><tr><th>이름<th>값<tr><td>가<td>{}</table>"])
def test_text_reads_as_it_is_seen(lines, holder, markup, text):
    assert lines(article("강좌", INTRO, holder.format(markup)))[-1] in (text, f"| 가 | {text} |")


MARKS = ["<sup>{}</sup>", "<sub>{}</sub>", "<sup><a href='#n'>{}</a></sup>", "<s>{}</s>", "<span class=blind>{}</span>"]


@given(st.lists(st.integers(1, 9999).map(str), min_size=3, max_size=3), st.sampled_from([*MARKS, "raised"]))
def test_no_mark_between_numbers_makes_a_new_number(read, numbers, mark):
    first, inner, last = numbers
    marked = inner.translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")) if mark == "raised" else mark.format(inner)
    content = read(f"<p>값은 {first}{marked}{last}이다.</p>").content

    assert re.findall(r"\d+", unicodedata.normalize("NFKC", content)) in (numbers, [first, last])


def test_a_footnote_mark_does_not_contradict_the_true_claim(danseo, read):
    for mark in ("¹", "<sup>1</sup>", "<sup><a href='#n'>1</a></sup>"):
        page = read(article("강좌", f"<p>강좌의 정원은 30{mark}명이다.</p>"))

        assert danseo.check("강좌의 정원은 30명이다", page).status != "contradicted"
        assert danseo.check("강좌의 정원은 301명이다", page).status != "supported"
        assert danseo.check("강좌의 정원은 1명이다", page).status != "supported"


def test_raised_digits_in_plain_text(lines):
    assert lines("상한은 10³개이다.", content_type="text/plain; charset=utf-8") == ["상한은 10^(3)개이다."]


def test_an_aria_table_is_a_table(read):
    head = "<div role=row><span role=columnheader>해</span><span role=columnheader>수</span></div>"
    row = "<div role=row><span role=cell>2023</span><span role=cell>45</span></div>"

    assert read(f"<div role=table>{head}{row}</div>").tables[0].rows == [["해", "수"], ["2023", "45"]]


@pytest.mark.parametrize(
    "icon", ["<img src=x.png alt='불가'>", "<i aria-label='불가'></i>", "<svg><title>불가</title><path/></svg>"]
)
def test_an_icon_in_a_cell_gives_its_label(read, icon):
    assert read(f"<table><tr><th>시설<th>주차<tr><td>본관<td>{icon}</table>").tables[0].rows[1] == ["본관", "불가"]


@pytest.mark.parametrize(
    "poster", ["<img src=p.png alt='{}'>", "<div><img src=p.png alt=''><div class=blind><p>{}</p></div></div>"]
)
def test_a_posters_text_is_read(lines, poster):
    text = "겨울 강좌 모집. 수강료는 30,000원이고 정원은 12명이다."

    assert lines(article("강좌", INTRO, poster.format(text)))[-1] == text


def test_text_in_the_wrong_encoding_is_not_evidence(read):
    page = read(article("강좌", INTRO, "수강료는 30,000원이다.").encode("cp949"))

    assert (page.state, page.content) == ("error", "")
    assert "U+FFFD" in page.reason


def test_one_broken_character_costs_nothing_else(read):
    assert read(f"<p>{INTRO}".encode() + b"\xff").state == "ok"
