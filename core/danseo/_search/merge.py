"""Reciprocal rank fusion."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from danseo.models.search import SearchResult

# The customary constant, from Cormack, Clarke and Büttcher (2009).
_K = 60


def merge(rankings: Iterable[Sequence[SearchResult]], key_of: Callable[[str], str]) -> list[SearchResult]:
    """One row for each document: its best-ranked one, with the gaps filled from the others and all who found it."""
    found: dict[str, list[SearchResult]] = defaultdict(list)
    for ranking in rankings:
        # A backend that lists two URLs of one document votes once, with the better rank.
        for key, row in {key_of(row.url): row for row in reversed(ranking)}.items():
            found[key].append(row)
    ordered = sorted(found.values(), key=lambda rows: -sum(1 / (_K + row.rank) for row in rows))
    return [_as_one(rows, rank) for rank, rows in enumerate(ordered, 1)]


def _as_one(rows: list[SearchResult], rank: int) -> SearchResult:
    best_first = sorted(rows, key=lambda row: row.rank)
    filled = {
        name: value
        for row in reversed(best_first)
        for name in ("title", "snippet", "date")
        if (value := getattr(row, name))
    }
    found_by = [name for row in rows for name in row.found_by]
    return best_first[0].model_copy(update={**filled, "rank": rank, "found_by": found_by})
