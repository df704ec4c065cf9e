"""What a click would show is read if its text is there, and named if it is not."""

import pytest

from support.site import article

STORY = [f"{n}번째 탐방로는 계곡을 따라 이어지며 봄마다 많은 등산객이 찾는 길로 알려져 있다." for n in range(1, 9)]
FEE = "요금은 7,000원이다."


@pytest.mark.parametrize(
    "markup",
    [
        "<div role=tabpanel hidden>{}</div>",
        "<div class='tab-content' style='display:none'>{}</div>",
        "<dl><dt>요금<dd style='display:none'>{}</dl>",
        "<div><h3>얼마인가요?</h3><div hidden>{}</div></div>",
        "<button aria-controls=more>요금</button><div id=more class=d-none>{}</div>",
        "<div class=season><ul><li>봄</ul></div><div class=season style='display:none'><ul><li>{}</ul></div>",
        "<details><summary>요금</summary>{}</details>",
    ],
)
def test_closed_text_is_read(read, markup):
    page = read(article("산", *STORY, markup.format(FEE)))

    assert FEE in page.content
    assert not page.warnings


@pytest.mark.parametrize(
    "markup",
    [
        "<p class=state>접수 중</p><p class=state hidden>마감</p>",
        "<button>신청</button><p hidden>신청이 마감되었습니다.</p>",
        "<h3>신청할까요?</h3><p class=error hidden>신청이 마감되었습니다.</p>",
    ],
)
def test_a_waiting_message_is_not_read(read, markup):
    assert "마감" not in read(article("산", *STORY, markup)).content


@pytest.mark.parametrize(
    "bar",
    [
        "<ul class=tabs><li><a href='#a'>어른</a><li><a href='#b'>어린이</a></ul>",
        "<div><button>어른</button><button>어린이</button></div>",
    ],
)
def test_each_tab_stands_under_its_label(lines, bar):
    panels = "<div id=a class=tab_con>9,000원</div><div id=b class=tab_con hidden>4,000원</div>"

    assert lines(article("산", *STORY, bar + panels))[-4:] == ["### 어른", "9,000원", "### 어린이", "4,000원"]


def test_a_streamed_part_is_read_in_its_place(lines):
    page = f"<main><p>{STORY[0]}</p><template id='B:0'></template><p>{STORY[1]}</p></main><div hidden id='S:0'>{FEE}"

    assert lines(page) == [STORY[0], FEE, STORY[1]]


@pytest.mark.parametrize(
    ("markup", "kind", "url"),
    [
        ("<div role=tabpanel>개요</div><div role=tabpanel hidden></div>", "closed-tab", None),
        (
            "<div><b role=tab aria-selected=true>개요</b><b role=tab aria-selected=false>요금</b></div>",
            "closed-tab",
            None,
        ),
        ("<iframe src='/fees' width=800 height=900></iframe>", "frame", "https://example.org/fees"),
        ("<iframe src='/fees' style='width:100%'></iframe>", "frame", "https://example.org/fees"),
        ("<div class=paging><b>1</b><a href='?page=2'>2</a></div>", "next-page", "https://example.org/post/1?page=2"),
        ("<div class=paging><b>1</b><a href='javascript:go(2)'>2</a></div>", "next-page", None),
        ("<img src='/a.jpg' width=800 height=1200>", "picture", "https://example.org/a.jpg"),
        ("<p>일정은 아래 이미지를 참고하세요.</p><img src='/a.jpg'>", "picture", "https://example.org/a.jpg"),
        ("<ul><li><span>공고.hwp (87 KB)</span><button>다운로드</button></ul>", "attachment", None),
    ],
)
def test_an_unread_part_is_named_and_gets_a_browser_action(danseo, read, markup, kind, url):
    page = read(article("산", *STORY, markup))
    (action,) = danseo.verify(danseo.plan("2020년에 개봉한 영화는?"), pages=[page]).escalation.actions

    assert [(part.kind, part.url) for part in page.unread] == [(kind, url)]
    assert (page.state, page.warnings) == ("ok", [page.unread[0].text])
    assert f"unread-{kind}" in action.reasons
    assert kind == "picture" or url is None or any(url in command for command in action.argv)


def test_no_browser_is_sent_to_a_frame_on_another_host(danseo, read):
    page = read(article("산", *STORY, "<iframe src='https://other.example/a' height=900></iframe>"))
    (action,) = danseo.verify(danseo.plan("2020년에 개봉한 영화는?"), pages=[page]).escalation.actions

    assert page.unread[0].url == "https://other.example/a"
    assert "other.example" not in " ".join(action.commands)


@pytest.mark.parametrize(
    "markup",
    [
        "<iframe src='/count' width=300 height=60></iframe>",
        "<iframe src='https://www.youtube.com/embed/x' height=500></iframe>",
        "<img src='/logo.png'><img src='/view.jpg' width=800 height=600>",
        "<div id=comments><p>좋아요</p><div class=paging><b>1</b><a href='?c=2'>2</a></div></div>",
        "<a rel=next href='/another-post'>가을 산행</a>",
        "<div class=paging><a href='?page=1'>1</a><b>2</b><a href='?page=2'>다음</a></div>",
        "<p><a href='/a.hwp'>공고.hwp</a> <button>다운로드</button></p>",
    ],
)
def test_an_ordinary_page_has_no_warning(read, markup):
    assert read(article("산", *STORY, markup)).warnings == []
