"""Match a statement to fields. The claim must use up the label and the value, but for words known to be harmless."""

import re
from collections.abc import Iterator, Sequence

from danseo.korean.comparison import Fit, compare_values
from danseo.korean.values import DateValue, Value, find_values
from danseo_rules import lexicon
from danseo_rules.claims import ParsedClaim, Statement
from danseo_rules.grammar.parser import letters
from danseo_rules.grammar.tree import Kind, Mood, Term
from danseo_rules.matching.match import Fault, Flaw, Leftover, Match
from danseo_rules.matching.words import Hit
from danseo_rules.notices import vocabulary
from danseo_rules.notices.fields import Field, fields_of
from danseo_rules.page import ParsedPage

_ITEMS = re.compile(r"(?:\([^()]*\)|\d,\d|[^,/;및])+")
_ASIDE = re.compile(r"\(([^()]*)\)")
_OPENS_RANGE = re.compile(r"\.? ?(?:\d\d?:\d\d ?)?(?:[~∼〜–-]|부터)")
_CLOSES_RANGE = re.compile(r"(?:[~∼〜–]|[\d).] ?-) ?$")
_PREFIX = re.compile("(?<![가-힣])(?!총)[가-힣]$")
_NEIGHBOURS = 12


def field_match(statement: Statement, claim: ParsedClaim, page: ParsedPage, index: int) -> Match | None:
    """The best match among a passage's fields, or None if it has none."""
    fields = fields_of(page, index)
    keys = [field for field in fields if field.is_key]
    tries = [
        _FieldMatcher(statement, claim, page, index).match(field, item, [] if field.is_key else keys, fields)
        for field in fields
        for item in dict.fromkeys([field.value, *map(str.strip, _ITEMS.findall(field.value))])
    ]
    return min(tries, key=lambda match: (match.cost, len(match.obstacles)), default=None)


