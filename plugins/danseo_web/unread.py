"""Names the parts of a page that were seen but not read, each with the way to get it."""

import re
from collections.abc import Iterator, Sequence

from danseo.markup import Element, clean, text_of
from danseo.models.page import Unread
from danseo.urls import host_of, web_url
from danseo_web.alt_text import enlarges_picture
from danseo_web.elements import names_of
from danseo_web.loading import may_hold_content
from danseo_web.paging import NextPage
from danseo_web.panels import TAB_LABEL

_PIXELS = re.compile(r"\s*(\d{1,6})(?:\.\d+)?\s*(px|%|vh)?")
_NOTICE_PICTURE = re.compile(
    r"포스터|공고|안내문|카드 ?뉴스|웹자보|일정표|요금표|시간표|poster|notice|card.?news", re.IGNORECASE
)
_DECORATION = re.compile(r"logo|ico|btn|button|banner|bullet|blank|spacer|emoji|profile|avatar|kogl|opentype|qr", re.I)
_POINTS_AT_PICTURE = re.compile(r"(?:이미지|그림|포스터|사진|안내문)[을를와과]? ?(?:참고|참조|확인|같)")
_SMALLEST_FRAME = 300
_SMALLEST_PICTURE = 400
_TALL_PICTURE = 700
_FEW_CHARS = 300
_SOME_CHARS = 1000
_MOST_NAMED = 5


def find_unread(regions: Sequence[Element], text: str, base: str) -> list[Unread]:
    """`text` is what was read of these regions."""
    return [*_frames(regions, base), *_tabs(regions), *_pictures(regions, text, base)]


def unread_next_page(page: NextPage) -> Unread:
    way = f"fetch {page.url}" if page.url else "a script turns the page, so click its link in a browser"
    return Unread(kind="next-page", text=f"the next page was not read; {way}", url=page.url)


def unread_attachments(names: Sequence[str]) -> Unread:
    return Unread(kind="attachment", text=f"only a browser can download these attachments: {', '.join(names)}")


def _within(regions: Sequence[Element], *tags: str) -> Iterator[Element]:
    return (element for region in regions for element in region.iter(*tags))


def _frames(regions: Sequence[Element], base: str) -> list[Unread]:
    urls: dict[str, None] = {}
    for frame in _within(regions, "iframe", "embed", "object"):
        source = frame.get("src") or frame.get("data-src") or frame.get("data") or ""
        url = web_url(source, base or None) if may_hold_content(frame, source) else None
        height = _length(frame, "height")
        # A frame of the site's own with no height is sized by a script, to fit its text.
        if url and (host_of(url) == host_of(base) if height is None else height >= _SMALLEST_FRAME):
            urls[url] = None
    return [Unread(kind="frame", text=f"a large frame was not read; fetch {url}", url=url) for url in urls][
        :_MOST_NAMED
    ]


def _tabs(regions: Sequence[Element]) -> list[Unread]:
    """Tabs whose text comes only after a click: an empty panel, or a tab with no panel at all."""
    parts = [part for region in regions for part in region.iterfind(f".//*[@{TAB_LABEL}]")]
    labels = [panel.get(TAB_LABEL, "") for panel in parts if not text_of(panel) and panel.find(".//img") is None]
    if not labels:
        return []
    names = ", ".join([*filter(None, dict.fromkeys(labels))][:_MOST_NAMED]) or "unnamed"
    return [Unread(kind="closed-tab", text=f"the text of a tab is not in the page ({names}); click it in a browser")]


def _pictures(regions: Sequence[Element], text: str, base: str) -> list[Unread]:
    is_pointed_at = len(text) < _SOME_CHARS * 3 and bool(_POINTS_AT_PICTURE.search(text))
    pictures = [image for image in _within(regions, "img") if _may_hold_text(image, len(text), is_pointed_at)]
    if not pictures:
        return []
    url = web_url(_source(pictures[0]), base or None)
    count = "a picture" if len(pictures) == 1 else f"{len(pictures)} pictures"
    way = f"look at {url}" if url and len(pictures) == 1 else "look at the page in a browser"
    return [Unread(kind="picture", text=f"{count} may hold text that was not read; {way}", url=url)]


def _may_hold_text(image: Element, page_chars: int, is_pointed_at: bool) -> bool:
    """Beside few words any large picture may be the notice. Beside more, only one that is tall or called a notice."""
    width, height, source = _length(image, "width"), _length(image, "height"), _source(image)
    name = "" if source.startswith("data:") else source.rpartition("/")[2]
    is_small = 0 < max(width or 0, height or 0) < _SMALLEST_PICTURE
    if not source or is_small or _DECORATION.search(f"{name} {' '.join(names_of(image))}"):
        return False
    if not all(map(enlarges_picture, image.iterancestors("a"))):
        return False
    is_tall = (height or 0) >= max(_TALL_PICTURE, width or 0)
    is_notice = is_tall or bool(_NOTICE_PICTURE.search(f"{clean(image.get('alt', ''))} {name}"))
    return page_chars < _FEW_CHARS or is_pointed_at or (is_notice and page_chars < _SOME_CHARS)


def _source(image: Element) -> str:
    return image.get("data-lazy-src") or image.get("data-src") or image.get("src") or ""


def _length(element: Element, name: str) -> int | None:
    """A width or height in pixels, with a share of the window counted as if that were 1,000."""
    styled = re.search(rf"(?<![\w-])(?:min-)?{name}\s*:([^;]+)", element.get("style", ""))
    match = _PIXELS.match(styled[1] if styled else element.get(name) or element.get(f"data-{name}", ""))
    return int(match[1]) * (10 if match[2] in ("%", "vh") else 1) if match else None
