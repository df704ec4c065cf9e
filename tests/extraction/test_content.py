import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.site import article

STORY = [f"{n}번째 탐방로는 계곡을 따라 이어지며 봄마다 많은 등산객이 찾는 길로 알려져 있다." for n in range(1, 9)]
PARAGRAPHS = "".join(f"<p>{text}</p>" for text in STORY)
MENU = "".join(f'<li><a href="/{n}">메뉴 {n}</a></li>' for n in range(12))


@pytest.mark.parametrize(
    ("head", "label", "encoding"),
    [
        ("", "text/html; charset=euc-kr", "cp949"),
        ('<meta charset="euc-kr">', "text/html", "cp949"),
        ("", "text/html", "cp949"),
        ("", "text/html; charset=utf-88", "utf-8"),
        ("", "", "utf-16"),
    ],
)
def test_encodings(read, head, label, encoding):
    page = read(f"{head}<p>똠방각하 540쪽</p>".encode(encoding), content_type=label)

    assert (page.state, page.content) == ("ok", "똠방각하 540쪽")


def test_every_line_of_an_article_stays_in_order(lines):
    texts = ["줄거리.", STORY[0], STORY[0], "끝\xad말", "a*b_c [d](e) <f> 1. \\ &"]

    assert lines(article("산", *texts)) == ["# 산", *texts]


def test_line_breaks_part_lines_and_inline_markup_does_not(lines):
    body = "<div>첫 <b>줄</b>이<a href='/'>다</a><br>둘째\n줄</br>셋\u200b째</div>"
    body += "<pre>넷\n다섯</pre><p>5×10<sup>3</sup></p>"

    assert lines(body) == ["첫 줄이다", "둘째 줄", "셋째", "넷", "다섯", "5×10^3"]


@pytest.mark.parametrize(
    "noise",
    [
        "<del>군소리</del><s>군소리</s><span style='text-decoration: line-through'>군소리</span>",
        "<p hidden>군소리</p><p style='DISPLAY : none'>군소리</p><p class='d-none'>군소리</p><!-- 군소리 -->",
        "<script>'군소리'</script><template>군소리</template><select><option>군소리</select><button>군소리</button>",
        f"<section id='comments'><article><p>{'군소리가 본문보다 길다. ' * 80}</p></article></section>",
        "<section><h2>댓글 (1)</h2><p>군소리</p></section>",
        "<div class='relatedNews'><a href='/2'>군소리</a></div>",
        "<h3>관련 기사</h3><ul><li><a href='/2'>군소리</a></li></ul>",
        "<p><b>[관련기사]</b></p><p>▶ <a href='/2'>군소리 하나</a></p>",
        "<table><tr><th>이전글</th><td><a href='/2'>군소리</a></td></tr></table>",
    ],
)
def test_what_the_page_does_not_state_is_left_out(lines, noise):
    assert lines(article("산", *STORY[:4], noise, *STORY[4:])) == ["# 산", *STORY]


@pytest.mark.parametrize(
    "content",
    [
        "<div class='menu'><p>알맹이 9,000원</p></div>",
        "<h2 id='related-work'>알맹이</h2>",
        "<p class='comment'>※ 알맹이</p>",
        "<div class='hidden md:block'>알맹이</div>",
        "<div hidden id='S:1'>알맹이</div>",
        "<aside><table><tr><th>감독</th><td>알맹이</td></tr></table></aside>",
        "<div><a href='/1'>알맹이</a>와 <a href='/2'>껍데기 이야기</a>의 <a href='/3'>차이에 관하여</a></div>",
        "<h2>작품</h2><ul><li><a href='/1'>알맹이</a><li><a href='/2'>둘</a><li><a href='/3'>셋</a></ul>",
        "<h2><img alt='알맹이' src='a.gif'></h2>",
    ],
)
def test_content_that_resembles_boilerplate_stays(read, content):
    assert "알맹이" in read(article("산", *STORY, content)).content


