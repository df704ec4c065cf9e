"""From a result page to its hits."""

import re
from collections import Counter
from collections.abc import Iterator
from html import escape

import lxml.html
from lxml.html import HtmlElement

from danseo import Hit, ProviderError
from danseo.models.payload import Payload
from danseo.urls import host_of, web_url
from danseo_browser_serp.engines import ENGINES, Engine
from danseo_browser_serp.links import is_ad, is_redirect, unwrapped

# `.blind` is for screen readers ("새 창 열림"), and `.algoSlug_icon` is Bing's "Web" badge.
_NOT_TEXT = "script, style, .blind, .algoSlug_icon"
_NEW_WINDOW_LABEL = "새 창 열림"
_BLOCKED_STATUSES = (403, 429)
_DAY = r"\d{4}\. ?\d\d?\. ?\d\d?\.?|\d{4}-\d\d-\d\d|\d{4}년 \d\d?월 \d\d?일|[A-Z][a-z]{2} \d\d?, \d{4}"
_DATE = re.compile(rf"({_DAY})[ —·-]*")
# A snippet that opens with 2024년 3월 1일 and no dash is a sentence about that day.
_DATE_PREFIX = re.compile(rf"(\d{{4}}\.\d\d\.\d\d\.|(?:{_DAY})(?= [—·]))[ —·]*")
# "3주 전" names no day once a page is saved.
_AGE = re.compile(r"\d+(분|시간|일|주|개월) 전[ —·]*")
_SHORTEST_UNMARKED_TITLE = 8


def read_results(payload: Payload) -> list[Hit] | None:
    """The hits, or None if this is no result page."""
    page = _parse(payload.text)
    engine = _engine_of(page, payload.url)
    if engine is None:
        return None
    for element in page.cssselect(f"{_NOT_TEXT}, {engine.ads}"):
        if element.getparent() is not None:
            element.drop_tree()
    base = web_url(payload.url or "") or engine.search_url
    if hits := list(_hits(page.cssselect(engine.titles), engine, base)):
        return hits
    if page.cssselect(engine.no_results):
        return []
    if payload.status in _BLOCKED_STATUSES or _shows_block(page, engine):
        raise ProviderError("blocked", f"{engine.name} shows a captcha or a block page. Wait, or use another backend.")
    return list(_hits(_unmarked_titles(page, engine), engine, base)) or None


def is_result_page(payload: Payload) -> bool:
    return _engine_of(_parse(payload.text), payload.url) is not None


def _parse(text: str) -> HtmlElement:
    # The leading tag makes an empty text, or one with an XML declaration, a document too.
    return lxml.html.document_fromstring(f"<html>{text}")


def _engine_of(page: HtmlElement, url: str | None) -> Engine | None:
    by_url = (engine for engine in ENGINES.values() if re.fullmatch(engine.hosts, host_of(url or "")))
    by_markup = (engine for engine in ENGINES.values() if page.cssselect(engine.landmark))
    return next(by_url, None) or next(by_markup, None)


def _shows_block(page: HtmlElement, engine: Engine) -> bool:
    """Asked only of a page without results, since articles use these phrases too."""
    text = _text(page)
    return bool(page.cssselect(engine.captcha)) or any(phrase in text for phrase in engine.blocked_phrases)


def _unmarked_titles(page: HtmlElement, engine: Engine) -> list[HtmlElement]:
    """For markup that the selectors do not know: the listing's links that are long enough to be titles."""
    links = (link for listing in page.cssselect(engine.listing)[:1] for link in listing.iter("a"))
    return [link for link in links if len(_text(link)) >= _SHORTEST_UNMARKED_TITLE]


def _hits(titles: list[HtmlElement], engine: Engine, base: str) -> Iterator[Hit]:
    title_of: dict[str, HtmlElement] = {}
    for title in titles:
        if url := _result_url(title, engine, base):
            title_of.setdefault(url, title)
    titles_within = Counter(ancestor for title in title_of.values() for ancestor in title.iterancestors())
    for url, title in title_of.items():
        # A result's card is the largest element that holds no other result.
        card = [title, *(ancestor for ancestor in title.iterancestors() if titles_within[ancestor] == 1)][-1]
        yield _hit(url, title, card, engine)


def _result_url(title: HtmlElement, engine: Engine, base: str) -> str | None:
    hrefs = (element.get("data-href") or element.get("href") for element in (*title.iter(), *title.iterancestors()))
    href = next(filter(None, hrefs), "#")
    if href.startswith("#") or not (link := web_url(href, base)):
        return None
    url = unwrapped(link)
    is_own = re.fullmatch(engine.hosts, host_of(url)) and not is_redirect(url)
    return None if is_own or is_ad(url) else url


def _hit(url: str, title: HtmlElement, card: HtmlElement, engine: Engine) -> Hit:
    for label in card.cssselect("span"):
        if _AGE.fullmatch(_text(label)):
            label.clear(keep_tail=True)
    snippet = next(map(_text, card.cssselect(engine.snippets)), "")
    labels = (_DATE.fullmatch(_text(label)) for label in card.cssselect(engine.dates))
    prefix = _DATE_PREFIX.match(snippet)
    date = prefix or next(filter(None, labels), None)
    # The core reads a hit's title and snippet as markup.
    return Hit(
        url=url,
        title=escape(_text(title), quote=False),
        snippet=escape(snippet[prefix.end() :] if prefix else snippet, quote=False),
        date=date[1] if date else None,
        raw={"engine": engine.name},
    )


def _text(element: HtmlElement) -> str:
    return " ".join(element.text_content().replace(_NEW_WINDOW_LABEL, "").split())
