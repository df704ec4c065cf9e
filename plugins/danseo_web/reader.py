"""The general reader of HTML."""

from collections.abc import Iterable, Sequence
from itertools import islice

from danseo import Page, Response
from danseo.markup import REMOVED, Document, Element, parse, text_of
from danseo.models.blocks import Block, Heading, ItemList, Table, to_lines
from danseo.urls import web_url
from danseo_web.article import Article
from danseo_web.attachments import find_attachments, find_files_behind_buttons
from danseo_web.block_reader import BlockReader
from danseo_web.boilerplate import drop_boilerplate, drop_controls, drop_small_print
from danseo_web.dates import find_date
from danseo_web.hidden import drop_hidden
from danseo_web.link_groups import drop_labelled_links, drop_menus
from danseo_web.links import find_links
from danseo_web.loading import has_unfilled_data, read_loading_hints
from danseo_web.long_tables import long_tables_shortened
from danseo_web.metadata import Metadata
from danseo_web.notation import rewrite_notation
from danseo_web.paging import find_next_pages, next_page_of
from danseo_web.region import main_regions
from danseo_web.states import Outcome, PageText, judge_state
from danseo_web.teasers import drop_teasers
from danseo_web.text_sizes import measure
from danseo_web.titles import find_title
from danseo_web.unread import find_unread, unread_attachments, unread_next_page

_LONGEST_MENU_ENTRY = 12
_ROWS_SEARCHED = 200


def read_html(response: Response) -> Page:
    document = parse(response)
    root, base = document.root, _base(document)
    head, hints = Metadata(root), read_loading_hints(root, base, len(response.body))
    offered = find_next_pages(root, base)

    rewrite_notation(root)
    drop_hidden(root)
    with long_tables_shortened(root) as rows:
        drop_boilerplate(root, document.main)
        parts = [root, *(rest for body, rest in rows.items() if len(body))]
        attachments = find_attachments(parts, base)
        buttoned = find_files_behind_buttons(root, attachments)
        regions = _regions(document, head)
        reader = BlockReader(rows)
        blocks = [block for region in regions for block in reader.blocks(region)]
        title = find_title(head, root, blocks)
        date = find_date(head, root, lambda: _lines(blocks if regions == [root] else BlockReader().blocks(root)))
        is_post = bool(date or attachments or buttoned or document.main)
        text = _page_text(regions, blocks, [title or "", head.title], is_post)
        is_unfilled = hints.has_scripts and any(map(has_unfilled_data, regions))
        unread = find_unread(regions, "\n".join(text.lines), base)

    outcome = judge_state(text, hints)
    if document.is_too_deep:
        outcome = Outcome("truncated" if blocks else "error", "the markup is nested too deeply to read to its end")
    following = next_page_of(regions, offered)
    unread += [unread_next_page(following)] if following else []
    unread += [unread_attachments(buttoned)] if buttoned else []
    has_data = any(isinstance(block, Table | ItemList) for block in blocks)
    if not response.truncated:  # where the last line must stay the last, to be known as unfinished
        blocks += _unnamed([*(attachment.name for attachment in attachments), *buttoned], blocks)
    is_content = outcome.state in ("ok", "truncated", "empty")
    return Page.from_blocks(
        blocks,
        title=title,
        date=date,
        attachments=attachments,
        links=find_links(regions, base),
        next=following.url if following and is_content else None,
        unread=unread if is_content else [],
        unloaded_tables=is_unfilled or (hints.has_paging and has_data),
        **outcome._asdict(),
    )


def _base(document: Document) -> str:
    stated = next((base.get("href") for base in document.root.iter("base") if base.get("href")), None)
    return (stated and web_url(stated, document.url or None)) or document.url


def _regions(document: Document, head: Metadata) -> list[Element]:
    root = document.root
    drop_labelled_links(root, measure(root))
    sizes = measure(root)
    known = [element for element in document.main if element in sizes and element.tag != REMOVED]
    article = Article(root, sizes)
    regions = known or main_regions(root, sizes, article, head)
    if not known:
        drop_teasers(regions[-1], sizes, article, head.is_article)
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
        lines=_lines(block for block in blocks if not isinstance(block, Heading)),
        is_post=is_post,
        has_table=any(isinstance(block, Table) and len(block.rows) > block.header_rows for block in blocks),
        has_list=_has_entries(regions, blocks),
        asks_password=any(field.get("type", "").lower() == "password" for field in fields),
        has_images=any(region.find(".//img") is not None for region in regions),
    )


def _lines(blocks: Iterable[Block]) -> list[str]:
    """The text by which the state and the date are told. The first rows of a table are enough for that."""
    return to_lines(
        block.model_copy(update={"rows": block.rows[:_ROWS_SEARCHED]}) if isinstance(block, Table) else block
        for block in blocks
    )


def _has_entries(regions: Sequence[Element], blocks: Sequence[Block]) -> bool:
    """It has the entries of a board or a ranking: they are numbered, or longer than a menu's, or have figures."""
    lists = [block for block in blocks if isinstance(block, ItemList)]
    if any(each.start is not None and len(each.items) > 2 for each in lists):
        return True
    links = [text_of(link) for region in regions for link in islice(region.iter("a"), _ROWS_SEARCHED)]
    for texts in (links, *(each.items for each in lists)):
        entries = sum(len(text) > _LONGEST_MENU_ENTRY or any(map(str.isdigit, text)) for text in texts)
        if entries > max(2, len(texts) / 2):
            return True
    return False


def _unnamed(names: Sequence[str], blocks: Sequence[Block]) -> list[Block]:
    """The names of the attachments that stand outside the text, since a notice often says no more than they do."""
    text = "\n".join(to_lines(blocks)) if names else ""
    missing = [name for name in names if name not in text]
    return [ItemList(items=missing)] if missing else []
