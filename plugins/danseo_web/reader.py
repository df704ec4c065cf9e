"""The general reader of HTML."""

from collections.abc import Sequence

from danseo import Page, Response
from danseo.markup import REMOVED, Document, Element, parse
from danseo.models.blocks import Block, Heading, ItemList, Table, to_lines
from danseo.urls import web_url
from danseo_web.attachments import find_attachments
from danseo_web.chrome import drop_chrome, drop_controls, drop_small_print
from danseo_web.dates import find_date
from danseo_web.flow import Flow
from danseo_web.head import Head
from danseo_web.links import drop_menus, drop_teasers
from danseo_web.region import main_regions
from danseo_web.signs import has_unfilled_data, read_signs
from danseo_web.states import Outcome, Reading, judge_state
from danseo_web.titles import find_title
from danseo_web.unseen import drop_unseen
from danseo_web.weights import weigh


def read_html(response: Response) -> Page:
    document = parse(response)
    root, base = document.root, _base(document)
    head, signs = Head(root), read_signs(root, base, len(response.body))

    drop_unseen(root)
    drop_chrome(root, document.main)
    attachments = find_attachments(root, base)
    regions = _regions(document)
    flow = Flow()
    blocks = [block for region in regions for block in flow.blocks(region)]

    title = find_title(head, root, blocks)
    date = find_date(head, root, lambda: to_lines(blocks if regions == [root] else Flow().blocks(root)))
    is_post = bool(date or attachments or document.main)
    outcome = judge_state(_reading(regions, blocks, [title or "", head.title], is_post), signs)
    if document.is_too_deep:
        outcome = Outcome("truncated" if blocks else "error", "the markup is nested too deeply to read to its end")
    has_data = any(isinstance(block, Table | ItemList) for block in blocks)
    is_unfilled = signs.has_scripts and any(map(has_unfilled_data, regions))
    if not response.truncated:  # where the last line must stay the last, to be known as unfinished
        blocks += _unnamed([attachment.name for attachment in attachments], blocks)
    return Page.from_blocks(
        blocks,
        title=title,
        date=date,
        attachments=attachments,
        unloaded_tables=is_unfilled or (signs.has_paging and has_data),
        **outcome._asdict(),
    )


def _base(document: Document) -> str:
    stated = next((base.get("href") for base in document.root.iter("base") if base.get("href")), None)
    return (stated and web_url(stated, document.url or None)) or document.url


def _regions(document: Document) -> list[Element]:
    root = document.root
    drop_teasers(root, weigh(root))
    weights = weigh(root)
    known = [element for element in document.main if element in weights and element.tag != REMOVED]
    regions = known or main_regions(root, weights)
    for region in regions:
        drop_controls(region, weights)
        if not known:
            drop_small_print(region, weights)
            drop_menus(region, weights)
    return regions


def _reading(regions: Sequence[Element], blocks: Sequence[Block], titles: Sequence[str], is_post: bool) -> Reading:
    fields = (field for region in regions for field in region.iter("input"))
    return Reading(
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
