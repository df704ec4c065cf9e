"""Reads the wire's JSON, which the SDK also returns, and the MCP server's text."""

import datetime as dt
import re
from collections.abc import Mapping
from typing import Any

from danseo import Backend, Hit, Key, Payload, ProviderError, Request, SearchQuery, Setting
from danseo.urls import is_public_suffix

_MAX_QUERY_CHARS = 400
_QUOTA_STATUSES = (432, 433)
_LABELS = ("Title", "URL", "Content", "Raw Content", "Favicon", "Images")
_HANGUL = re.compile("[가-힣]")
_TOOL_HEADER = re.compile(r"^Detailed Results:$", re.MULTILINE)


def request(query: SearchQuery, config: Mapping[str, str]) -> Request:
    if len(query.text) > _MAX_QUERY_CHARS:
        raise ProviderError("bad-request", f"it takes at most {_MAX_QUERY_CHARS} characters; shorten the query")
    filters = query.filters
    # It refuses a range that starts on the day on which it ends.
    since = filters.since - dt.timedelta(days=1) if filters.since and filters.since == filters.until else filters.since
    body = {
        "query": query.text,
        "max_results": min(query.count, 20),
        "topic": filters.vertical or "general",
        "country": None if filters.vertical else config["country"],
        "language": config.get("language") if _HANGUL.search(query.text) else None,
        "include_domains": [f"*.{domain}" if is_public_suffix(domain) else domain for domain in filters.domains],
        "start_date": since and str(since),
        "end_date": filters.until and str(filters.until),
    }
    return Request(
        f"{config['endpoint']}/search",
        method="POST",
        headers={"Authorization": f"Bearer {config['key']}"} if config["key"] else {"X-Tavily-Access-Mode": "keyless"},
        json={name: value for name, value in body.items() if value},
    )


def recognizes(payload: Payload) -> bool:
    return bool(
        payload.json.keys() & {"response_time", "responseTime", "follow_up_questions"}
        or {"query", "answer", "results"} <= payload.json.keys()
        or any("raw_content" in row for row in payload.rows("results") or ())
        or payload.get("detail", "error")
        or payload.get("error", "next_actions")
        or _TOOL_HEADER.search(payload.text)
    )


def normalize(payload: Payload) -> list[Hit] | None:
    if message := payload.get("detail", "error"):
        raise payload.error(message, "quota" if payload.status in _QUOTA_STATUSES else None)
    if payload.get("error", "code"):
        raise _keyless_error(payload)
    rows = payload.rows("results") if payload.json else _tool_rows(payload)
    return None if rows is None else [_hit(row) for row in rows]


def _keyless_error(payload: Payload) -> ProviderError:
    message = f"{payload.get('error', 'message')} ({payload.get('error', 'code')})"
    wait = payload.get("error", "retry_after_seconds")
    if not isinstance(wait, int | float):
        return payload.error(message, "quota" if payload.get("error", "window") else None)
    # Its limit messages all suggest getting a key, so the wait tells more than the words do.
    return ProviderError("rate-limit" if wait <= 3600 else "quota", message, retry_after=max(0, wait))


def _hit(row: Mapping[str, Any]) -> Hit:
    date = row.get("published_date") or row.get("publishedDate")
    return Hit(url=row.get("url"), title=row.get("title"), snippet=row.get("content"), date=date, raw=row)


def _tool_rows(payload: Payload) -> list[dict[str, Any]] | None:
    rows = [
        {label.lower().replace(" ", "_"): value for label, value in record.items()}
        for record in payload.records(_LABELS)
        if "Content" in record
    ]
    return rows if rows or _TOOL_HEADER.search(payload.text) else None


BACKEND = Backend(
    name="tavily",
    request=request,
    normalize=normalize,
    recognizes=recognizes,
    endpoint="https://api.tavily.com",
    keys=[Key("key", "TAVILY_API_KEY")],
    # Tavily wants a country's full name, and a spelling that it does not know would fail every search.
    settings=[Setting("country", ""), Setting("language", "ko")],
    filters=["domains", "since", "until"],
    verticals=["news"],
    keyless=True,
)
