"""Which words go into which query."""

import datetime as dt
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain

from danseo.korean.brackets import CLOSING, OPENING
from danseo.korean.keywords import Phrase, keywords, phrases
from danseo.korean.question.cleaning import cleaned
from danseo.korean.recency import with_dates_resolved
from danseo.korean.text import normalize
from danseo.models.plan import Constraint, Plan

MAX_WORDS = 10
MAX_CHARS = 80
_USUAL_WORDS = 7
_FEW_WORDS = 4
"""A question of no more words than this may be its own query. Any other query is shorter than its question."""
_RIDDLE_ROWS = 3
_OVERLAP = 0.6
_TELLING = 1.5
"""The weight below which a phrase only pads a query."""
_NAME_WEIGHT = 10
_AROUND_WORDS = f"{OPENING}{CLOSING}'\"‘’“”()[],"
_COMPARING = ("비교", "차이", "차이점", "공통점", "vs", "VS")


@dataclass(frozen=True)
class Clue:
    phrase: Phrase
    constraint_id: str | None
    """None for a phrase of the ask."""


@dataclass
class Draft:
    purpose: str
    max_chars: int = MAX_CHARS
    max_words: int = MAX_WORDS
    terms: list[str] = field(default_factory=list)
    clues: list[Clue] = field(default_factory=list)

    @property
    def text(self) -> str:
        return " ".join(self.terms)

    def add(self, clue: Clue) -> bool:
        """Take a phrase whole, if there is room for the terms that the query lacks."""
        terms = list(dict.fromkeys([*self.terms, *(term for term in clue.phrase.terms if not self._has(term))]))
        if len(terms) > self.max_words or len(" ".join(terms)) > self.max_chars:
            return False
        self.terms = terms
        self.clues.append(clue)
        return True

    def fill(self, clues: Iterable[Clue]) -> list[Clue]:
        """Take what fits, and return the rest."""
        return [clue for clue in clues if not self.add(clue)]

    def repeats(self, other: "Draft", *, loosely: bool) -> bool:
        """True for the same words; `loosely`, also for so many of them that it would find the same pages."""
        own, others = set(self.terms), set(other.terms)
        return own == others or (loosely and len(own & others) > _OVERLAP * len(own | others))

    def _has(self, term: str) -> bool:
        return any(
            term == own or (len(term) > 1 and not term[0].isdigit() and own.endswith(term)) for own in self.terms
        )


def clues_of(constraint: Constraint, today: dt.date) -> list[Clue]:
    return [Clue(phrase, constraint.id) for phrase in phrases(with_dates_resolved(constraint.text, today))]


def most_telling_first(clues: Iterable[Clue]) -> list[Clue]:
    return sorted(clues, key=lambda clue: -clue.phrase.weight)


def drafts(plan: Plan, today: dt.date, limit: int, sources: Collection[str]) -> list[Draft]:
    """Up to `limit` queries that differ in what they would find, the most telling first."""
    stated = [clue for constraint in plan.constraints if constraint.mandatory for clue in clues_of(constraint, today)]
    asked = [Clue(phrase, None) for phrase in phrases(with_dates_resolved(plan.ask or "", today))]
    if plan.sides and not stated:
        return _for_each_side(plan.sides, asked, today)[:limit]
    if len({clue.constraint_id for clue in stated}) >= _RIDDLE_ROWS:
        # Among many clues, 1950년대 stands for a year that the page spells out.
        stated = [clue for clue in stated if not clue.phrase.is_era]
    stated += [_named(name, today) for name in plan.about]
    stated += _kinds_of_page(plan, sources)
    if plan.since and plan.since.year == today.year and not any(clue.phrase.is_value for clue in [*stated, *asked]):
        stated.append(Clue(Phrase((f"{today.year}년",), _TELLING, is_value=True), None))
    # The caller's own rows may say more than the question does.
    spoken = normalize(cleaned(plan.problem))
    is_reworded = any(constraint.text not in spoken for constraint in plan.constraints)
    is_short = len(plan.problem.split()) <= _FEW_WORDS
    room = MAX_CHARS if is_short or is_reworded else min(MAX_CHARS, len(plan.problem) - 1)
    kind = [Clue(Phrase((term,), 0), None) for term in keywords(plan.target or "")[:1]]
    stated = most_telling_first(stated)
    found: list[Draft] = _for_each_side(plan.sides, asked, today)
    for draft in chain(_covering(stated, asked, kind, room), _alternatives(stated, asked, kind, room)):
        if draft.terms and not any(draft.repeats(earlier, loosely=len(found) > 1) for earlier in found):
            found.append(draft)
        if len(found) >= limit:
            break
    return found[:limit] or [Draft("discovery", terms=spoken[:room].split()[:MAX_WORDS])]


