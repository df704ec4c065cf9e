"""One line of an answer as its words, and the citations among them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from markdown_it.token import Token

from danseo import find_values
from danseo.korean.morphemes import analyze
from danseo.urls import host_of, is_url

_NUMBERS = r"\d{1,3}(?: ?[,，\-–~] ?\d{1,3}){0,20}"
_REFERENCE = (
    r"\[\^(?P<note>[^\[\]\s]{1,40})\]"
    rf"|[\[【［](?:(?i:출처|자료|source|web) ?:? ?)?(?P<numbers>{_NUMBERS})(?:†[^\]】]{{0,40}})?[\]】］]"
)
_BARE_URL = r"(?P<url>(?i:https?)://(?:[^\s<>()\[\]\"“”‘’《》「」（）|]|\([^\s()]{0,80}\))+)"
_CITATION = re.compile(f"{_REFERENCE}|{_BARE_URL}")
_AFTER_URL = re.compile(r"(?:(?<=[A-Za-z\d)])(?:에서?[는도]?|[을를은는이가와과의]|으?로|입니다|이다))?[.,;:!?'*。]*$")
_REFERENCE_TEXT = re.compile(r"\[([^\[\]^]*[^\[\]\d\s,–~^-][^\[\]]*)\](?=\[\d{1,3}\])")
_LEFTOVER_MARKUP = re.compile(r"\*\*|</?(?:sup|sub|small|b|strong|em|u)>")
_ONLY_A_LABEL = re.compile(
    r"\W*(?:\d{1,3}|(?:출처|링크|원문|근거|참고|source|link) ?\d*|(?:https?://|www\.)\S+)\W*", re.I
)
_OPENS_ASIDE = re.compile(
    r"(?:[(\[（] ?|[-–—] )?(?:(?:출처|참고|근거|자료|(?i:sources?)) ?[:：][^():.]{0,40})$|[(\[（]$|[-–—]$"
)
_CLOSES_ASIDE = re.compile(r"[^()\[\]（）]{0,30}[)\]）]")
_CODE_BRACKETS = str.maketrans("⟦⟧", "[]")
_BETWEEN_CITATIONS = re.compile(r"[\s,;·/、]*")
_LONGEST_RANGE = 20
_LOOK_BACK = 60


class Citation(NamedTuple):
    url: str | None = None
    label: str | None = None
    """What stands for a URL of the source list: the 3 of [3]."""
    text: str = ""
    """A link's own words."""


Segment = str | Citation


class Mark(NamedTuple):
    position: int
    citation: Citation
    is_in_words: bool = False
    """The link's text is part of the sentence, as in [공고](…)에 따르면."""


@dataclass
class Line:
    text: str = ""
    marks: list[Mark] = field(default_factory=list)


def segments_of(tokens: Sequence[Token]) -> list[list[Segment]]:
    """The text and the citations of each line of one paragraph or cell."""
    lines: list[list[Segment]] = [[]]
    words, target = "", None
    for token in [*tokens, Token("softbreak", "", 0)]:
        if token.type in ("text", "code_inline"):
            # Other brackets keep the [0] of code from being read as a citation.
            words += token.content if token.type == "text" else token.content.replace("[", "⟦").replace("]", "⟧")
        elif token.type == "link_open" and is_url(href := str(token.attrs["href"])) and "//" in href:
            lines[-1] += _in_plain_text(words)
            words, target = "", href
        elif token.type == "link_close" and target:
            lines[-1].append(Citation(url=target, text=_LEFTOVER_MARKUP.sub("", words).strip()))
            words, target = "", None
        elif token.type in ("softbreak", "hardbreak") and not target:
            lines[-1] += _in_plain_text(words)
            words = ""
            lines.append([])
    return [line for line in lines if line]


def _in_plain_text(text: str) -> Iterator[Segment]:
    text, position = _REFERENCE_TEXT.sub(r"\1", _LEFTOVER_MARKUP.sub("", text)), 0
    for match in _CITATION.finditer(text):
        yield from filter(None, [text[position : match.start()]])
        position = match.end()
        if match["url"]:
            url = match["url"][:-_LOOK_BACK] + _AFTER_URL.sub("", match["url"][-_LOOK_BACK:])
            position = match.start() + len(url)
            yield Citation(url=url)
        else:
            yield from (Citation(label=label) for label in _labels(match))
    yield from filter(None, [text[position:]])


def _labels(match: re.Match[str]) -> Iterator[str]:
    if match["note"]:
        yield unicodedata.normalize("NFKC", match["note"])
        return
    for part in re.split("[,，]", match["numbers"]):
        numbers = [int(number) for number in re.findall(r"\d+", part)]
        is_range = 0 < numbers[-1] - numbers[0] <= _LONGEST_RANGE
        yield from map(str, range(numbers[0], numbers[-1] + 1) if is_range else numbers)


def line_of(segments: Sequence[Segment]) -> Line:
    """The words, without the links that only name a source and without the brackets around those."""
    text, marks, after_label, is_bracket_open = "", [], False, False
    for segment, following in zip(segments, [*segments[1:], ""], strict=False):
        if isinstance(segment, str):
            if after_label and isinstance(following, Citation) and _BETWEEN_CITATIONS.fullmatch(segment):
                continue
            if is_bracket_open and (closing := _CLOSES_ASIDE.match(segment)):
                segment, is_bracket_open = segment[closing.end() :], False
            if after_label and text.endswith((".", "!", "?")) and segment:
                segment = " " + segment.lstrip(". ")
            text, after_label = text + segment, False
        elif _is_in_words(segment, text[-_LOOK_BACK:].rstrip(), following, after_label=after_label):
            marks.append(Mark(len(text), segment, is_in_words=True))
            text, after_label = text + (segment.text or host_of(segment.url or "")), False
        else:
            text = text.rstrip()
            if aside := _OPENS_ASIDE.search(text, max(len(text) - _LOOK_BACK, 0)):
                text, is_bracket_open = text[: aside.start()].rstrip(), aside[0][0] in "([（"
            marks.append(Mark(len(text) - 1, segment))
            after_label = True
    return Line(text.translate(_CODE_BRACKETS).rstrip(), marks)


def _is_in_words(citation: Citation, before: str, following: Segment, *, after_label: bool) -> bool:
    after = following if isinstance(following, str) else ""
    if citation.url and re.match("[가-힣]", after):
        return True
    if after_label or not citation.text or _ONLY_A_LABEL.fullmatch(citation.text):
        return False
    if any(value.end - value.start == len(citation.text) for value in find_values(citation.text)):
        return True
    if _OPENS_ASIDE.search(before) or before.endswith((".", "!", "?")):
        return False
    if not before or before.endswith(":"):
        return True
    last = analyze(before)[-1:]
    if last and last[0].last_tag in ("EF", "EC"):
        return False
    return bool(re.match(r" *\w", after)) or any(morpheme.last_tag.startswith(("J", "ETM")) for morpheme in last)
