"""The general reader of HTML."""

from collections.abc import Sequence

from danseo import Page, Response
from danseo.markup import REMOVED, Document, Element, parse
from danseo.models.blocks import Block, Heading, ItemList, Table, to_lines
from danseo.urls import web_url
from danseo_web.attachments import find_attachments
from danseo_web.block_reader import BlockReader
from danseo_web.boilerplate import drop_boilerplate, drop_controls, drop_small_print
from danseo_web.dates import find_date
from danseo_web.hidden import drop_hidden
from danseo_web.link_groups import drop_menus, drop_teasers
from danseo_web.loading import has_unfilled_data, read_loading_hints
from danseo_web.metadata import Metadata
from danseo_web.region import main_regions
from danseo_web.states import Outcome, PageText, judge_state
from danseo_web.text_sizes import measure
from danseo_web.titles import find_title


def read_html(response: Response) -> Page:
    document = parse(response)
    root, base = document.root, _base(document)
    head, hints = Metadata(root), read_loading_hints(root, base, len(response.body))

    drop_hidden(root)
    drop_boilerplate(root, document.main)
    attachments = find_attachments(root, base)
    regions = _regions(document)
    reader = BlockReader()
    blocks = [block for region in regions for block in reader.blocks(region)]

    title = find_title(head, root, blocks)
    date = find_date(head, root, lambda: to_lines(blocks if regions == [root] else BlockReader().blocks(root)))
    is_post = bool(date or attachments or document.main)
    outcome = judge_state(_page_text(regions, blocks, [title or "", head.title], is_post), hints)
    if document.is_too_deep:
        outcome = Outcome("truncated" if blocks else "error", "the markup is nested too deeply to read to its end")
    has_data = any(isinstance(block, Table | ItemList) for block in blocks)
    is_unfilled = hints.has_scripts and any(map(has_unfilled_data, regions))
    if not response.truncated:  # where the last line must stay the last, to be known as unfinished
        blocks += _unnamed([attachment.name for attachment in attachments], blocks)
    return Page.from_blocks(
        blocks,
        title=title,
        date=date,
        attachments=attachments,
        unloaded_tables=is_unfilled or (hints.has_paging and has_data),
        **outcome._asdict(),
    )


def _base(document: Document) -> str:
    stated = next((base.get("href") for base in document.root.iter("base") if base.get("href")), None)
    return (stated and web_url(stated, document.url or None)) or document.url


def _regions(document: Document) -> list[Element]:
    root = document.root
    drop_teasers(root, measure(root))
    sizes = measure(root)
    known = [element for element in document.main if element in sizes and element.tag != REMOVED]
    regions = known or main_regions(root, sizes)
    for region in regions:
        drop_controls(region, sizes)
        if not known:
            drop_small_print(region, sizes)
            drop_menus(region, sizes)
    return regions


def _page_text(regions: Sequence[Element], blocks: Sequence[Block], titles: Sequence[str], is_post: bool) -> PageText:
    fields = (field for region in regions for field in region.iter("input"))
    return PageText(
        titles=[*titles, *[block.text for block in blocks if isinstance(block, Heading)][:3]],
        lines=to_lines(block for block in blocks if not isinstance(block, Heading)),
        is_post=is_post,
        has_table=any(isinstance(block, Table) and len(block.rows) > block.header_rows for block in blocks),
        asks_password=any(field.get("type", "").lower() == "password" for field in fields),
        has_images=any(region.find(".//img") is not None for region in regions),
    )


def _unnamed(names: Sequence[str], blocks: Sequence[Block]) -> list[Block]:
    """The names of the attachments that stand outside the text, since a notice often says no more than they do."""
    text = "\n".join(to_lines(blocks)) if names else ""
    missing = [name for name in names if name not in text]
    return [ItemList(items=missing)] if missing else []
