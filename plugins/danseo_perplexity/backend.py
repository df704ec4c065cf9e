"""Searches with the Search API. Also reads the sources of Sonar and Agent API replies, and the MCP server's text."""

import datetime as dt
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from danseo import Backend, Hit, Key, Payload, ProviderError, Request, SearchQuery
from danseo.errors import ProviderCode
from danseo.urls import is_public_suffix

_MAX_DOMAINS = 20
_DAY = dt.timedelta(days=1)
# A spent quota and a bad key share the status 401.
_ERROR_TYPES: dict[str, ProviderCode] = {
    "invalid_api_key": "auth",
    "insufficient_quota": "quota",
    "request_rate_limit_exceeded": "rate-limit",
}
_TOOL_HEADER = re.compile(r"Found \d+ search results?:|No search results found\.?$")
_TOOL_RESULT = re.compile(r"^\d+\. \*\*(.*)\*\*\n +URL: (.*)", re.MULTILINE)
_TOOL_DATE = re.compile(r"^ +Date: (.*)\Z", re.MULTILINE)
_TOOL_CITATIONS = re.compile(r"^Citations:\n(?=\[\d+\] )", re.MULTILINE)


def request(query: SearchQuery, config: Mapping[str, str]) -> Request:
    filters = query.filters
    if len(filters.domains) > _MAX_DOMAINS:
        raise ProviderError("bad-request", f"it takes at most {_MAX_DOMAINS} domains; give fewer")
    body = {
        "query": query.text,
        "max_results": min(query.count, 20),
        "country": "KR",
        # Snippets only rank URLs, so the smallest will do.
        "search_context_size": "low",
        "search_domain_filter": [f".{domain}" if is_public_suffix(domain) else domain for domain in filters.domains],
        # It takes whole days in UTC, so a Korean day is covered only by a day more at each end.
        "search_after_date_filter": filters.since and f"{filters.since - _DAY:%m/%d/%Y}",
        "search_before_date_filter": filters.until and f"{filters.until + _DAY:%m/%d/%Y}",
    }
    return Request(
        f"{config['endpoint']}/search",
        method="POST",
        headers={"Authorization": f"Bearer {config['key']}"},
        json={name: value for name, value in body.items() if value},
    )


def recognizes(payload: Payload) -> bool:
    return bool(
        payload.json.keys() & {"search_results", "citations", "server_time"}
        or any(item.get("type") == "search_results" for item in payload.rows("output") or ())
        or any("last_updated" in row for row in payload.rows("results") or ())
        or _TOOL_HEADER.match(payload.text)
        or _TOOL_CITATIONS.search(payload.text)
    )


def normalize(payload: Payload) -> list[Hit] | None:
    if message := payload.get("error", "message"):
        status = payload.get("error", "code")
        stated = replace(payload, status=status) if isinstance(status, int) else payload
        raise stated.error(message, _ERROR_TYPES.get(str(payload.get("error", "type"))))
    rows = _json_rows(payload) if payload.json else _tool_rows(payload.text)
    if rows is None:
        return None
    return [
        Hit(url=row.get("url"), title=row.get("title"), snippet=row.get("snippet"), date=row.get("date"), raw=row)
        for row in rows
    ]


def _json_rows(payload: Payload) -> list[dict[str, Any]] | None:
    if (rows := payload.rows("results")) is not None:
        return rows
    if (output := payload.rows("output")) is not None:
        searches = (Payload(json=item) for item in output if item.get("type") == "search_results")
        return [row for search in searches for row in search.rows("results") or ()]
    if rows := payload.rows("search_results"):
        return rows
    if payload.json.keys() & {"search_results", "citations", "choices"}:
        return [{"url": row["value"]} if "value" in row else row for row in payload.rows("citations") or ()]
    return None


def _tool_rows(text: str) -> list[dict[str, Any]] | None:
    if _TOOL_HEADER.match(text) or _TOOL_RESULT.match(text):
        pieces = _TOOL_RESULT.split(text)[1:]
        return [_tool_row(*pieces[start : start + 3]) for start in range(0, len(pieces), 3)]
    _, *lists = _TOOL_CITATIONS.split(text)
    return [{"url": url} for url in re.findall(r"^\[\d+\] (\S+)", lists[-1], re.MULTILINE)] if lists else None


def _tool_row(title: str, url: str, rest: str) -> dict[str, Any]:
    snippet, *date = _TOOL_DATE.split(rest.rstrip())
    return {"title": title, "url": url, "snippet": snippet.strip(), "date": date[0] if date else None}


BACKEND = Backend(
    name="perplexity",
    request=request,
    normalize=normalize,
    recognizes=recognizes,
    endpoint="https://api.perplexity.ai",
    keys=[Key("key", "PERPLEXITY_API_KEY")],
    filters=["domains", "since", "until"],
    # No verticals: the SDK lists `search_mode`, but the Search API has answered it with 400, which loses the search.
)
