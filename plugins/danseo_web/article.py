"""Asks trafilatura which text is the article.

Its own output lacks short lines, list numbers and merged cells, so only its choice is used.
"""

import warnings
from collections import Counter
from functools import cached_property

from lxml import etree

from danseo.markup import REMOVED, Element
from danseo_web.text_sizes import TextSizes

SHORTEST_ARTICLE = 200
# Beside so much text, what is left of the boilerplate is of no account.
_LONGEST_SEARCHED = 100_000
_COMPARED_CHARS = 12


class Article:
    def __init__(self, root: Element, sizes: TextSizes) -> None:
        self._root = root
        self._sizes = sizes

    @cached_property
    def chars(self) -> Counter[Element]:
        """How many characters of each element trafilatura keeps, without links. It runs on first use."""
        chars: Counter[Element] = Counter()
        if not SHORTEST_ARTICLE < self._sizes[self._root].chars < _LONGEST_SEARCHED:
            return chars
        text = _squeezed(_extract(self._root))
        runs = {text[start : start + _COMPARED_CHARS] for start in range(len(text))}

        def kept(piece: str | None) -> int:
            piece = _squeezed(piece)
            return len(piece) if piece[:_COMPARED_CHARS] in runs and piece[-_COMPARED_CHARS:] in runs else 0

        for element, size in reversed(self._sizes.items()):
            if size.prose:
                chars[element] = kept(element.text) + sum(chars[child] + kept(child.tail) for child in element)
        return chars


def _extract(root: Element) -> str | None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # urllib3, which it imports, complains of a missing SOCKS package
        import trafilatura

    # It changes the tree that it is given, and by now the markup is a fraction of the page's.
    markup = etree.tostring(root, method="html", encoding="unicode").replace(f"<{REMOVED}></{REMOVED}>", "")
    return trafilatura.extract(markup, fast=True, include_comments=False)


def _squeezed(text: str | None) -> str:
    return "".join(text.split()) if text else ""
