"""A part of an answer: a heading, a sentence, a table row, a line of sources or code."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from danseo_audit.answer.blocks import Block
from danseo_audit.answer.inline import Citation, Segment


@dataclass(eq=False)
class Part:
    kind: Literal["heading", "sentence", "row", "sources", "code"]
    text: str
    block: Block
    line: int
    citations: list[Citation] = field(default_factory=list)
    reaches_on: bool = False
    """Its citation introduces what follows, as in [공고](…)에 따르면."""
    is_statement: bool = False
    claim: str = ""
    """A row with its headers. Empty if the text says it all."""
    urls: list[str] = field(default_factory=list)
    unknown_labels: list[str] = field(default_factory=list)


def source_line(segments: Sequence[Segment], block: Block, number: int) -> Part:
    words = (s if isinstance(s, str) else f"[{s.label}]" if s.label else s.text or s.url or "" for s in segments)
    return Part("sources", "".join(words), block, number, [s for s in segments if isinstance(s, Citation)])
