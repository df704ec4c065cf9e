import pytest
from hypothesis import given
from hypothesis import strategies as st

from danseo.models.grid import MAX_PAGE_CELLS, MAX_TABLE_CELLS
from support.site import article

PRICES = "<table><tr><th>품목<th>정가<th>할인가<tr><td>공책<td><td>900</table>"


def test_an_empty_cell_lends_its_column_to_no_other(danseo, read):
    page = read(article("문구점", PRICES))

    assert page.tables[0].rows == [["품목", "정가", "할인가"], ["공책", "", "900"]]
    assert danseo.check("정가 900", page).status != "supported"


@pytest.mark.parametrize(
    ("markup", "rows", "header_rows"),
    [
        (
            "<tr><th rowspan=2>역<th colspan=2>첫차<tr><th>평일<th>주말<tr><th>시청<td colspan=2>05:30",
            [["역", "첫차", "첫차"], ["역", "평일", "주말"], ["시청", "05:30", "05:30"]],
            2,
        ),
        ("<tr><td>노선<td>역<td rowspan=0>급행<tr><td>1호선", [["노선", "역", "급행"], ["1호선", "", "급행"]], 1),
        (
            "<tr><th>감독<td>가람<tr><th>출연<td><ol><li>나래<li>다솜</ol>",
            [["감독", "가람"], ["출연", "1. 나래 2. 다솜"]],
            0,
        ),
        ("<thead><tr><th>부서<td>총무과<th>조회<td>7</thead>", [["부서", "총무과", "조회", "7"]], 0),
        (
            "<tr><td>장소<td>강당<tr><td>정원<td>40명<tr><td>대상<td>성인",
            [["장소", "강당"], ["정원", "40명"], ["대상", "성인"]],
            0,
        ),
        ("<tr><td>과일<td>값<tr><td>배<td>900", [["과일", "값"], ["배", "900"]], 1),
        ("<tr><td><th>값<tr><th>배<td><s>1,000</s> 900", [["", "값"], ["배", "900"]], 1),
        ("<tr><th>가<th>나<tr><td style='text-decoration:line-through'>1<td>2", [["가", "나"], ["", "2"]], 1),
        ("<form><tr><th>가<th>나<tr><td><div>1<td>2<tr><td>3<td>4</form>", [["가", "나"], ["1", "2"], ["3", "4"]], 1),
        ("<tr><th>가<th>나<tr><td colspan=x>1<td rowspan=-2>2", [["가", "나"], ["1", "2"]], 1),
    ],
)
def test_cells_stay_in_their_columns(read, markup, rows, header_rows):
    (table,) = read(f"<table>{markup}</table>").tables

    assert (table.rows, table.header_rows) == (rows, header_rows)


def test_a_definition_list_is_labels_and_values(read):
    (table,) = read("<dl><div><dt>출판사<dd>물결</div><dt>쪽수<dd>312쪽<dd>양장</dl>").tables

    assert (table.rows, table.header_rows) == ([["출판사", "물결"], ["쪽수", "312쪽 양장"]], 0)


def test_a_layout_table_gives_its_text_and_the_table_inside_it(read):
    page = read(f"<table><tr><td>안내</td><td><p>첫째 줄</p>{PRICES}</td></tr></table>")

    assert page.content.startswith("안내\n\n첫째 줄\n\n| 품목")
    assert len(page.tables) == 1


def test_a_boards_text_leaves_the_table_of_its_details(lines):
    details = "<tr><th>부서<td>총무과<th>조회<td>7"

    assert lines(f"<table>{details}<tr><td colspan=4>하나<br>둘<br>셋</table>") == [
        "| 부서 | 총무과 | 조회 | 7 |",
        "하나",
        "둘",
        "셋",
    ]


def test_only_a_tables_rows_begin_with_a_bar(lines):
    assert lines("<p>| 가 | 나 |</p><table><tr><th>다|라<td>마</table>") == ["｜ 가 | 나 |", "| 다｜라 | 마 |"]


def test_huge_spans_are_cut_with_a_warning(read):
    table = f"<table><tr>{'<td colspan=99999 rowspan=99999>가' * 2}{'<tr>' * 300}</table>"
    page = read(table * 30)
    sizes = [sum(map(len, table.rows)) for table in page.tables]

    assert sizes[0] == MAX_TABLE_CELLS
    assert sum(sizes) <= MAX_PAGE_CELLS
    assert page.tables[0].truncated
    assert "cut" in page.warnings[0]


@pytest.mark.parametrize(
    ("markup", "unloaded"),
    [
        ("<table id='rates'></table>", True),
        ("<table><thead><tr><th>순위<th>곡</thead><tbody></tbody></table>", True),
        ("<ol id='top'></ol>", True),
        (PRICES + "<div class='paging'><a href='?p=1'>1</a><a href='?p=2'>2</a></div>", True),
        (PRICES, False),
    ],
)
def test_rows_that_a_script_or_another_page_holds_are_flagged(read, markup, unloaded):
    page = read(article("순위", "순위는 매주 월요일에 바뀐다.", markup, "<script src='/a.js'></script>"))

    assert (page.state, page.unloaded_tables) == ("ok", unloaded)


CELLS = ["{}", "<a href='/{0}'>{0}</a>", "<b>{}</b><sup>2</sup>", "<s>9</s>{}", "{}<br>나", "<img alt='불가'>", ""]
ODD_ROWS = ["", "<tr hidden><td>숨김", "<tr><td colspan=2>합계", "<tr><td rowspan=2>묶음<td>1", "<tr><td>1<td>2<td>3"]


@given(st.lists(st.sampled_from(CELLS), min_size=1, max_size=4), st.sampled_from(ODD_ROWS), st.booleans())
def test_the_end_of_a_long_table_reads_as_a_short_table_does(read, cells, odd_row, has_sections):
    rows = odd_row + "".join(f"<tr><td>끝<td>{cell.format(n)}" for n, cell in enumerate(cells))

    def table(length):
        body = "<tr><td>가<td>1" * length + rows
        parts = f"<tbody>{body}<tfoot><tr><td colspan=2>모두" if has_sections else body
        page = read(f"<table><tr><th>이름<th>값</tr>{parts}</table>")
        return page.tables[0].rows[length:], page.links

    assert table(99) == table(150) == table(3)


def test_a_long_table_is_cut_at_the_limit(read):
    (table,) = read(f"<table>{('<tr>' + '<td>1' * 100) * 2100}</table>").tables

    assert (sum(map(len, table.rows)), table.truncated) == (MAX_TABLE_CELLS, True)
