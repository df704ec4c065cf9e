"""The extractors of last resort, for any HTML and any text. Their readers are imported on first use."""

from danseo import Extractor, Page, Response
from danseo.hookspecs.extractors import Below
from danseo.markup import is_html, is_text

_TEXT_LABELS = ("text/", "json", "xml", "octet-stream")


def _html(response: Response, _below: Below) -> Page | None:
    from danseo_web.reader import read_html

    return read_html(response) if is_html(response) else None


def _text(response: Response, _below: Below) -> Page | None:
    from danseo_web.plaintext import read_text

    label = response.content_type.lower()
    may_be_text = not label or any(part in label for part in _TEXT_LABELS)
    return read_text(response) if may_be_text and is_text(response) else None


EXTRACTORS = [
    Extractor(name="html", priority=-100, extract=_html),
    Extractor(name="text", priority=-110, extract=_text),
]
