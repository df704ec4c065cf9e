"""The links in a page's content."""

from collections.abc import Iterable

from danseo.markup import Element
from danseo.models.page import Link
from danseo.urls import web_url
from danseo_web.block_reader import BlockReader

_LONGEST_TEXT = 200


def link_url(link: Element, base: str) -> str | None:
    """Where the link leads, unless that is this same page or a script."""
    href = link.get("href", "").strip()
    url = web_url(href, base or None) if href[:1] not in ("", "#") else None
    return None if url == base else url


def find_links(regions: Iterable[Element], base: str) -> list[Link]:
    """Each address once, in order. A card links its picture and its title alike, so the first with text counts."""
    reader = BlockReader()
    base = web_url(base) or ""
    found: dict[str, Link] = {}
    for link in (link for region in regions for link in region.iter("a")):
        if (url := link_url(link, base)) and url not in found and (text := reader.text(link)):
            found[url] = Link(text=text[:_LONGEST_TEXT].rstrip(), url=url)
    return list(found.values())
