"""CP949 pages, and law.go.kr on a local copy of its frames."""

import pytest

from danseo import Danseo, Response
from support.net import FACT, read, resolve_names
from support.site import article

BOARD = article("개관 안내", FACT, '<p><a href="/자료/down?name=똠 공고&#128512;.hwp#끝">공고.hwp</a></p>')
EUC_KR_BOARD = BOARD.replace("utf-8", "euc-kr")
IN_CP949 = "/%EC%9E%90%EB%A3%8C/down?name=%8Cc%20%B0%F8%B0%ED%26%23128512%3B.hwp"


def test_a_link_on_a_cp949_page_keeps_its_query_in_cp949(site):
    page = read(site.page(EUC_KR_BOARD.encode("cp949"), headers={"Content-Type": "text/html"}))
    assert page.attachments[0].url == site.origin + IN_CP949
    assert "name=%EB%98%A0%20" in read(site.page(BOARD)).attachments[0].url


@pytest.mark.parametrize(
    "data",
    [
        EUC_KR_BOARD.encode(),
        EUC_KR_BOARD.encode("cp949"),
        EUC_KR_BOARD.encode("utf-16"),
        BOARD.encode("cp949"),
    ],
    ids=["a browser's copy", "as served", "UTF-16", "saved as ANSI"],
)
def test_a_saved_page_is_read_as_it_was_saved_whatever_its_meta_says(data, tmp_path):
    (tmp_path / "corpus").mkdir()
    (file := tmp_path / "corpus/board.html").write_bytes(data)
    in_corpus = Danseo(corpus=file.parent).fetch(file.as_uri())
    for page in (Danseo().saved_page(data), Danseo().extract(Response("", data)), in_corpus):
        assert (page.state, FACT in page.content) == ("ok", True)


def test_a_saved_page_with_half_a_letter_is_an_error_until_its_charset_is_named():
    data = BOARD.encode().replace(b"</h1>", b"</h1><p>\xed\x95</p>")
    assert "U+FFFD" in Danseo().extract(Response("", data)).reason
    assert FACT in Danseo().extract(Response("", data, headers={"content-type": "text/html; charset=utf-8"})).content


def test_a_browsers_copy_keeps_the_links_of_the_original():
    page = Danseo().saved_page(EUC_KR_BOARD.encode(), url="https://city.test/")
    assert page.attachments[0].url == f"https://city.test{IN_CP949}"


ARTICLES = (
    '<div><p>제1조(목적) 이 법은 마을 도서관의 설립을 돕는다.</p><p>제2조(정의) <a href="#">뜻</a>은 같다.</p></div>'
)


def viewer(script="", text=""):
    menu = "<p>본문 제정·개정이유 연혁 3단비교 신구법비교 법령체계도를 고르십시오. 화면 안에서 찾을 수도 있습니다.</p>"
    return (
        f"<title>법령 > 본문 > 마을도서관법 | 국가법령정보센터</title><script>{script}</script>{menu}<div>{text}</div>"
    )


@pytest.mark.parametrize(
    ("query", "script"), [("lsiSeq=7&amp;efYd=20310402", ""), ("lsiSeq=7", "var efYd = '20310402';")]
)
def test_a_law_is_followed_through_its_two_shells(site, monkeypatch, query, script):
    resolve_names(monkeypatch, **{"www.law.go.kr": ["127.0.0.1"]})
    site.page(viewer(script), path="/LSW//lsInfoP.do")
    site.page(ARTICLES, path="/LSW/lsInfoR.do")
    outer = site.page(f'<iframe id="lawService" src="/LSW//lsInfoP.do?{query}"></iframe>')
    page = read(outer.replace("127.0.0.1", "www.law.go.kr"))
    assert (page.state, page.title, "제2조(정의) 뜻은 같다." in page.content) == ("ok", "마을도서관법", True)
    assert site.requests[-1].path == "/LSW/lsInfoR.do?lsiSeq=7&efYd=20310402"


@pytest.mark.parametrize(("text", "state"), [(ARTICLES, "ok"), ("", "shell")])
def test_the_viewer_is_evidence_only_with_the_text_in_it(text, state):
    page = Danseo().saved_page(viewer(text=text).encode(), url="https://www.law.go.kr/LSW/lsInfoP.do?lsiSeq=7")
    assert (page.state, page.follow) == (state, None)
