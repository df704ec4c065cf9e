"""Finding a judge's quote on its page."""

from functools import lru_cache

from danseo.korean.text import squash
from danseo.models.evidence import MAX_QUOTE_CHARS, Dossier, Passage


def quoted_passages(quote: str, dossier: Dossier) -> list[Passage]:
    """The adjacent passages that the quote stands in. Empty if it stands nowhere, or is too long."""
    letters = squash(quote)
    if not letters or len(quote) > MAX_QUOTE_CHARS:
        return []
    text, spans = _searchable(dossier)
    start = text.find(letters)
    if start < 0:
        return []
    return [passage for passage, first, end in spans if first < start + len(letters) and start < end]


@lru_cache(maxsize=4)
def _searchable(dossier: Dossier) -> tuple[str, list[tuple[Passage, int, int]]]:
    pieces, spans, length, previous = [], [], 0, 0
    for passage in dossier.passages:
        # A quote may run on into the next passage, but not across one that was left out.
        piece = ("" if passage.number == previous + 1 else "\n") + squash(passage.text)
        pieces.append(piece)
        spans.append((passage, length, length + len(piece)))
        length, previous = length + len(piece), passage.number
    return "".join(pieces), spans