class _FieldMatcher:
    def __init__(self, statement: Statement, claim: ParsedClaim, page: ParsedPage, index: int) -> None:
        self._statement, self._claim, self._page = statement, claim, page
        self._match = Match(statement, index)
        self._open = list(statement.terms)
        edges = [vocabulary.edge_of(term.text) for term in statement.terms]
        self._edge = statement.clause.edge or next(filter(None, edges), None)

    def match(self, field: Field, item: str, keys: Sequence[Field], fields: Sequence[Field]) -> Match:
        match = self._match
        rest = self._without_claimed(self._without_polarity(item), field.label, is_value=True)
        if len(self._open) == len(self._statement.terms) and letters(rest) == letters(item):
            match.faults.append(Fault(Flaw.UNBOUND, self._statement.anchor))
        label = self._without_claimed(field.label, field.label)
        for key in keys:
            if not any(letters(key.value) in name for name in self._page.names):
                self._leave(self._without_claimed(key.value, key.label), key.value, "which says what the row is about")
            self._without_claimed(key.label, key.label)
        self._leave(_ASIDE.sub(self._aside, rest), item, "which stands with the value")
        is_named_by_value = field.is_key or (len(self._statement.phrases) == 1 and vocabulary.is_catalogue(field.label))
        if not is_named_by_value:
            self._leave(label, field.label, "a part of the label")
        for heading in self._page.headings(match.index):
            if letters(field.label) and letters(heading).endswith(letters(field.label)):
                self._leave(self._without_claimed(heading, heading), heading, "a heading that narrows the label")
        match.leftovers += [*_other_items(field, item), *self._other_fields(field, fields)]
        labels = letters(" ".join([field.label, *(key.value for key in keys)]))
        match.faults += [Fault(Flaw.MISSING, term) for term in self._open if not self._is_understood(term, labels)]
        return match

    def _without_polarity(self, item: str) -> str:
        """Takes out the 가능, 불가 or 없음 that says what the claim's ending says."""
        clause = self._statement.clause
        if clause.moods - {Mood.PLAN, Mood.ABILITY, Mood.DUTY}:
            self._match.faults.append(Fault(Flaw.MOOD, self._statement.anchor, "a fact"))
        wanted = vocabulary.polarity_word(clause)
        if wanted and not wanted.search(item):
            self._match.faults.append(Fault(Flaw.UNBOUND, self._statement.anchor))
        if wanted and clause.has_verb({"있다"}):
            self._open = [term for term in self._open if term is not clause.verb]
        return wanted.sub(" ", item) if wanted else item

    def _without_claimed(self, text: str, label: str, *, is_value: bool = False) -> str:
        """The text with the claim's values and words blanked out."""
        values = find_values(text, self._page.date)
        rest = text
        for term in [term for term in self._open if term.value]:
            if found := self._stated(term, text, values, label, is_value):
                values.remove(found)
                rest = rest[: found.start] + " " * (found.end - found.start) + rest[found.end :]
                self._found(term)
        if rest != text:
            for value in (value for value in values if self._is_further_detail(value, text)):
                rest = rest[: value.start] + " " * (value.end - value.start) + rest[value.end :]
        for term in sorted(self._statement.terms, key=lambda term: -len(term.text)):
            words = sorted(lexicon.provers(term.text) | vocabulary.stems(term.text), key=len, reverse=True)
            spelled = re.compile("|".join(r"\W?".join(map(re.escape, word)) for word in words), re.IGNORECASE)
            if term.value is None and spelled.search(rest):
                rest = spelled.sub(_blank, rest)
                self._found(term)
        return rest

    def _stated(self, term: Term, text: str, values: Sequence[Value], label: str, is_value: bool) -> Value | None:
        assert term.value
        edge = _edge(term.value, self._claim.text) or (self._edge if _is_time(term.value) else None)
        fits = {}
        for value in values:
            own = _edge(value, text) or vocabulary.edge_of(letters(label))
            if own == edge or not _is_time(value) or (edge is None and not _edge(value, text)):
                fits[value] = compare_values(_without_edge(term.value), _without_edge(value), bare_numbers=True)
        if is_value and list(fits.values()) == [Fit.EXCLUDES] and len(values) <= 1 + bool(edge):
            [value] = fits
            self._match.faults.append(Fault(Flaw.VALUE, term, text[value.start : value.end]))
            return value
        return next((value for value, fit in fits.items() if fit is Fit.PROVES), None)

    def _is_further_detail(self, value: Value, text: str) -> bool:
        """The other end of a range, or the hour or the day of a claimed time."""
        claimed = [term.value for term in self._statement.terms if term.value and _is_time(term.value)]
        is_other_sort = all(type(each) is not type(value) for each in claimed)
        return bool(claimed) and _is_time(value) and (is_other_sort or bool(_edge(value, text)))

    def _found(self, term: Term) -> None:
        self._match.hits[term] = Hit(term, 0, 0)
        self._open = [each for each in self._open if each is not term]

    def _aside(self, aside: re.Match[str]) -> str:
        if not vocabulary.is_plain_aside(aside[1]):
            return aside[0]
        self._match.leftovers += [Leftover(aside[0], "a detail", harmless=True)] if letters(aside[1]) else []
        return " "

    def _leave(self, rest: str, whole: str, kind: str) -> None:
        if not vocabulary.is_empty(rest):
            words = " ".join(rest.split())
            self._match.leftovers.append(Leftover(words if words in whole else whole, kind))

    def _is_understood(self, term: Term, labels: str) -> bool:
        """A word that the label implies, or that the title or a heading has."""
        setting = [*self._page.names, *map(letters, self._page.headings(self._match.index))]
        if self._page.is_title(0):
            setting.append(self._page.letters[0])
        is_given = (
            term.value is None
            and term.kind is not Kind.VERB
            and bool(self._match.hits)
            and (term is not self._statement.anchor or len(self._match.hits) > 2)
        )
        is_edge = bool(vocabulary.edge_of(term.text)) and any(each.value for each in self._match.hits)
        return (
            (is_given and any(term.text in text for text in setting))
            or is_edge
            or vocabulary.implies(labels, term.text)
        )

    def _other_fields(self, field: Field, fields: Sequence[Field]) -> Iterator[Leftover]:
        """A remark in the same row, or the same label with another value close by."""
        page, index = self._page, self._match.index
        for other in fields:
            if other is not field and vocabulary.is_remark(other.label, other.value):
                yield Leftover(f"{other.label}: {other.value}", "a remark on the row")
        if page.passages[index].position and page.passages[index].cells:
            return
        for near in (*page.before(index, _NEIGHBOURS), *page.after(index, _NEIGHBOURS)):
            for other in fields_of(page, near) if letters(field.label) in page.letters[near] else ():
                is_apart = page.headings(near) != page.headings(index) and any(
                    term.text in letters("".join(page.headings(index)[-1:])) for term in self._statement.terms
                )
                if letters(field.label) in letters(other.label) and other.value != field.value and not is_apart:
                    yield Leftover(f"{other.label}: {other.value}", "another value for the same label")


def _other_items(field: Field, item: str) -> Iterator[Leftover]:
    """The other members of a listed value are harmless if each is one word, or a word with its own amount."""
    for other in (each.strip() for each in _ITEMS.findall(field.value) if item != field.value):
        if other != item:
            is_member = vocabulary.is_member(other, has_number=any(char.isdigit() for char in item))
            yield Leftover(other, "another member of a list" if is_member else "which may qualify the value", is_member)


def _blank(word: re.Match[str]) -> str:
    """One syllable before a word is a prefix, as in 비회원, so the word stays with it."""
    return word[0] if _PREFIX.search(word.string, max(word.start() - 2, 0), word.start()) else " "


def _is_time(value: Value) -> bool:
    return isinstance(value, DateValue) or value.unit == "시"


def _edge(value: Value, text: str) -> str | None:
    if text.startswith("까지", value.end) or _CLOSES_RANGE.search(text[: value.start + 1].rstrip("0123456789")):
        return "until"
    return "from" if _OPENS_RANGE.match(text, value.end) else None


def _without_edge(value: Value) -> Value:
    return value._replace(edge=None) if isinstance(value, DateValue) else value
