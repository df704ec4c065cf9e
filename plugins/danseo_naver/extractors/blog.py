"""Naver Blog: one post behind many URLs, in a frame, from three generations of editors."""

import re

from danseo import Extractor, Page, Response
from danseo.hookspecs.extractors import Below
from danseo.markup import SiteRule, first_text, is_html, parse, select
from danseo.urls import web_url
from danseo_naver.extractors.address import address_of

_POST = re.compile(r"([\w-]+)/(\d+)", re.ASCII)
_EDITOR_MARKS = re.compile(rb"se_publishDate|id=.postViewArea|id=.viewTypeSelector")
_RULE = SiteRule(
    body=(
        ".se-main-container",
        ".se_component_wrap.sect_dsc",
        "#postViewArea",
        ".se_component_wrap",
        ".post_ct",
        "#viewTypeSelector",
        "[id^=post-view]",
    ),
    title=(
        ".se-title-text",
        ".se_title .se_textarea",
        ".itemSubjectBoldfont",
        ".tit_h3",
        "meta[property='og:title']@content",
    ),
    date=(".se_publishDate", "._postAddDate", ".blog_date", ".se_date"),
    # Link cards quote other pages.
    drop=(".se-oglink, .se_oglink",),
)


def canonical_post(url: str) -> str | None:
    """The frame's own URL, which serves the text without a script."""
    host, path, query = address_of(url)
    path = path.strip("/")
    if host.endswith(".blog.me"):
        named = f"{host.removesuffix('.blog.me')}/{query.get('logno', path)}"
    elif host == "blog.naver.com":
        named = f"{query.get('blogid', path)}/{query['logno']}" if "logno" in query else path
    else:
        return None
    post = _POST.fullmatch(named)
    return post and f"https://blog.naver.com/PostView.naver?blogId={post[1]}&logNo={post[2]}"


def _read(response: Response, below: Below) -> Page | None:
    host = address_of(response.url).host
    is_blog = host == "blog.naver.com" or host.endswith(".blog.me") or _EDITOR_MARKS.search(response.body)
    if not is_blog or not is_html(response):
        return None
    document = parse(response)
    if select(document.root, *_RULE.body):
        return _RULE.read(document, below)
    frame = first_text(document.root, "#mainFrame@src", "#screenFrame@src")
    if follow := frame and web_url(frame, response.url or "https://blog.naver.com/"):
        title = first_text(document.root, "title")
        return Page(state="shell", reason="the post is in a frame", title=title, follow=follow)
    return _RULE.read(document, below)


BLOG = Extractor(name="naver-blog", priority=10, extract=_read, canonical_url=canonical_post)
