"""The lines of an answer that only name sources, and the numbers that they give to URLs."""

import re
from collections.abc import Sequence

from danseo_audit.answer.blocks import Block
from danseo_audit.answer.inline import Citation, Segment, line_of
from danseo_audit.answer.wording import is_sentence

_WORDS = "출처|참고|참조|근거|각주|주석|링크|인용|자료|문헌|원문|sources?|references?|citations?|links?|url|footnotes"
SOURCE_TITLE = re.compile(
    rf"\W*(?:(?:{_WORDS}|관련|주요|목록|참고한|기사|사이트|및|표)\W*){{0,3}}(?:{_WORDS})(?: ?목록)?\W*", re.I
)
_OPENS_SOURCES = re.compile(rf"\W*(?:(?:표 |참고 ?)?(?:{_WORDS}) ?){{1,2}}[:：]", re.I)
_NUMBERED = re.compile(r"\s*\(?(\d{1,3})[.)] ")


class Sources:
    """Reads the lines of an answer in order."""

    def __init__(self) -> None:
        self.urls: dict[str, list[str]] = {}
        """By label. A source without a link has an empty list."""
        self._is_in_list = False
        self._label: str | None = None

    def start(self, block: Block) -> None:
        self._label = block.number
        self._is_in_list &= block.kind != "heading"

    def take(self, segments: Sequence[Segment]) -> bool:
        """Whether the line belongs to the sources, and so states nothing."""
        words = "".join(segment for segment in segments if isinstance(segment, str))
        citations = [segment for segment in segments if isinstance(segment, Citation)]
        if not citations and SOURCE_TITLE.fullmatch(words):
            self._is_in_list, self._label = True, None
            return True
        first = segments[0]
        is_linked = any(citation.url for citation in citations)
        is_prose = is_sentence(line_of(segments).text if re.search(r"\w", words) else "")
        is_labelled = isinstance(first, Citation) and bool(first.label) and bool(is_linked or words.strip())
        is_source = (
            (is_labelled and (is_linked or not is_prose))
            or (self._is_in_list and not is_prose)
            or (self._is_in_list and is_linked and bool(self._label))
            or (bool(citations) and not is_prose and bool(_OPENS_SOURCES.match(words)))
            or (bool(citations) and not re.search(r"\w", words) and not any(is_sentence(c.text) for c in citations))
        )
        if is_source and isinstance(first, str) and (numbered := _NUMBERED.match(first)):
            self._label = numbered[1]
        if is_source:
            self._define(citations, is_listed=is_labelled or self._is_in_list)
        self._is_in_list &= is_source
        return is_source

    def take_numbered(self, block: Block, wanted: set[str]) -> bool:
        """An item such as `1. 제목 - URL`, in a list without a title, is a source if the answer cites its number."""
        segments = [segment for line in block.lines for segment in line]
        urls = [segment.url for segment in segments if isinstance(segment, Citation) and segment.url]
        is_wanted = block.number in wanted and block.number not in self.urls
        if not (is_wanted and urls) or is_sentence(line_of(segments).text):
            return False
        self.urls[block.number or ""] = urls
        return True

    def _define(self, citations: Sequence[Citation], *, is_listed: bool) -> None:
        for citation in citations:
            if citation.url and re.fullmatch(r"\[?\d{1,3}\]?", citation.text) and not self._label:
                self.urls.setdefault(citation.text.strip("[]"), []).append(citation.url)
            elif citation.url and self._label:
                self.urls.setdefault(self._label, []).append(citation.url)
            elif citation.label:
                self._label = citation.label
                if is_listed:
                    self.urls.setdefault(citation.label, [])
