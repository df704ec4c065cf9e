"""Plain text and Markdown."""

import re

from danseo import Page, Response
from danseo.markup import from_markup
from danseo.models.blocks import Block, Heading, Paragraph, Table
from danseo_web.block_reader import BlockReader
from danseo_web.hidden import drop_hidden
from danseo_web.lines import line_of

_MARKDOWN = re.compile(r"^(?:#{1,6} \S|\|? ?:?-{3,}:? ?\|)", re.MULTILINE)


def read_text(response: Response) -> Page:
    """Each line of plain text is a paragraph, as it stands. Text with a heading or a pipe table is Markdown."""
    is_markdown = "markdown" in response.content_type.lower() or _MARKDOWN.search(response.text)
    lines = map(line_of, response.text.splitlines())
    blocks = _markdown_blocks(response) if is_markdown else [Paragraph(line) for line in lines if line]
    if not blocks:
        return Page(state="empty", reason="the text is empty")
    return Page.from_blocks(blocks, title=blocks[0].text if isinstance(blocks[0], Heading) else None)


def _markdown_blocks(response: Response) -> list[Block]:
    from markdown_it import MarkdownIt

    markup = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"]).render(response.text)
    root = from_markup(markup, response).root
    drop_hidden(root)
    blocks = BlockReader().blocks(root)
    # Markdown makes the first row a header, even where it is the only one and holds the values.
    for table in (block for block in blocks if isinstance(block, Table) and len(block.rows) == 1):
        table.header_rows = 0
    return blocks
