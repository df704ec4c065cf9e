"""What an element's tag, id and classes say it is."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import islice

from lxml import etree

from danseo.markup import Element, text_of

HEADINGS = {f"h{level}": level for level in range(1, 7)}

_NUMBER = re.compile(r"\s*\+?(-?\d{1,9})")
_DETAIL = re.compile(r"\W*[가-힣 ]{2,10}[:：].{1,100}")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# A hash can spell `ad` by chance, and `has-sidebar` or `tag-social` describes something else.
_MEANINGLESS = re.compile(r"\d[A-Za-z]|[\[+]|^(?:has|with|no|non|is|use|tag|category)[-_]")
_BODY_NAME = re.compile(
    r"(?<![a-z])(?:article|entry|post|news|story|view|board|bbs)[_-]?(?:view[_-]?)?(?:body|content|cont?|te?xt)(?![a-z])",
    re.IGNORECASE,
)


def names_of(element: Element) -> frozenset[str]:
    """The words in its id and classes."""
    return _words(element.get("id"), element.get("class"))


def is_body(element: Element) -> bool:
    """The markup calls it the text of an article or post."""
    return element.get("itemprop") == "articleBody" or _names_body(element.get("id"), element.get("class"))


def marks_content(element: Element) -> bool:
    return element.tag in ("main", "article") or element.get("role") == "main" or is_body(element)


def is_inside(element: Element, *tags: str) -> bool:
    return next(element.iterancestors(*tags), None) is not None


def holds(element: Element, *tags: str) -> bool:
    return next(element.iter(*tags), None) is not None


def number_in(attribute: str | None, default: int) -> int:
    """An attribute's number, read as a browser reads it."""
    match = _NUMBER.match(attribute) if attribute else None
    return int(match[1]) if match else default


def holds_details(element: Element) -> bool:
    """It has labels with values: a table, a definition list, or lines such as `수강료: 45,000원`."""
    if holds(element, "th", "dt"):
        return True
    lines = (text_of(line) for line in element.iter("li", "p") if is_small(line))
    return sum(bool(_DETAIL.fullmatch(line)) for line in lines) > 1


def is_small(element: Element, most_elements: int = 12) -> bool:
    return next(islice(element.iter(), most_elements, None), None) is None


def set_apart(element: Element) -> None:
    """Puts a space on both sides of its text."""
    element.text = f" {element.text or ''}"
    element.tail = f" {element.tail or ''}"


def outermost_matches(root: Element, matches: Callable[[Element], bool]) -> list[Element]:
    found = []
    walk = etree.iterwalk(root, events=("start",))
    next(walk)
    for _, element in walk:
        if matches(element):
            walk.skip_subtree()
            found.append(element)
    return found


@lru_cache(maxsize=4096)
def _words(identifier: str | None, classes: str | None) -> frozenset[str]:
    names = (name for name in f"{identifier or ''} {classes or ''}".split() if not _MEANINGLESS.search(name))
    return frozenset(word.lower() for name in names for word in _WORD.findall(name))


@lru_cache(maxsize=4096)
def _names_body(identifier: str | None, classes: str | None) -> bool:
    return bool(_BODY_NAME.search(f"{identifier} {classes}"))
