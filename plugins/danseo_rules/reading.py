"""A dossier's passages, parsed when a claim first needs them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

from danseo.korean.dates import DateValue, find_dates
from danseo.korean.text import normalize
from danseo.korean.values import find_values
from danseo.models.evidence import MAX_QUOTE_CHARS, Dossier, Passage
from danseo_rules import lexicon
from danseo_rules.grammar.parser import letters, parse
from danseo_rules.grammar.tree import Case, Clause, Kind, Phrase, Sentence, Term
from danseo_rules.matching.words import WordIndex

_MARKER = re.compile(r"^(?:\d{1,3}[.)]|[-*•·○◦□■▶※]) +")
_LABEL = re.compile(r"(?:^|(?<=[,/|;] )|(?<=\s)(?=\S+ ?:))((?:[가-힣A-Za-z()]{1,12} ?){1,3}?) ?[:|](?!//) ?")
_LABEL_WORD = re.compile(r"(?<!\w)[가-힣]{2,}")
"""A label is made of nouns, whatever the analyser would make of 할인가."""
_LINK = re.compile(r"\]\([^()\s]*\)|\*\*")
_LONGEST_NAME = 30
_YEAR_LENDERS = 3
_LONGEST_SENTENCE = 1500
_LONGEST_LABEL_LINE = 300


class Reading:
    def __init__(self, dossier: Dossier) -> None:
        self.passages = dossier.passages
        self.names = tuple(filter(None, map(letters, dossier.names)))
        self.letters = [letters(normalize(_plain(passage))) for passage in self.passages]
        self._date = dossier.date
        self._parsed: dict[int, WordIndex] = {}
        self._labels: dict[str, WordIndex] = {}
        self._title = " ".join(dossier.names)
        self._name = _name_pattern([name for name in self.names if 1 < len(name) <= _LONGEST_NAME])

    def words(self, index: int) -> WordIndex:
        if index not in self._parsed:
            self._parsed[index] = WordIndex(self._parse(index))
        return self._parsed[index]

    def setting(self, index: int) -> WordIndex:
        """The candidate's name and the heading above, which a passage takes for granted."""
        text = normalize(f"{self._title}. {self.passages[index].heading}")[:_LONGEST_LABEL_LINE]
        if text not in self._labels:
            self._labels[text] = WordIndex(parse(text, find_values(text, self._date)))
        return self._labels[text]

    def follows(self, index: int) -> bool:
        """Whether a passage continues the paragraph of the one before it."""
        if not 0 < index < len(self.passages):
            return False
        before, passage = self.passages[index - 1], self.passages[index]
        return before.number + 1 == passage.number and before.block == passage.block and passage.kind == "sentence"

    def opens_section(self, index: int) -> bool:
        """Whether a passage is so close to its heading that a date in the heading is its own."""
        passage = self.passages[index]
        before = self.passages[index - 1] if index else passage
        return passage.kind != "sentence" or before.kind == "heading"

    def quote(self, first: int, last: int) -> str | None:
        """Adjacent passages as one quote, if they fit."""
        passages = self.passages[first : last + 1]
        text = " ".join(passage.text for passage in passages)
        are_adjacent = passages[-1].number - passages[0].number == last - first
        return text if are_adjacent and len(text) <= MAX_QUOTE_CHARS else None

    def _parse(self, index: int) -> Sentence:
        passage = self.passages[index]
        text = _MARKER.sub("", normalize(_LINK.sub("", passage.text)))[:_LONGEST_SENTENCE]
        cells = [(normalize(label), normalize(value)) for label, value in passage.cells] or _labelled(text)
        if cells:
            return self._row(cells)
        sentence = parse(text, find_values(text, self._date, self._last_date(index)), self._name)
        sentence.clauses[:0] = list(_life_dates(sentence))
        if len(text) == _LONGEST_SENTENCE:
            # The ending that was cut off may have denied the rest.
            sentence.clauses[:] = [clause for clause in sentence.clauses if clause.past]
        return sentence

    def _last_date(self, index: int) -> DateValue | None:
        for before in range(index, max(index - _YEAR_LENDERS, 0), -1):
            if not self.follows(before):
                break
            dates = find_dates(normalize(self.passages[before - 1].text[-_LONGEST_SENTENCE:]), self._date)
            if dated := [date for date in dates if date.first]:
                return dated[-1]
        return None

    def _row(self, cells: Sequence[tuple[str, str]]) -> Sentence:
        """Each label and each value is parsed alone, at its own place in one line. An empty cell has no label."""
        line, cuts = "", set[int]()
        clauses: list[Clause] = []
        filled = [(label, value) for label, value in cells if letters(value)]
        hedges = {lexicon.HEDGES[word] for _, value in filled if (word := letters(value)) in lexicon.HEDGES}
        for cell, pair in enumerate(filled):
            for is_label, text in zip((True, False), pair, strict=True):
                if len(line) + len(text) > _LONGEST_SENTENCE:
                    continue
                placed = " " * len(line) + text
                part = parse(placed, find_values(placed, self._date), _LABEL_WORD if is_label else None)
                for term in part.terms if is_label else ():
                    term.kind = Kind.NOUN if term.is_name else term.kind
                for clause in part.clauses:
                    clause.cell, clause.is_label = cell, is_label
                    clause.moods |= hedges
                clauses += part.clauses
                cuts |= part.cuts
                line += f"{text} "
        for label in (clause for clause in clauses if clause.is_label):
            value = next((clause for clause in reversed(clauses) if clause.cell == label.cell), label)
            label.moods |= value.moods
            label.negated ^= value.negated and value is not label
        return Sentence(line, clauses, frozenset(cuts))


