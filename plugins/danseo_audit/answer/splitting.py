"""Cutting the blocks of an answer into parts, each with the citations that stand in it."""

from collections.abc import Iterator, Sequence

from danseo.korean.text import sentences
from danseo_audit.answer.blocks import Block
from danseo_audit.answer.inline import Line, Segment, line_of
from danseo_audit.answer.parts import Part, source_line
from danseo_audit.answer.sources import Sources
from danseo_audit.answer.tables import rows_of
from danseo_audit.answer.wording import is_sentence, states_a_fact

_WRAPPED_LINE = 30


def parts_of(blocks: Sequence[Block], sources: Sources) -> Iterator[Part]:
    wanted: set[str] = set()
    for block in blocks:
        sources.start(block)
        if block.kind == "code":
            yield Part("code", str(block.lines[0][0]).rstrip(), block, block.line)
            continue
        for part in rows_of(block, sources) if block.kind == "table" else _prose(block, sources, wanted):
            wanted.update(citation.label for citation in part.citations if citation.label)
            yield part


def _prose(block: Block, sources: Sources, wanted: set[str]) -> Iterator[Part]:
    is_source, waiting = sources.take_numbered(block, wanted), list[Segment]()
    for number, segments in enumerate(block.lines, block.line):
        is_linked_heading = block.kind == "heading" and bool(line_of(segments).marks)
        if is_source or (not (waiting or is_linked_heading) and sources.take(segments)):
            yield source_line(segments, block, number)
        elif block.kind == "heading":
            line = line_of(segments)
            yield Part("heading", line.text, block, number, [mark.citation for mark in line.marks])
        elif segments is not block.lines[-1] and _is_wrapped(segments[-1]):
            waiting += [*segments, " "]
        else:
            yield from _sentences(line_of([*waiting, *segments]), block, number)
            waiting = []


def _is_wrapped(last: Segment) -> bool:
    """Whether an editor broke the line, and not the writer."""
    if not isinstance(last, str):
        return False
    return len(last) >= _WRAPPED_LINE and not is_sentence(last) and ":" not in last and not last.endswith((".", ")"))


def _sentences(line: Line, block: Block, number: int) -> Iterator[Part]:
    end, marks = 0, line.marks[::-1]
    texts = sentences(line.text)
    for place, text in enumerate(texts, 1):
        end = line.text.index(text, end) + len(text)
        own = []
        while marks and (marks[-1].position < end or place == len(texts)):
            own.append(marks.pop())
        is_statement = states_a_fact(text, is_cited=bool(own)) and not (block.is_label and not own)
        reaches_on = not is_statement or any(mark.is_in_words or mark.position < 0 for mark in own)
        yield Part("sentence", text, block, number, [mark.citation for mark in own], reaches_on, is_statement)
