"""Sites for which it is enough to know where things are."""

from danseo import Extractor
from danseo.markup import SiteRule

_SHARED_TITLE = "meta[property='og:title']@content"
_RULES = {
    "daum-news": SiteRule(
        domains=("v.daum.net",),
        body=(".article_view", "#harmonyContainer"),
        title=(".tit_view",),
        date=(".info_view .num_date",),
    ),
    "daum-cafe": SiteRule(
        domains=("cafe.daum.net",), body=("#user_contents", "#article"), title=(".tit_subject",), frame=("#down",)
    ),
    "brunch": SiteRule(domains=("brunch.co.kr",), body=(".wrap_body",), title=(".cover_title",)),
    "tistory": SiteRule(
        domains=("tistory.com",),
        marks=(b"tt_article_useless_p_margin",),
        body=(".tt_article_useless_p_margin", ".contents_style", ".article_view", ".entry-content"),
        title=(_SHARED_TITLE,),
        drop=(
            ".another_category, .container_postbtn, .revenue_unit_wrap, [data-ke-type=opengraph], .btn-toggle-moreless",
        ),
        reveal=(".moreless-content", ".moreless_content"),
    ),
    "riss": SiteRule(
        domains=("riss.kr",),
        body=(".srchResultListW",),
        drop=(".srchResultListW .btnW",),
    ),
}

SITES = [Extractor(name=name, priority=10, extract=rule.extract) for name, rule in _RULES.items()]
