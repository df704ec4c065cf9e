"""A dossier's passages, parsed when a claim first needs them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

from danseo.korean.dates import DateValue
from danseo.korean.text import normalize
from danseo.korean.values import find_values
from danseo.models.evidence import MAX_QUOTE_CHARS, Dossier, Passage
from danseo_rules.grammar.parser import letters, parse
from danseo_rules.grammar.spelling import in_one_spelling
from danseo_rules.grammar.tree import Case, Clause, Kind, Phrase, Sentence, Term
from danseo_rules.matching.words import WordIndex

LONGEST_SENTENCE = 1500
_MARKER = re.compile(
    r"^(?:(?:\d{1,3}|[가나다라마바사아])[.)] +(?!\d+\.)|[-*•·○◦□■▶※ㅇ❍●◎▪] +|[\U0001f300-\U0001faff⏰☎]\ufe0f? *)"
)
_LONGEST_NAME = 30
_LONGEST_LIST = 30


class ParsedPage:
    def __init__(self, dossier: Dossier) -> None:
        self.passages = dossier.passages
        self.date = dossier.date
        self.names = tuple(filter(None, map(letters, dossier.names)))
        self.letters = [letters(normalize(_with_headers(passage))) for passage in self.passages]
        self._parsed: dict[int, WordIndex] = {}
        self._name = _name_pattern([name for name in self.names if 1 < len(name) <= _LONGEST_NAME])

    def text(self, index: int) -> str:
        """A passage without its list marker."""
        return in_one_spelling(_MARKER.sub("", normalize(self.passages[index].text[: 2 * LONGEST_SENTENCE])))

    def words(self, index: int) -> WordIndex:
        if index not in self._parsed:
            text = self.text(index)[:LONGEST_SENTENCE]
            sentence = parse(text, find_values(text, self.date), self._name)
            sentence.clauses[:0] = list(_life_dates(sentence))
            self._parsed[index] = WordIndex(sentence)
        return self._parsed[index]

    def is_title(self, index: int) -> bool:
        return self.passages[index].number == 1 and self.passages[index].kind == "heading"

    def headings(self, index: int) -> list[str]:
        """The heading above a passage, and the list item that its own item stands under."""
        passage = self.passages[index]
        found = [passage.heading] if passage.heading else []
        for before in self.before(index, _LONGEST_LIST) if passage.kind == "item" else ():
            other = self.passages[before]
            if other.block == passage.block and other.text[0] != passage.text[0] and not other.text[0].isdigit():
                return [*found, self.text(before)]
        return found

    def before(self, index: int, count: int) -> list[int]:
        """The passages that come just before one on the page, nearest first."""
        number = self.passages[index].number
        return [
            each
            for each in range(index - 1, max(index - count, 0) - 1, -1)
            if self.passages[each].number >= number - count
        ]

    def after(self, index: int, count: int) -> list[int]:
        number, last = self.passages[index].number, min(index + count + 1, len(self.passages))
        return [each for each in range(index + 1, last) if self.passages[each].number <= number + count]

    def follows(self, index: int) -> bool:
        """Whether a passage continues the paragraph of the one before it."""
        passage = self.passages[index]
        return passage.kind == "sentence" and any(
            self.passages[each].block == passage.block for each in self.before(index, 1)
        )

    def quote(self, first: int, last: int) -> str | None:
        """Adjacent passages as one quote, if they fit."""
        passages = self.passages[first : last + 1]
        text = " ".join(passage.text for passage in passages)
        are_adjacent = passages[-1].number - passages[0].number == last - first
        return text if are_adjacent and len(text) <= MAX_QUOTE_CHARS else None


_PAGES: WeakKeyDictionary[Dossier, ParsedPage] = WeakKeyDictionary()


def parsed_page(dossier: Dossier) -> ParsedPage:
    if dossier not in _PAGES:
        _PAGES[dossier] = ParsedPage(dossier)
    return _PAGES[dossier]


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
                clause = Clause(verb=verb, past=True, tense="past")
                names = [replace(name) for name in topic.terms if not name.aside]
                for case, terms in ((Case.TOPIC, names), (Case.AT, [date]), (Case.NONE, [verb])):
                    clause.add(Phrase(case=case))
                    for each in terms:
                        clause.predicate.add(each)
                yield clause


def _with_headers(passage: Passage) -> str:
    return " ".join(f"{label} {value}" for label, value in passage.cells if value) or passage.text
