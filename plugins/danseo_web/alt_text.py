"""Decides which alternative texts of pictures belong to the content."""

import re
from itertools import islice

from danseo.markup import Element, clean, text_of
from danseo_web.elements import HEADINGS, is_small

_SAYS_NOTHING = re.compile(
    r"(?:(?:대표|본문|첨부|관련|기사|프로필|[콘컨]텐츠) ?)?(?:이미지|사진|그림|[썸섬]네일|아이콘|배너|화살표|[블불]릿"
    r"|새 ?글|새 ?창.*|도움말|image|img|photo|picture|thumbnail|icon|banner|arrow|bullet|spacer|new|null)[ _\d]*"
    r"|.*(?:로고|logo)|.*\.(?:jpe?g|png|gif|webp|svg|bmp)|https?://.*"
    r"|[a-z\d]+(?:[-_][a-z\d]+){3,}|[a-z]+_[a-z\d_]+|[\W_]{2,}|[.*_-]",
    re.IGNORECASE,
)
_CELLS = ("td", "th", "dt", "dd", *HEADINGS)
_SHORTEST_DESCRIPTION = 15
_COMPARED_CHARS = 30
_NEAR_ANCESTORS = 4


def alt_text(image: Element) -> str | None:
    """What the picture says, unless it is a decoration, a button, or repeats the text beside it."""
    alt = clean(image.get("alt", ""))
    if not alt or _SAYS_NOTHING.fullmatch(alt):
        return None
    around = list(islice(image.iterancestors(), _NEAR_ANCESTORS))
    cell = next((holder for holder in around if holder.tag in _CELLS), None)
    if cell is not None and is_small(cell):
        is_button = any(holder.tag in ("a", "button") for holder in around) and not _is_in_data(cell)
        return None if is_button or _is_repeated(alt, cell) else alt
    if any(holder.tag == "button" or (holder.tag == "a" and not enlarges_picture(holder)) for holder in around):
        return None
    near = [holder for holder in around if is_small(holder, 30)]
    if near and _is_repeated(alt, near[-1]):
        return None
    is_in_line = any(holder.tag in ("p", "li") and text_of(holder) for holder in near[:2]) or clean(image.tail or "")
    return alt if is_in_line or len(alt) >= _SHORTEST_DESCRIPTION or any(map(str.isdigit, alt)) else None


def _is_repeated(alt: str, holder: Element) -> bool:
    """가능 is not repeated by 불가능."""
    return f" {alt[:_COMPARED_CHARS]}" in f" {text_of(holder)}"


def _is_in_data(cell: Element) -> bool:
    """False for the cells of a table that only lays out a menu."""
    table = next(cell.iterancestors("table"), None)
    return cell.tag != "td" or (table is not None and any(part.tag == "th" for part in islice(table.iter(), 40)))


def enlarges_picture(link: Element) -> bool:
    """True if the link leads to a picture or stays on the page, as one that opens a larger copy does."""
    return bool(re.search(r"^#?$|\.(?:jpe?g|png|gif|webp)\b", link.get("href", ""), re.IGNORECASE))
