"""Boards and rankings are content, with links and a next page. Beside an article they are other articles."""

import json

import pytest

from support.site import article

SCRIPT = f"<script>{'f();' * 3000}</script>"
TITLES = [f"{n}월 둘째 주 도서관 임시 휴관 일정을 알려 드립니다" for n in range(1, 6)]
STORY = [f"{n}번째 탐방로는 계곡을 따라 이어지며 봄마다 많은 등산객이 찾는 길로 알려져 있다." for n in range(1, 9)]
NEWS = "<meta property='og:type' content='article'>"


def entries(pattern, titles=TITLES):
    return "".join(pattern.format(link=f"<a href='/view?no={n}'>{title}</a>") for n, title in enumerate(titles))


@pytest.mark.parametrize(
    ("holder", "entry", "titles"),
    [
        ("<ul>{}</ul>", "<li>{link}</li>", TITLES),
        ("<div>{}</div>", "<div>{link}</div>", TITLES),
        ("<table><tr><th>제목<th>날짜{}</table>", "<tr><td>{link}<td>03-05", TITLES),
        ("<div class=popular>{}</div>", "<p>{link}</p>", TITLES),
        ("<ol class=popular>{}</ol>", "<li>{link}</li>", ["수채화", "요가", "도예"]),
        (NEWS + "<div>{}</div>", f"<article><h3>{{link}}</h3><p>{STORY[0]} {STORY[1]}</p></article>", TITLES),
    ],
)
def test_a_list_is_content_with_its_links(read, holder, entry, titles):
    page = read(f"<nav><a href='/'>처음</a></nav><h2>소식</h2>{holder.format(entries(entry, titles))}{SCRIPT}")

    assert page.state == "ok"
    assert [(link.text, link.url) for link in page.links] == [
        (title, f"https://example.org/view?no={n}") for n, title in enumerate(titles)
    ]


def test_a_search_without_results_says_so(read):
    page = read(f"<div class=header><p>'가나다'에 대한 검색 결과가 없습니다.</p></div><footer>{STORY}</footer>{SCRIPT}")

    assert (page.state, page.content) == ("ok", "'가나다'에 대한 검색 결과가 없습니다.")


def test_a_scripted_link_gets_the_address_that_its_function_opens(read):
    script = "<script>function go(n) { location.href = '/view?no=' + n; } function join(n) { location.href = '/in'; }"
    links = f"<p><a href='#' onclick='go(7)'>{TITLES[0]}</a><p><a href='#' onclick='join(8)'>{TITLES[1]}</a>"

    assert [link.url for link in read(f"{script}</script>{links}").links] == ["https://example.org/view?no=7"]


@pytest.mark.parametrize(
    "pager",
    [
        "<div class=paging><a href='?page=1'>1</a><b>2</b><a href='?page=3'>3</a><a href='?page=11'>다음</a></div>",
        "<nav><ul class=pagination><li class=active><a href='#'>2</a><li><a href='?page=3'>3</a></ul></nav>",
        "<p class=pager><a href='?page=3'><img src=n.gif alt='다음 페이지'></a></p>",
        "<p><a href='?page=1'>[1]</a> 2 <a href='?page=3'>[3]</a></p>",
        "<link rel=next href='?page=3'>",
    ],
)
def test_the_next_page(read, pager):
    page = read(f"<ul>{entries('<li>{link}')}</ul>{pager}", "https://example.org/list?page=2")

    assert page.next == "https://example.org/list?page=3"


def test_fetch_prints_the_links(cli, site):
    url = site.page(f"<ul>{entries('<li>{link}')}</ul><a rel=next href='/list?page=2'>다음</a>")
    fetch = ("fetch", url, "--allow-private-network", "--browser", "never")
    origin = url[: url.index("/", 8)]

    assert f"- {TITLES[1]}\n  {origin}/view?no=1\n" in cli(*fetch, "--links").stdout
    for narrowing in (("--find", "3월"), ("--selector", "li:nth-child(3)")):
        report = json.loads(cli(*fetch, *narrowing, "--json").stdout)
        assert report["links"] == [{"text": TITLES[2], "url": f"{origin}/view?no=2"}]
        assert report["next"] == f"{origin}/list?page=2"


@pytest.mark.parametrize(
    "teasers",
    [
        f"<div><h3>이 시각 소식</h3><ul>{entries('<li>{link}')}</ul></div>",
        f"<div>{entries('<div><h4>{link}</h4><span>김가람 기자</span></div>')}</div>",
        entries("<p>▶ {link}</p>"),
        entries("<p>[관련기사] {link}</p>", TITLES[:1]),
    ],
)
def test_other_articles_are_left_out(lines, teasers):
    assert lines(NEWS + article("산", *STORY[:4], teasers, *STORY[4:])) == ["# 산", *STORY]


@pytest.mark.parametrize(
    "fact",
    [
        "<ul><li>요금: 7,000원<li>예약: <a href='/book'>국립공원 탐방로 통합 예약 누리집 안내</a></ul>",
        "<p><a href='https://book.example/7,000'>https://book.example/7,000</a></p>",
        "<figure><img src=a.jpg><figcaption>탐방객 7,000명이 찾은 계곡</figcaption></figure>",
        "<div>요금 7,000원</div>",
    ],
)
def test_an_article_keeps_its_own_short_lines(read, fact):
    assert "7,000" in read(NEWS + article("산", *STORY, fact)).content


@pytest.mark.parametrize(
    "layout",
    [
        "<aside><article>{text}<p>7,000원</p></article></aside>",
        "<nav><a href='/'>처음</a><div>{text}<p>7,000원</p></div>",
        "<div><h1>산</h1><div><ul><li>요금: 7,000원<li>정원: 20명</ul></div><div class=txt>{text}</div></div>",
        "<main><article>{text}</article><aside><ul><li>요금: 7,000원<li>정원: 20명</ul></aside></main>",
        "<div><div><h2>산림법</h2><span>[제7,000호]</span></div><div><div class=txt>{text}</div></div></div>",
    ],
)
def test_facts_outside_the_texts_own_element_are_kept(read, layout):
    content = read(layout.format(text="".join(f"<p>{line}</p>" for line in STORY))).content

    assert STORY[7] in content
    assert "7,000" in content
