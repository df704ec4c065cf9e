"""From a response to a page, through the extractors."""

from http.client import responses

from danseo._fetch.chain import Chain
from danseo._logging import timed
from danseo._net.deadline import Deadline
from danseo.hookspecs.extractors import Extractor
from danseo.models.http import Response
from danseo.models.page import Page, PageState
from danseo.runtime import Runtime
from danseo.urls import web_url

_STATE_OF_STATUS: dict[int, PageState] = {
    401: "login", 402: "login",
    403: "blocked", 429: "blocked", 451: "blocked",
    404: "not-found", 410: "not-found",
}  # fmt: skip
# What an extractor reads in a page says more than the status or the length of its response.
_DIAGNOSES = ("login", "blocked", "not-found")
_PARTIAL_CONTENT = 206
_MOST_LOST = 0.3
_GARBLED = "much of the text is U+FFFD, as when its bytes are not in the encoding that it states"


@timed("extract")
def extract_page(
    runtime: Runtime, response: Response, selector: str | None = None, deadline: Deadline | None = None
) -> Page:
    """`deadline` is that of the page, if it was fetched."""
    chain = Chain(runtime, deadline)
    page = chain.read(runtime.registry.all(Extractor), response)
    if selector is not None and page.is_evidence:
        page = _selected(chain, page, response, selector)
    page = page.model_copy(
        update={
            "url": response.url,
            "final_url": response.url,
            "title": page.title or response.filename,
            "fetched_at": response.fetched_at,
        }
    )
    if not 200 <= response.status < 300:
        return _as_error_page(page, response)
    if page.is_evidence and _is_garbled(page.content):
        return page.model_copy(update={**_text_of(Page(state="error")), "state": "error", "reason": _GARBLED})
    if response.truncated or response.status == _PARTIAL_CONTENT:
        return _as_cut_off(page)
    return page


def canonical_url(runtime: Runtime, url: str) -> str:
    """The one URL to fetch for the document at `url`."""
    if (parsed := web_url(url)) is None:
        return url
    for extractor in runtime.registry.all(Extractor):
        if extractor.canonical_url is None:
            continue
        with runtime.registry.contained(extractor):
            given: object = extractor.canonical_url(parsed)
            if isinstance(given, str) and (canonical := web_url(given)):
                return canonical
            if given is not None:
                runtime.registry.blame(extractor, "gave a canonical URL that is not an http(s) URL")
    return parsed


def _selected(chain: Chain, page: Page, response: Response, selector: str) -> Page:
    """The page with the text of one element. Its title, date and attachments stay those of the whole."""
    from danseo.markup import is_html

    if not is_html(response):
        return page.model_copy(update={"warnings": [*page.warnings, "the selector is ignored, as this is no HTML"]})
    part = chain.read_element(response, selector)
    if part.state in ("timeout", "too-large", "error") and not part.content:
        return part
    missing = {} if part.content else {"state": "empty", "reason": f"the selector {selector!r} finds no text"}
    return page.model_copy(update={**_text_of(part), **missing})


def _is_garbled(text: str) -> bool:
    """Hangul in the wrong encoding leaves stray letters among the U+FFFD, so well under half is already unreadable."""
    lost = text.count("\ufffd")
    return lost > 0 and lost > _MOST_LOST * (lost + sum(map(str.isalpha, text)))


def _text_of(page: Page) -> dict[str, object]:
    return {field: getattr(page, field) for field in ("blocks", "content", "tables", "lists", "links")}


def _as_error_page(page: Page, response: Response) -> Page:
    state = _STATE_OF_STATUS.get(response.status, "error")
    reason = f"HTTP {response.status} {responses.get(response.status, '')}".strip()
    if response.status == 429:
        reason = f"rate limit: {reason}"
    elif page.state in _DIAGNOSES:
        state, reason = page.state, f"{reason}: {page.reason}" if page.reason else reason
    if response.retry_after:
        reason += f"; the site asks for a wait of {response.retry_after:.0f} s"
    named = {part.text for part in page.unread}
    warnings = [warning for warning in page.warnings if warning not in named]
    parts: dict[str, object] = {"follow": None, "next": None, "attachments": [], "links": [], "unread": []}
    return page.model_copy(update={"state": state, "reason": reason, "warnings": warnings, **parts})


def _as_cut_off(page: Page) -> Page:
    if page.state in _DIAGNOSES or page.follow:
        return page
    # A truncated page is evidence, which the text of a shell must not become.
    unread = {} if page.is_evidence else _text_of(Page(state="empty"))
    return page.model_copy(update={"state": "truncated", "reason": "the response ended before the page did", **unread})
