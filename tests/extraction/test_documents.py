import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.documents import docx, hwp, hwpx, package, pdf, rule, text_at, xlsx

SENTENCE = "야간 개방은 2025년 4월 5일에 시작한다."
CELLS = [
    (0, 0, 1, 1, "권역"), (0, 1, 1, 1, "시설"), (0, 2, 1, 1, "정원"),
    (1, 0, 2, 1, "동부"), (1, 1, 1, 1, "수영장"), (1, 2, 1, 1, "80"),
    (2, 1, 1, 1, ""), (2, 2, 1, 1, "45"),
    (3, 0, 1, 2, "합계"), (3, 2, 1, 1, "125"),
]  # fmt: skip
ROWS = [["권역", "시설", "정원"], ["동부", "수영장", "80"], ["동부", "", "45"], ["합계", "합계", "125"]]


def word_paragraph(text, properties=""):
    return f"<w:p><w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r></w:p>"


def word_file():
    def cell(text, merge=""):
        return f"<w:tc><w:tcPr>{merge}</w:tcPr>{word_paragraph(text)}</w:tc>"

    rows = [
        cell("권역") + cell("시설") + cell("정원"),
        cell("동부", '<w:vMerge w:val="restart"/>') + cell("수영장") + cell("80"),
        cell("", "<w:vMerge/>") + cell("") + cell("45"),
        cell("합계", '<w:gridSpan w:val="2"/>') + cell("125"),
    ]
    return docx(f"{word_paragraph(SENTENCE)}<w:tbl><w:tr>{'</w:tr><w:tr>'.join(rows)}</w:tr></w:tbl>")


def workbook():
    rows = {
        2: {"B": SENTENCE},
        4: {"B": "권역", "C": "시설", "D": "정원"},
        5: {"B": "동부", "C": "수영장", "D": 80},
        6: {"D": 45},
        7: {"B": "합계", "D": 125},
    }
    return xlsx(rows, merged=["B2:D2", "B5:B6", "B7:C7"])


def ruled_pdf(sides=True):
    content = text_at(100, 750, SENTENCE)
    for row, column, rowspan, colspan, text in CELLS:
        left, top = 100 + 100 * column, 700 - 30 * row
        right, bottom = left + 100 * colspan, top - 30 * rowspan
        content += text_at(left + 5, top - 20, text) + rule(left, top, right, top) + rule(left, bottom, right, bottom)
        content += "".join(rule(x, top, x, bottom) for x in (left, right) if sides or 100 < x < 400)
    return pdf(content + text_at(100, 500, "끝."))


FILES = {
    "hwp": hwp(SENTENCE, CELLS),
    "hwpx": hwpx(SENTENCE, CELLS),
    "docx": word_file(),
    "xlsx": workbook(),
    "pdf": ruled_pdf(),
    "pdf-without-sides": ruled_pdf(sides=False),
}


@pytest.mark.parametrize("kind", FILES)
@pytest.mark.parametrize("label", ["application/octet-stream", "text/html"])
def test_a_document_is_known_by_its_bytes_and_keeps_its_table(read, kind, label):
    page = read(FILES[kind], "https://example.org/FileDown.do?id=1", label)

    assert page.state == "ok"
    assert [(table.rows, table.header_rows) for table in page.tables] == [(ROWS, 1)]
    assert page.content.index(SENTENCE) < page.content.index("| 권역")


@pytest.mark.parametrize("kind", FILES)
def test_half_a_file_is_an_error_with_a_reason(read, kind):
    page = read(FILES[kind][: len(FILES[kind]) // 2], content_type="application/octet-stream")

    assert page.state == "error"
    assert "broken" in page.reason


@given(st.sampled_from(sorted(FILES)), st.floats(0.01, 0.99), st.binary(min_size=1, max_size=8))
def test_damage_ends_in_text_or_a_reason(read, kind, share, noise):
    at = int(len(FILES[kind]) * share)
    page = read(FILES[kind][:at] + noise + FILES[kind][at + len(noise) :], content_type="application/octet-stream")

    assert page.content if page.state == "ok" else page.reason


@pytest.mark.parametrize(
    ("kind", "damage"),
    [
        ("hwpx", lambda file: file[:40] + bytes.fromhex("68e6c34c1adf85c2") + file[48:]),
        ("xlsx", lambda file: re.sub(rb"(?s)(PK\x01\x02.{6})..", rb"\1Et", file)),
    ],
    ids=["a-members-data", "a-members-method"],
)
def test_a_package_whose_directory_reads_well_may_still_be_broken(read, kind, damage):
    page = read(damage(FILES[kind]), content_type="application/octet-stream")

    assert (page.state, "broken" in page.reason) == ("error", True)


LOCK = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}> >> /ID [<01> <01>]"
SCAN = "q 500 0 0 700 40 60 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"


@pytest.mark.parametrize(
    ("file", "state", "cause"),
    [
        pytest.param(
            lambda: pdf(text_at(50, 700, SENTENCE), trailer=LOCK), "unsupported", "encrypted", id="locked-pdf"
        ),
        pytest.param(lambda: hwp(SENTENCE, encrypted=True), "unsupported", "encrypted", id="locked-hwp"),
        pytest.param(lambda: b"\x9b DRMONE  This Document is encrypted", "unsupported", "DRM", id="drm"),
        pytest.param(lambda: pdf(SCAN), "unsupported", "scanned", id="scan"),
        pytest.param(lambda: hwpx(""), "empty", "no text", id="blank"),
        pytest.param(lambda: package({"a.exe": "a"}), "unsupported", "ZIP", id="archive"),
        pytest.param(lambda: docx(" " * 101_000_000), "too-large", "unpacks", id="zip-bomb"),
        pytest.param(lambda: xlsx({1: {"A": 1}, 1_048_576: {"XFD": 2}}), "too-large", "spreads", id="far-corners"),
    ],
)
def test_an_unreadable_file_says_why(read, file, state, cause):
    page = read(file(), content_type="application/octet-stream")

    assert (page.state, page.content) == (state, "")
    assert cause in page.reason


def test_wrapped_lines_become_whole_sentences_across_pages(lines):
    first = [
        "모집 안내",
        "이번 공모에는 관내에 주소를 둔 청년이라면 누",
        "구나 참여할 수 있으나 지난해의 수상자에게는 ",
    ]
    second = ["참가 자격을 주지 않는다.", "1. 접수는 누리집에서만 받으며 우편은 받지 않음", "2. 결과는 개별 통보"]
    pages = [
        "".join(text_at(50, 700 - 15 * row, text) for row, text in enumerate(page)) + text_at(280, 30, f"- {number} -")
        for number, page in enumerate([first, second], 1)
    ]

    assert lines(pdf(*pages)) == [first[0], first[1] + first[2] + second[0], second[1], second[2]]


def test_digits_drawn_after_their_line_go_back_to_their_place(lines):
    content = text_at(50, 700, "정원은") + text_at(110, 700, "명이다") + text_at(90, 700, "40") + text_at(140, 700, ".")

    assert lines(pdf(content)) == ["정원은 40명이다."]


def test_struck_and_deleted_text_is_left_out(lines):
    deleted = "<w:p><w:del><w:r><w:delText>정원은 20명이다.</w:delText></w:r></w:del></w:p>"

    assert lines(docx(word_paragraph("정원은 30명이다.", "<w:strike/>") + deleted + word_paragraph(SENTENCE))) == [
        SENTENCE
    ]
