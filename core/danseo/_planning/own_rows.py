"""Rows that the caller writes, and the guard that they drop nothing of the question."""

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from danseo.errors import InputError
from danseo.korean.comparison import Fit, compare_values
from danseo.korean.morphemes import content_words
from danseo.korean.names import name_key
from danseo.korean.question import Condition, Question, parse_question
from danseo.korean.question.clauses import MAX_CLAUSE_CHARS
from danseo.korean.text import normalize
from danseo.korean.values import Value, find_values
from danseo.korean.words import QUOTED, Word, words_of

MAX_ROWS = 40
MAX_ROW_CHARS = MAX_CLAUSE_CHARS

_NEGATION = re.compile(
    r"않|없|못(?![가-힣])|못[하한했해함]|(?<!\S)안(?= |[되된됐하한했])|아[니닌님닙](?!면)|제외|빼고|말고"
)
_SUPERLATIVE = re.compile(r"(?<![가-힣])(?:가장(?= )|제일(?= )|최[초고대소다장단저연상하]|유일|마지막|처음|첫)")


class _Term(NamedTuple):
    text: str
    clause: str


def dropped_terms(question: str, kept: Sequence[str], today: dt.date) -> list[str]:
    """The question's names, numbers, dates, quoted titles, negations and superlatives that no `kept` text holds."""
    parsed = parse_question(question)
    return list(dict.fromkeys(term.text for term in _dropped(parsed, [normalize(text) for text in kept], today)))


def own_conditions(parsed: Question, rows: Sequence[str], ask: str | None, today: dt.date) -> list[Condition]:
    """`rows`, or else the planner's, and after them each clause with a term that they and `ask` drop."""
    own = [Condition(row) for row in rows] or parsed.conditions
    # Without rows of the caller's, a bare name must not come back as the only row.
    kept = [*(rows or [*(condition.text for condition in own), *parsed.about]), ask or ""]
    lost = {term.clause for term in _dropped(parsed, kept, today)}
    returning = [condition for condition in parsed.conditions if condition.text in lost]
    if ask and parsed.ask and _rest_of_ask(parsed) in lost:
        returning.append(Condition(parsed.ask.rstrip("?")))
    texts = {condition.text for condition in own}
    return [*own, *(condition for condition in returning if condition.text not in texts)]


def checked_rows(rows: Sequence[str]) -> list[str]:
    if isinstance(rows, str):
        raise InputError("rows is one text; give a list with a text for each row.")
    if len(rows) > MAX_ROWS:
        raise InputError(f"there are {len(rows):,} rows, over the limit of {MAX_ROWS}. Join or drop some.")
    return list(dict.fromkeys(checked_text(row, f"row {number}") for number, row in enumerate(rows, 1)))


def checked_text(text: str, name: str) -> str:
    plain = normalize(text)
    if len(plain) > MAX_ROW_CHARS:
        raise InputError(f"{name} has {len(plain):,} characters, over the limit of {MAX_ROW_CHARS}. Shorten it.")
    if not any(map(str.isalnum, plain)):
        raise InputError(f"{name} is empty, or has no words. Write it out, or leave it out.")
    return plain


def _rest_of_ask(parsed: Question) -> str:
    """The ask, without the words that it repeats from the last conditions."""
    stated = " ".join(condition.text for condition in parsed.conditions[-2:]).split()
    return " ".join(word for word in (parsed.ask or "").rstrip("?").split() if word not in stated)


def _dropped(parsed: Question, kept: Sequence[str], today: dt.date) -> list[_Term]:
    asked = _rest_of_ask(parsed)
    clauses = [*(condition.text for condition in parsed.conditions), asked]
    keys = "|".join(map(name_key, kept))
    values = [value for text in kept for value in find_values(text, today)]
    # The dictionary takes many names for common nouns, but a word that a question is about is surely one.
    dropped = [_Term(name, asked) for name in parsed.about if name.isalpha() and name_key(name) not in keys]
    for clause in clauses:
        dropped += [_Term(name, clause) for name in _names(clause) if name_key(name) not in keys]
        plain = QUOTED.sub(" ", clause)
        dropped += [
            _Term(plain[value.start : value.end], clause)
            for value in find_values(plain, today)
            if not _SUPERLATIVE.match(plain, value.start) and not any(_holds(own, value) for own in values)
        ]
    return [*dropped, *_unmatched(_NEGATION, clauses, kept), *_unmatched(_SUPERLATIVE, clauses, kept)]


def _holds(kept: Value, asked: Value) -> bool:
    """A row may be more exact than the question, but not looser: 2012년 does not hold 2012년 7월."""
    is_same = kept[2:] == asked[2:]
    return is_same or compare_values(asked, kept, bare_numbers=True) is Fit.PROVES


def _names(clause: str) -> Iterator[str]:
    yield from (title[0][1:-1] for title in QUOTED.finditer(clause))
    for word in words_of(QUOTED.sub(" ", clause)):
        if _is_name(word):
            yield word.noun


def _is_name(word: Word) -> bool:
    # A number with its unit (46m) is a value, and a lone letter a variable.
    return word.is_name and len(word.noun) > 1 and not word.noun[0].isdigit()


def _unmatched(kind: re.Pattern[str], clauses: Sequence[str], kept: Sequence[str]) -> list[_Term]:
    """The words of this kind that are left, once each one in `kept` stands for one in the most similar clause."""
    left = {clause: words for clause in clauses if (words := _words_of_kind(kind, clause))}
    content = {clause: set(content_words(clause)) for clause in left}
    for text in kept:
        own = set(content_words(text))
        for _ in _words_of_kind(kind, text):
            shared = {clause: len(content[clause] & own) for clause, words in left.items() if words}
            if any(shared.values()):
                left[max(shared, key=shared.__getitem__)].pop(0)
    return [_Term(word, clause) for clause, words in left.items() for word in words]


def _words_of_kind(kind: re.Pattern[str], text: str) -> list[str]:
    return [word.strip(",.?") for word in QUOTED.sub(" ", text).split() if kind.search(f"{word} ")]
