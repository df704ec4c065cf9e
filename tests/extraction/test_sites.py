# Each site's markup reads best on one line.
# ruff: noqa: E501
import json
from html import escape

import pytest

from danseo._fetch.extract import canonical_url

TEXT = "섬으로 가는 배는 하루에 두 번 뜬다."
OTHER = "<div>다른 이야기가 본문보다 길게 이어지는 자리이다. 여기에는 다른 글의 요약이 놓인다.</div>"
POST = "https://blog.naver.com/PostView.naver?blogId=sea_trip&logNo=2201"
CAFE_JSON = "https://article.cafe.naver.com/gw/v4/cafes/77/articles/5?useCafeId=true"


@pytest.mark.parametrize(
    ("url", "canonical"),
    [
        ("http://blog.naver.com/sea_trip/2201/", POST),
        ("https://m.blog.naver.com/sea_trip/2201?referrerCode=1", POST),
        ("https://m.blog.naver.com/PostView.nhn?logNo=2201&blogId=sea_trip&proxyReferer=", POST),
        ("https://blog.naver.com/sea_trip?Redirect=Log&logNo=2201", POST),
        ("http://sea_trip.blog.me/2201", POST),
        ("https://link.naver.com/bridge?url=https%3A%2F%2Fm.blog.naver.com%2Fsea_trip%2F2201&dst=x", POST),
        ("https://n.news.naver.com/article/001/0002?sid=102&cds=a", "https://n.news.naver.com/mnews/article/001/0002"),
        ("https://news.naver.com/main/read.nhn?oid=001&aid=0002", "https://n.news.naver.com/mnews/article/001/0002"),
        ("https://m.cafe.naver.com/ca-fe/web/cafes/77/articles/5", "https://cafe.naver.com/f-e/cafes/77/articles/5"),
        (
            "https://cafe.naver.com/ArticleRead.nhn?clubid=77&articleid=5",
            "https://cafe.naver.com/f-e/cafes/77/articles/5",
        ),
        ("https://m.cafe.naver.com/islands/5", "https://cafe.naver.com/islands/5"),
        ("https://ko.m.wikipedia.org/wiki/A", "https://ko.wikipedia.org/wiki/A"),
        ("https://blog.naver.com/sea_trip", None),
        ("https://blog.naver.com.example.org/sea_trip/2201", None),
        ("https://link.naver.com/bridge?url=javascript:1", None),
    ],
)
def test_one_url_for_a_document(danseo, url, canonical):
    assert canonical_url(danseo.runtime, url) == (canonical or url)


@pytest.mark.parametrize(
    ("url", "markup"),
    [
        (POST, "<div class=se-title-text>{title}</div><span class=se_publishDate>{date}</span><div class=se-main-container>{text}<div class=se-oglink>링크</div></div>"),
        (POST, "<div class=se_component_wrap><div class=se_title><h3 class=se_textarea>{title}</h3></div><span class=se_publishDate>{date}</span></div><div class='se_component_wrap sect_dsc'>{text}</div>"),
        (POST, "<span class=itemSubjectBoldfont>{title}</span><p class=_postAddDate>{date}</p><div id=postViewArea>{text}</div>"),
        ("https://m.blog.naver.com/sea_trip/2201", "<h3 class=tit_h3>{title}</h3><p class=blog_date>{date}</p><div class=post_ct>{text}</div>"),
        ("https://n.news.naver.com/article/001/0002", "<h2 id=title_area>{title}</h2><span class=media_end_head_info_datestamp_time data-date-time='2023-03-22 22:01:00'></span><article id=dic_area>{text}</article>"),
        ("https://cafe.naver.com/islands/5", "<div class=ArticleTitle><h3 class=title_text>{title}</h3></div><div class=article_info><span class=date>{date}</span></div><div class=article_viewer>{text}</div>"),
        ("https://kin.naver.com/qna/detail.naver?docId=1", "<div class=endTitleSection>{title}</div><span>작성일 {date}</span><div class=answerDetail>{text}</div>"),
        ("https://v.daum.net/v/1", "<h3 class=tit_view>{title}</h3><div class=info_view><span class=num_date>{date}</span></div><div class=article_view>{text}</div>"),
        ("https://own.example/3", "<meta property=og:title content='{title}'><span class=date>{date}</span><div class=tt_article_useless_p_margin><div class=moreless-content style='display:none'>{text}</div><div class=another_category>딴 글</div></div>"),
        ("https://ko.wikipedia.org/wiki/A", "<h1 id=firstHeading>{title}</h1><div id=mw-content-text>{text}<sup class=reference>[1]</sup><div class=navbox>둘러보기</div></div><footer id=footer-info-lastmod>{date}에 편집</footer>"),
    ],
)  # fmt: skip
def test_a_sites_rule_finds_text_title_and_date(read, url, markup):
    page = read(markup.format(title="섬 여행", date="2023. 3. 22. 22:01", text=f"<p>{TEXT}</p>") + OTHER, url)

    assert (page.state, page.content, page.title, str(page.date)) == ("ok", TEXT, "섬 여행", "2023-03-22")


