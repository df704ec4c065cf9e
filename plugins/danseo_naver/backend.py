"""Naver's search API, on the API HUB and on the developer centre's old host."""

import re
from collections.abc import Iterable, Mapping
from typing import Any
from xml.etree import ElementTree

from danseo import Backend, Hit, Key, Payload, Request, SearchQuery, Setting
from danseo.errors import ProviderCode, ProviderError

HUB = "https://naverapihub.apigw.ntruss.com"
OLD_HOST = "https://openapi.naver.com"

_KINDS = {"blog": "blog", "cafe": "cafearticle", "news": "news", "kin": "kin", "encyclopedia": "encyc"}
_OLD_KEY_LENGTHS = (20, 10)
_ERROR_CODES: dict[str, ProviderCode] = {
    "010": "quota",
    "012": "rate-limit",
    "SE99": "unavailable",
    **dict.fromkeys(["024", "028", "101", "200", "210", "401", "403"], "auth"),
    **dict.fromkeys(["SE01", "SE02", "SE03", "SE04", "SE05", "SE06"], "bad-request"),
}
_OPENS_AS_XML = re.compile(r"(<\?xml[^>]*>\s*)?<(rss|result)\b")


def backends() -> Iterable[Backend]:
    yield Backend(
        name="naver",
        request=request,
        normalize=normalize,
        recognizes=recognizes,
        endpoint=HUB,
        keys=[
            Key("id", "NCP_APIGW_API_KEY_ID", aliases=("NAVER_CLIENT_ID",)),
            Key("secret", "NCP_APIGW_API_KEY", aliases=("NAVER_CLIENT_SECRET",)),
        ],
        settings=[Setting("platform", "auto")],
        verticals=_KINDS,
        interval_s=0.1,
        named_only=True,
        note="Naver's API terms bar altering or storing its results, and reportedly giving them to an AI. "
        "Read them before you set a key and name this backend.",
    )


def request(query: SearchQuery, config: Mapping[str, str]) -> Request:
    kind = _KINDS.get(query.filters.vertical or "", "webkr")
    params: dict[str, str | int] = {"query": query.text, "display": min(query.count, 100)}
    if _is_old_platform(config):
        host = OLD_HOST if config["endpoint"] == HUB else config["endpoint"]
        headers = {"X-Naver-Client-Id": config["id"], "X-Naver-Client-Secret": config["secret"]}
        return Request(f"{host}/v1/search/{kind}.json", params=params, headers=headers)
    headers = {"X-NCP-APIGW-API-KEY-ID": config["id"], "X-NCP-APIGW-API-KEY": config["secret"]}
    return Request(f"{config['endpoint']}/search/v1/{kind}", params={**params, "format": "json"}, headers=headers)


def recognizes(payload: Payload) -> bool:
    reply = _as_json(payload)
    return any(reply.get(*path) for path in (["lastBuildDate"], ["errorCode"], ["error", "errorCode"]))


def normalize(payload: Payload) -> list[Hit] | None:
    reply = _as_json(payload)
    if code := reply.get("errorCode") or reply.get("error", "errorCode"):
        said = (reply.get("errorMessage"), reply.get("error", "message"), reply.get("error", "details"))
        raise payload.error(f"{': '.join(map(str, filter(None, said)))} (code {code})", _ERROR_CODES.get(str(code)))
    rows = reply.rows("items")
    return None if rows is None else [_hit(row) for row in rows]


def _hit(row: Mapping[str, Any]) -> Hit:
    return Hit(
        # For news, `link` is mostly Naver's copy, which its robots.txt closes.
        url=row.get("originallink") or row.get("link"),
        title=row.get("title"),
        snippet=row.get("description"),
        date=row.get("postdate") or row.get("pubDate") or row.get("pubdate"),
        raw=row,
    )


def _is_old_platform(config: Mapping[str, str]) -> bool:
    """Both platforms call their keys Client ID and Secret, but the lengths differ."""
    if config["platform"] not in ("auto", "hub", "old"):
        raise ProviderError("bad-request", f"its `platform` setting is auto, hub or old, not {config['platform']!r}")
    if config["platform"] == "auto":
        return (len(config["id"]), len(config["secret"])) == _OLD_KEY_LENGTHS
    return config["platform"] == "old"


def _as_json(payload: Payload) -> Payload:
    """An RSS reply, or its XML error, in the shape of the JSON one."""
    if not _OPENS_AS_XML.match(payload.text):
        return payload
    try:
        root = ElementTree.fromstring(payload.text)
    except (ElementTree.ParseError, ValueError):
        return payload
    channel = root.find("channel")
    if channel is None:
        return Payload(json=_fields(root))
    return Payload(json={**_fields(channel), "items": [_fields(item) for item in channel.iterfind("item")]})


def _fields(element: ElementTree.Element) -> dict[str, str]:
    return {child.tag: "".join(child.itertext()).strip() for child in element}