_READINGS: WeakKeyDictionary[Dossier, Reading] = WeakKeyDictionary()


def reading_of(dossier: Dossier) -> Reading:
    if dossier not in _READINGS:
        _READINGS[dossier] = Reading(dossier)
    return _READINGS[dossier]


def _name_pattern(names: Sequence[str]) -> re.Pattern[str] | None:
    spelled = "|".join(" ?".join(name) for name in names)
    return re.compile(rf"(?<!\w)(?:{spelled})(?=[은는이가을를의에와과도로으]|\W|$)", re.IGNORECASE) if names else None


def _life_dates(sentence: Sentence) -> Iterator[Clause]:
    """An entry opens with 홍길동(1950년 3월 2일~2010년), which says when he was born and when he died."""
    topics = [phrase for clause in sentence.clauses for phrase in clause.marked(Case.TOPIC)]
    for topic in (phrase for phrase in topics if phrase.terms and phrase.terms[0].start == 0):
        for term in topic.terms:
            if term.aside and isinstance(term.value, DateValue) and term.value.edge:
                verb = Term("태어나다" if term.value.edge == "from" else "사망", Kind.VERB, term.end, term.end)
                date = replace(term, value=term.value._replace(edge=None), aside=False)
                clause = Clause(verb=verb, past=True)
                names = [replace(name) for name in topic.terms if not name.aside]
                for case, terms in ((Case.TOPIC, names), (Case.AT, [date]), (Case.NONE, [verb])):
                    clause.add(Phrase(case=case))
                    for each in terms:
                        clause.predicate.add(each)
                yield clause


def _plain(passage: Passage) -> str:
    return " ".join(f"{label} {value}" for label, value in passage.cells if value) or passage.text


def _labelled(text: str) -> list[tuple[str, str]]:
    """The pairs of a line such as `저자: 한강 / 쪽수: 216쪽`."""
    if len(text) > _LONGEST_LABEL_LINE or not _LABEL.match(text):
        return []
    _, *pieces = _LABEL.split(text)
    return [(label, value.strip(" ,/|;")) for label, value in zip(pieces[::2], pieces[1::2], strict=True)]
