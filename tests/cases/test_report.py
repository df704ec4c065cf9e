import lxml.html
import pytest

from support.casework import DIRECTOR, GARDEN, page, work_on

MARKUP = '<img src=x onerror="alert(1)"> [눌러라](javascript:alert(1)) {{ 7 * 7 }}'


@pytest.fixture
def case():
    harbour = page(
        "푸른 항구",
        "《푸른 항구》는 대한민국의 영화이다.",
        "2019년에 개봉했다.",
        f"메가폰은 {MARKUP} 한도윤이 잡았다.",
        url="https://films.test/a_(b)",
        date="2024-05-01",
    )
    titled = DIRECTOR.model_copy(update={"title": "한도윤 </a><script>"})
    work = work_on(["2019년에 개봉했다", "흑백이다"], "감독의 고향은?", harbour, GARDEN, titled)
    work.bind("director", "한도윤", cite=["p1:4"], subject_of=["ask"])
    work.attest("ask", answer="목포", cite=["p3:3"])
    return work.case


def test_markdown_has_the_answer_the_chain_dated_quotes_and_the_gaps(cli, case):
    report = cli("case", "report", case).stdout
    assert "**Answer:** 목포 (not established" in report
    assert "**director** = 한도윤" in report
    assert "> “2019년에 개봉했다.”\n>\n> — [푸른 항구](https://films.test/a_%28b%29), 2024-05-01" in report
    assert "- c2 is pending" in report
    assert r'\<img src=x onerror="alert(1)"\> \[눌러라\](javascript:alert(1)) {{ 7 \* 7 }}' in report


def test_html_is_self_contained_and_keeps_page_text_as_text(cli, case):
    document = lxml.html.fromstring(cli("case", "report", case, "--format", "html").stdout)
    assert document.xpath("//script | //img | //link | //*[@src]") == []
    assert any(MARKUP in quote.text for quote in document.xpath("//blockquote"))
    assert all(link.startswith(("https://", "#")) for link in document.xpath("//@href"))
    matrix = [[cell.text_content() for cell in row] for row in document.xpath("//tr[th[@scope='row']]")]
    assert matrix[0] == ["푸른 항구", "supported", "pending"]


def test_json_has_the_same(cli, case):
    report = cli("case", "report", case, "--format", "json").json
    assert (report["summary"]["answer"], report["gaps"]) == ("목포", ["c2 is pending"])
    assert report["chain"][0]["evidence"][0]["date"] == "2024-05-01"
