"""The shape of what `fetch_report` gives, for its JSON Schema."""

from pydantic import Field

from danseo.models.blocks import TaggedBlock
from danseo.models.excerpt import Excerpt
from danseo.models.page import BrowserMode, Page


class PageReport(Excerpt, Page):
    """A page, or a part of it, with the keys of agbrowse's `fetch`."""

    blocks: list[TaggedBlock] = Field(default_factory=list, exclude=True)
    ok: bool
    page_verdict: str = Field(alias="verdict")
    summary: str
    browser_mode: BrowserMode
    browser_session: str
    identity: str
    chrome_used: bool
    chrome_required: bool
    safety_flags: list[str]
    evidence: list[str]
    metadata: None
    content_bytes: int
    content_limit_bytes: int
    content_truncated: bool
