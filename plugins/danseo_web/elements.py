"""What an element's tag, id and classes say it is."""

import re
from collections.abc import Callable
from functools import lru_cache

from lxml import etree

from danseo.markup import Element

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
