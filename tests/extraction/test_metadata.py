import pytest

TEXT = "<p>마을 도서관이 새 단장을 마치고 문을 열었다.</p>"


def meta(name, content):
    return f'<meta property="{name}" content="{content}">'


@pytest.mark.parametrize(
    ("markup", "date"),
    [
        ('<script>var built = "2019-03-01";</script><span>입력 2024.12.27 09:10</span>', "2024-12-27"),
        (meta("article:published_time", "2024-01-02"), "2024-01-02"),
        (meta("article:published_time", "2024-01-01T18:00:00Z"), "2024-01-02"),
        (meta("og:regDate", "20240102091000"), "2024-01-02"),
        ('<script type="application/ld+json">{"datePublished": "2024-01-02T09:00+09:00"}</script>', "2024-01-02"),
        ("<ul><li>수정 2024.03.04</li><li>작성일 : 2024년 1월 2일</li></ul>", "2024-01-02"),
        ("<table><tr><th>등록일</th><td>24.01.02</td></tr></table>", "2024-01-02"),
        ("관리자<b><span class='sound_only'>작성일</span>24-01-02 10:11</b>", "2024-01-02"),
        ("<time datetime='2024-01-02'>어제</time>", "2024-01-02"),
        ("<span class='date'>2024. 1. 2. 09:10</span>", "2024-01-02"),
        ("<p>개관식은 <time datetime='2024-01-02'>1월 2일</time>에 열렸다.</p>", None),
        ("<p>참가 등록 2024.01.02 ~ 2024.01.09</p>", None),
        ("<p>사전 등록: 2024.01.02</p>", None),
        ("".join(f"<p>글 {day} 등록일 2024.01.0{day}</p>" for day in (1, 2, 3)), None),
        (meta("article:modified_time", "2024-01-02") + "<footer>등록일 2005.08.01</footer>", None),
        ("<div>등록번호 서울 아00000 등록일 2005.08.01 발행인 아무개</div>", None),
        (meta("article:published_time", "0000-00-00"), None),
    ],
)
def test_the_date_is_the_publications_or_none(read, markup, date):
    assert read(markup + TEXT, "https://example.org/view/2024/12905").to_json()["date"] == date


@pytest.mark.parametrize(
    ("markup", "title"),
    [
        ("<title>새 도서관 - 마을신문</title><h1>새 도서관</h1>", "새 도서관"),
        ("<title>새 도서관 | 마을신문</title>", "새 도서관"),
        ("<title>마을신문 :: 새 도서관</title>" + meta("og:site_name", "마을신문"), "새 도서관"),
        ("<title>마을신문 :: 새 도서관</title><h1>마을신문</h1><h2>새 도서관</h2>", "새 도서관"),
        ("<title>서울 - 부산 노선 개통</title>", "서울 - 부산 노선 개통"),
        ("<title>구청 > 소식 > 새 도서관</title><h3>새 도서관</h3>", "새 도서관"),
        ("<title>공지사항 | 구청</title><h2>공지사항</h2><h3 class='view_tit'>새 도서관</h3>", "새 도서관"),
        ("<title>공지사항 | 구청</title><h1>공지사항</h1><div class='bbs_view'><h4>새 도서관</h4></div>", "새 도서관"),
        ("<title>구청</title><table><tr><th>제목<td>새 도서관<tr><th>작성일<td>2024-01-02</table>", "새 도서관"),
        ("<title>구청</title><article><h1>새 도서관</h1></article>", "새 도서관"),
        ("<title>구청</title><h2>공지</h2><p>새 도서관 개관 안내</p><p>작성일 2024-01-02</p>", "새 도서관 개관 안내"),
        ("<h1>새 도서관</h1>", "새 도서관"),
        ("<svg><title>아이콘</title></svg>", None),
    ],
)
def test_the_title_is_the_pages_own(read, markup, title):
    assert read(markup + TEXT).title == title
