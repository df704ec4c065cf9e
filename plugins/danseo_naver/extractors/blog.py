"""Naver Blog: one post behind many URLs, in a frame, from three generations of editors."""

import re

from danseo import Extractor, Page, Response
from danseo.hookspecs.extractors import Below
from danseo.markup import SiteRule, parse, select
from danseo_naver.extractors.address import address_of

_POST = re.compile(r"([\w-]+)/(\d+)", re.ASCII)
_RULE = SiteRule(
    domains=("blog.naver.com", "blog.me"),
    marks=(b"se_publishDate", b'id="postViewArea"', b'id="viewTypeSelector"', b'src="/PostView.n'),
    frame=("#mainFrame", "#screenFrame"),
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
    if not _RULE.claims(response):
        return None
    document = parse(response)
    # The mobile page has spans in place of pictures until a script loads them.
    for picture in select(document.root, "span[thumburl]"):
        picture.tag = "img"
        picture.set("src", picture.get("thumburl", ""))
    return _RULE.read(document, below)


BLOG = Extractor(name="naver-blog", priority=10, extract=_read, canonical_url=canonical_post)
