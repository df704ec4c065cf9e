"""Hints and routes for Namuwiki, official sites, bookstores and scholarship."""

import re

from danseo.hookspecs.routes import Route, RouteProvider, RouteRequest
from danseo.korean.mentions import mentions
from danseo.korean.words import word_set
from danseo.models.plan import Filters

_GOOGLE = "https://www.google.com/search?hl=ko&gl=kr&q="

_NAMUWIKI = word_set("나무위키 namuwiki namu.wiki")

_GOVERNMENT = word_set(
    "공고 공고문 보도자료 관보 고시공고 법령 시행령 시행규칙 조례 보조금 지원금 장려금 정책브리핑 입법예고"
    " 국가법령정보센터 정부24 통계청 kosis 공공데이터 최저임금"
)
_NOTICES = word_set("공지사항 누리집 공시 모집요강 학칙 학사일정 교수진 전임교원 조교수 부교수 교직원 조직도")
_OFFICIAL_PAGE = re.compile(
    r"공식 ?(?:\S+ ){0,2}?(?:홈페이지|웹 ?사이트|사이트|페이지|자료|문서|공지|통계)|\.(?:go|or|ac|re)\.kr"
    r"|(?:학과|학부|대학원|대학교) (?:홈페이지|사이트|공지)|담당(?:자|부서| 부서)의? (?:전화|연락처)"
)
_PUBLIC_BODY = (
    r"(?<![가-힣])(?:국립[가-힣]{2,8}[원관]|국가[가-힣]{2,10}(?:포털|시스템)|한국은행|국회"
    r"|[가-힣]{2,10}(?:연구원|연구소|공단|공사|위원회|진흥원|재단|[시군구도]청|교육청)"
    r"|(?:국세|기상|경찰|소방|산림|특허|병무|관세|조달|질병관리|국가유산|문화재)청"
    r"|[가-힣]{0,6}(?:교육|환경|국방|외교|통일|법무|복지|노동|교통|안전|재정|관광|수산|식품|가족|통신|자원)부)"
)
_RECORDS = r"(?:자료|통계|홈페이지|사이트|공지|고시|항목|데이터|보고서|검색|소장|공개|측정|집계|기준|따르면)"
_BODY_AS_SOURCE = rf"{_PUBLIC_BODY}(?:의|[이가]|에서|에)? (?:\S+ ){{0,2}}?{_RECORDS}"

_BOOKS = word_set(
    "책 서적 도서 시집 소설집 산문집 수필집 그림책 동화책 종이책 전자책 출판부 출판문화원 isbn 서점 교보문고"
    " yes24 예스24 베스트셀러 출간 출간작 신간 초판 개정판 옮긴이"
)
_PAGE_COUNT = re.compile(r"\d{3} ?(?:쪽|페이지)")

_SCHOLARSHIP = word_set(
    "논문 학술지 학회 학회지 논문집 학위논문 학술대회 학술발표 저널 피인용 참고문헌 학술검색"
    " riss kci dbpia arxiv doi scholar"
)


def _is_official(text: str) -> bool:
    if mentions(text, _GOVERNMENT | _NOTICES) or _OFFICIAL_PAGE.search(text):
        return True
    # The long pattern is compiled only for a question that could match it.
    return bool(re.search(_RECORDS, text) and re.search(_BODY_AS_SOURCE, text))


def _is_about_books(text: str) -> bool:
    is_contents = mentions(text, {"목차"}) and not mentions(text, _SCHOLARSHIP)
    return is_contents or mentions(text, _BOOKS) or bool(_PAGE_COUNT.search(text))


def _namuwiki(request: RouteRequest) -> Route:
    return Route(
        name="namuwiki", url=request.url("https://namu.wiki/Search?q="), filters=Filters(domains=["namu.wiki"])
    )


def _official(request: RouteRequest) -> Route:
    # A company's or a club's own site can be on any domain.
    is_public = mentions(request.question, _GOVERNMENT) or re.search(_PUBLIC_BODY, request.question)
    domains = ["go.kr", "korea.kr", "or.kr", "re.kr"] if is_public else []
    operators = " OR ".join(f"site:{domain}" for domain in domains)
    return Route(name="official_site", url=request.url(_GOOGLE, operators), filters=Filters(domains=domains))


def _bookstore(request: RouteRequest) -> Route:
    return Route(
        name="bookstore",
        url=request.url("https://search.kyobobook.co.kr/search?keyword="),
        filters=Filters(domains=["kyobobook.co.kr", "yes24.com", "aladin.co.kr"]),
    )


def _academic(request: RouteRequest) -> Route:
    url = request.url("https://scholar.google.com/scholar?hl=ko&q=")
    return Route(name="academic", url=url, filters=Filters(vertical="academic"))


ROUTE_PROVIDERS = [
    RouteProvider(
        name="namuwiki",
        priority=60,
        detect=lambda text: mentions(text, _NAMUWIKI),
        route=_namuwiki,
        source_names=("나무위키",),
    ),
    RouteProvider(
        name="official",
        priority=50,
        detect=_is_official,
        route=_official,
        source_names=("공식 홈페이지", "공식 사이트", "공식 웹사이트", "공식 누리집", "홈페이지", "누리집"),
    ),
    RouteProvider(name="bookstore", priority=40, detect=_is_about_books, route=_bookstore),
    RouteProvider(name="academic", priority=30, detect=lambda text: mentions(text, _SCHOLARSHIP), route=_academic),
]
