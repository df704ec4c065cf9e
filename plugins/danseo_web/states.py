"""Decides whether a page has content, or is a shell, a block, a login form or an error page.

The phrases of a block or an error also occur in articles, so they count only where little else is said.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from danseo.korean.text import sentences
from danseo.models.page import PageState
from danseo_web.loading import LoadingHints
from danseo_web.notices import WAITING, notice_in

_LOGIN_TITLE = re.compile(r"로그인|\b(?:log|sign) ?in\b|계정$|본인 ?인증", re.IGNORECASE)
_SENTENCE = re.compile(r"[가-힣][다요오음함임됨][.!?]|[가-힣](?:다|세요)$|[a-z][.!?](?:\s|$)")
_REPORT = re.compile(r"(?<!니)다\.(?:\s|$)")
_APOLOGY = re.compile(r"죄송|불편을|sorry", re.IGNORECASE)
# In characters of the text that is left without the boilerplate.
_LONGEST_WITHOUT_CONTENT = 2000
_LONGEST_NOTICE = 700
_LONGEST_DATED_NOTICE = 100
_LONGEST_SHELL = 200
_LONGEST_LABEL = 25


class PageText(NamedTuple):
    """What is left of a page without its boilerplate."""

    titles: Sequence[str]
    """Its own, its window's, and its first headings."""
    lines: Sequence[str]
    """Without headings."""
    is_post: bool
    """It has a date, attachments, or a body that a site's rule found."""
    has_table: bool
    has_list: bool
    asks_password: bool
    has_images: bool

    @property
    def size(self) -> int:
        return sum(map(len, self.lines))

    @property
    def said(self) -> list[str]:
        return [line for line in self.lines if line not in self.titles and not WAITING.search(line)]


class Outcome(NamedTuple):
    state: PageState
    reason: str | None = None
    follow: str | None = None


_OK = Outcome("ok")
_LOGIN_FORM = Outcome("login", "the page is a login form")
_SCRIPTED = Outcome("shell", "a script fills the page")


def judge_state(page: PageText, hints: LoadingHints) -> Outcome:
    if page.size > _LONGEST_WITHOUT_CONTENT:
        return _OK
    if hints.has_challenge and not page.is_post:
        return Outcome("blocked", "the site shows a bot check")
    if hints.frameset:
        return Outcome("shell", "the content is in a frame", hints.frameset)
    if hints.refresh and page.size < _LONGEST_SHELL and not _notice(page, hints):
        return Outcome("shell", "the page forwards to another", hints.refresh)
    if any(map(_REPORT.search, page.lines)):
        return _OK
    is_thin = (
        page.size < _LONGEST_SHELL
        and not (page.has_table or page.has_list)
        and not any(map(_SENTENCE.search, page.said))
    )
    is_bare_form = page.size < _LONGEST_SHELL and not page.is_post
    is_login = any(map(_LOGIN_TITLE.search, page.titles)) and not page.is_post
    if (page.asks_password and (is_login or is_thin or is_bare_form)) or (is_login and is_thin):
        return _LOGIN_FORM
    if notice := _notice(page, hints):
        return notice
    if is_thin:
        return _without_sentences(page, hints)
    is_around_app = hints.has_empty_mount and hints.is_large and not (page.is_post or page.has_table or page.has_list)
    return _SCRIPTED if is_around_app and page.size < _LONGEST_NOTICE else _OK


def _notice(page: PageText, hints: LoadingHints) -> Outcome | None:
    prose = sum(len(line) for line in page.lines if len(line) > _LONGEST_LABEL or _SENTENCE.search(line))
    if prose > (_LONGEST_DATED_NOTICE if page.is_post else _LONGEST_NOTICE):
        return None
    prominent = [*page.titles, *(() if page.said else hints.alerts)]
    # A notice is often one sentence on two lines.
    in_text = [*_counted(page.lines), *_counted([" ".join(page.lines)])]
    for text, sentences_before in (*((text, 0) for text in prominent), *in_text):
        if notice := notice_in(text, sentences_before):
            return Outcome(notice.state, f"{notice.reason}: {text[:100]}")
    return None


def _counted(lines: Sequence[str]) -> Iterator[tuple[str, int]]:
    """Each sentence or label, and how many sentences other than apologies come before it."""
    count = 0
    for text in (sentence for line in lines for sentence in sentences(line)):
        yield text, count
        count += bool(_SENTENCE.search(text) and not _APOLOGY.search(text))


def _without_sentences(page: PageText, hints: LoadingHints) -> Outcome:
    """The state of a page with a few words at most. Those words may be its whole content."""
    has_words = bool(page.said)
    if has_words and page.is_post:
        return Outcome("ok", "the post has few words, and its images were not read") if page.has_images else _OK
    if hints.has_scripts and hints.has_empty_mount:
        return _SCRIPTED
    if frame := hints.own_iframe or (None if has_words or hints.is_large else hints.iframe):
        return Outcome("shell", "the content is in a frame", frame)
    if hints.location and not has_words and not hints.is_large:
        return Outcome("shell", "a script forwards to another page", hints.location)
    is_waiting = any(map(WAITING.search, [*page.lines, hints.noscript]))
    if hints.has_scripts and not page.is_post and (is_waiting or hints.is_large or not has_words):
        return _SCRIPTED
    if has_words:
        return _OK
    return Outcome("empty", "the page has images but no text" if page.has_images else "the page has no text")
