"""A page in agbrowse's `fetch` envelope."""

from typing import Any

from danseo.models.excerpt import Excerpt, excerpt
from danseo.models.page import FetchOptions, Link, Page

_COMPARED_CHARS = 30


def links_in(page: Page, part: Excerpt) -> list[Link]:
    """The links whose text stands in this part of the page, so that a short part gives a short report."""
    if part.content == page.content:
        return page.links
    text = "".join(part.content.split())
    return [link for link in page.links if "".join(link.text.split())[:_COMPARED_CHARS] in text]


def fetch_report(
    page: Page, options: FetchOptions | None = None, *, part: Excerpt | None = None, trace: bool = False
) -> dict[str, Any]:
    """Every key of agbrowse's envelope and of `Page` but `blocks`, so it validates back. `part` narrows the content."""
    options = options or FetchOptions()
    part = part or excerpt(page)
    report = {
        "ok": page.is_evidence and bool(page.content),
        "verdict": page.verdict,
        **page.model_dump(mode="json", exclude={"blocks", "links"}),
        **part.to_json(),
        "links": [link.to_json() for link in links_in(page, part)],
        "summary": f"{page.state}: {page.reason}" if page.reason else page.state,
        "browserMode": options.browser,
        "browserSession": "none" if options.browser == "never" else "isolated",
        "identity": "minimal",
        "chromeUsed": page.source == "browser",
        "chromeRequired": page.verdict == "browser_required",
        "safetyFlags": [],
        "evidence": [f"extractor:{page.extractor}"] if page.extractor else [],
        "metadata": None,
        "contentBytes": len(page.content.encode(errors="replace")),
        "contentLimitBytes": options.max_bytes,
        "contentTruncated": part.content != page.content,
    }
    return report if trace else report | {"attempts": []}
