"""A page as Danseo read it, and the limits that it is read under."""

import datetime as dt
from collections.abc import Sequence
from typing import Any, Literal, Self

from pydantic import Field

from danseo.models.attempt import Attempt
from danseo.models.base import Model
from danseo.models.blocks import Block, ItemList, Table, TaggedBlock, to_markdown

PageState = Literal[
    "ok", "shell", "blocked", "login", "not-found", "empty", "truncated",
    "timeout", "too-large", "unsupported", "refused", "error",
]  # fmt: skip
BrowserMode = Literal["never", "auto", "required"]

_VERDICTS: dict[PageState, str] = {
    "ok": "strong_ok",
    "truncated": "weak_ok",
    "shell": "browser_required",
    "empty": "browser_required",
    "blocked": "blocked",
    "refused": "blocked",
    "login": "auth_required",
    "unsupported": "unsupported",
    "too-large": "unsupported",
}


def verdict_of(state: PageState) -> str:
    """The state in agbrowse's vocabulary."""
    return _VERDICTS.get(state, "error")


class Attachment(Model):
    url: str
    name: str = ""


class Link(Model):
    text: str
    url: str


class Unread(Model):
    """A part of a page that was seen but not read."""

    kind: str
    """Such as `closed-tab`, `frame`, `next-page`, `picture`, `scanned-pages` or `attachment`."""
    text: str
    """A sentence that names the part. It is among the page's warnings too."""
    url: str | None = None


class Page(Model):
    url: str = ""
    """The URL that was asked for."""
    final_url: str = ""
    """Where the text came from, after redirects and frames."""
    state: PageState
    reason: str | None = None
    title: str | None = None
    date: dt.date | None = None
    content: str = ""
    tables: list[Table] = Field(default_factory=list)
    lists: list[ItemList] = Field(default_factory=list)
    attachments: list[Attachment] = Field(default_factory=list)
    follow: str | None = None
    """The URL that holds a shell's content."""
    unloaded_tables: bool = False
    """The page has a table or list that a script fills or pages through."""
    source: str = "fetch"
    """`fetch`, `browser`, `backend` (opened by a search backend) or `host` (handed in by the caller)."""
    extractor: str | None = None
    fetched_at: dt.datetime | None = None
    warnings: list[str] = Field(default_factory=list)
    attempts: list[Attempt] = Field(default_factory=list)
    """Each request that was made for the page."""
    links: list[Link] = Field(default_factory=list)
    """The links in the content, in order."""
    next: str | None = None
    """The URL of the following page of a list or an article."""
    unread: list[Unread] = Field(default_factory=list)
    blocks: list[TaggedBlock] = Field(default_factory=list, repr=False)
    """The structure that `content` was written from. It is ignored if `content` has been changed since."""

    @classmethod
    def from_blocks(cls, blocks: Sequence[Block], *, state: PageState = "ok", **fields: Any) -> Self:
        """A page whose `blocks`, `content`, `tables` and `lists` agree with each other."""
        fields["warnings"] = [*fields.get("warnings", ()), *(part.text for part in fields.get("unread", ()))]
        tables = [block for block in blocks if isinstance(block, Table)]
        lists = [block for block in blocks if isinstance(block, ItemList)]
        if cut := [str(number) for number, table in enumerate(tables, 1) if table.truncated]:
            warning = f"table {', '.join(cut)} is cut: with merged cells repeated, it passes the limit on cells or text"
            fields["warnings"] = [*fields["warnings"], warning]
        return cls(state=state, content=to_markdown(blocks), tables=tables, lists=lists, blocks=[*blocks], **fields)

    @property
    def is_evidence(self) -> bool:
        return self.state in ("ok", "truncated")

    @property
    def verdict(self) -> str:
        return verdict_of(self.state)


class FetchOptions(Model):
    browser: BrowserMode = "never"
    timeout_ms: int = Field(default=15_000, gt=0)
    max_bytes: int = Field(default=20_000_000, gt=0)
    allow_private_network: bool = False
    fresh: bool = False
    """Skip the page cache."""
    selector: str | None = None
    """Read only the first element of an HTML page that this CSS selector matches."""
