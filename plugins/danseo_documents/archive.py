"""A ZIP archive of documents, as one page with a heading for each."""

import zipfile
import zlib
from collections.abc import Callable, Sequence
from pathlib import PurePosixPath

from danseo import Page
from danseo.files import decode_file
from danseo.markup import clean
from danseo.models.blocks import Block, Heading, Paragraph
from danseo.models.page import Unread
from danseo_documents.package import read_member

MAX_DOCUMENTS = 50

DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError)
"""What zipfile raises, be it for the directory or for a member that is opened later."""

_DOCUMENTS = frozenset(
    {".pdf", ".hwp", ".hwpx", ".hml", ".doc", ".docx", ".ppt", ".pptx", ".xls", ".xlsx", ".xlsm"}
    | {".csv", ".tsv", ".txt", ".md", ".html", ".htm", ".zip", ""}
)
_KIND = "archived-file"
_UTF8_NAME = 0x800
_MOST_NAMED = 20


def read_archive(archive: zipfile.ZipFile, read: Callable[[str, bytes], Page]) -> Page:
    """`read` makes a page of a member's name and bytes."""
    files = [(name, member) for name, member in _named(archive.infolist()) if _is_users_file(name)]
    documents = [file for file in files if PurePosixPath(file[0]).suffix.lower() in _DOCUMENTS]
    blocks: list[Block] = []
    pages, unread, warnings = [], [], []
    for name, member in documents[:MAX_DOCUMENTS]:
        try:
            page = read(name, read_member(archive, member))
        except DAMAGE as error:
            page = Page(state="error", reason=f"it is broken: {error}")
        unread += [Unread(kind=part.kind, text=f"{name}: {part.text}") for part in page.unread]
        if page.state != "ok":
            extent = "in part" if page.is_evidence else "at all"
            unread.append(Unread(kind=_KIND, text=f"{name} in the archive was not read {extent}: {page.reason}"))
        if page.is_evidence:
            pages.append(page)
            blocks += [Heading(name, 1), *map(_under_name, page.blocks or map(Paragraph, page.content.splitlines()))]
            warnings += [f"{name}: {text}" for text in page.warnings if all(text != p.text for p in page.unread)]
    chosen = set(documents[:MAX_DOCUMENTS])
    if others := [name for name, member in files if (name, member) not in chosen]:
        more = f" and {len(others) - _MOST_NAMED} more" if len(others) > _MOST_NAMED else ""
        text = f"these files in the archive were not read: {', '.join(others[:_MOST_NAMED])}{more}"
        unread.append(Unread(kind=_KIND, text=text))
    if not pages:
        reason = "the ZIP archive holds no readable document"
        return Page.from_blocks([], state="unsupported", reason=reason, unread=unread)
    is_cut = len(documents) > MAX_DOCUMENTS
    return Page.from_blocks(
        blocks,
        state="truncated" if is_cut else "ok",
        reason=f"only the first {MAX_DOCUMENTS} of {len(documents)} documents were read" if is_cut else None,
        title=pages[0].title if len(pages) == 1 else None,
        date=pages[0].date if len(pages) == 1 else None,
        unread=unread,
        warnings=warnings,
    )


def _under_name(block: Block) -> Block:
    return Heading(block.text, min(block.level + 1, 6)) if isinstance(block, Heading) else block


def _named(members: Sequence[zipfile.ZipInfo]) -> list[tuple[str, zipfile.ZipInfo]]:
    """Korean Windows writes names in CP949 and macOS in UTF-8, neither with a label. zipfile takes both for CP437."""

    def name(member: zipfile.ZipInfo) -> str:
        return decode_file(member.orig_filename.encode("utf-8" if member.flag_bits & _UTF8_NAME else "cp437"))

    return [(clean(name(member)).replace("\\", "/"), member) for member in members]


def _is_users_file(name: str) -> bool:
    """Not a folder, and not what a file manager leaves behind."""
    base = name.rpartition("/")[2]
    return bool(base) and not name.startswith("__MACOSX/") and not base.startswith((".", "~$", "Thumbs.db"))
