"""Reads web and news replies, and the MCP server's blocks, each of which is one row."""

import datetime as dt
from collections.abc import Mapping
from typing import Any

from danseo import Backend, Hit, Key, Payload, ProviderError, Request, SearchQuery
from danseo.errors import ProviderCode

_MAX_QUERY_CHARS, _MAX_QUERY_WORDS = 400, 50
_BEFORE_THE_WEB = dt.date(1990, 1, 1)
_SECTIONS = ("web", "news", "discussions")
_ERROR_CODES: dict[str, ProviderCode] = {
    "SUBSCRIPTION_TOKEN_INVALID": "auth",
    "SUBSCRIPTION_NOT_FOUND": "auth",
    "QUOTA_LIMITED": "quota",
    "RATE_LIMITED": "rate-limit",
    "VALIDATION": "bad-request",
}
_NO_RESULTS = ("No web results found", "No news results found")


def request(query: SearchQuery, config: Mapping[str, str]) -> Request:
    filters = query.filters
    text = f"{query.text} {' OR '.join(f'site:{domain}' for domain in filters.domains)}".strip()
    if len(text) > _MAX_QUERY_CHARS or len(text.split()) > _MAX_QUERY_WORDS:
        limit = f"{_MAX_QUERY_CHARS} characters and {_MAX_QUERY_WORDS} words"
        raise ProviderError("bad-request", f"it takes at most {limit}, domains included; shorten the query")
    kind, most = ("news", 50) if filters.vertical else ("web", 20)
    params: dict[str, str | int] = {
        "q": text,
        "count": min(query.count, most),
        "country": "KR",
        "search_lang": "ko",
        "ui_lang": "ko-KR",
        # It would turn a rare name into a common word.
        "spellcheck": "false",
    }
    if filters.since or filters.until:
        params["freshness"] = f"{filters.since or _BEFORE_THE_WEB}to{filters.until or query.today}"
    headers = {"Accept": "application/json", "X-Subscription-Token": config["key"]}
    return Request(f"{config['endpoint']}/res/v1/{kind}/search", params=params, headers=headers)


def recognizes(payload: Payload) -> bool:
    return bool(
        payload.get("query", "original")
        or payload.get("type") == "ErrorResponse"
        or any(row.keys() & {"extra_snippets", "page_age"} for row in payload.rows("results") or ())
        or payload.text.startswith(_NO_RESULTS)
    )


def normalize(payload: Payload) -> list[Hit] | None:
    if payload.get("error", "code"):
        raise payload.error(payload.get("error", "detail") or payload.get("error", "code"), _error_code(payload))
    lists = [payload.rows("results"), *(payload.rows(section, "results") for section in _SECTIONS)]
    # A search that finds nothing has no `web` section at all.
    is_reply = (
        payload.get("type") == "search" or payload.get("query", "original") or payload.text.startswith(_NO_RESULTS)
    )
    if not is_reply and all(rows is None for rows in lists):
        return None
    return [_hit(row) for rows in lists for row in rows or ()]


def _error_code(payload: Payload) -> ProviderCode | None:
    used, limit = (payload.get("error", "meta", name) for name in ("quota_current", "quota_limit"))
    # A spent month can arrive as RATE_LIMITED. A limit of 0 means that there is none.
    if isinstance(used, int) and isinstance(limit, int) and 0 < limit <= used:
        return "quota"
    return _ERROR_CODES.get(str(payload.get("error", "code")))


def _hit(row: Mapping[str, Any]) -> Hit:
    date = row.get("page_age") or row.get("age")
    return Hit(url=row.get("url"), title=row.get("title"), snippet=row.get("description"), date=date, raw=row)


BACKEND = Backend(
    name="brave",
    request=request,
    normalize=normalize,
    recognizes=recognizes,
    endpoint="https://api.search.brave.com",
    keys=[Key("key", "BRAVE_API_KEY", aliases=("BRAVE_SEARCH_API_KEY",))],
    filters=["domains", "since", "until"],
    verticals=["news"],
    interval_s=1.0,
)
