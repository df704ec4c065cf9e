"""Rewrites markup whose meaning lies in its form, so that plain text keeps that meaning.

Raised and lowered text, formulas, chosen options, labelled icons and ARIA tables become ordinary elements and text.
"""

import re

from lxml import etree

from danseo.markup import Element, clean, remove, select, text_of
from danseo_web.elements import is_inside, is_small, set_apart

_TAG_OF_ROLE = {
    "table": "table", "grid": "table", "treegrid": "table", "row": "tr", "cell": "td", "gridcell": "td",
    "columnheader": "th", "rowheader": "th",
}  # fmt: skip
_SHIFTED = re.compile(r"vertical-align\s*:\s*(sup|sub)", re.IGNORECASE)
_MARKED = etree.XPath("descendant::*[@role or contains(@style, 'vertical-align')]")
_PROMPT = re.compile(r"\W*(?:.*선택(?:하세요|해 ?주세요)?|전체|select.*|choose.*)\W*", re.IGNORECASE)
_ONE_TERM = re.compile(r"[-−]?(?:[\d.]+|\w)")
_FORMULAS = {
    "mfrac": "{}/{}", "msup": "{}^{}", "msub": "{}_{}", "msubsup": "{}_{}^{}", "mroot": "{}^(1/{})",
    "munder": "{}_{}", "mover": "{}^{}", "munderover": "{}_{}^{}",
}  # fmt: skip
_DEEPEST_FORMULA = 40


def rewrite_notation(root: Element) -> None:
    """Call this before hidden text is removed, since it reads options and the titles of drawings."""
    for element in _MARKED(root):
        role = element.get("role", "")
        if role in _TAG_OF_ROLE and element.tag in ("div", "span", "p", "ul", "li", "section"):
            element.tag = _TAG_OF_ROLE[role]
        elif role == "img" and element.tag != "img":
            _label_icon(element)
        elif element.tag in ("span", "font", "a") and (shift := _SHIFTED.search(element.get("style", ""))):
            element.tag = shift[1].lower()
    for icon in list(root.iter("i", "svg")):
        if is_inside(icon, "td", "dd") and not is_inside(icon, "a", "button"):
            _label_icon(icon)
    for menu in list(root.iter("select")):
        _keep_chosen_option(menu)
    if formulas := list(root.iter("math")):
        remove(select(root, ".katex-html, .mwe-math-fallback-image-inline, .mwe-math-fallback-image-display"))
        for formula in formulas:
            _rewrite_formula(formula)


def _label_icon(icon: Element) -> None:
    """An icon with a label is read as a picture with that alternative text."""
    if icon.tag != "svg" and len(text_of(icon)) > 2:
        return
    if label := icon.get("aria-label") or icon.get("title") or icon.findtext("title"):
        icon.text, icon[:] = None, []
        icon.tag = "img"
        icon.set("alt", label)


def _keep_chosen_option(menu: Element) -> None:
    """An option that is merely the first is not kept: a script often chooses another."""
    chosen = [text_of(option) for option in menu.iterfind(".//option[@selected]") if option.get("value") != ""]
    if chosen := [text for text in chosen if not _PROMPT.fullmatch(text)]:
        menu[:] = []
        menu.tag, menu.text = "output", ", ".join(chosen) if menu.get("multiple") is not None else chosen[-1]
        # Sites hide the real menu behind one of their own design, which shows the same choice.
        menu.attrib.pop("style", "")
        set_apart(menu)


def _rewrite_formula(formula: Element) -> None:
    text = _linear(formula, 0)
    formula[:] = []
    formula.text = text
    holder = formula.getparent()
    if holder is not None and "mathml" in holder.get("class", "") and is_small(holder):
        holder.attrib.clear()  # It is hidden in favour of a drawing of the same formula.


def _linear(node: Element, depth: int) -> str:
    """MathML on one line."""
    if node.tag in ("annotation", "annotation-xml", "mphantom"):
        return ""
    if not len(node) or depth > _DEEPEST_FORMULA:
        return clean(" ".join(node.itertext()))
    parts = [_linear(child, depth + 1) for child in node]
    if (pattern := _FORMULAS.get(str(node.tag))) and pattern.count("{}") == len(parts):
        return pattern.format(*map(_grouped, parts))
    text = ""
    for part in parts:
        is_apart = node.tag in ("mtable", "mtr") or (text[-1:].isdigit() and part[:1].isdigit())
        text += f" {part}" if text and is_apart else part
    return f"√{_grouped(text)}" if node.tag == "msqrt" else text


def _grouped(text: str) -> str:
    return text if _ONE_TERM.fullmatch(text) else f"({text})"
