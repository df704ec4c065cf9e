import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.documents import docx, hwp, hwp_paragraph, hwpx, record

LEVELS = [("제^1조", "DIGIT", 0), ("^2.", "HANGUL_SYLLABLE", 8)]
NUMBERED = [(1, "목적"), (2, "도서관"), (2, ""), (2, "체육관"), (0, "본문이다."), (1, "정의"), (2, "회원")]
SHOWN = ["제3조 목적", "가. 도서관", "나.", "다. 체육관", "본문이다.", "제4조 정의", "가. 회원"]
SHAPES = (
    '<hh:charProperties><hh:charPr id="0" height="1000"/><hh:charPr id="1" height="1000"><hh:supscript/></hh:charPr>'
    '<hh:charPr id="2" height="1000"><hh:strikeout shape="SOLID"/></hh:charPr></hh:charProperties>'
)


def hwpx_runs(*runs):
    inner = ((shape, text if text.startswith("<") else f"<hp:t>{text}</hp:t>") for shape, text in runs)
    return hwpx(
        "<hp:p>" + "".join(f'<hp:run charPrIDRef="{s}">{t}</hp:run>' for s, t in inner) + "</hp:p>", header=SHAPES
    )


def docx_runs(*runs):
    marks = ["", '<w:vertAlign w:val="superscript"/>', '<w:strike w:val="0"/><w:dstrike/>', "<w:vanish/>"]
    return docx("<w:p>" + "".join(f"<w:r><w:rPr>{marks[s]}</w:rPr><w:t>{t}</w:t></w:r>" for s, t in runs) + "</w:p>")


def hwpml(body, head=""):
    return (
        '<?xml version="1.0" encoding="utf-8"?>\n<!DOCTYPE HWPML [\n<!ENTITY nbsp "&#160;">\n]>\n'
        f"<HWPML><HEAD><MAPPINGTABLE>{head}</MAPPINGTABLE></HEAD><BODY><SECTION>{body}</SECTION></BODY>"
        "<TAIL><BINDATA>QUJD</BINDATA></TAIL></HWPML>"
    )


def hwpml_runs(*runs):
    head = '<CHARSHAPE Id="1"><SUPERSCRIPT/></CHARSHAPE><CHARSHAPE Id="2"><STRIKEOUT Type="Continuous"/></CHARSHAPE>'
    return hwpml("<P>" + "".join(f'<TEXT CharShape="{s}"><CHAR>{t}</CHAR></TEXT>' for s, t in runs) + "</P>", head)


def numbered_hwpx():
    heads = "".join(
        f'<hh:paraHead level="{n}" start="{3 if n == 1 else 1}" numFormat="{style}">{pattern}</hh:paraHead>'
        for n, (pattern, style, _) in enumerate(LEVELS, 1)
    )
    shapes = "".join(
        f'<hh:paraPr id="{n + 1}"><hh:heading type="NUMBER" idRef="1" level="{n}"/></hh:paraPr>' for n in (0, 1)
    )
    parts = (f'<hp:p paraPrIDRef="{shape}"><hp:run><hp:t>{text}</hp:t></hp:run></hp:p>' for shape, text in NUMBERED)
    return hwpx(*parts, header=f'<hh:numberings><hh:numbering id="1">{heads}</hh:numbering></hh:numberings>{shapes}')


def numbered_hwp():
    levels = [*LEVELS, *[("", "", 0)] * 5]
    heads = b"".join(struct.pack("<I8xH", code << 5, len(text)) + text.encode("utf-16-le") for text, _, code in levels)
    shapes = (record(25, 1, struct.pack("<I26xH", flags, 1)) for flags in (0, 2 << 23, 2 << 23 | 1 << 25))
    doc_info = record(23, 1, heads + struct.pack("<H7I", 3, 3, *[1] * 6)) + b"".join(shapes)
    return hwp(*(hwp_paragraph(text, shape=shape) for shape, text in NUMBERED), doc_info=doc_info)


def numbered_hwpml():
    head = (
        '<NUMBERING Id="1"><PARAHEAD Level="1" NumFormat="Digit" Start="3">제^1조</PARAHEAD>'
        '<PARAHEAD Level="2" NumFormat="HangulSyllable">^2.</PARAHEAD></NUMBERING>'
    ) + "".join(f'<PARASHAPE Id="{n + 1}" HeadingType="Number" Heading="1" Level="{n}"/>' for n in (0, 1))
    return hwpml(
        "".join(f'<P ParaShape="{shape}"><TEXT><CHAR>{text}</CHAR></TEXT></P>' for shape, text in NUMBERED), head
    )


@pytest.mark.parametrize("file", [numbered_hwp, numbered_hwpx, numbered_hwpml])
def test_automatic_numbers_are_written_out(lines, file):
    assert lines(file()) == SHOWN