@pytest.mark.parametrize(
    "layout",
    [
        "<header><ul>{menu}</ul></header><main>{text}</main><footer>주소와 전화</footer>",
        "<div id='gnb'><ul>{menu}</ul></div><div class='wrap has-sidebar'>{text}</div><div id='footer'>주소</div>",
        "<div class='x1'><ul>{menu}</ul></div><div class='q7'>{text}</div><div class='z'>Copyright 2020 산림회</div>",
        "<table><tr><td><ul>{menu}</ul></td><td>{text}</td></tr></table>",
        "<div class='header'><ul>{menu}</ul><div>{text}</div>",
        "<form><post-body>{text}</post-body></form>",
        "<html><body></body></html><div>{text}</div>",
        "<div>오늘도 좋은 하루</div><div class='k'><div class='m'>{text}</div></div><div>앱 설치</div>",
    ],
)
def test_the_text_is_found_in_any_wrapper(lines, layout):
    assert lines(layout.format(menu=MENU, text=PARAGRAPHS)) == STORY


def test_a_text_in_several_parts_keeps_them_all_and_its_lead(lines):
    parts = f"<div class='article_txt'>{PARAGRAPHS}</div><div class='article_txt'>맺는 말</div>"

    assert lines(f"<main><p>여는 말</p><div class='post-content'>{parts}</div></main>") == [
        "여는 말",
        *STORY,
        "맺는 말",
    ]


@pytest.mark.parametrize("name", ["view-con", "q7"])
def test_details_beside_the_texts_wrapper_belong_to_it(lines, name):
    markup = f"<div><dl><dt>부서<dd>산림과</dl><section><div class='{name}'>{PARAGRAPHS}</div></section></div>"

    assert lines(markup) == ["| 부서 | 산림과 |", *STORY]


def test_lists_keep_their_numbers(read):
    page = read(
        "<ol start=4><li>봄<br>꽃이 핀다<li>여름<ul><li>장마</ul><li value=9><div>가을</div><div>단풍</div></ol>"
        "<ol reversed><li>은<li>금</ol>"
    )

    assert page.content == "4. 봄\n  꽃이 핀다\n5. 여름\n  - 장마\n\n9. 가을 단풍\n\n2. 은\n\n1. 금"
    assert (page.lists[0].start, len(page.lists[0].items)) == (4, 2)


def test_unclosed_tags_in_a_list_neither_lose_nor_repeat_items(lines):
    assert lines("<ul>머리<li><b>하나<li>둘</b></li><div><li>셋</li></div></ul>") == ["머리", "- 하나", "- 둘", "- 셋"]


def test_markup_too_deep_to_parse_is_not_ok(read):
    assert read(PARAGRAPHS + "<div>" * 3000 + "끝").state == "truncated"


def test_plain_text_stays_as_it_is(lines):
    texts = ["줄거리.", "<Parasite> *는* 2019. 5. 30. 개봉", "줄거리."]

    assert lines("\r\n".join(texts).encode("cp949"), content_type="text/plain; charset=euc-kr") == texts


def test_markdown_loses_its_marks_and_keeps_its_tables(read):
    text = "# 문구점\n\n**공책**은 ~~천 원~~ [구백 원](/a)이다.\n\n| 품목 | 값 |\n|---|---|\n| 공책 | 900 |\n"
    page = read(text, content_type="text/markdown")

    assert (page.title, page.tables[0].rows) == ("문구점", [["품목", "값"], ["공책", "900"]])
    assert "공책은 구백 원이다." in page.content


def test_binary_data_is_not_text(read):
    assert read(bytes(range(256)) * 8).state == "unsupported"


TAGS = [
    "p",
    "div",
    "span",
    "b",
    "br",
    "ul",
    "ol",
    "li",
    "dl",
    "dt",
    "dd",
    "table",
    "tr",
    "td",
    "th",
    "caption",
    "thead",
    "h2",
    "pre",
]
SOUP = st.lists(
    st.sampled_from([*(f"<{tag}>" for tag in TAGS), *(f"</{tag}>" for tag in TAGS), *["text"] * 20]), max_size=40
)


@given(SOUP)
def test_any_tag_soup_keeps_each_word_once_and_its_tables_in_the_content(read, pieces):
    words = {index: f"말{index}말" for index, piece in enumerate(pieces) if piece == "text"}
    page = read("<body>" + "".join(words.get(index, piece) for index, piece in enumerate(pieces)))

    assert [page.content.count(word) for word in words.values()] == [1] * len(words)
    rows = [line for line in page.content.split("\n") if line.startswith("|") and "---" not in line]
    assert [[cell.strip() for cell in row[1:-1].split("|")] for row in rows] == [
        row for t in page.tables for row in t.rows
    ]
