"""URLs as browsers parse them, and a key under which duplicates meet."""

import re
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

import ada_url

from danseo.errors import InputError

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList

_TRACKING = re.compile(r"utm_.*|fbclid|gclid|msclkid|igshid|mc_[ce]id", re.IGNORECASE)
_CREDENTIALS = re.compile(r"^([^/?#]*//)[^/?#]*@")
_QUERY = re.compile(r"^([^?#]*\?)([^#]*)")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_SESSION_IN_PATH = re.compile(r";jsessionid=[^/?]*", re.IGNORECASE)


def web_url(text: str, base: str | None = None) -> str | None:
    """`text` as a serialised http(s) URL without its fragment, or None if it is not one."""
    try:
        url = ada_url.URL(text.strip(), base=base)
    except ValueError:
        return None
    if url.protocol not in ("http:", "https:"):
        return None
    url.hash = ""
    return url.href


def given_url(text: str) -> str:
    """As `web_url`, for a URL that the caller gave."""
    if url := web_url(text):
        return url
    raise InputError(f"{text!r} is not a web address. Write it in full, as in https://example.org/page.")


def without_credentials(url: str) -> str:
    """Without a user name and password, even if it is no valid URL."""
    return _CREDENTIALS.sub(r"\1", url)


def host_of(url: str) -> str:
    return urlsplit(web_url(url) or "").hostname or ""


def is_within(url: str, *domains: str) -> bool:
    """True if the URL's host is one of the domains or a subdomain of one."""
    host = host_of(url).removesuffix(".")
    return any(host == domain or host.endswith(f".{domain}") for domain in domains)


def is_public_suffix(domain: str) -> bool:
    """True for a domain under which anyone can register, such as go.kr or com."""
    return bool(_suffix_list().is_public(domain))


@cache
def _suffix_list() -> "PublicSuffixList":
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList(only_icann=True, accept_encoded_idn=False)


def with_query_in(reference: str, codec: str) -> str:
    """A link with its query escaped in its page's encoding, as a browser sends it. The path is always UTF-8."""

    def escaped(letters: re.Match[str]) -> str:
        return quote(letters[0], safe="", encoding=codec, errors="xmlcharrefreplace")

    return _QUERY.sub(lambda parts: parts[1] + _NOT_ASCII.sub(escaped, parts[2]), reference)


def url_key(url: str) -> str:
    """Equal for URLs that differ only in scheme, fragment, tracking, session or the order of parameters."""
    parsed = web_url(url)
    if parsed is None:
        return url
    parts = urlsplit(parsed)
    # Latin-1 keeps escapes that are not UTF-8, such as CP949, apart.
    pairs = parse_qsl(parts.query, keep_blank_values=True, encoding="latin-1")
    query = urlencode(sorted(pair for pair in pairs if not _TRACKING.fullmatch(pair[0])), encoding="latin-1")
    path = re.sub(r"%[0-9a-f]{2}", lambda m: m[0].upper(), _SESSION_IN_PATH.sub("", parts.path), flags=re.IGNORECASE)
    return f"{parts.netloc}{path}?{query}"


def is_url(text: str) -> bool:
    """True for an absolute URL of any scheme."""
    return ada_url.check_url(text.strip())


def readable_url(url: str) -> str:
    """The URL with its Hangul unescaped, which does not change what it points to."""
    return re.sub(
        r"(?i)(?:%[89A-F][0-9A-F])+", lambda run: plain if (plain := unquote(run[0])).isalpha() else run[0], url
    )
