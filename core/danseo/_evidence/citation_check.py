"""The one check of a reading: what can be verified when an agent or a model says that passages support a row."""

import datetime as dt
from collections.abc import Collection, Sequence
from enum import Enum, auto
from typing import NamedTuple

from danseo._evidence.conflicts import unconfirmed_values
from danseo._evidence.passages import is_title, with_headers
from danseo._evidence.terms import has_word, names_in, participants_in, words_in
from danseo.korean.text import normalize
from danseo.korean.values import find_values
from danseo.models.evidence import Passage

_MOST_WORDS = 0.5


class Cited(NamedTuple):
    passage: Passage
    title: str = ""
    """That of its page, unless the passage is about something else."""


class Fault(Enum):
    ONLY_TITLE = auto()
    OTHER_VALUE = auto()
    UNRELATED = auto()
    LACKS_NAME = auto()
    LACKS_VALUE = auto()
    FEW_WORDS = auto()


class CitationCheck(NamedTuple):
    fault: Fault | None = None
    detail: str = ""


def check_support(
    row: str, cited: Sequence[Cited], today: dt.date | None = None, *, known: Collection[str] = ()
) -> CitationCheck:
    """The first fault that fits. `known` are texts that hold without a citation, such as the candidate's names."""
    row = normalize(row)
    if not (passages := _beyond_titles(cited)):
        return _ONLY_TITLE
    around = [*dict.fromkeys(text for each in cited for text in (each.title, each.passage.heading)), *known]
    around += [each.passage.text for each in cited if is_title(each.passage)]
    unconfirmed = list(unconfirmed_values(row, passages, around, today))
    if other := next((value for value in unconfirmed if value.against), None):
        return CitationCheck(Fault.OTHER_VALUE, f"the row says {other.claimed}, the citation {other.against}")
    has_value = len(find_values(row, today)) > len(list(unconfirmed_values(row, passages, (), today)))
    if not (has_value or _shares_word(row, cited, today)):
        return _UNRELATED
    everything = " | ".join([*map(with_headers, passages), *around])
    if names := [name for name in names_in(row, today) if not has_word(everything, name)]:
        return CitationCheck(Fault.LACKS_NAME, f"the citation lacks {', '.join(names)}")
    if unconfirmed:
        return CitationCheck(Fault.LACKS_VALUE, f"the citation lacks {', '.join(v.claimed for v in unconfirmed)}")
    words, values = words_in(row, today), len(find_values(row, today))
    missing = [word for word in words if not has_word(everything, word)]
    strangers = [
        noun
        for noun in participants_in(row, today)
        if not any(has_word(everything, w) for w in words_in(noun) or [noun])
    ]
    if strangers or (missing and _weight(missing) >= _MOST_WORDS * (_weight(words) + values)):
        missing = strangers or missing
        return CitationCheck(Fault.FEW_WORDS, f"the citation has other words than {', '.join(missing)}")
    return CitationCheck()


def check_contradiction(row: str, cited: Sequence[Cited], today: dt.date | None = None) -> CitationCheck:
    """The passages need only speak of the row: with one of its words, or with another value in place of its own."""
    row = normalize(row)
    if not (passages := _beyond_titles(cited)):
        return _ONLY_TITLE
    has_other_value = any(value.against for value in unconfirmed_values(row, passages, (), today))
    return CitationCheck() if has_other_value or _shares_word(row, cited, today) else _UNRELATED


_ONLY_TITLE = CitationCheck(Fault.ONLY_TITLE, "a title alone proves nothing")
_UNRELATED = CitationCheck(Fault.UNRELATED, "the citation shares no word with the row")


def _weight(words: list[str]) -> float:
    """A word of one syllable, mostly a plain verb, says less."""
    return sum(min(len(word), 2) for word in words) / 2


def _beyond_titles(cited: Sequence[Cited]) -> list[Passage]:
    return [each.passage for each in cited if not is_title(each.passage)]


def _shares_word(row: str, cited: Sequence[Cited], today: dt.date | None) -> bool:
    """The title does not count here, or every passage of a page would share its subject's name."""
    texts = [
        f"{with_headers(passage)} | {'' if passage.heading == title.rstrip('.') else passage.heading}"
        for passage, title in cited
        if not is_title(passage)
    ]
    return any(has_word(text, word) for text in texts for word in words_in(row, today))
