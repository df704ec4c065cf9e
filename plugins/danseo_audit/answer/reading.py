"""Which citations cover each statement of an answer."""

import unicodedata
from collections.abc import Sequence
from itertools import groupby, pairwise

import click

from danseo import InputError
from danseo_audit.answer.blocks import blocks_of
from danseo_audit.answer.inline import Citation
from danseo_audit.answer.parts import Part
from danseo_audit.answer.sources import Sources
from danseo_audit.answer.splitting import parts_of

MAX_CHARS = 100_000
MAX_STATEMENTS = 1000
MAX_STATEMENT_CHARS = 2000

Covering = dict[Part, list[Citation]]


def read_answer(answer: str) -> list[Part]:
    if len(answer) > MAX_CHARS:
        raise InputError(f"the answer is longer than {MAX_CHARS:,} characters. Audit it in parts.")
    if "\0" in answer:
        raise InputError("the answer is not text. Give it as Markdown or plain text.")
    answer = unicodedata.normalize("NFC", click.unstyle(answer).encode(errors="replace").decode()).lstrip("\ufeff")
    if not answer.strip():
        raise InputError("the answer is empty. Give its text, with its links.")
    sources = Sources()
    parts = list(parts_of(list(blocks_of(answer.replace("\r\n", "\n").replace("\r", "\n"))), sources))
    statements = [part for part in parts if part.is_statement]
    if len(statements) > MAX_STATEMENTS:
        raise InputError(f"the answer has more than {MAX_STATEMENTS:,} statements. Audit it in parts.")
    if long := next((part for part in statements if len(part.claim or part.text) > MAX_STATEMENT_CHARS), None):
        raise InputError(f"line {long.line} has a sentence of over {MAX_STATEMENT_CHARS:,} characters. Split it.")

    covering = {part: part.citations for part in statements if part.citations}
    _cover_within_blocks(parts, covering)
    _cover_from_above(parts, covering)
    _cover_from_source_lines(parts, covering)
    for part, citations in covering.items():
        urls = (url for c in citations for url in ([c.url] if c.url else sources.urls.get(c.label or "", [])))
        part.urls = list(dict.fromkeys(urls))
        part.unknown_labels = list(
            dict.fromkeys(c.label for c in citations if c.label and not sources.urls.get(c.label))
        )
    return parts


def _cover_within_blocks(parts: Sequence[Part], covering: Covering) -> None:
    """A citation covers the sentences before it in its paragraph, and those after it if it introduces them."""
    for _, grouped in groupby((part for part in parts if part.kind in ("sentence", "sources")), lambda p: id(p.block)):
        block, citations = list(grouped), list[Citation]()
        for part in reversed(block):
            citations = [] if _defines_label(part) else part.citations or citations
            _cover([part], citations, covering)
        citations = []
        for part in block:
            if part.citations:
                citations = part.citations if part.reaches_on else []
            _cover([part], citations, covering)


def _cover_from_above(parts: Sequence[Part], covering: Covering) -> None:
    """A heading's citation covers its section, an item's the items under it, and a lead-in's its list or table."""
    section: list[Citation] = []
    above: list[Part] = []
    for part in parts:
        block = part.block
        if part.kind == "heading":
            section, above = part.citations, []
        above = [p for p in above if p.block is block or _leads_in(p, part)]
        nearest = next((p.citations for p in reversed(above) if p.block is not block and p.citations), section)
        _cover([part], nearest, covering)
        if part.kind == "sentence":
            above = [*(p for p in above if p.block is not block), part]


def _leads_in(earlier: Part, part: Part) -> bool:
    one, other = earlier.block, part.block
    if one.kind == "item":
        return one.group == other.group and one.depth < other.depth
    is_next = other.group == one.group + 1
    return is_next and (earlier.text.endswith(":") or (other.kind != "paragraph" and earlier.reaches_on))


def _cover_from_source_lines(parts: Sequence[Part], covering: Covering) -> None:
    """Lines of sources cover the table, list or paragraph before them, or all since the last citation of any kind."""
    runs = [list(run) for _, run in groupby(parts, lambda part: part.kind == "sources")]
    if runs and runs[-1][0].kind == "sources" and not any(p.citations for run in runs[:-1] for p in run):
        _cover(parts, [citation for part in runs[-1] for citation in part.citations if citation.url], covering)
        return
    for before, run in pairwise(runs):
        if run[0].kind != "sources" or any(map(_defines_label, run)):
            continue
        start = max((place for place, part in enumerate(before) if part.kind == "heading"), default=0)
        section, block = before[start:], run[0].block
        is_cited = any(part.citations for part in section)
        if block.depth > 1:
            start = max((n for n, part in enumerate(section) if part.block.depth < block.depth), default=0)
            section = section[start:]
        elif is_cited:
            # Under a title, they are the list of the whole answer and not of its last paragraph.
            section = [part for part in section if part.block.group == before[-1].block.group and run[0].citations]
        _cover(section, [citation for part in run for citation in part.citations], covering)


def _defines_label(part: Part) -> bool:
    has_label = part.block.number is not None or any(citation.label for citation in part.citations)
    return part.kind == "sources" and has_label and any(citation.url for citation in part.citations)


def _cover(parts: Sequence[Part], citations: list[Citation], covering: Covering) -> None:
    for part in parts:
        if citations and part.is_statement:
            covering.setdefault(part, citations)
