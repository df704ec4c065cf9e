"""The shapes that belong to no provider: loose rows, CSV, lists of links, and plain error replies."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from danseo.delimited import PAGE_COLUMNS, csv_rows, find_columns
from danseo.errors import InputError, ProviderError
from danseo.hookspecs.backends import Hit
from danseo.models.payload import Payload, code_in_words

_ROW_LISTS = (("results",), ("data",), ("items",), ("web", "results"), ("organic",))
_ROW_FIELDS = {
    "url": ("url", "link", "href", "sourceUrl", "source_url", "value"),
    "title": ("title", "name"),
    "snippet": ("snippet", "text", "content", "description", "summary"),
    "date": ("date", "publishedDate", "published_date", "publishedAt", "published_at"),
}
_CSV_COLUMNS = {
    **PAGE_COLUMNS,
    "url": (*PAGE_COLUMNS["url"], "주소"),
    "snippet": (*_ROW_FIELDS["snippet"], "요약", "설명", "내용", "본문"),
}
_LONGEST_HEADER = 2000

# Titles hold brackets ([속보]) and URLs hold parentheses, each one level deep.
_URL = r"https?://(?:[^\s()<>]|\([^\s()<>]*\))++"
_MARKDOWN_LINK = re.compile(rf"(?<!!)\[((?:[^\[\]\n]|\[[^\[\]\n]*\])*+)\]\(<?({_URL})>?(?: \"[^\"\n]*\")?\)")
_BARE_URL = re.compile(_URL)
_BRACKETED_URL = re.compile(rf"[(<]?{_URL}[)>]?")
_LIST_MARKER = re.compile(r"(?:[-*+•]|\d+[.)]|\[\d+\]:?)\s+")
_AROUND_TITLE = " \t-–—:|*\"',"
_IS_MARKUP = re.compile(r"<(?!https?://)")
_LONGEST_ERROR_TEXT = 1000


def loose_rows(payload: Payload) -> list[Hit] | None:
    """Rows under a common key, with common field names."""
    rows = next((rows for path in _ROW_LISTS if (rows := payload.rows(*path)) is not None), None)
    if rows is None:
        return None
    return [Hit(**{field: _first_text(row, names) for field, names in _ROW_FIELDS.items()}, raw=row) for row in rows]


def csv_results(text: str) -> list[dict[str, str]] | None:
    """The rows of a CSV whose header names a column of URLs, as loose rows."""
    try:
        names = next(csv_rows(text[:_LONGEST_HEADER], "the reply"), [])
    except InputError:
        return None
    # A row of a Markdown table starts with a bar.
    if len(names) < 2 or text.startswith("|") or "url" not in find_columns(names, _CSV_COLUMNS):
        return None
    header, *rows = csv_rows(text, "the reply")
    columns = find_columns(header, _CSV_COLUMNS)
    fields = {number: field for field, number in columns.items()}
    if any(any(row[len(header) :]) for row in rows):
        raise InputError("the reply is not valid CSV: a row has more cells than the header. Quote cells with commas.")
    return [
        {fields.get(number, header[number]): cell for number, cell in enumerate(row[: len(header)])} for row in rows
    ]


def links(payload: Payload) -> list[Hit] | None:
    """Markdown links anywhere, and the bare URLs of list items and of lines that begin with one."""
    if payload.json or _IS_MARKUP.match(payload.text):
        return None
    return [hit for line in payload.text.splitlines() for hit in _links_in(line.strip())] or None


def plain_error(payload: Payload) -> ProviderError | None:
    """The failure that a reply without results tells of, as a gateway or an unknown provider would put it."""
    if payload.json:
        stated = next(filter(None, map(payload.get, ("error", "errors", "detail"))), None)
        if stated:
            return payload.error("; ".join(map(str, stated.values())) if isinstance(stated, dict) else stated)
    message = str(payload.get("message") or "") if payload.json else payload.text
    if len(message) <= _LONGEST_ERROR_TEXT and code_in_words(message) not in (None, "bad-request"):
        return payload.error(re.sub(r"<[^<>]*>", " ", message))
    return None


def _first_text(row: Mapping[str, Any], names: tuple[str, ...]) -> str | None:
    return next((value for name in names if isinstance(value := row.get(name), str) and value.strip()), None)


def _links_in(line: str) -> Iterator[Hit]:
    if found := _MARKDOWN_LINK.findall(line):
        yield from (Hit(url=url, title=title.strip("*"), raw={"url": url, "title": title}) for title, url in found)
        return
    marker = _LIST_MARKER.match(line)
    item = line[marker.end() :] if marker else line
    if not marker and not _BARE_URL.match(item.lstrip("<\"'")):
        return
    # In a list item a full stop ends the sentence; a line that is a URL may really end in one.
    urls = [url.rstrip(",;\"'" + ("." if marker else "")) for url in _BARE_URL.findall(item)]
    title = _BRACKETED_URL.sub("", item).strip(_AROUND_TITLE) if len(urls) == 1 else ""
    yield from (Hit(url=url, title=title, raw={"url": url, "title": title}) for url in urls)
