"""Tells closed tabs and folded answers, which a click would show, from text that is hidden for good."""

import re
from functools import cached_property
from itertools import islice

from lxml import etree

from danseo.markup import Element, text_of
from danseo_web.elements import holds, is_small, names_of

_PANEL_WORDS = {
    "tab", "tabs", "tabpanel", "tabcontent", "tabcont", "tabcon", "pane", "accordion", "acc", "collapse",
    "collapsible", "fold", "folded", "answer", "ans", "faq", "spoiler",
}  # fmt: skip
# Messages wait in hidden elements too, and are untrue until a script shows them.
_MESSAGE_WORDS = {"error", "alert", "msg", "message", "empty", "nodata", "loading", "layer", "pop", "toast", "success"}
_OPEN_WORDS = {"on", "active", "selected", "current"}
_PANEL_TAGS = {"div", "section", "article", "ul", "ol", "dl", "dd", "li", "p", "span", "table", "tbody", "tr"}
_OPENER = re.compile(r"^Q\b|[?？]$|(?:더|자세히|전체|내용|답변) ?보기|펼치기|펼쳐|(?:read|show) more", re.IGNORECASE)
_TARGETS = ("aria-controls", "data-target", "data-bs-target", "data-tab", "href")
_CONTROLS = etree.XPath(
    "descendant::*[@aria-controls or @data-target or @data-bs-target or @data-tab or starts-with(@href, '#')]"
)
_LONGEST_LABEL = 60

TAB_LABEL = "data-danseo-tab"
"""Marks a tab's panel. Its value is the tab's label."""


class Panels:
    def __init__(self, root: Element) -> None:
        self._root = root
        self._opened: list[Element] = []

    def opens(self, hidden: Element) -> bool:
        """True if a visitor could open this hidden element."""
        if hidden.tag not in _PANEL_TAGS or not _MESSAGE_WORDS.isdisjoint(names_of(hidden)):
            return False
        if self._is_tab(hidden) or _is_one_of_a_set(hidden):
            self._opened.append(hidden)
            return True
        is_named = hidden.tag != "span" and not _PANEL_WORDS.isdisjoint(names_of(hidden))
        return is_named or hidden.tag == "dd" or hidden.get("id") in self._controls or _follows_opener(hidden)

    def add_tab_labels(self) -> None:
        """Heads each panel with its tab's label, which may be all that says what year or place it is about."""
        for holder in dict.fromkeys(panel.getparent() for panel in self._opened):
            panels = [] if holder is None else [part for part in holder if self._is_tab(part) or _is_one_of_a_set(part)]
            in_order = _labels_before(panels)
            for number, panel in enumerate(panels):
                control = self._controls.get(panel.get("id", ""))
                label = text_of(control) if control is not None else in_order[number] if in_order else ""
                label = label if len(label) <= _LONGEST_LABEL else ""
                panel.set(TAB_LABEL, label)
                if label and text_of(panel) and panel.tag in ("div", "section", "article", "table", "ul", "ol"):
                    heading = etree.Element("h3")
                    heading.text = label
                    panel.addprevious(heading)

    def mark_tabs_without_text(self) -> None:
        """Marks the tabs whose panel a script makes only after a click."""
        tabs = self._root.findall(".//*[@role='tab']")
        if len(tabs) <= len(self._root.findall(f".//*[@{TAB_LABEL}]")):
            return
        ids = {panel.get("id") for panel in self._root.iterfind(".//*[@id]")} if tabs else set()
        for tab in tabs:
            parts = list(tab.iter())
            is_open = any(part.get("aria-selected") == "true" or _OPEN_WORDS & names_of(part) for part in parts)
            targets = {part.get(name, "").removeprefix("#") for part in parts for name in _TARGETS} - {""}
            is_link = any(
                part.get("href", "#")[:1] != "#" and "javascript:" not in part.get("href", "") for part in parts
            )
            holder = tab.getparent()
            if not (is_open or is_link or targets & ids) and holder is not None and tab.get("aria-selected"):
                etree.SubElement(holder, "span", {TAB_LABEL: text_of(tab)[:_LONGEST_LABEL]})

    def _is_tab(self, element: Element) -> bool:
        if element.get("role") == "tabpanel":
            return True
        if element.tag in ("span", "li", "a", "button") or element.get("role"):
            return False
        control = self._controls.get(element.get("id", ""))
        if control is not None:
            return any(map(_is_named_tab, (control, *islice(control.iterancestors(), 3))))
        return _is_named_tab(element) and not _is_tab_bar(element)

    @cached_property
    def _controls(self) -> dict[str | None, Element]:
        """The link or button that opens each id."""
        found: dict[str | None, Element] = {}
        for control in _CONTROLS(self._root):
            if target := next(filter(None, map(control.get, _TARGETS)), "").removeprefix("#"):
                found.setdefault(target, control)
        return found


def _is_named_tab(element: Element) -> bool:
    names = names_of(element)
    return element.get("role") == "tab" or any(name.startswith("tab") and name[:4] != "tabl" for name in names)


def _is_one_of_a_set(element: Element) -> bool:
    """It has a table or a list, and so has a neighbour of the same class. A script shows them in turn."""

    def kind(part: Element | None) -> tuple[object, list[str]] | None:
        has_data = part is not None and part.get("class") and holds(part, "table", "ul", "ol", "dl")
        return (part.tag, part.get("class", "").split()[:1]) if part is not None and has_data else None

    own = kind(element) if element.tag in ("div", "section", "table") else None
    return own is not None and own in (kind(element.getprevious()), kind(element.getnext()))


def _tabs_in(bar: Element) -> list[str]:
    return [text_of(tab) for tab in list(bar.iter("li")) or bar.iter("a", "button")] if is_small(bar, 60) else []


def _is_tab_bar(element: Element) -> bool:
    has_controls = next(element.iter("a", "button"), None) is not None or element.tag == "ul"
    labels = _tabs_in(element) if has_controls else []
    return len(labels) > 1 and "".join("".join(labels).split()) == "".join(text_of(element).split())


def _labels_before(panels: list[Element]) -> list[str]:
    """The labels in the tab bar above the panels, if there is one for each."""
    for start in (panels[0], panels[0].getparent()) if panels else ():
        if start is not None and (bar := start.getprevious()) is not None and len(_tabs_in(bar)) == len(panels):
            return _tabs_in(bar)
    return []


def _follows_opener(hidden: Element) -> bool:
    """A question or a "more" button stands right before it, or the button right after it."""
    before, after = hidden.getprevious(), hidden.getnext()
    if before is not None and is_small(before):
        is_toggle = any(part.get("aria-expanded") for part in before.iter())
        if is_toggle or _OPENER.search(text_of(before)):
            return True
    return after is not None and after.tag in ("a", "button") and bool(_OPENER.search(text_of(after)))
