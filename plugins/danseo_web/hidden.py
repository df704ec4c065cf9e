"""Removes text that is hidden or struck out."""

import re

from danseo.markup import Element, remove
from danseo_web.elements import holds, is_inside, outermost_matches

_NEVER_TEXT = {
    "script", "style", "title", "template", "noscript", "noframes", "noembed", "iframe", "object", "svg", "canvas",
    "video", "audio", "select", "datalist", "textarea", "dialog", "legend", "rp", "rt", "annotation",
    "del", "s", "strike",
}  # fmt: skip
_HIDING_STYLE = re.compile(r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.I)
_HIDING_CLASSES = {"hidden", "hide", "d-none", "is-hidden", "invisible", "displaynone", "display-none"}
_SHOWN_WHEN_WIDE = re.compile(r"(?:sm|md|lg|xl):(?:block|flex|grid|inline|table)|d-(?:sm|md|lg|xl)-(?!none)")
_SPOKEN_CLASSES = {"blind", "sr-only", "sr_only", "screen_out", "sound_only", "visually-hidden", "screen-reader-text"}
_DATE_LABEL = re.compile(r"\s*(?:작성|등록|게시)일")
_STREAMED = re.compile(r"S:\w+")


def drop_hidden(root: Element) -> None:
    for element in outermost_matches(root, _is_left_out):
        if element.tag in ("td", "th") and not _is_hidden(element):
            # A struck cell keeps its place in the row.
            element.text = None
            element[:] = []
        else:
            remove([element])


def _is_left_out(element: Element) -> bool:
    if element.tag in _NEVER_TEXT:
        return True
    if element.tag == "body":
        return False
    return _is_hidden(element) or "line-through" in element.get("style", "") + element.get("class", "")


def _is_hidden(element: Element) -> bool:
    if element.get("hidden") not in (None, "until-found"):
        # React streams a page's real content in hidden blocks, which its script then moves into place.
        return not _STREAMED.fullmatch(element.get("id", ""))
    if (style := element.get("style")) and _HIDING_STYLE.search(style):
        return True
    classes = element.get("class")
    if not classes or element.tag in ("caption", "thead"):
        return False
    names = classes.lower().split()
    if not _HIDING_CLASSES.isdisjoint(names):
        return not _SHOWN_WHEN_WIDE.search(classes)
    # Around tables and dates, text for screen readers says what an icon or a chart shows.
    is_spoken = not _SPOKEN_CLASSES.isdisjoint(names) and not _DATE_LABEL.match(element.text or "")
    return is_spoken and not is_inside(element, "th", "td", "dt") and not holds(element, "table", "th", "dt")
