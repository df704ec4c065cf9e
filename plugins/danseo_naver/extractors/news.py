"""Naver News, with its sports and entertainment sections."""

import re

from danseo import Extractor
from danseo.markup import SiteRule
from danseo_naver.extractors.address import address_of

_ARTICLE_PATH = re.compile(r"(?:/mnews)?/article/(\d+/\d+)/?")
_RULE = SiteRule(
    domains=("news.naver.com", "sports.naver.com", "entertain.naver.com"),
    body=(
        "#dic_area",
        "#newsct_article",
        "#articleBodyContents",
        "._article_content",
        "#newsEndContents",
        "#articeBody",
    ),
    title=("#title_area", "#articleTitle"),
    date=(".media_end_head_info_datestamp_time@data-date-time", ".media_end_head_info_datestamp_time"),
)


def _canonical(url: str) -> str | None:
    host, path, query = address_of(url)
    if host not in ("news.naver.com", "n.news.naver.com"):
        return None
    if "read." in path:
        path = f"/article/{query.get('oid')}/{query.get('aid')}"
    article = _ARTICLE_PATH.fullmatch(path)
    return article and f"https://n.news.naver.com/mnews/article/{article[1]}"


NEWS = Extractor(name="naver-news", priority=15, extract=_RULE.extract, canonical_url=_canonical)
