"""Where a result's link really leads."""

import base64
import re
from urllib.parse import parse_qs, urlsplit

from danseo.urls import web_url

_AD = re.compile(
    r"(ader|adcr|mkt|ads?(\.search)?|saedu)\.naver\.com/|([\w-]+\.)*(ad\.daum|doubleclick)\.net/"
    r"|www\.googleadservices\.com/|[\w.]+/(aclk|aclick)$"
)
_BING_REDIRECT = re.compile(r"(\w+\.)?bing\.com/ck/a")
_REDIRECT = re.compile(
    r"(www\.)?google\.[a-z.]+/(url|goto)|(m\.)?search\.naver\.com/p/crd/rd|(cr\d?|link)\.naver\.com/(rd|bridge)"
)
_TARGET_PARAMETERS = ("url", "q", "u")


def is_ad(url: str) -> bool:
    return bool(_AD.match(_place(url)))


def is_redirect(url: str) -> bool:
    return bool(_REDIRECT.fullmatch(_place(url)) or _BING_REDIRECT.fullmatch(_place(url)))


def unwrapped(url: str) -> str:
    """The target of a redirect link. A link that hides its target, as Google's /goto does, stays as it is."""
    if not is_redirect(url):
        return url
    parameters = parse_qs(urlsplit(url).query)
    targets = [parameters[name][0] for name in _TARGET_PARAMETERS if name in parameters]
    if _BING_REDIRECT.fullmatch(_place(url)):
        targets = [_from_bing(target, url) for target in targets]
    return next(filter(None, map(web_url, targets)), url)


def _from_bing(value: str, base: str) -> str:
    """Bing writes `a1` and then the target, which may be one of its own paths, in unpadded URL-safe Base64."""
    try:
        return web_url(base64.urlsafe_b64decode(value.removeprefix("a1") + "==").decode(), base) or ""
    except ValueError:
        return ""


def _place(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.hostname}{parts.path}"
