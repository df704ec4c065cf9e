"""The checks of an extractor."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from danseo._fetch.extract import extract_page
from danseo.api import Danseo
from danseo.hookspecs.extractors import Extractor
from danseo.korean.text import squash
from danseo.models.http import Response
from danseo.models.page import Page
from danseo.profiles import DEFAULT_PROFILE
from danseo.testing.checking import require, require_type, survive
from danseo.urls import web_url


def check_extractor(
    extractor: Extractor, *, pages: Sequence[tuple[Response, Sequence[str]]], not_mine: Sequence[Response] = ()
) -> None:
    """`pages` pair a response with what must stand in its title, content or `follow`. `not_mine` must give None."""
    require(extractor, pages, "needs `pages` to check")
    runtime = Danseo(DEFAULT_PROFILE, offline=True).runtime
    # This runtime is the check's own, and is left with the extractors below the one under test.
    installed = runtime.registry.all(Extractor)
    installed[:] = [other for other in installed if other.priority < extractor.priority]

    def read(response: Response, given: str) -> object:
        return survive(extractor, given, lambda: extractor.extract(response, partial(extract_page, runtime)))

    for response, texts in pages:
        page = require_type(extractor, read(response, response.url), Page)
        found = squash(f"{page.title or ''}\n{page.content}\n{page.follow or ''}")
        for text in texts:
            require(extractor, squash(text) in found, f"does not find {text!r} in {response.url}")
        require(extractor, page.content.strip() or page.state != "ok", f"calls {response.url} ok, but gives no content")
        for body in (b"", response.body[: len(response.body) // 2]):
            cut = read(replace(response, body=body), f"the first {len(body)} bytes of {response.url}")
            require(extractor, isinstance(cut, Page | None), f"gave {cut!r} for a part of {response.url}")
        _check_canonical_url(extractor, response.url)
    for response in not_mine:
        require(extractor, read(response, response.url) is None, f"claims {response.url}")


def _check_canonical_url(extractor: Extractor, url: str) -> None:
    if extractor.canonical_url and (canonical := extractor.canonical_url(url)):
        require(extractor, web_url(canonical), f"gives the canonical URL {canonical!r}, which is not http(s)")
        require(extractor, extractor.canonical_url(canonical) in (None, canonical), f"changes {canonical} again")
