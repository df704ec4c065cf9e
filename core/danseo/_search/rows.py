"""From a backend's hits to `search-results-v1`: plain text, ISO dates, checked URLs, and no keys."""

import datetime as dt
import html
import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import dateutil.parser
import pydantic_core

from danseo.errors import InputError
from danseo.hookspecs.backends import Hit
from danseo.korean.dates import parse_date
from danseo.models.search import SearchResults
from danseo.runtime import KOREA
from danseo.urls import url_key, web_url

# Only tags that providers send: in Korean text, <기생충> and <Parasite> are titles.
_ATTRIBUTES = r"""(?:\s+[\w-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+))*+\s*/?>"""
_INLINE_TAG = re.compile(rf"</?(?:a|b|em|font|i|mark|span|strong|sub|sup|u){_ATTRIBUTES}", re.IGNORECASE)
_BREAK_TAG = re.compile(rf"</?(?:br|div|li|p){_ATTRIBUTES}", re.IGNORECASE)
# With the semicolon only, or the &copy in a quoted URL would become a sign.
_ENTITY = re.compile(r"&(?:[A-Za-z]\w{1,30}|#\d{1,7}|#[xX][\da-fA-F]{1,6});")
_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"')
_LONGEST_DATE = 60
# Seconds or milliseconds since 1970, from 1979 to 2033. Digits that begin with 20 are YYYYMMDD and a time.
_EPOCH = re.compile(r"(1\d{9}|[3-9]\d{8})(?:\d{3})?(?:\.\d+)?")


def results_of(
    hits: Iterable[Hit], redact: Callable[[str], str], *, found_by: Sequence[str] = (), any_url: bool = False
) -> SearchResults:
    """Rank the hits, and drop those without a URL of their own. `any_url` also keeps URLs that are not http(s)."""
    kept: dict[str, dict[str, Any]] = {}
    dropped = []
    for position, hit in enumerate(hits, 1):
        written = _encodable(hit.url) if isinstance(hit.url, str) else ""
        url = web_url(written) or (written if any_url else "")
        raw = dict(hit.raw or {})
        if not url or (key := url_key(url)) in kept:
            dropped.append(
                {"rank": position, "reason": "duplicate-url" if url else "missing-or-invalid-url", "raw": raw}
            )
            continue
        kept[key] = {
            "url": url,
            "title": plain_text(hit.title),
            "snippet": plain_text(hit.snippet),
            "date": iso_date(hit.date),
            "rank": len(kept) + 1,
            "raw": raw,
            "foundBy": list(found_by),
        }
    return SearchResults.model_validate(scrubbed({"results": list(kept.values()), "dropped": dropped}, redact))


def scrubbed(data: object, redact: Callable[[str], str]) -> Any:
    """`data` as plain JSON values, with keys redacted and half surrogate pairs replaced."""
    try:
        text = _encodable(json.dumps(data, ensure_ascii=False, default=str, skipkeys=True))
        if redact(text) != text:
            text = _JSON_STRING.sub(lambda string: redact(string[0]), text)
        return pydantic_core.from_json(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"the reply is not usable: {error}.") from error


def plain_text(value: object) -> str:
    if not isinstance(value, str | int | float):
        return ""
    # Tags go first: once unescaped, &lt;b&gt; is text.
    text = _BREAK_TAG.sub(" ", _INLINE_TAG.sub("", str(value)))
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return " ".join(unicodedata.normalize("NFC", text).split())


def iso_date(value: object) -> str | None:
    """The day as written, whatever its time zone, or an epoch time's day in Korea. None if a part is unclear."""
    text = _encodable(str(value or "")[:_LONGEST_DATE])
    if epoch := _EPOCH.fullmatch(text):
        return dt.datetime.fromtimestamp(int(epoch[1]), KOREA).date().isoformat()
    if not re.search(r"\d{4}", text):
        return None
    day = parse_date(text) or _western_date(text)
    return day.isoformat() if day else None


def _western_date(text: str) -> dt.date | None:
    # Two readings disagree on a partial date, whose gaps the default fills, and on 02/01/2024.
    readings = ((dt.datetime(2000, 1, 1), False), (dt.datetime(2004, 3, 3), not text[:4].isdecimal()))
    try:
        days = {
            dateutil.parser.parse(text, default=default, ignoretz=True, dayfirst=day_first).date()
            for default, day_first in readings
        }
    except (ValueError, ArithmeticError):
        return None
    return days.pop() if len(days) == 1 else None


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()
