"""Pages that the caller read itself and hands in."""

import datetime as dt
import re
from typing import Any

from danseo._exclusions import exclude_page
from danseo._fetch.extract import extract_page
from danseo.errors import InputError
from danseo.files import decode_file, parse_json, validate
from danseo.models.http import Response
from danseo.models.page import Page
from danseo.runtime import Runtime

_OPENS_ENVELOPE = re.compile(r'^\{\s*"(?:ok|url|state|html|schemaVersion)"\s*:', re.MULTILINE)
# As a browser writes a whole document. A file from a server may leave out its end tags.
_DUMPED_DOCUMENT = re.compile(r"<!DOCTYPE html[^>]*><html[^>]*><head[\s>]")
_SNIFFED_CHARS = 1000
_DUMPED_ELEMENTS = ("html", "body", "main", "article", "section", "div", "table", "tbody", "ol", "ul")


def saved_page(runtime: Runtime, data: bytes, url: str | None = None) -> Page:
    """From Danseo's page JSON, the hosts' `fetch` or `get-dom` JSON, or any bytes that an extractor reads."""
    text = decode_file(data).strip()
    saved = _json_in(text)
    match saved:
        case {"schemaVersion": str(schema)}:
            raise InputError(f"the saved page is {schema}, which is no page. Give what `fetch` or `text` printed.")
        case {"state": _}:
            page = validate(Page, saved, "the saved page")
            if page.is_evidence and saved.get("contentTruncated"):
                page.state, page.reason = "truncated", "only a part of the page was saved"
        case {"ok": bool(ok), "content": str(content)}:
            fields = {"title": saved.get("title"), "finalUrl": saved.get("finalUrl") or "", "content": content}
            state = "error" if not ok else "truncated" if saved.get("contentTruncated") else "ok"
            page = validate(Page, {**fields, "state": state}, "the saved page")
        case {"html": str(html)}:
            headers = {"content-type": "text/html; charset=utf-8"}
            cut = bool(saved.get("truncated"))
            page = extract_page(runtime, Response(url or "", html.encode(errors="replace"), 200, headers, cut))
        case {"ok": False, "error": error}:
            page = Page(state="error", reason=f"the command that saved it failed: {error}")
        case _:
            page = extract_page(runtime, Response(url or "", data, truncated=_is_cut_markup(text)))
    address = url or page.url or page.final_url
    now = dt.datetime.now(dt.UTC).replace(microsecond=0)
    dated = page.model_copy(
        update={
            "url": address,
            "final_url": page.final_url or address,
            "source": "host",
            "fetched_at": page.fetched_at or now,
        }
    )
    return exclude_page(runtime, dated)


def _json_in(text: str) -> Any:
    try:
        return parse_json(text, "the saved page")
    except InputError:
        # Read as text, a damaged envelope would make evidence of a page that it marks as blocked or cut off.
        if not text.startswith("<") and _OPENS_ENVELOPE.search(text, 0, _SNIFFED_CHARS):
            raise
        return None


def _is_cut_markup(text: str) -> bool:
    """A host's `get-dom` cuts its output and says so only on stderr, if at all. Whole, it closes what it opens."""
    if _DUMPED_DOCUMENT.match(text):
        return "</html>" not in text
    root = re.match(r"<([a-z][a-z0-9]*)[\s>]", text)
    return root is not None and root[1] in _DUMPED_ELEMENTS and text.count(f"<{root[1]}") > text.count(f"</{root[1]}>")
