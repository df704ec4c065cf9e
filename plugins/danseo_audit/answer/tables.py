"""The rows of an answer's table, read with their headers."""

import re
from collections.abc import Iterator, Sequence

from danseo.korean.cells import with_unit
from danseo_audit.answer.blocks import Block
from danseo_audit.answer.inline import Citation, Segment, line_of
from danseo_audit.answer.parts import Part, source_line
from danseo_audit.answer.sources import SOURCE_TITLE, Sources

_SAYS_NOTHING = re.compile(r"항목|내용|구분|비고|값|설명|세부 ?내용|주요 ?내용|상세|이름|명칭|대상|번호|#|")

Row = Sequence[Sequence[Segment]]


def rows_of(block: Block, sources: Sources) -> Iterator[Part]:
    head, *body = block.rows
    headers = [line_of(cell).text for cell in head]
    columns = [column for column, header in enumerate(headers) if not SOURCE_TITLE.fullmatch(header)]
    of_column = [_citations(cell) for cell in head]
    for row in filter(_names_sources, body):
        of_column = [[*above, *_citations(cell)] for above, cell in zip(of_column, row, strict=True)]
    yield Part("row", " | ".join(headers[column] for column in columns), block, block.line)
    for number, row in enumerate(body, block.line + 2):
        segments = [segment for cell in row for segment in (*cell, " ")]
        # Without a blank line above it, a line of sources is the table's last row.
        if _names_sources(row) or ((not any(row[1:]) or _is_number(row[0])) and sources.take(segments)):
            yield source_line(segments, block, number)
            continue
        texts = {column: line_of(row[column]).text.strip() for column in columns}
        cells = {column: text for column, text in texts.items() if re.search(r"\w", text)}
        cited = [_citations(cell) or above for cell, above in zip(row, of_column, strict=True)]
        for chosen, citations in _statements(list(cells), cited):
            claim = ", ".join(_labelled(headers[column], cells[column]) for column in chosen)
            text = " | ".join(cells[column] for column in chosen)
            yield Part("row", text, block, number, citations, is_statement=True, claim=claim)


def _statements(filled: list[int], cited: list[list[Citation]]) -> Iterator[tuple[list[int], list[Citation]]]:
    """A row is one statement. Where its cells cite different pages, as in a comparison, each cell is one."""
    others = filled[1:]
    if len({tuple(cited[column]) for column in others if cited[column]}) > 1:
        shared = [citation for column, own in enumerate(cited) if column not in others for citation in own]
        yield from (([filled[0], column], cited[column] or shared) for column in others)
    elif filled:
        yield filled, [citation for own in cited for citation in own]


def _citations(cell: Sequence[Segment]) -> list[Citation]:
    return [segment for segment in cell if isinstance(segment, Citation)]


def _names_sources(row: Row) -> bool:
    return bool(SOURCE_TITLE.fullmatch(line_of(row[0]).text)) and any(map(_citations, row[1:]))


def _is_number(cell: Sequence[Segment]) -> bool:
    return len(cell) == 1 and isinstance(cell[0], Citation) and cell[0].label is not None


def _labelled(header: str, cell: str) -> str:
    return cell if _SAYS_NOTHING.fullmatch(header) else f"{header}: {with_unit(header, cell)}"
