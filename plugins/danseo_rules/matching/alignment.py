"""One statement laid over one place in a sentence, with every fault that keeps it from being proved there."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum

from danseo_rules.claims import Statement, weight
from danseo_rules.grammar.tree import Term


class Flaw(Enum):
    MISSING = "the passage lacks {claimed}"
    UNBOUND = "{claimed} belongs to something else in the passage"
    ROLE = "{claimed} has another role in the passage"
    VALUE = "the passage has {stated} where the claim has {claimed}"
    OPPOSITE = "the passage says {stated}, the opposite of {claimed}"
    POLARITY = "only one of the passage and the claim negates {claimed}"
    MOOD = "the passage gives {claimed} as {stated}"
    EXCLUSIVE = "the passage has {stated} as well as {claimed}"
    HOLDER = "the passage says {claimed} of {stated}"


@dataclass(frozen=True)
class Fault:
    flaw: Flaw
    term: Term
    stated: str = ""

    def __str__(self) -> str:
        return self.flaw.value.format(claimed=self.term.text, stated=self.stated)


@dataclass(eq=False)
class Alignment:
    statement: Statement
    index: int
    """The passage's place in the dossier."""
    matches: dict[Term, Term] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    looks_back: bool = False
    """A word comes from the passage before."""

    def having(self, *flaws: Flaw) -> Iterator[Fault]:
        return (fault for fault in self.faults if fault.flaw in flaws)

    @property
    def cost(self) -> float:
        return sum(weight(fault.term) * (1 if fault.flaw is Flaw.MISSING else 0.5) for fault in self.faults)
