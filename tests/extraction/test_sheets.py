import csv
import io

import pytest
import xlwt
from hypothesis import given
from hypothesis import strategies as st

from support.documents import xlsx

ROWS = [["시설", "정원"], ["수영장, 별관", "1,200"]]
CSV = '시설,정원\r\n"수영장, 별관","1,200"\r\n'


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (0.125, "0.0%", "12.5%"),
        (7_250_000, '#,##0,"천원"', "7,250천원"),
        (-1200, '#,##0;"△"#,##0', "△1,200"),
        (2.675, "0.00", "2.68"),
        (1234, "00000", "01234"),
        (1.5, "# ?/?", "1 1/2"),
        (45000, 'yyyy"년" m"월"', "2023년 3월"),
        (45000, "mm/dd(aaa)", "03/15(수)"),
        (45000, "m/d/yy", "2023-03-15"),
        (0.375, "h:mm", "09:00"),
        (1.5, "[h]:mm", "36:00"),
        (0.1 + 0.2, "General", "0.3"),
    ],
)
def test_a_cell_reads_as_it_is_displayed(read, value, code, shown):
    page = read(xlsx({1: {"A": "구분", "B": "값"}, 2: {"A": "가", "B": value}}, number_format=code))

    assert page.tables[0].rows[1] == ["가", shown]


def test_raised_and_struck_text_in_a_cell_joins_no_number(read):
    raised = '<r><t>30</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>1)</t></r>'
    struck = "<r><rPr><strike/></rPr><t>50</t></r><r><t>70</t></r>"

    assert read(xlsx({1: {"A": "정원", "B": "요금"}, 2: {"A": raised, "B": struck}})).tables[0].rows[1] == [
        "30^1)",
        "70",
    ]


def test_xls_reads_as_it_is_displayed_too(read):
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("현황")
    for column, text in enumerate(["권역", "비율", "개관", "정원", "초안"]):
        sheet.write(0, column, text)
    sheet.write_merge(1, 2, 0, 0, "동부")
    sheet.write(1, 1, 0.125, xlwt.easyxf(num_format_str="0.0%"))
    sheet.write(1, 2, 45000, xlwt.easyxf(num_format_str="yyyy.mm"))
    sheet.write_rich_text(2, 3, ["30", ("1", xlwt.easyfont("escapement superscript"))])
    sheet.col(4).hidden = True
    book.save(file)

    assert read(file.getvalue()).tables[0].rows[1:] == [["동부", "12.5%", "2023.03", ""], ["동부", "", "", "30^1"]]


def test_hidden_rows_and_columns_are_left_out_and_named(read):
    rows = {1: {"A": "권역", "B": "초안", "C": "정원"}, 2: {"A": "동부", "B": 1, "C": 99}, 3: {"B": 2, "C": 45}}
    page = read(xlsx(rows, merged=["A2:A3"], hidden=[2, "B"]))

    assert page.tables[0].rows == [["권역", "정원"], ["동부", "45"]]
    assert [part.kind for part in page.unread] == ["hidden-cells"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp949"])
@pytest.mark.parametrize(
    ("url", "label"),
    [
        ("https://example.org/down.do", "text/csv; charset=UTF-8"),
        ("https://example.org/down.do", "application/vnd.ms-excel"),
        ("https://example.org/a.csv", "text/plain"),
        ("", ""),
    ],
)
def test_a_csv_is_a_table(read, encoding, url, label):
    assert [table.rows for table in read(CSV.encode(encoding), url, label).tables] == [ROWS]


@given(
    st.lists(st.lists(st.text('가1 ,;\t"\n').map(lambda text: f"a{text}z"), min_size=2, max_size=2), min_size=1),
    st.sampled_from(",;\t"),
)
def test_what_a_csv_writer_quotes_comes_back(read, rows, delimiter):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_ALL).writerows(rows)

    assert read(file.getvalue(), content_type="text/csv").tables[0].rows == [
        [" ".join(cell.split()) for cell in row] for row in rows
    ]


@pytest.mark.parametrize("text", ["봄, 여름\n가을, 겨울", "정원 1,200명\n요금 3,500원"])
def test_text_with_commas_is_no_csv(read, text):
    assert not read(text, "", "").tables


@pytest.mark.parametrize(
    ("rest", "cause"),
    [('"강당,30\n체육관,40\n', "line 3"), ("강당,30\n" * 100_010, "200,000")],
    ids=["open-quote", "long"],
)
def test_a_csv_that_is_read_in_part_says_so(read, rest, cause):
    page = read(CSV + rest, content_type="text/csv")

    assert (page.state, page.tables[0].rows[:2]) == ("truncated", ROWS)
    assert cause in page.reason


def test_html_and_xml_served_as_excel_are_tables(read):
    html = "<table>" + "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in ROWS) + "</table>"
    cells = ("".join(f'<Cell><Data ss:Type="String">{cell}</Data></Cell>' for cell in row) for row in ROWS)
    space = "urn:schemas-microsoft-com:office:spreadsheet"
    xml = (
        f'<?xml version="1.0"?><?mso-application progid="Excel.Sheet"?><Workbook xmlns="{space}" xmlns:ss="{space}">'
        f'<Worksheet ss:Name="현황"><Table><Row>{"</Row><Row>".join(cells)}</Row></Table></Worksheet></Workbook>'
    )

    for body in (html.encode("cp949"), xml):
        assert [table.rows for table in read(body, content_type="application/vnd.ms-excel").tables] == [ROWS]
