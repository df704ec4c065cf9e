"""Takes most rows of a long table out of the tree for a while, so that looking for the content skips them."""

from collections.abc import Iterator
from contextlib import contextmanager

from danseo.markup import Element

# They are enough to tell whether the table is content.
_ROWS_LEFT_IN_PLACE = 100


@contextmanager
def long_tables_shortened(root: Element) -> Iterator[dict[Element, Element]]:
    """Gives, for each shortened table or table body, an element that holds its other rows meanwhile."""
    taken = {}
    for body in list(root.iter("table", "tbody")):
        if len(body) > _ROWS_LEFT_IN_PLACE and next(body.iterdescendants("table"), None) is None:
            taken[body] = body.makeelement("tbody")
            taken[body].extend(body[_ROWS_LEFT_IN_PLACE:])
    try:
        yield taken
    finally:
        for body, rows in taken.items():
            if len(body):  # Otherwise it has been removed.
                body.extend(list(rows))
