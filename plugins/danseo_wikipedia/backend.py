"""MediaWiki's `list=search`, whose rows have titles but no URLs, and whose errors come with status 200."""

from collections.abc import Mapping
from urllib.parse import quote

from danseo import Backend, Hit, Payload, Request, SearchQuery
from danseo.errors import ProviderCode

SITE = "https://ko.wikipedia.org"

_API_PATH = "/w/api.php"
_ERROR_CODES: dict[str, ProviderCode] = {
    "ratelimited": "rate-limit",
    "cirrussearch-too-busy-error": "rate-limit",
    "cirrussearch-query-too-long": "bad-request",
    "missingparam": "bad-request",
}


def request(query: SearchQuery, config: Mapping[str, str]) -> Request:
    params: dict[str, str | int] = {
        "action": "query",
        "list": "search",
        "format": "json",
        "srsearch": query.text,
        "srlimit": min(query.count, 500),
        "srprop": "snippet",
    }
    return Request(config["endpoint"] + _API_PATH, params=params)


def recognizes(payload: Payload) -> bool:
    return payload.rows("query", "search") is not None or bool(payload.get("error", "info"))


def normalize(payload: Payload) -> list[Hit] | None:
    if message := payload.get("error", "info"):
        raise payload.error(message, _ERROR_CODES.get(str(payload.get("error", "code"))))
    rows = payload.rows("query", "search")
    if rows is None:
        return None
    site, is_api_url, _ = (payload.url or "").partition(_API_PATH)
    # A row's timestamp is that of the last edit, not of publication, so it gives no date.
    return [
        Hit(
            url=_article_url(site if is_api_url else SITE, row.get("title")),
            title=row.get("title"),
            snippet=row.get("snippet"),
            raw=row,
        )
        for row in rows
    ]


def _article_url(site: str, title: object) -> str | None:
    if not title:
        return None
    return f"{site}/wiki/{quote(str(title).replace(' ', '_'), safe='/:,()!;@$*', errors='replace')}"


BACKEND = Backend(
    name="wikipedia",
    request=request,
    normalize=normalize,
    recognizes=recognizes,
    endpoint=SITE,
    verticals=["encyclopedia"],
    # Wikimedia allows 200 requests a minute to a client that gives a contact, and 10 to one that does not.
    interval_s=0.3,
    anonymous_interval_s=6,
    keyless=True,
)
