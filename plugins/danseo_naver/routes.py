"""The `naver` hint, and the tab of Naver's search that a question means."""

import re
from urllib.parse import urlencode

from danseo.hookspecs.routes import Route, RouteProvider, RouteRequest
from danseo.korean.mentions import mentions
from danseo.models.plan import Filters

# Naver is also a company that questions are about, and 카페 and 지식인 are everyday words.
_SERVICE = re.compile(
    r"(?:네이버|naver) ?(?:블로그|카페|지식|뉴스|영화|웹툰|웹소설|시리즈|지도|플레이스|쇼핑|스마트|포스트|검색"
    r"|사전|국어|어학|인물|프로필|평점|리뷰|스포츠|증권|부동산|예약|책|도서|tv|기준|blog|cafe"
    r"|에서 (?:\S+ ){0,3}?(?:검색[하해한했]|찾))|\.naver\.com|지식in|지식백과|맘카페|카페 ?(?:글|게시)",
    re.IGNORECASE,
)
_NAMED_SOURCES = ("블로그", "카페", "뉴스", "지식인", "지식iN", "지식백과")
_OTHER_BLOGS = {"티스토리", "브런치", "벨로그", "기술블로그", "공식블로그", "깃허브"}

# For each tab: the words that name it, its results page, and what a search is narrowed to. robots.txt closes the cafes,
# Kin and Naver's copies of the news, so a search that was narrowed to those would find nothing that can be read.
_SEARCH = "https://search.naver.com/search.naver?"
_TABS = (
    (r"(?:네이버 ?|맘)카페|카페 ?(?:글|게시)|cafe", f"{_SEARCH}ssc=tab.cafe.all&", None, ()),
    (r"블로[그거]|내돈내산|blog", f"{_SEARCH}ssc=tab.blog.all&", "blog", ("blog.naver.com",)),
    (r"지식(?:in|인)|kin\.", "https://kin.naver.com/search/list.naver?", None, ()),
    (r"지식 ?백과|terms\.", "https://terms.naver.com/search.naver?", "encyclopedia", ("terms.naver.com",)),
    (r"네이버 ?뉴스|news\.naver", f"{_SEARCH}where=news&", "news", ()),
)


def _detect(text: str) -> bool:
    is_blog = mentions(text, {"블로그", "블로거", "내돈내산"}) and not mentions(text, _OTHER_BLOGS)
    return is_blog or bool(_SERVICE.search(text))


def _route(request: RouteRequest) -> Route:
    page, filters = _SEARCH, Filters()
    for words, its_page, vertical, domains in _TABS:
        if re.search(words, request.question, re.IGNORECASE):
            page, filters = its_page, Filters(vertical=vertical, domains=list(domains))
            break
    if request.since and page.startswith(_SEARCH):
        page += urlencode({"nso": f"so:r,p:from{request.since:%Y%m%d}to{request.today:%Y%m%d},a:all"}) + "&"
    return Route(name="naver_search", url=request.url(f"{page}query="), filters=filters)


ROUTE_PROVIDERS = [
    RouteProvider(
        name="naver",
        priority=70,
        detect=_detect,
        route=_route,
        source_names=("블로그", *(f"네이버 {name}" for name in _NAMED_SOURCES)),
        browse_reason="naver-shell-or-iframe-risk",
    )
]