@pytest.mark.parametrize(
    "host", ["blog.naver.com", "n.news.naver.com", "cafe.naver.com", "a.tistory.com", "namu.wiki", "www.yes24.com"]
)
def test_changed_markup_falls_to_the_general_reader(read, host):
    page = read(f"<div class=brand-new>{TEXT}</div>", f"https://{host}/a")

    assert (page.state, page.content) == ("ok", TEXT)


def test_a_relative_time_leaves_a_post_undated(read):
    markup = f"<span class=se_publishDate>3시간 전</span><div class=se-main-container>{TEXT}</div><p class=date>2020. 1. 1.</p>"

    assert read(markup, POST).date is None


@pytest.mark.parametrize(
    ("url", "markup", "follow"),
    [
        ("https://blog.naver.com/sea_trip/2201", f"<p>{TEXT}</p><iframe id=mainFrame src='{POST[22:]}'></iframe>", POST),
        ("https://link.naver.com/bridge?url=https%3A%2F%2Fexample.org%2Fa", "<p>앱으로 열기</p>", "https://example.org/a"),
        ("https://cafe.naver.com/f-e/cafes/77/articles/5", f"<p>{TEXT}</p>", CAFE_JSON),
        (
            "https://cafe.naver.com/islands/5",
            "<iframe id=cafe_main src='about:blank'></iframe><script>$('cafe_main').src = '//cafe.naver.com/a?b=1'</script>",
            "https://cafe.naver.com/a?b=1",
        ),
        ("https://cafe.daum.net/sea/a/1", f"<p>{TEXT}</p><iframe id=down src='/_c21_/bbs_read'></iframe>", "https://cafe.daum.net/_c21_/bbs_read"),
    ],
)  # fmt: skip
def test_a_shell_is_never_a_successful_read(read, url, markup, follow):
    page = read(markup, url)

    assert (page.state, page.follow) == ("shell", follow)


def test_a_public_cafe_article(read):
    article = {"subject": "섬 여행", "writeDate": 1679500000000, "contentHtml": f"<p>{TEXT}</p>"}
    page = read(json.dumps({"result": {"article": article}}), CAFE_JSON, "application/json")

    assert (page.state, page.content, page.title, str(page.date)) == ("ok", TEXT, "섬 여행", "2023-03-23")


@pytest.mark.parametrize(
    ("status", "code", "state"), [(401, "0004", "login"), (200, "0004", "login"), (404, "4003", "not-found")]
)
def test_a_closed_cafe_article(read, status, code, state):
    assert read(json.dumps({"result": {"errorCode": code}}), CAFE_JSON, "application/json", status).state == state


def test_namu_wiki_without_class_names(lines):
    markup = (
        "<div><div><h1>섬</h1><p>편집 권한이 없다</p></div><div class=ad><span><a href='#s-1'>1</a>. 교통</span>"
        "<div><h2><a id=s-1 href='#toc'>1.</a> 교통<a href='/edit/섬'>[편집]</a></h2>"
        f"<div>{TEXT}<a href='#fn-1'>[1]</a><del>세 번이다.</del></div></div><div><a href='#s-9'>광고</a></div>"
        "<span><a href='#rfn-1'>[1]</a> 겨울 제외</span><span><a href='#rfn-2'>[2]</a> 편도</span></div></div>"
    )

    assert lines(markup, "https://namu.wiki/w/섬") == ["## 1. 교통", TEXT, "[1] 겨울 제외", "[2] 편도"]


