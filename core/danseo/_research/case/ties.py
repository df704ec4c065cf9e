"""The binding that would tie together what has been cited, found by trying each on a copy of the state."""

from collections.abc import Iterator
from itertools import count, islice

from danseo._evidence.judges import JudgePanel
from danseo._evidence.occurrence import occurs_in
from danseo._research.case import decisions
from danseo._research.case.citing import Citing
from danseo._research.case.slots import SOUGHT
from danseo._research.case.state import CaseState
from danseo.errors import InputError
from danseo.models.steps import BindStep

_MOST_TRIES = 8


def tying_bind(state: CaseState, panel: JudgePanel) -> tuple[str, list[str]] | None:
    """The reason and the arguments of a `bind` that settles a cited but pending row, and reopens none."""
    pending = set(state.summary.pending)
    if not any(state.evidence.attested[row] for row in pending):
        return None
    for step in islice(_proposals(state), _MOST_TRIES):
        try:
            citing = Citing(state, step.cite, None)
            made = decisions.bind(
                state, panel, citing, step.slot, step.value, via=None, subject_of=(), aliases=step.aliases
            )
        except InputError:
            continue
        if settled := _settled(pending, set(state.after(made.entry).summary.pending)):
            name = next(iter(step.aliases), step.value)
            role = "the entity sought" if step.slot == SOUGHT else "the link"
            reason = f"{step.cite[-1]} names {name}. If that is {role}, binding it settles {', '.join(settled)}"
            aliases = [word for alias in step.aliases for word in ("--alias", alias)]
            return reason, ["bind", step.slot, step.value, *aliases, "--cite", *step.cite]
    return None


def _settled(before: set[str], after: set[str]) -> list[str]:
    return sorted(before - after) if after < before else []


def _proposals(state: CaseState) -> Iterator[BindStep]:
    """Each cited entity that a cited passage of another page names, in full or by its last word."""
    said = (said for row in state.evidence.attested.values() for said in row)
    citations = [citation for each in said for citation in each.grounds.citations if citation.text]
    hop = next(name for n in count(1) if (name := f"hop{n}") not in state.slots.values)
    for name, own in {citation.candidate.name: citation for citation in reversed(citations)}.items():
        for form in dict.fromkeys([name, name.rpartition(" ")[2]]):
            naming = next((c for c in citations if c.page != own.page and occurs_in(form, c.text)), None)
            if naming and len(form) > 1 and name not in state.slots.values.values():
                for slot in [hop] if SOUGHT in state.slots.values else [SOUGHT, hop]:
                    cite = [own.ref, naming.ref]
                    yield BindStep(slot=slot, value=name, cite=cite, aliases=[form] * (form != name))
