"""What the parser builds: a sentence of clauses, of phrases, of terms."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING, Literal

from danseo.korean.values import DateValue, Quantity, Value

if TYPE_CHECKING:
    from collections.abc import Container, Iterator


class Kind(Enum):
    NOUN = auto()
    NAME = auto()
    PERSON = auto()
    PLACE = auto()
    TITLE = auto()
    VERB = auto()
    ADVERB = auto()
    VALUE = auto()


class Case(Enum):
    NONE = auto()
    TOPIC = auto()
    SUBJECT = auto()
    OBJECT = auto()
    RECIPIENT = auto()
    AT = auto()
    IN = auto()
    AS = auto()
    FROM = auto()
    UNTIL = auto()
    WITH = auto()
    THAN = auto()
    BY = auto()
    WHEN = auto()
    OBLIQUE = auto()
    OF = auto()
    AND = auto()


SUBJECTS = (Case.TOPIC, Case.SUBJECT)


class Mood(Enum):
    """The ways in which a clause can fall short of asserting itself."""

    PLAN = "a plan or a forecast"
    PURPOSE = "a purpose or a wish"
    CAUSED = "something ordered or allowed"
    ABILITY = "a possibility"
    DUTY = "an obligation"
    CONDITION = "a condition"
    SOLE_CONDITION = "the only condition"
    HEARSAY = "hearsay"
    QUESTION = "a question"
    UNKNOWN = "something in a form that the rules do not know"


class Link(Enum):
    """How a clause's ending ties it to what follows."""

    FINAL = auto()
    AND = auto()
    BUT = auto()
    SUBORDINATE = auto()
    QUOTE = auto()
    ADNOMINAL = auto()
    GAP = auto()
    """It has no verb of its own: A는 X, B는 Y를 맡았다."""


@dataclass(eq=False)
class Term:
    text: str
    """Without case or spaces. A native verb is its dictionary form; 개봉했다 is 개봉."""
    kind: Kind
    start: int
    end: int
    value: Value | None = None
    aside: bool = False
    """In parentheses."""
    spelling: str = ""
    """Of an amount, whose `text` has no decimal point."""
    phrase: Phrase = field(init=False, repr=False)

    @property
    def is_name(self) -> bool:
        return self.kind in (Kind.NAME, Kind.PERSON, Kind.PLACE, Kind.TITLE)

    @property
    def date(self) -> DateValue | None:
        return self.value if isinstance(self.value, DateValue) else None

    @property
    def quantity(self) -> Quantity | None:
        return self.value if isinstance(self.value, Quantity) else None

    @property
    def followers(self) -> list[Term]:
        """What comes after it in its phrase."""
        return [term for term in self.phrase.terms if term.start > self.start]

    @property
    def clause(self) -> Clause:
        return self.phrase.clause


@dataclass(eq=False)
class Phrase:
    terms: list[Term] = field(default_factory=list)
    case: Case = Case.NONE
    topical: bool = False
    """Marked with 는, be it after another particle."""
    limiter: str = ""
    """A particle that says more than a case does, such as 만, 씩, 마다 or 또는."""
    pointing: bool = False
    """A pronoun, or a noun after 이 or 그."""
    paused: bool = False
    """A comma follows."""
    parent: Phrase | None = field(default=None, repr=False)
    """The phrase that a possessor or a list's member hangs on."""
    clause: Clause = field(init=False, repr=False)

    def add(self, term: Term) -> None:
        term.phrase = self
        self.terms.append(term)

    def has(self, words: Container[str]) -> bool:
        return any(term.text in words for term in self.terms)

    def dependents(self, case: Case) -> list[Phrase]:
        return [phrase for phrase in self.clause.phrases if phrase.parent is self and phrase.case is case]

    @property
    def words(self) -> list[Term]:
        """Its terms without values and parentheses."""
        return [term for term in self.terms if term.value is None and not term.aside]

    @property
    def dates(self) -> list[DateValue]:
        return [term.date for term in self.terms if term.date and not term.aside]

    @property
    def is_adverb(self) -> bool:
        return bool(self.terms) and all(term.kind is Kind.ADVERB for term in self.terms)

    @property
    def head(self) -> Term | None:
        """The last word, or the last value if there is no word."""
        spoken = [term for term in self.terms if not term.aside] or self.terms
        words = [term for term in spoken if term.value is None] or spoken
        return words[-1] if words else None

    @property
    def top(self) -> Phrase:
        phrase = self
        while phrase.parent:
            phrase = phrase.parent
        return phrase

    @property
    def bearer(self) -> Phrase:
        """The phrase whose particle counts for this one: a list has its particle on the last member."""
        phrase = self
        while phrase.parent and phrase.case is Case.AND:
            phrase = phrase.parent
        return phrase


@dataclass(eq=False)
class Clause:
    phrases: list[Phrase] = field(default_factory=list)
    verb: Term | None = None
    """None if the last phrase is the predicate, with or without a copula."""
    link: Link = Link.FINAL
    moods: set[Mood] = field(default_factory=set)
    negated: bool = False
    passive: bool = False
    past: bool = False
    """The ending has 었."""
    tense: Literal["past", "ongoing", "present"] | None = None
    """None for a note without a verb, and for a connective at the end of the text."""
    stative: bool = False
    """An adjective or a copula."""
    edge: Literal["from", "until"] | None = None
    """The clause tells of the start or the end of what its verb names."""
    modifies: Phrase | None = field(default=None, repr=False)
    previous: Clause | None = field(default=None, repr=False)
    """The clause before it in a chain of connectives."""
    following: Clause | None = field(default=None, repr=False)

    def add(self, phrase: Phrase) -> None:
        phrase.clause = self
        self.phrases.append(phrase)

    @property
    def predicate(self) -> Phrase:
        return self.phrases[-1]

    @property
    def terms(self) -> list[Term]:
        return [term for phrase in self.phrases for term in phrase.terms]

    def has(self, words: Container[str]) -> bool:
        return any(phrase.has(words) for phrase in self.phrases)

    def has_verb(self, verbs: Container[str]) -> bool:
        return self.verb is not None and self.verb.text in verbs

    def marked(self, *cases: Case) -> list[Phrase]:
        return [phrase for phrase in self.phrases if phrase.case in cases]

    def earlier(self) -> Iterator[Clause]:
        clause = self.previous
        while clause:
            yield clause
            clause = clause.previous


@dataclass(eq=False)
class Sentence:
    text: str
    clauses: list[Clause]

    @property
    def terms(self) -> list[Term]:
        return [term for clause in self.clauses for term in clause.terms]
