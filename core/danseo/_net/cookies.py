"""A jar whose cookies go only where a browser would send them."""

from http.cookiejar import Cookie, CookieJar, DefaultCookiePolicy
from urllib.request import Request

import httpx

from danseo.urls import is_public_suffix


def new_jar() -> httpx.Cookies:
    return httpx.Cookies(CookieJar(_OwnDomainPolicy(strict_ns_domain=DefaultCookiePolicy.DomainStrictNonDomain)))


class _OwnDomainPolicy(DefaultCookiePolicy):
    """Python's own policy lets one site set a cookie for all of go.kr."""

    def return_ok(self, cookie: Cookie, request: Request) -> bool:
        is_too_wide = cookie.domain_specified and is_public_suffix(cookie.domain.lstrip("."))
        return not is_too_wide and super().return_ok(cookie, request)