def _named(name: str, today: dt.date) -> Clue:
    """A name as it was typed, since the analyser takes apart the names that it does not know."""
    words = (word.strip(_AROUND_WORDS) for word in with_dates_resolved(name, today).split())
    return Clue(Phrase(tuple(filter(None, words))[:_USUAL_WORDS], _NAME_WEIGHT), None)


def _for_each_side(sides: list[str], asked: list[Clue], today: dt.date) -> list[Draft]:
    """Each side, with the words of the ask that belong to no side."""
    names = [_named(side, today) for side in sides]
    taken = " ".join(term for name in names for term in name.phrase.terms)
    terms = [term for clue in asked for term in clue.phrase.terms if term not in taken and term not in _COMPARING]
    found = [Draft("discovery") for _ in names]
    for draft, name in zip(found, names, strict=True):
        draft.fill([name, *(Clue(Phrase((term,), 0), None) for term in terms)])
    return [draft for draft in found if draft.terms]


def _kinds_of_page(plan: Plan, sources: Collection[str]) -> list[Clue]:
    """The 후기 of 블로그 후기 중. The source's own name belongs in the route."""
    return [
        Clue(Phrase((term,), _TELLING), constraint.id)
        for constraint in plan.constraints
        if not constraint.mandatory
        for term in keywords(constraint.text)
        if not any(term.casefold() in source for source in sources)
    ]


def _covering(stated: list[Clue], asked: list[Clue], kind: list[Clue], room: int) -> Iterator[Draft]:
    """Queries that between them hold every telling phrase."""
    waiting = most_telling_first([*stated, *asked])
    while waiting:
        draft = Draft("discovery", room)
        telling = [clue for clue in waiting if clue.phrase.weight >= _TELLING]
        # A few leftover words are too vague alone: they get the leading phrase, and the rest of their conditions.
        anchor = stated[:1] if sum(len(clue.phrase.terms) for clue in telling) < _FEW_WORDS else []
        rest = draft.fill([*anchor, *telling])
        covered = {clue.constraint_id for clue in draft.clues}
        draft.max_words = max(len(draft.terms) + 1, _USUAL_WORDS) if len(draft.terms) < MAX_WORDS else MAX_WORDS
        draft.fill([*kind, *(clue for clue in stated if clue.constraint_id in covered), *waiting])
        yield draft
        waiting = rest if len(rest) < len(telling) else []


def _alternatives(stated: list[Clue], asked: list[Clue], kind: list[Clue], room: int) -> Iterator[Draft]:
    """The names with what is asked; then all but the leading conditions, in case pages word those differently."""
    names = [clue for clue in stated if not clue.phrase.is_value]
    leading = {clue.constraint_id for clue in stated[:1]}
    others = [clue for clue in stated if clue.constraint_id not in leading]
    wanted = [clue for clue in asked if clue.phrase.weight >= _TELLING]
    for purpose, clues, least in (("verification", [*names[:2], *wanted], 2), ("discovery", others, 3)):
        draft = Draft(purpose, room, _USUAL_WORDS)
        draft.fill(clues)
        draft.max_words += 1
        draft.fill(kind)
        if len(draft.terms) >= least:
            yield draft
