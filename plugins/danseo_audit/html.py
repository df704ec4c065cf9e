"""An audit as one self-contained page. The answer's text and the pages' text stay text."""

import re
from collections.abc import Iterable, Sequence
from urllib.parse import quote

from danseo.commandkit.layout import readable_url
from danseo.urls import host_of, web_url
from danseo_audit.answer.parts import Part
from danseo_audit.report import Audit, Quote

_WORDS_AT_EACH_END = 4
_ITEM_MARKER = re.compile(r"^(?:[-*+]|\d+[.)]) +")


def as_html(audit: Audit, parts: Sequence[Part]) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("danseo_audit"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(link=web_url, host=host_of, readable=readable_url, at_quote=link_to_quote, cut=_cut)
    numbered = enumerate(audit.statements, 1)
    rows = [(part, *(next(numbered) if part.is_statement else (0, None))) for part in parts]
    page = environment.get_template("audit.html").render(audit=audit, rows=rows)
    # Whatever encoding a shell then saves it in, the page reads the same.
    return page.encode("ascii", "xmlcharrefreplace").decode()


def link_to_quote(passage: Quote) -> str | None:
    """The page's address with a text fragment, which makes a browser scroll to the quote and mark it."""
    url = web_url(passage.url)
    is_row = passage.quote.startswith("|")
    # A term of a fragment cannot reach across two cells.
    text = max(passage.quote.split("|"), key=len) if is_row else _ITEM_MARKER.sub("", passage.quote)
    words = text.split()
    if not url or not words:
        return url
    is_short = len(words) <= 2 * _WORDS_AT_EACH_END
    terms = [words] if is_short else [words[:_WORDS_AT_EACH_END], words[-_WORDS_AT_EACH_END:]]
    whole, start = (",".join(map(_escaped, each)) for each in (terms, [words[:_WORDS_AT_EACH_END]]))
    # The second finds the place where a footnote's number or a line break spoils the first.
    return f"{url}#:~:" + "&".join(f"text={directive}" for directive in dict.fromkeys([whole, start]))


def _escaped(words: Sequence[str]) -> str:
    return quote(" ".join(words), safe="", errors="replace").replace("-", "%2D")


def _cut(text: str, marked: Iterable[str | None]) -> list[str]:
    """The text in pieces, of which every second one is to be highlighted."""
    terms = sorted({re.escape(term) for term in marked if term}, key=len, reverse=True)
    return re.split(rf"(?<!\d)({'|'.join(terms)})", text) if terms else [text]
