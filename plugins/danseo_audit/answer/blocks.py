"""An answer's Markdown as a flat list of headings, paragraphs, items and tables."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.token import Token

from danseo.files import unfenced
from danseo.urls import without_credentials
from danseo_audit.answer.inline import Segment, segments_of

# As a link definition, [1]: would turn the two citations of [1][2] into one link.
_DEFINES_SOURCE = re.compile(r"^( {0,3}\[(?:\^[^\]\s]+|\d+)\]): *", re.MULTILINE)
_HTML_LINK = re.compile(r"""<a href=["']([^"'<>\s]+)["'][^<>]{0,200}>([^<>]{0,300})</a>""")
_BREAK = re.compile(r"<br ?/?>")
_URL = re.compile(r"(?i:https?)://[^\s<>`\]]+")
# Its underscores are no emphasis.
_BARE_URL = re.compile(rf"(?<![<`]){_URL.pattern}")
_LABEL = re.compile(r"\*\*[^*:]{0,39}[^*.다요]\*\*:?")
_DEEPEST = 30
_BULLET = re.compile(r"^( *)[•◦▪] +", re.MULTILINE)


@dataclass
class Block:
    kind: Literal["heading", "paragraph", "item", "table", "code"]
    line: int
    """Where it starts in the answer, from 1."""
    group: int
    """The same for all that stands in one list or quotation."""
    depth: int = 0
    """A heading's level, or how many lists an item lies in."""
    number: str | None = None
    """Of an item in a numbered list."""
    lines: list[list[Segment]] = field(default_factory=list)
    rows: list[list[list[Segment]]] = field(default_factory=list)
    """A table's cells, the headers first."""
    is_label: bool = False
    """A short paragraph that is all bold and no sentence, which serves as a heading."""


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        """Any link is a citation. Whether it may be opened is for the fetch to say."""
        return True


def blocks_of(answer: str) -> Iterator[Block]:
    tokens = iter(_Parser("js-default", {"maxNesting": _DEEPEST}).parse(_as_plain_markdown(answer)))
    group, depth, number = 0, 0, None
    for token in tokens:
        group += token.level == 0 and token.nesting >= 0
        line = token.map[0] + 1 if token.map else 0
        if token.type.endswith(("list_open", "list_close")):
            depth += token.nesting
        elif token.type == "list_item_open":
            number = token.info or None
        elif token.type in ("fence", "code_block"):
            yield Block("code", line, group, depth, lines=[[token.content]])
        elif token.type == "table_open":
            yield Block("table", line, group, depth, rows=_rows(tokens))
        elif token.type == "heading_open":
            yield Block("heading", line, group, int(token.tag[1]), lines=segments_of(next(tokens).children or []))
        elif token.type == "inline":
            lines, is_label = segments_of(token.children or []), not depth and bool(_LABEL.fullmatch(token.content))
            yield Block("item" if depth else "paragraph", line, group, depth, number, lines, is_label=is_label)
            number = None


def _rows(tokens: Iterator[Token]) -> list[list[list[Segment]]]:
    rows: list[list[list[Segment]]] = []
    for token in takewhile(lambda token: token.type != "table_close", tokens):
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "inline":
            rows[-1].append([segment for line in segments_of(token.children or []) for segment in line])
    return rows


def _as_plain_markdown(answer: str) -> str:
    """Without the habits of chats that the parser would misread. Every line keeps its number."""
    if re.match(r"```(?:markdown|md)\n", answer) and answer.count("```") == 2:
        answer = "\n" + unfenced(answer)
    answer = _HTML_LINK.sub(r"[\2](<\1>)", _DEFINES_SOURCE.sub(r"\1 ", answer))
    answer = _BULLET.sub(r"\1- ", _BREAK.sub(" ", answer))
    answer = _URL.sub(lambda url: without_credentials(url[0]), answer)
    return _BARE_URL.sub(lambda url: re.sub(r"(?<!\\)_", r"\\_", url[0]), answer)
