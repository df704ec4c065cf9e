"""Bookstores: the book's details and contents, without readers' reviews, other books and the shop's terms."""

from danseo import Extractor, Page, Response
from danseo.hookspecs.extractors import Below
from danseo.markup import SiteRule, from_markup, parse, select

_YES24 = SiteRule(
    domains=("yes24.com",),
    marks=(b'id="infoset_',),
    title=("h2.gd_name",),
    date=(".gd_pubArea .gd_date", ".pdDate p"),
    drop=("#infoset_reviewTop, #infoset_reivew, #infoset_oneComment, #infoset_deliveryReturn, #ySkyWrap",),
)
_KYOBO = SiteRule(
    domains=("kyobobook.co.kr",),
    title=("h1 .prod_title", ".prod_title"),
    date=(".prod_info_text.publish_date",),
    drop=(".klover_review_wrap, .product_detail_together, .product_guide, .prod_list",),
)
_ALADIN = SiteRule(
    domains=("aladin.co.kr",),
    title=(".Ere_bo_title",),
    date=("meta[itemprop=datePublished]@content",),
    drop=("[id^=div_][id$=_Short]",),
    reveal=("[id^=div_][id$=_All]",),
)


def _read_yes24(response: Response, below: Below) -> Page | None:
    """The introduction and the contents come as markup inside text areas, which a script unpacks."""
    if not _YES24.claims(response):
        return None
    document = parse(response)
    for packed in select(document.root, "textarea.txtContentText"):
        markup = packed.text or ""
        packed.clear(keep_tail=True)
        packed.tag = "div"
        packed.extend(from_markup(markup if "<" in markup else markup.replace("\n", "<br>"), response).root)
    return _YES24.read(document, below)


BOOKSTORES = [
    Extractor(name="yes24", priority=10, extract=_read_yes24),
    Extractor(name="kyobo", priority=10, extract=_KYOBO.extract),
    Extractor(name="aladin", priority=10, extract=_ALADIN.extract),
]
