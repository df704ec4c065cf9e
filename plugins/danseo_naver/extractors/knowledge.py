"""Naver's questions and answers (Kin), and its encyclopedia."""

from danseo import Extractor
from danseo.markup import SiteRule

_KIN = SiteRule(
    domains=("kin.naver.com",),
    body=(".questionDetail, .answerDetail", ".c-heading__content, ._endContentsText"),
    title=("meta[property='og:title']@content", ".endTitleSection", ".c-heading__title .title"),
)
_TERMS = SiteRule(domains=("terms.naver.com",), body=("#size_ct",), title=(".headword",))

KIN = Extractor(name="naver-kin", priority=15, extract=_KIN.extract)
TERMS = Extractor(name="naver-terms", priority=15, extract=_TERMS.extract)
