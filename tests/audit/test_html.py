"""The page for a person, in a real Chromium."""

import pytest

from support.chromium import LOOPBACK_ONLY, require_chromium
from support.site import article

pytestmark = pytest.mark.browser

MARKUP = "<img src=x onerror=document.title=1></blockquote><script>document.title=1</script>"
FILLER = ["주민과 함께 책을 읽는 모임을 달마다 열고, 그 기록을 누리집에 올린다."] * 80
PHONE, DESK = {"width": 360, "height": 700}, {"width": 1100, "height": 700}


@pytest.fixture(scope="module")
def browser():
    program = require_chromium()
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[LOOPBACK_ONLY, "--no-proxy-server"])


@pytest.fixture
def audited(cli, site, browser):
    def show(answer, viewport=DESK):
        html = cli("audit", "-", "--format", "html", "--allow-private-network", stdin=answer).stdout
        page = context.new_page()
        page.set_viewport_size(viewport)
        site.requests.clear()
        page.goto(site.page(html, path="/audit"))
        return page

    with browser.new_context() as context:
        yield show


def test_text_stays_text_and_nothing_is_loaded(audited, site):
    url = site.page(article(f"도서관 {MARKUP}", f"장서는 {MARKUP} 12만 권이다.", *FILLER))
    page = audited(f"## {MARKUP}\n장서는 21만 권입니다 {MARKUP}. {url}\n\n장서는 3권입니다. [표](javascript://x/%0A1)")
    assert page.title() == "Audit: 2 of 2 statements have a problem"
    assert page.locator("img, script, a[href^=javascript]").count() == 0
    assert MARKUP in page.locator("blockquote").first.inner_text()
    assert set(site.paths) <= {"/audit", "/favicon.ico"}


def test_a_mismatch_is_named_in_words_and_both_values_are_marked(audited, site):
    page = audited(f"장서는 21만 권입니다. {site.page(article('도서관', '장서는 12만 권이다.', *FILLER))}")
    assert page.locator("#s1 .badge").inner_text() == "≠ mismatch"
    assert page.locator("mark").all_inner_texts() == ["21만 권", "12만 권"]


@pytest.mark.parametrize(("viewport", "is_beside"), [(PHONE, False), (DESK, True)])
def test_the_quote_is_beside_its_sentence_or_on_a_phone_below(audited, site, viewport, is_beside):
    url = site.page(article("도서관", "장서는 12만 권이다.", *FILLER))
    page = audited(f"장서는 21만 권입니다. {url}\n\n1층입니다. {url}{'x' * 200}\n\n```\n{'y' * 200}\n```", viewport)
    sentence, quote = (page.locator(selector).first.bounding_box() for selector in ("#s1 p", "#s1 blockquote"))
    assert (quote["x"] > sentence["x"] + sentence["width"]) == is_beside
    assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]


@pytest.mark.parametrize(
    "passage",
    [
        "<p id=it>장서는 A-1 서고, 곧 본관 &amp; 별관에 나누어 둔 것을 모두 더해 12만 권이다.</p>",
        "<ul><li id=it>장서는 12만 권이다.</li><li>좌석은 넉넉하다.</li></ul>",
        "<table><tr><th>구분</th><th>수량</th></tr><tr id=it><td>장서</td><td>12만 권</td></tr></table>",
    ],
    ids=["sentence", "item", "row"],
)
def test_the_link_opens_the_page_at_the_quote(audited, site, passage):
    page = audited(f"장서는 21만 권입니다. {site.page(article('도서관', *FILLER, passage, *FILLER))}")
    with page.context.expect_page() as opened:
        page.locator("figcaption a").first.click()
    is_in_view = "Math.abs(window.it?.getBoundingClientRect().top - innerHeight / 2) < innerHeight / 2"
    opened.value.wait_for_function(is_in_view, timeout=10_000)
    assert opened.value.evaluate("scrollY") > 1000
