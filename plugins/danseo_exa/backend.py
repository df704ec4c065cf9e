"""Reads the wire's JSON, the SDK's dumps and printouts, and the MCP server's text."""

import datetime as dt
import re
from collections.abc import Mapping
from typing import Any

from danseo import Backend, Hit, Key, Payload, Request, SearchQuery
from danseo.errors import ProviderCode

_CATEGORIES = {"news": "news", "academic": "publication"}
_ERROR_TAGS: dict[str, ProviderCode] = {
    "INVALID_API_KEY": "auth",
    "INVALID_REQUEST": "bad-request",
    "INVALID_REQUEST_BODY": "bad-request",
    **dict.fromkeys(["NO_MORE_CREDITS", "API_KEY_BUDGET_EXCEEDED", "TEAM_BUDGET_EXCEEDED"], "quota"),
}
_LABELS = (
    "Title", "URL", "ID", "Score", "Published", "Published Date", "Author", "Image", "Favicon", "Extras", "Subpages",
    "Crawl Date", "Snapshot At", "Text", "Summary", "Highlights", "Highlight Scores", "Search Time", "CostDollars",
    "Resolved Search Type",
)  # fmt: skip
_PRINTED_RESULT = re.compile(r"^URL: .*\n(ID: .*\n)?(Score: .*\n)?Published( Date)?: ", re.MULTILINE)
_NO_RESULTS = "No search results found. Please try"


def request(query: SearchQuery, config: Mapping[str, str]) -> Request:
    filters = query.filters
    body = {
        "query": query.text,
        "numResults": min(query.count, 100),
        "userLocation": "KR",
        "contents": {"highlights": True},
        "includeDomains": filters.domains,
        # A Korean day starts at 15:00 UTC on the day before.
        "startPublishedDate": filters.since and f"{filters.since - dt.timedelta(days=1)}T15:00:00.000Z",
        "endPublishedDate": filters.until and f"{filters.until}T14:59:59.999Z",
        "category": _CATEGORIES.get(filters.vertical or ""),
    }
    return Request(
        f"{config['endpoint']}/search",
        method="POST",
        headers={"x-api-key": config["key"]},
        json={name: value for name, value in body.items() if value},
    )


def recognizes(payload: Payload) -> bool:
    if not payload.json:
        return bool(_PRINTED_RESULT.search(payload.text)) or payload.text.startswith(_NO_RESULTS)
    own_keys = {"requestId", "resolvedSearchType", "resolved_search_type", "costDollars", "cost_dollars"}
    return bool(payload.json.keys() & own_keys) or str(payload.get("tag")) in _ERROR_TAGS


def normalize(payload: Payload) -> list[Hit] | None:
    if isinstance(message := payload.get("error"), str) and message:
        raise payload.error(message, _ERROR_TAGS.get(str(payload.get("tag"))))
    if payload.text.startswith(_NO_RESULTS):
        return []
    rows = payload.rows("results") if payload.json else _printed_rows(payload)
    return None if rows is None else [_hit(row) for row in rows]


def warnings(payload: Payload) -> list[str]:
    notes = [*(payload.rows("warnings") or ()), *(payload.rows("notices") or ())]
    return [str(note["message"]) for note in notes if note.get("message")]


def _hit(row: Mapping[str, Any]) -> Hit:
    highlights = row.get("highlights")
    if isinstance(highlights, list):
        highlights = " … ".join(map(str, highlights))
    return Hit(
        url=row.get("url"),
        title=row.get("title"),
        snippet=highlights or row.get("summary") or row.get("text"),
        date=row.get("publishedDate") or row.get("published_date") or row.get("published"),
        raw=row,
    )


def _printed_rows(payload: Payload) -> list[dict[str, Any]] | None:
    rows = [
        {
            label.lower().replace(" ", "_"): value.removesuffix("---").strip()
            for label, value in record.items()
            if value.removesuffix("---").strip() not in ("N/A", "None")
        }
        for record in payload.records(_LABELS)
    ]
    return rows or None


BACKEND = Backend(
    name="exa",
    request=request,
    normalize=normalize,
    recognizes=recognizes,
    warnings=warnings,
    endpoint="https://api.exa.ai",
    keys=[Key("key", "EXA_API_KEY")],
    filters=["domains", "since", "until"],
    verticals=_CATEGORIES,
)
