"""Errors come in two shapes: `{errorType, message}` as observed, and `{code, msg}` as documented."""

import re
from collections.abc import Mapping

from danseo import Backend, Hit, Key, Payload, Request, SearchQuery
from danseo.errors import ProviderCode

_ERROR_CODES: dict[str, ProviderCode] = {
    **dict.fromkeys(["AccessDeniedError", "NotAuthorizedError", "-401"], "auth"),
    **dict.fromkeys(["RequestThrottled", "-10"], "quota"),
    **dict.fromkeys(["MissingParameter", "InvalidArgument", "-2"], "bad-request"),
}
# A saved reply may echo a key that is not in this environment, where the core's redaction would not know it.
_ECHOED_KEY = re.compile(r"(?<=appKey\()[^()]*")


def request(query: SearchQuery, config: Mapping[str, str]) -> Request:
    return Request(
        f"{config['endpoint']}/v2/search/{query.filters.vertical or 'web'}",
        params={"query": query.text, "size": min(query.count, 50)},
        headers={"Authorization": f"KakaoAK {config['key']}"},
    )


def recognizes(payload: Payload) -> bool:
    return any(keys <= payload.json.keys() for keys in ({"documents", "meta"}, {"errorType"}, {"code", "msg"}))


def normalize(payload: Payload) -> list[Hit] | None:
    if kind := payload.get("errorType") or (payload.get("msg") and payload.get("code")):
        message = _ECHOED_KEY.sub("[redacted]", str(payload.get("message") or payload.get("msg") or kind))
        raise payload.error(message, _ERROR_CODES.get(str(kind)))
    rows = payload.rows("documents")
    if rows is None:
        return None
    return [
        Hit(url=row.get("url"), title=row.get("title"), snippet=row.get("contents"), date=row.get("datetime"), raw=row)
        for row in rows
    ]


BACKEND = Backend(
    name="kakao",
    request=request,
    normalize=normalize,
    recognizes=recognizes,
    endpoint="https://dapi.kakao.com",
    keys=[Key("key", "KAKAO_API_KEY", aliases=("KAKAO_REST_KEY", "KAKAO_REST_API_KEY"))],
    verticals=["blog", "cafe"],
)
