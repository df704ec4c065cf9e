"""Text for screen readers. It is kept where it adds to what is shown, as 금지 does after an icon's label."""

import re
from collections.abc import Iterable

from danseo.markup import Element, clean, remove, text_of
from danseo_web.elements import HEADINGS, holds, is_inside, is_small, names_of, set_apart

_ICON_WORDS = {"ico", "icon", "ic", "mark", "badge"}
_NAVIGATION = re.compile(
    r"새 ?창|바로 ?가기|건너뛰기|선택됨|열기|닫기|열림|이동|보기|펼치기|다운로드|"
    r"(?:본문|내용|영역|메뉴) ?(?:시작|끝)|new (?:tab|window)",
    re.I,
)
_SHORTEST_DESCRIPTION = 20


def is_icon_text(hidden: Element) -> bool:
    """Many sites give their screen-reader text the class `hidden` or `hide`. Beside an icon it is taken as such."""
    holder = hidden.getparent()
    if holder is None or hidden.tag not in ("span", "em", "i") or hidden.get("style") or len(hidden):
        return False
    icons = [holder, *holder] if len(holder) <= 2 else []
    has_icon = any(icon.tag == "i" or not _ICON_WORDS.isdisjoint(names_of(icon)) for icon in icons)
    return has_icon and hidden.get("hidden") is None and len(hidden.get("class", "").split()) == 1


def keep_spoken(elements: Iterable[Element]) -> None:
    for element in elements:
        if element.tag in ("caption", "thead", "tr", "th", "td", "dt") or holds(element, "table", "th", "dt"):
            continue
        if _adds_meaning(element):
            set_apart(element)
        else:
            remove([element])


def _adds_meaning(element: Element) -> bool:
    text = text_of(element)
    if not text or element.tag in HEADINGS or element.tag == "label" or holds(element, "a"):
        return False
    if len(text) < _SHORTEST_DESCRIPTION and _NAVIGATION.search(text):
        return False
    in_cell = is_inside(element, "th", "td", "dt", "dd")
    control = None if in_cell else next(element.iterancestors("a", "button"), None)
    if control is not None and (not is_small(control, 40) or text_of(control) == text):
        return False
    shown = _shown_beside(element)
    if shown and _is_copy(text, shown):
        return False
    for copy in (element.getprevious(), element.getnext()):
        if copy is not None and copy.get("aria-hidden") == "true" and _is_copy(text_of(copy), text):
            remove([copy])
    return in_cell or shown != "" or len(text) >= _SHORTEST_DESCRIPTION


def _shown_beside(element: Element) -> str | None:
    """The other text of the nearest element around it that has any. None if that is too much to compare."""
    for holder in element.iterancestors():
        if not is_small(holder, 40):
            return "" if holder.tag in ("div", "body", "section") and not (element.tail or "").strip() else None
        if rest := clean(_text_without(holder, element)):
            return rest
        if holder.tag in ("td", "th", "dd", "dt", "p", "div"):
            break
    return ""


def _text_without(holder: Element, left_out: Element) -> str:
    if holder is left_out:
        return " "
    return (holder.text or "") + "".join(_text_without(child, left_out) + (child.tail or "") for child in holder)


def _is_copy(part: str, whole: str) -> bool:
    """5 is no copy of 15, and 가능 is none of 불가능."""
    part, whole = "".join(part.split()), " ".join(whole.split())
    if not part or part not in whole.replace(" ", ""):
        return False
    is_figure = part[0].isdigit()
    before = r"(?<![\d,.])" if is_figure else r"(?<!\w)"
    after = r"(?![,.]?\d)" if part[-1].isdigit() else ""
    return len(part) > _SHORTEST_DESCRIPTION or bool(re.search(before + " ?".join(map(re.escape, part)) + after, whole))
