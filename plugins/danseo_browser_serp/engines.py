"""Where each engine keeps its results, ads and captchas: CSS selectors for today's markup and that of recent years."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class Engine:
    name: str
    search_url: str
    query_parameter: str = "q"
    parameters: Mapping[str, str] = field(default_factory=dict)
    hosts: str
    """A pattern for the hosts of its own search pages, whose links are no results."""
    landmark: str
    """Identifies the engine's pages when their URL is unknown."""
    listing: str
    """The part of the page that holds the results."""
    titles: str
    snippets: str
    dates: str
    ads: str
    no_results: str
    captcha: str
    blocked_phrases: tuple[str, ...]


NAVER = Engine(
    name="naver",
    search_url="https://search.naver.com/search.naver",
    query_parameter="query",
    parameters={"where": "web"},
    hosts=r"(m\.)?(search|keep|help|nid|policy)\.naver\.com",
    landmark="#main_pack, #nx_query, .api_subject_bx",
    listing="#main_pack, #ct",
    titles=(
        ".sds-comps-text-type-headline1, a[data-heatmap-target='.tit'], a.fds-comps-right-image-text-title, "
        "a.title_link, a.news_tit, a.total_tit, .total_tit a, a.link_tit, a.name_link, a.question_text"
    ),
    snippets=".sds-comps-text-type-body1, .fds-comps-right-image-text-content, .dsc_link, .dsc_txt, .dsc_txt_wrap",
    dates=".sds-comps-profile-info-subtext, .fds-info-sub-inner-text, .user_info .sub, .sub_time, .info_group .info",
    ads="#power_link_body, .ad_section, .sp_power, li.bx:has(.link_ad), .view_wrap:has(.link_ad)",
    no_results=".api_noresult_wrap, #notfound",
    captcha="#captcha, form[action*='captcha'], img[src*='captcha']",
    blocked_phrases=("검색 서비스 이용이 제한", "비정상적인 움직임", "비정상적인 검색"),
)

DAUM = Engine(
    name="daum",
    search_url="https://search.daum.net/search",
    parameters={"w": "fusion"},
    hosts=r"(m\.)?(search|cs|logins)\.daum\.net",
    landmark="#daumContent, #daumWrap, c-card",
    listing="#mArticle, #daumContent",
    titles="c-title, c-link[slot='title'], .tit-g a, a.f_link_b, a.tit_main",
    snippets="c-contents-desc, .conts-desc, p.desc",
    dates="c-footer-desc, .gem-subinfo .txt_info, .f_nb",
    ads=".ad_sch, .adLinkColl",
    no_results="#noResult",
    captcha="#captcha, form[action*='captcha'], img[src*='captcha']",
    blocked_phrases=("자동입력방지", "자동입력 방지", "비정상적인 접근"),
)

GOOGLE = Engine(
    name="google",
    search_url="https://www.google.com/search",
    parameters={"hl": "ko", "gl": "kr"},
    hosts=r"((www|accounts|consent|maps|policies)\.)?google\.(com|co)(\.\w\w)?",
    landmark="#rso, #rcnt, #captcha-form, a[href^='/url?']",
    listing="#rso",
    titles="a h3, h3 a, a [role='heading'][aria-level='3']",
    snippets=".VwiC3b, [data-sncf='1'], .s3v9rd, span.st",
    dates=".YrbPuc, .LEwnzc",
    ads="#tads, #tadsb, #bottomads, #tvcap, [data-text-ad], .commercial-unit-desktop-top, .cu-container",
    no_results="#topstuff .card-section",
    captcha="#captcha-form, form[action*='/sorry/'], .g-recaptcha",
    blocked_phrases=("unusual traffic", "비정상적인 트래픽"),
)

BING = Engine(
    name="bing",
    search_url="https://www.bing.com/search",
    parameters={"setlang": "ko", "cc": "KR"},
    hosts=r"(\w+\.)?bing\.com",
    landmark="#b_results, #b_content, #b_captcha",
    listing="#b_results",
    titles=".b_algo h2",
    snippets=".b_caption p, p[class*='b_lineclamp'], .b_algoSlug",
    dates=".news_dt",
    ads=".b_ad, .b_algo:has(.b_adSlug)",
    no_results=".b_no",
    captcha="#b_captcha, .captcha, iframe[src*='captcha'], form[action*='turing']",
    blocked_phrases=("solve the challenge", "Verify you are human"),
)

ENGINES = {engine.name: engine for engine in (NAVER, DAUM, GOOGLE, BING)}
