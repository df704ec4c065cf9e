"""The page that a naver.me link lands on, which only offers to open an app."""

from danseo import Extractor, Page, Response
from danseo.hookspecs.extractors import Below
from danseo.urls import web_url
from danseo_naver.extractors.address import address_of
from danseo_naver.extractors.blog import canonical_post


def _target(url: str) -> str | None:
    host, path, query = address_of(url)
    target = web_url(query.get("url", "")) if host == "link.naver.com" and path.startswith("/bridge") else None
    return target and (canonical_post(target) or target)


def _read(response: Response, _below: Below) -> Page | None:
    target = _target(response.url)
    return Page(state="shell", reason="a bridge to another page", follow=target) if target else None


BRIDGE = Extractor(name="naver-bridge", priority=20, extract=_read, canonical_url=_target)
