"""A page that is split and indexed once, for any number of claims that stand alone."""

import datetime as dt
import re
from functools import cached_property, lru_cache

from danseo._evidence.findings import PageEvidence
from danseo._evidence.judges import JudgePanel
from danseo._evidence.leads import PassageIndex
from danseo._evidence.passages import passages_of
from danseo.korean.cells import with_unit
from danseo.korean.names import name_key
from danseo.korean.text import normalize
from danseo.korean.values import Value, find_values
from danseo.models.evidence import Claim, Dossier, Passage
from danseo.models.page import Page

_HANGUL = re.compile("[가-힣]")
_LEAST_HANGUL = 0.1
_PASSAGES_BEFORE = 8


class IndexedPage:
    def __init__(self, panel: JudgePanel, page: Page) -> None:
        self.page = page
        self.passages = passages_of(page)
        self.index = PassageIndex(self.passages)
        self._panel = panel
        self._values: dict[int, list[tuple[Value, str]]] = {}

    @cached_property
    def letters(self) -> str:
        """All of the text, without spaces or marks."""
        return "".join(name_key(passage.text) for passage in self.passages) + "".join(self._headers)

    @cached_property
    def is_korean(self) -> bool:
        return len(_HANGUL.findall(self.letters)) >= _LEAST_HANGUL * sum(map(str.isalpha, self.letters))

    def values_in(self, passage: Passage) -> list[tuple[Value, str]]:
        """Each date and amount with its spelling. 지난해 is read against the page's own date."""
        if passage.number not in self._values:
            texts = [text for head, cell in passage.cells for text in (head, with_unit(head, cell, passage.unit))]
            self._values[passage.number] = spelled_values((*texts,) or (passage.text,), self.page.date)
        return self._values[passage.number]

    def leading_up_to(self, passage: Passage) -> str:
        """The letters of the page's date and title, and of the passage with its heading and those just before it."""
        numbers = dict.fromkeys([1, *range(passage.number - _PASSAGES_BEFORE, passage.number + 1)])
        before = "".join(self.index.letters.get(number, "") for number in numbers)
        return f"{f'{self.page.date.year}년' if self.page.date else ''}{self.index.headings[passage.heading]}{before}"

    def dossier(self, claim: Claim) -> Dossier:
        """What the page says of its own subject if it defines one, and otherwise all of it."""
        return self._evidence.own_dossier(claim) if self._evidence else self._whole

    @cached_property
    def _headers(self) -> list[str]:
        return [*dict.fromkeys(name_key(header) for passage in self.passages for header, _ in passage.cells)]

    @cached_property
    def _evidence(self) -> PageEvidence | None:
        evidence = PageEvidence(self._panel, self.page, self.passages) if self.page.title else None
        return evidence if evidence and evidence.split.own.identity.definition else None

    @cached_property
    def _whole(self) -> Dossier:
        return Dossier(passages=tuple(self.passages), date=self.page.date)


@lru_cache(maxsize=256)
def spelled_values(texts: tuple[str, ...], today: dt.date | None = None) -> list[tuple[Value, str]]:
    return [(v, text[v.start : v.end].strip()) for text in map(normalize, texts) for v in find_values(text, today)]