@pytest.mark.parametrize(
    ("host", "contents"),
    [
        ("www.yes24.com", f"<textarea class=txtContentText style='display:none'>{escape('1장 <b>봄</b><br>2장 여름')}</textarea>"),
        ("www.aladin.co.kr", "<div id=div_TOC_Short>1장 봄</div><div id=div_TOC_All style='display:none'>1장 봄<br>2장 여름</div>"),
        ("product.kyobobook.co.kr", "<div class=book_contents_item>1장 봄<br>2장 여름</div>"),
    ],
)  # fmt: skip
def test_a_book_has_its_details_and_contents(lines, host, contents):
    details = "<table><tr><th>출판사<td><a href='/p'>물결</a><tr><th>쪽수<td>312쪽</table>"

    assert lines(details + contents, f"https://{host}/1") == [
        "| 출판사 | 물결 |",
        "| 쪽수 | 312쪽 |",
        "1장 봄",
        "2장 여름",
    ]


@pytest.mark.parametrize(("code", "state"), [("free", "ok"), ("premium", "shell")])
def test_a_story_in_json_is_read_unless_it_is_for_subscribers(read, code, state):
    story = {
        "type": "story",
        "headlines": {"basic": "섬 여행"},
        "content_restrictions": {"content_code": code},
        "content_elements": [{"type": "text", "content": TEXT}],
    }
    page = read(f"<script>Fusion.globalContent={json.dumps(story)};Fusion.x=1</script>")

    assert (page.state, TEXT in page.content) == (state, state == "ok")


@pytest.mark.parametrize(
    ("link", "url"),
    [
        ("<a href='files/a.hwp'>공고문.hwp</a>", "/city/cop/bbs/files/a.hwp"),
        ("<a href=\"javascript:fn_egov_downFile('F_1','0')\">공고문.hwp [81 KB]</a>", "/city/cmm/fms/FileDown.do?atchFileId=F_1&fileSn=0"),
        (
            "<a href='#' onclick=\"fn_egov_downFile(2, 'F 1'); return false\">공고문.hwp</a><script>"
            "function fn_egov_downFile(sn, id) { window.open('/get.do?id=' + encodeURIComponent(id) + '&sn=' + sn); }</script>",
            "/get.do?id=F%201&sn=2",
        ),
        ("<p><span>공고문.hwp</span> <button onclick=\"location.href='/file/7'\">내려받기</button></p>", "/file/7"),
        ("<a href='/fileDown.do?n=7'>공고문.hwp</a> <a href='/view.do?atchFileId=7'>미리보기</a>", "/fileDown.do?n=7"),
    ],
)  # fmt: skip
def test_a_boards_attachments(read, link, url):
    page = read(f"<p>붙임을 참고하시기 바랍니다.</p>{link}", "https://city.example/city/cop/bbs/view.do")

    assert [(file.url, file.name) for file in page.attachments] == [(f"https://city.example{url}", "공고문.hwp")]
    assert "공고문.hwp" in page.content


def test_a_link_whose_url_the_script_does_not_show_is_not_guessed(read):
    page = read("<p>붙임을 참고하시기 바랍니다.</p><a href=\"javascript:existFile('7')\">공고문.hwp</a>")

    assert not page.attachments
    assert "공고문.hwp" in page.warnings[0]


def test_a_boards_list_keeps_its_rows_and_has_no_date_of_its_own(read):
    rows = "".join(
        f"<li><a href='/{n}'><b>{n}차 주민 설명회 개최 안내</b> <i class=date>2024-05-0{n}</i></a></li>"
        for n in range(1, 6)
    )
    page = read(f"<h2>공지사항</h2><ul>{rows}</ul>")

    assert (page.state, page.date, page.lists[0].items[2]) == ("ok", None, "3차 주민 설명회 개최 안내 2024-05-03")
