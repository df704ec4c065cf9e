"""Removes text that is hidden or struck out. Closed tabs and folded answers are opened instead."""

import re
from functools import lru_cache
from typing import Literal

from lxml import etree

from danseo.markup import Element, remove
from danseo_web.panels import Panels
from danseo_web.screen_reader import is_icon_text, keep_spoken

_NEVER_TEXT = (
    "script", "style", "title", "template", "noscript", "noframes", "noembed", "svg", "canvas", "video", "audio",
    "select", "datalist", "textarea", "dialog", "legend", "rp", "rt", "del", "s", "strike",
)  # fmt: skip
_HIDING_STYLE = re.compile(r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.I)
_OFF_SCREEN_STYLE = re.compile(r"(?:left|text-indent)\s*:\s*-\d{4}", re.I)
_HIDING_CLASSES = {"hidden", "hide", "d-none", "is-hidden", "invisible", "displaynone", "display-none"}
_SHOWN_WHEN_WIDE = re.compile(r"(?:sm|md|lg|xl):(?:block|flex|grid|inline|table)|d-(?:sm|md|lg|xl)-(?!none)")
_SPOKEN_CLASS = re.compile(
    r"blind|hid|a11y(?:.?hidden)?|ir(?:_\w+)?|s(?:r|ound).?only|screen.?(?:out|reader(?:.?(?:text|only))?)"
    r"|visually.?hidden|off.?screen"
)
_STRIKING_RULE = re.compile(r"\s*((?:[a-z]*\.[\w-]+\s*,?\s*)++)\{[^{}]*line-through")
_STREAMED = re.compile(r"S:(\w+)")
_MARKED = etree.XPath("descendant::*[@class or @style or @hidden][not(self::body)]")

Look = Literal["shown", "hidden", "struck", "spoken"]


def drop_hidden(root: Element) -> None:
    _place_streamed_parts(root)
    struck = _struck_classes(root)
    remove(list(root.iter(*_NEVER_TEXT)))
    for frame in list(root.iter("iframe", "object")):
        _empty(frame)
    panels = Panels(root)
    spoken = []
    for element in _MARKED(root):
        look = _look(element.get("class", ""), element.get("style", ""), struck)
        if element.get("hidden") not in (None, "until-found"):
            look = "hidden"
        if look == "shown":
            continue
        if look == "struck" and element.tag in ("td", "th"):
            _empty(element)  # It keeps its place in the row.
        elif look == "spoken" or (look == "hidden" and is_icon_text(element)):
            spoken.append(element)
        elif look == "struck" or not (_is_table_label(element) or panels.opens(element)):
            remove([element])
    keep_spoken(spoken)
    panels.add_tab_labels()
    panels.mark_tabs_without_text()


@lru_cache(maxsize=4096)
def _look(classes: str, style: str, struck: frozenset[str]) -> Look:
    names = classes.lower().split()
    if _HIDING_STYLE.search(style) or not (_HIDING_CLASSES.isdisjoint(names) or _SHOWN_WHEN_WIDE.search(classes)):
        return "hidden"
    if "line-through" in style + classes or not struck.isdisjoint(names):
        return "struck"
    return "spoken" if _OFF_SCREEN_STYLE.search(style) or any(map(_SPOKEN_CLASS.fullmatch, names)) else "shown"


def _struck_classes(root: Element) -> frozenset[str]:
    """The classes that the page's own style elements strike out wherever they stand."""
    sheets = (sheet.text for sheet in root.iter("style") if "line-through" in (sheet.text or ""))
    rules = (_STRIKING_RULE.match(rule) for sheet in sheets for rule in (sheet or "").split("}"))
    selectors = (selector.strip() for rule in rules if rule for selector in rule[1].lower().split(","))
    return frozenset(selector.partition(".")[2] for selector in selectors if selector.count(".") == 1)


def _is_table_label(element: Element) -> bool:
    """Sites hide a table's caption or head by a class, and leave it to screen readers."""
    return element.tag in ("caption", "thead") and element.get("hidden") is None and not element.get("style")


def _place_streamed_parts(root: Element) -> None:
    """React sends slow parts last, in hidden blocks, which its script then moves to their placeholders."""
    places = {template.get("id"): template for template in root.iter("template")}
    for part in root.findall(".//div[@hidden]"):
        if streamed := _STREAMED.fullmatch(part.get("id", "")):
            part.attrib.clear()
            place = places.get(f"B:{streamed[1]}", places.get(f"P:{streamed[1]}"))
            if place is not None and part not in place.iterancestors():
                place.addprevious(part)


def _empty(element: Element) -> None:
    element.text = None
    element[:] = []
