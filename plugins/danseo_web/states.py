"""Telling content from the pages that stand in for it.

The phrases of a block or an error also occur in articles, so they count only where little else is said.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from danseo.korean.text import sentences
from danseo.models.page import PageState
from danseo_web.notices import WAITING, notice_in
from danseo_web.signs import Signs

_LOGIN_TITLE = re.compile(r"로그인|\b(?:log|sign) ?in\b|계정$|본인 ?인증", re.IGNORECASE)
_SENTENCE = re.compile(r"[가-힣][다요오음함임됨][.!?]|[가-힣](?:다|세요)$|[a-z][.!?](?:\s|$)")
_REPORT = re.compile(r"(?<!니)다\.(?:\s|$)")
_APOLOGY = re.compile(r"죄송|불편을|sorry", re.IGNORECASE)
# In characters of the text that is left without the chrome.
_LONGEST_STAND_IN = 2000
_LONGEST_NOTICE = 700
_LONGEST_DATED_NOTICE = 100
_LONGEST_SHELL = 200
_LONGEST_LABEL = 25


class Reading(NamedTuple):
    """What is left of a page without its chrome."""

    titles: Sequence[str]
    """Its own, its window's, and its first headings."""
    lines: Sequence[str]
    """Without headings."""
    is_post: bool
    """It has a date, attachments, or a body that a site's rule found."""
    has_table: bool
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


def judge_state(reading: Reading, signs: Signs) -> Outcome:
    if reading.size > _LONGEST_STAND_IN:
        return _OK
    if signs.has_challenge and not reading.is_post:
        return Outcome("blocked", "the site shows a bot check")
    if signs.frameset:
        return Outcome("shell", "the content is in a frame", signs.frameset)
    if signs.refresh and reading.size < _LONGEST_SHELL and not _notice(reading, signs):
        return Outcome("shell", "the page forwards to another", signs.refresh)
    if any(map(_REPORT.search, reading.lines)):
        return _OK
    is_thin = reading.size < _LONGEST_SHELL and not reading.has_table and not any(map(_SENTENCE.search, reading.said))
    is_bare_form = reading.size < _LONGEST_SHELL and not reading.is_post
    is_login = any(map(_LOGIN_TITLE.search, reading.titles)) and not reading.is_post
    if (reading.asks_password and (is_login or is_thin or is_bare_form)) or (is_login and is_thin):
        return _LOGIN_FORM
    if notice := _notice(reading, signs):
        return notice
    if is_thin:
        return _without_sentences(reading, signs)
    is_around_app = signs.has_empty_mount and signs.is_heavy and not (reading.is_post or reading.has_table)
    return _SCRIPTED if is_around_app and reading.size < _LONGEST_NOTICE else _OK


def _notice(reading: Reading, signs: Signs) -> Outcome | None:
    prose = sum(len(line) for line in reading.lines if len(line) > _LONGEST_LABEL or _SENTENCE.search(line))
    if prose > (_LONGEST_DATED_NOTICE if reading.is_post else _LONGEST_NOTICE):
        return None
    prominent = [*reading.titles, *(() if reading.said else signs.alerts)]
    # A notice is often one sentence on two lines.
    in_text = [*_counted(reading.lines), *_counted([" ".join(reading.lines)])]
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


def _without_sentences(reading: Reading, signs: Signs) -> Outcome:
    """A few words at most, which may still be all that the page has to say."""
    has_words = bool(reading.said)
    if has_words and reading.is_post:
        return Outcome("ok", "the post has few words, and its images were not read") if reading.has_images else _OK
    if signs.has_scripts and signs.has_empty_mount:
        return _SCRIPTED
    if frame := signs.own_iframe or (None if has_words or signs.is_heavy else signs.iframe):
        return Outcome("shell", "the content is in a frame", frame)
    if signs.location and not has_words and not signs.is_heavy:
        return Outcome("shell", "a script forwards to another page", signs.location)
    is_waiting = any(map(WAITING.search, [*reading.lines, signs.noscript]))
    if signs.has_scripts and not reading.is_post and (is_waiting or signs.is_heavy or not has_words):
        return _SCRIPTED
    if has_words:
        return _OK
    return Outcome("empty", "the page has images but no text" if reading.has_images else "the page has no text")