def test_a_caption_keeps_its_number(lines):
    control = "\x12" + b"onta".decode("utf-16-le") + "\0" * 4 + "\x12"
    binary = hwp(hwp_paragraph(f"표 {control}. 정원") + record(71, 1, b"onta" + struct.pack("<IH6x", 4, 7)))
    xml = hwpx_runs((0, "표 "), (0, '<hp:ctrl><hp:autoNum num="7" numType="TABLE"/></hp:ctrl>'), (0, ". 정원"))

    assert lines(binary) == lines(xml) == ["표 7. 정원"]


@pytest.mark.parametrize("file", [hwpx_runs, docx_runs, hwpml_runs])
@pytest.mark.parametrize(
    ("runs", "text"),
    [
        ([(0, "10"), (1, "-"), (1, "6"), (0, "g")], "10^-6g"),
        ([(0, "45"), (1, "1)"), (0, "명")], "45^1)명"),
        ([(0, "2"), (1, "3"), (0, "5")], "2^3 5"),
        ([(0, "3"), (2, "명"), (0, "40명")], "3 40명"),
        ([(0, "1"), (0, "20명")], "120명"),
        ([(0, "30²명, 1½컵, ①5개, 9m²")], "30^(2)명, 1 ½컵, ① 5개, 9m²"),
    ],
)
def test_what_stands_apart_joins_no_number(lines, file, runs, text):
    assert lines(file(*runs)) == [text]


@given(
    st.lists(st.integers(0, 999).map(str), min_size=2, max_size=6), st.sampled_from([hwpx_runs, docx_runs, hwpml_runs])
)
def test_raised_digits_never_make_a_new_number(read, numbers, file):
    content = read(file(*((index % 2, number) for index, number in enumerate(numbers)))).content

    assert content.replace("^", " ").split() == numbers


def test_hidden_text_and_properties_are_not_content(read):
    assert read(docx_runs((0, "정원은"), (3, "99"), (0, "30명"))).content == "정원은30명"
    properties = (
        '<p xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>모집 공고</dc:title><dc:creator>갑</dc:creator></p>'
    )
    body = '<w:p><w:bookmarkStart w:id="1" w:name="here"/><w:r><w:t>정원은 30명이다.</w:t></w:r></w:p>'
    page = read(docx(body, {"docProps/core.xml": properties}))

    assert (page.title, page.content) == ("모집 공고", "정원은 30명이다.")


@pytest.mark.parametrize(
    ("script", "text"),
    [("{1} over {3}", "2 1/3"), ("{a+1} OVER {b} TIMES 100", "2 (a+1)/b × 100"), ("10^{3}", "2 10^3")],
)
def test_an_equation_stays_in_its_sentence_and_off_the_number_before(lines, script, text):
    equation = f"<hp:equation><hp:script>{script}</hp:script></hp:equation>"

    assert lines(hwpx_runs((0, "값은 2"), (0, equation), (0, "이다."))) == [f"값은 {text}이다."]


def test_a_word_fraction_is_no_integer(lines):
    terms = "<m:num><m:r><m:t>11</m:t></m:r></m:num><m:den><m:r><m:t>30</m:t></m:r></m:den>"

    assert lines(docx(f"<w:p><w:r><w:t>약 2</w:t></w:r><m:oMath><m:f>{terms}</m:f></m:oMath></w:p>")) == ["약 2 11/30"]


def hwpml_with_table():
    def cell(text, span=""):
        return f"<CELL {span}><PARALIST><P><TEXT><CHAR>{text}</CHAR></TEXT></P></PARALIST></CELL>"

    rows = [cell("권역") + cell("정원"), cell("동부", 'RowSpan="2"') + cell("80"), cell("45")]
    table = f"<TABLE><ROW>{'</ROW><ROW>'.join(rows)}</ROW></TABLE>"
    return hwpml(f"<P><TEXT><CHAR>정원은&nbsp;아래와 같다.</CHAR>{table}</TEXT></P>")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp949"])
def test_hwpml_is_read_without_its_pictures(read, encoding):
    page = read(hwpml_with_table().encode(encoding), content_type="application/x-hwp")

    assert page.tables[0].rows == [["권역", "정원"], ["동부", "80"], ["동부", "45"]]
    assert page.content.startswith("정원은 아래와 같다.")
    assert "QUJD" not in page.content


def test_hwpml_that_is_cut_off_says_so(read):
    assert read(hwpml_with_table()[:-150], content_type="application/x-hwp").state == "truncated"


def test_a_press_release_has_its_title_and_its_day(read):
    head = [
        (0, 0, 1, 1, "보도일시"),
        (0, 1, 1, 1, "배포 즉시"),
        (1, 0, 1, 1, "배포일"),
        (1, 1, 1, 1, "2025년 3월 4일(화)"),
    ]
    page = read(hwpx("보 도 자 료", head, "바다시, 야간 도서관 연다", "개관일은 2025년 4월 1일이다."))

    assert (page.title, str(page.date)) == ("바다시, 야간 도서관 연다", "2025-03-04")
