from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from danseo.urls import web_url


class Address(NamedTuple):
    host: str
    """Without the `m.` of a mobile site."""
    path: str
    query: dict[str, str]
    """With lower-case names: Naver writes both clubid and clubId."""


def address_of(url: str) -> Address:
    parts = urlsplit(web_url(url) or "")
    query = {name.lower(): value for name, value in parse_qsl(parts.query)}
    return Address((parts.hostname or "").removeprefix("m."), parts.path, query)
