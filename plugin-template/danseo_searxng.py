"""A Danseo backend for SearXNG: it describes the request and reads the reply. Danseo does the rest."""

from collections.abc import Iterable, Mapping

from danseo import Backend, Hit, Payload, Request, SearchQuery, Setting, hookimpl

CATEGORIES = {"news": "news", "academic": "science"}


def request(query: SearchQuery, config: Mapping[str, str]) -> Request:
    """`config` holds the endpoint, and the keys and settings that the backend declares."""
    params = {
        "q": query.text,
        "format": "json",
        "language": config["language"],
        "categories": CATEGORIES.get(query.filters.vertical or "", "general"),
    }
    return Request(f"{config['endpoint']}/search", params=params)


def normalize(payload: Payload) -> list[Hit] | None:
    """The reply's rows, or None if it has no result list. Danseo strips markup, reads dates and checks URLs."""
    if payload.status == 403 or (not payload.json and "403 Forbidden" in payload.text):
        raise payload.error("JSON is off: add it to search.formats in settings.yml", "bad-request")
    rows = payload.rows("results")
    if rows is None:
        return None
    # When every engine fails, the status is still 200. That is not "no results".
    if not rows and (failed := payload.get("unresponsive_engines")):
        raise payload.error(f"its engines failed: {failed}", "unavailable")
    return [
        Hit(
            url=row.get("url"),
            title=row.get("title"),
            snippet=row.get("content"),
            date=row.get("publishedDate"),
            raw=row,
        )
        for row in rows
    ]


@hookimpl
def danseo_backends() -> Iterable[Backend]:
    yield Backend(
        name="searxng",
        request=request,
        normalize=normalize,
        # Lets `normalize-results` tell a saved reply without --backend.
        recognizes=lambda payload: "unresponsive_engines" in payload.json,
        # No default: users set DANSEO_SEARXNG_ENDPOINT, or `endpoint` under [settings.searxng] in a profile.
        endpoint=None,
        # A provider with a key declares keys=[Key("key", "ACME_API_KEY")] and reads config["key"].
        settings=[Setting("language", default="ko")],
        # Filters that are not declared, here domains and dates, are reported to the user as ignored.
        verticals=CATEGORIES,
        interval_s=1.0,
    )
