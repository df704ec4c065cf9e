"""For `collect` cases: which pages are independent sources, and which were paid for."""

import re
from collections import Counter
from collections.abc import Mapping
from urllib.parse import parse_qs, urlsplit

from danseo.korean.text import squash
from danseo.models.page import Page
from danseo.urls import host_of

_DISCLOSURE = re.compile(
    r"(?:협찬|원고료|체험단|유료광고|소정의(?:수수료|대가|활동비)|(?:제공|지원)[을를]?받(?:아|고|았으나)(?=[^.]{0,20}(?:작성|후기|포스팅)))"
    r"(?![^.!?]{0,8}?(?:아닌|아니|아닙|아님|없|않|안받|x(?![a-z])|문의|사절))"
)
_PLATFORM_LABELS = {"blog", "cafe", "post"}
_SHORTEST_COPIED_LINE = 20


def is_sponsored(page: Page) -> bool:
    return any(_DISCLOSURE.search(squash(line)) for line in [page.title or "", *page.content.splitlines()])


def independent_sources(pages: Mapping[int, Page]) -> list[int]:
    """The pages that are not sponsored, and neither share an author with an earlier one nor mostly copy it."""
    kept: list[int] = []
    authors: set[str] = set()
    first_seen: dict[str, int] = {}
    for number, page in pages.items():
        lines = {line for line in map(squash, page.content.splitlines()) if len(line) >= _SHORTEST_COPIED_LINE}
        lines = lines or {squash(page.content)}
        copied = Counter(first_seen[line] for line in lines if line in first_seen)
        is_copy = 2 * max(copied.values(), default=0) > len(lines)
        if not (is_copy or _author(page) in authors or is_sponsored(page)):
            kept.append(number)
            authors.add(_author(page))
        for line in lines:
            first_seen.setdefault(line, number)
    return kept


def _author(page: Page) -> str:
    """The site or, on a blog platform, the account."""
    url = page.final_url or page.url
    host = re.sub(r"^(?:www|m)\.", "", host_of(url))
    parts = urlsplit(url)
    first = parts.path.strip("/").partition("/")[0]
    is_platform = host.partition(".")[0] in _PLATFORM_LABELS and not first.isdigit()
    account = parse_qs(parts.query).get("blogId", [first])[0]
    return f"{host}/{account}" if is_platform or first.startswith("@") else host
