"""Naver Cafe: an article's page is a shell, and its text is JSON that only public boards give without a login."""

import datetime as dt
import json
import re
from typing import Any

from danseo import Extractor, Page, Response
from danseo.hookspecs.extractors import Below
from danseo.markup import SiteRule, clean, first_text, from_markup, is_html, parse, select
from danseo.urls import web_url
from danseo_naver.extractors.address import address_of

_ARTICLE_PATH = re.compile(
    r"(?:/(?:f-e|ca-fe(?:/web)?)/cafes/(?P<app>[\w-]+)/articles|/(?P<name>[\w-]+))/(?P<id>\d+)/?", re.ASCII
)
_FRAME_SCRIPT = re.compile(r"""cafe_main["']\)\.src\s*=\s*["']([^"']+)""")
_DELETED = "4003"
_LOGIN_WORDS = re.compile("로그인|멤버|가입|등급|권한")
_KOREA = dt.timezone(dt.timedelta(hours=9))
_RULE = SiteRule(
    body=(".se-main-container", ".ContentRenderer", ".article_viewer", "#postContent", "#tbody"),
    title=(".ArticleTitle .title_text", ".post_title .tit"),
    date=(".article_info .date", ".post_title .date"),
    drop=(".se-oglink", ".CommentBox"),
)


def _article(url: str) -> tuple[str, str] | None:
    """The cafe's name or number, and the article's number."""
    host, path, query = address_of(url)
    if host != "cafe.naver.com":
        return None
    if match := _ARTICLE_PATH.fullmatch(path):
        return match["app"] or match["name"], match["id"]
    cafe, article = query.get("clubid", ""), query.get("articleid", "")
    return (cafe, article) if "ArticleRead" in path and cafe.isdecimal() and article.isdecimal() else None


def _canonical(url: str) -> str | None:
    if (found := _article(url)) is None:
        return None
    cafe, article = found
    return f"https://cafe.naver.com/{f'f-e/cafes/{cafe}/articles' if cafe.isdecimal() else cafe}/{article}"


def _read(response: Response, below: Below) -> Page | None:
    host, path, _ = address_of(response.url)
    if host == "article.cafe.naver.com" or (host == "apis.naver.com" and "cafe-articleapi" in path):
        return _read_json(response, below)
    if host != "cafe.naver.com" or not is_html(response):
        return None
    document = parse(response)
    if select(document.root, *_RULE.body):
        return _RULE.read(document, below)
    follow = _frame(response, first_text(document.root, "#cafe_main@src")) or _json_url(response.url)
    page = below(document)
    if follow is None or page.state in ("login", "blocked", "not-found"):
        return page
    return Page(state="shell", reason="a script loads the cafe's text", title=page.title, follow=follow)


def _frame(response: Response, source: str | None) -> str | None:
    scripted = _FRAME_SCRIPT.search(response.text)
    return web_url(scripted[1] if scripted else source or "about:blank", response.url)


def _json_url(url: str) -> str | None:
    if (found := _article(url)) is None:
        return None
    cafe, article = found
    use_number = str(cafe.isdecimal()).lower()
    return f"https://article.cafe.naver.com/gw/v4/cafes/{cafe}/articles/{article}?useCafeId={use_number}"


def _read_json(response: Response, below: Below) -> Page:
    try:
        reply: Any = json.loads(response.text)
    except ValueError:
        reply = None
    match reply:
        case {"result": {"article": {"contentHtml": str(markup)} as article}}:
            page = _RULE.read(from_markup(f'<div class="article_viewer">{markup}</div>', response), below)
            return page.model_copy(
                update={"title": clean(str(article.get("subject", ""))) or None, "date": _day(article)}
            )
        case {"result": {"errorCode": code, **rest}}:
            reason = f"the cafe answers: {rest.get('reason') or code}"
            if code == _DELETED:
                return Page(state="not-found", reason=reason)
            return Page(state="login" if code == "0004" or _LOGIN_WORDS.search(reason) else "error", reason=reason)
    return Page(state="shell", reason="the cafe's reply holds no article")


def _day(article: dict[str, Any]) -> dt.date | None:
    milliseconds = article.get("writeDate")
    return dt.datetime.fromtimestamp(milliseconds / 1000, _KOREA).date() if isinstance(milliseconds, int) else None


CAFE = Extractor(name="naver-cafe", priority=15, extract=_read, canonical_url=_canonical)
