"""What a statement shares with one passage, and each problem that keeps it from being proved there."""

from dataclasses import dataclass, field
from enum import Enum

from danseo_rules.claims import Statement, weight
from danseo_rules.grammar.tree import Clause, Term
from danseo_rules.matching.words import Hit


class Flaw(Enum):
    MISSING = "the passage lacks {claimed}"
    UNBOUND = "{claimed} belongs to something else in the passage"
    ROLE = "{claimed} has another role in the passage"
    VALUE = "the passage has {stated} where the claim has {claimed}"
    OPPOSITE = "the passage says {stated}, the opposite of {claimed}"
    POLARITY = "only one of the passage and the claim negates {claimed}"
    MOOD = "the passage gives {claimed} as {stated}"
    EXCLUSIVE = "the passage has {stated} as well as {claimed}"
    TENSE = "the passage gives {claimed} in another tense: “{stated}”"
    OTHER_SUBJECT = "the passage says {claimed} of {stated}"


@dataclass(frozen=True)
class Fault:
    flaw: Flaw
    term: Term
    stated: str = ""

    def __str__(self) -> str:
        return self.flaw.value.format(claimed=self.term.spelling or self.term.text, stated=self.stated)


@dataclass(frozen=True)
class Leftover:
    """Words of the page that the claim does not have."""

    text: str
    kind: str
    """What they are, as in "a date of the event"."""
    harmless: bool = False

    def __str__(self) -> str:
        return f"the claim does not account for “{self.text}”, {self.kind}"


@dataclass(eq=False)
class Match:
    statement: Statement
    index: int
    """The passage's place in the dossier."""
    clause: Clause | None = None
    """The passage's clause that has the predicate. None for a notice's field, or if no clause has it."""
    hits: dict[Term, Hit] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    leftovers: list[Leftover] = field(default_factory=list)

    def having(self, *flaws: Flaw) -> list[Fault]:
        return [fault for fault in self.faults if fault.flaw in flaws]

    @property
    def obstacles(self) -> list[Leftover]:
        return [leftover for leftover in self.leftovers if not leftover.harmless]

    @property
    def proves(self) -> bool:
        return not self.faults and not self.obstacles

    @property
    def cost(self) -> float:
        return sum(weight(fault.term) * (1 if fault.flaw is Flaw.MISSING else 0.5) for fault in self.faults)
