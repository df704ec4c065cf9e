"""HTML for extractors: parsed once, and narrowed by a site's rule before the general reader takes it."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from functools import cache
from html import escape
from typing import TYPE_CHECKING

from lxml import etree
from lxml.cssselect import CSSSelector, SelectorError

from danseo.errors import InputError
from danseo.korean.dates import parse_date
from danseo.models.http import Response
from danseo.models.page import Page
from danseo.urls import is_within, web_url, with_query_in

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from danseo.hookspecs.extractors import Below

Element = etree._Element

REMOVED = "removed"
"""The tag of what `remove` leaves behind."""

# libxml2 drops what follows these end tags, and ignores </br>. Browsers do neither.
_EARLY_END = re.compile(r"</(?:body|html)\s*>|\0", re.IGNORECASE)
_INVISIBLE = re.compile("[\0-\x08\x0e-\x1f\x7f\u200b\u2060\ufeff\ufffe\uffff]")
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_LOWERED = "₀₁₂₃₄₅₆₇₈₉"
_PLAIN_DIGITS = str.maketrans(f"{_RAISED}{_LOWERED}⁻", "01234567890123456789-")
_NUMERALS = "①-⑳㉑-㉟㊱-㊿¼-¾⅐-⅞"
_SPECIAL_DIGIT = re.compile(f"[{_RAISED}{_LOWERED}{_NUMERALS}]")
_SHIFTED_DIGITS = re.compile(
    rf"(?:(?<=\d)|(?<=\d[.,]))(?:(⁻?[{_RAISED}]+)|([{_LOWERED}]+))(?![{_RAISED}]*[⁄/][{_LOWERED}])"
)
_BETWEEN_NUMBERS = re.compile(
    rf"(?<=[\d{_NUMERALS}])(?=[{_NUMERALS}{_RAISED}])|(?<=[{_RAISED}{_LOWERED}{_NUMERALS}])(?=\d)"
)
_MARKUP = re.compile(rb"(?:\xef\xbb\xbf)?\s*<[!?a-zA-Z]")
_WHOLE_PAGE = re.compile(r"\s*<(?:!doctype html|html)", re.IGNORECASE)
_ANY_TAG = re.compile(r"<(?:html|head|body|div|p|table|script|meta|br|h1)[\s/>]", re.IGNORECASE)
_SNIFFED_BYTES = 1024


@dataclass(frozen=True, kw_only=True)
class Document(Response):
    """A response with its tree. Extractors further down read the tree, as changed, instead of parsing again."""

    root: Element
    main: Sequence[Element] = ()
    """The elements that hold the content, where a site's rule knows them."""
    is_too_deep: bool = False
    """The parser gave up part of the way."""


def parse(response: Response) -> Document:
    if isinstance(response, Document):
        return response
    parser = etree.HTMLParser(
        encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True, collect_ids=False
    )
    source = _EARLY_END.sub("", response.text).replace("</br>", "<br>")
    root = etree.fromstring(source.encode(errors="replace"), parser) if source.strip() else None
    if root is not None:
        _escape_queries(root, response)
    return Document(
        **{field.name: getattr(response, field.name) for field in fields(Response)},
        root=etree.Element("html") if root is None else root,
        is_too_deep=any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log),
    )


def _escape_queries(root: Element, response: Response) -> None:
    """A server expects a link's query in the encoding of its page, which a browser's UTF-8 copy still names."""
    from frostwork import encoding
    from w3lib.encoding import http_content_type_encoding

    label = encoding.detect_encoding(response.body, http_content_type_encoding(response.content_type), url=response.url)
    if label.startswith("UTF-") or not (codec := encoding.codec_name(label)):
        return
    for element in root.iter("a", "area", "frame", "iframe", "img"):
        for attribute in ("href", "src"):
            if "?" in (link := element.get(attribute, "")) and not link.isascii() and not _is_script(link):
                # lxml refuses to set a value that has a control character.
                with suppress(ValueError):
                    element.set(attribute, with_query_in(link, codec))


def _is_script(link: str) -> bool:
    return link.lstrip().lower().startswith("javascript:")


def is_html(response: Response) -> bool:
    """By the label where it says so, and by the first bytes where the label is missing or careless."""
    if isinstance(response, Document):
        return True
    if not is_text(response):
        return False
    label = response.content_type.partition(";")[0].strip().lower()
    if "html" in label or _WHOLE_PAGE.match(response.text):
        return True
    if label in ("", "application/octet-stream"):
        return bool(_MARKUP.match(response.body) or _ANY_TAG.search(response.text, 0, _SNIFFED_BYTES))
    return False


def is_text(response: Response) -> bool:
    """False for bytes that hold control characters as no text does."""
    start = response.body[:_SNIFFED_BYTES]
    if start.startswith((b"\xff\xfe", b"\xfe\xff")) or "utf-16" in response.content_type.lower():
        return True
    controls = len(start) - len(start.translate(None, bytes([*range(9), *range(14, 27), *range(28, 32)])))
    return controls <= max(1, len(start) // 50)


def clean(text: str) -> str:
    """One line, without invisible characters."""
    return " ".join(_INVISIBLE.sub("", text).split())


def spell_raised_digits(text: str) -> str:
    """Writes 10³ as 10^3 and 1½ as 1 ½. Texts are compared in NFKC, where those would be 103 and 11/2."""
    if not _SPECIAL_DIGIT.search(text):
        return text

    def spelled(digits: re.Match[str]) -> str:
        sign, plain = "^" if digits[1] else "_", digits[0].translate(_PLAIN_DIGITS)
        # Without the brackets, 30^1명 would seem to state 1명.
        return f"{sign}({plain})" if text[digits.end() : digits.end() + 1].isalnum() else f"{sign}{plain}"

    return _BETWEEN_NUMBERS.sub(" ", _SHIFTED_DIGITS.sub(spelled, text))


def text_of(element: Element) -> str:
    return clean(etree.tostring(element, method="text", encoding="unicode", with_tail=False))


def select(root: Element, *selectors: str) -> list[Element]:
    """What the first of these CSS selectors that matches anything matches."""
    return next(filter(None, (_compiled(selector)(root) for selector in selectors)), [])


def first_text(root: Element, *selectors: str) -> str | None:
    """The first text that a selector finds. `selector@name` reads that attribute instead."""
    for selector in selectors:
        css, _, attribute = selector.partition("@")
        for element in select(root, css):
            if text := clean(element.get(attribute, "")) if attribute else text_of(element):
                return text
    return None


def from_markup(markup: str, like: Response) -> Document:
    """Markup that came inside another format, as a document at the same URL."""
    body = markup.encode(errors="replace")
    return parse(Response(like.url, body, like.status, {"content-type": "text/html; charset=utf-8"}))


def cut_out(response: Response, selector: str) -> Document | None:
    """The first element that a user's selector matches, as a document that is all content and no site's."""
    try:
        found = select(parse(response).root, selector)
    except (SelectorError, etree.XPathError, ValueError, RecursionError) as error:
        raise InputError(f"{selector!r} is not a usable CSS selector: {error}. Write it as in `#main table`.") from None
    if not found:
        return None
    element = found[0]
    # Whatever marks it as a menu, or as hidden, the user has asked for it.
    element.attrib.clear()
    if element.tag in ("header", "footer", "nav", "aside", "dialog"):
        element.tag = "div"
    # The part has no URL, so that no site's rule claims it. Its links still need the page's.
    stated = first_text(element.getroottree().getroot(), "base@href") or ""
    base = f'<base href="{escape(web_url(stated, response.url or None) or "")}">'
    markup = etree.tostring(element, method="html", encoding="unicode", with_tail=False)
    part = from_markup(f"{base}<body>{markup}", Response("", b""))
    return replace(part, main=select(part.root, "body"))


def remove(elements: Iterable[Element]) -> None:
    """Take elements out, but not the text after them. Unlike unlinking, this costs the same for every sibling."""
    for element in elements:
        element.clear(keep_tail=True)
        element.tag = REMOVED


def _outermost(elements: Sequence[Element]) -> list[Element]:
    chosen = set(elements)
    return [element for element in elements if chosen.isdisjoint(element.iterancestors())]


@dataclass(frozen=True, kw_only=True)
class SiteRule:
    """Where a site keeps things, as CSS selectors in order of preference. What none finds, the general reader does."""

    domains: Sequence[str] = ()
    marks: Sequence[bytes] = ()
    """Markup by which the site's software is known under any other domain."""
    body: Sequence[str] = ()
    title: Sequence[str] = ()
    date: Sequence[str] = ()
    frame: Sequence[str] = ()
    """The frame that holds the content, on a page that has no body."""
    drop: Sequence[str] = ()
    reveal: Sequence[str] = ()
    """Content that is hidden until a click, such as the rest of a table of contents."""

    def claims(self, response: Response) -> bool:
        is_mine = is_within(response.url, *self.domains) or any(mark in response.body for mark in self.marks)
        return is_mine and is_html(response)

    def extract(self, response: Response, below: Below) -> Page | None:
        """An `Extractor.extract`, for a site that needs nothing but this rule."""
        return self.read(response, below) if self.claims(response) else None

    def read(self, response: Response, below: Below) -> Page:
        document = parse(response)
        root = document.root
        # The core then names the rule as the page's extractor.
        found: dict[str, object] = {"extractor": None}
        if title := first_text(root, *self.title):
            found["title"] = title
        # A relative time in the date's place leaves the page undated, whatever other dates it shows.
        if stamp := first_text(root, *self.date):
            found["date"] = parse_date(stamp)
        for selector in self.drop:
            remove(select(root, selector))
        for element in select(root, ", ".join(self.reveal)) if self.reveal else ():
            for attribute in ("style", "hidden", "class"):
                element.attrib.pop(attribute, "")
        main = _outermost(select(root, *self.body))
        source = None if main else first_text(root, *(f"{frame}@src" for frame in self.frame))
        if follow := source and web_url(source, response.url or None):
            return Page(
                state="shell", reason="the content is in a frame", title=first_text(root, "title"), follow=follow
            )
        page = below(replace(document, main=main))
        return page.model_copy(update=found)


@cache
def _compiled(selector: str) -> CSSSelector:
    return CSSSelector(selector, translator="html")
