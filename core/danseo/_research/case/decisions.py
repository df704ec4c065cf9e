"""From an agent's attestation, binding or amendment to the entry that records it, or to an error that says why not."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from danseo._evidence.judges import JudgePanel
from danseo._research.case.citing import Citing
from danseo._research.case.state import CaseState
from danseo._research.case.strength import checked_grounds
from danseo.errors import InputError
from danseo.korean.text import normalize
from danseo.models.cases import (
    AttestEntry,
    BindEntry,
    Entry,
    Grounds,
    RejectEntry,
    RetractEntry,
    SetupEntry,
    WaiveEntry,
)
from danseo.models.log import PlanEntry

MAX_TEXT_CHARS = 400

_SLOT = re.compile(r"(?!p\d)[^\W\d]\w{0,29}")


class Decision(NamedTuple):
    entry: Entry
    notes: Sequence[str] = ()


def attest(
    state: CaseState, panel: JudgePanel, citing: Citing, name: str, answer: str | None, against: bool
) -> Decision:
    row = state.log.row(name)
    if row not in state.log.constraints:
        if against:
            raise InputError(f"{row.id} cannot be contradicted. Give it another answer, or retract the one it has.")
        answer = citing.own_value(state, row) if answer is None else clean(answer, "the answer")
        citing.require_value(answer)
    elif state.log.collects:
        raise InputError(f"{row.id} only narrows what is collected. Attest an item, or ask, with --answer.")
    elif answer is not None:
        raise InputError(f"{row.id} is a constraint: give --supports or --contradicts. --answer is for ask.")
    grounds = checked_grounds(state, panel, citing, row, value=answer, against=against)
    return Decision(AttestEntry(row=row.id, contradicts=against, answer=answer, grounds=grounds), citing.notes)


def bind(
    state: CaseState,
    panel: JudgePanel,
    citing: Citing,
    slot: str,
    value: str,
    *,
    via: str | None,
    subject_of: Sequence[str],
    aliases: Sequence[str],
) -> Decision:
    row = state.log.row(via) if via else None
    # The ask is only ever answered, so a hop that it spells out needs no `via`.
    row = row if row in state.log.constraints else None
    entry = BindEntry(
        slot=_slot(slot),
        value=clean(value, "the value"),
        aliases=[clean(alias, "an alias") for alias in aliases],
        subject_of=[state.log.row(name).id for name in subject_of],
        grounds=Grounds(citations=[]),
    )
    if state.slots.is_rejected(entry.slot, entry.value):
        raise InputError(f"{entry.value} was rejected for {entry.slot}. Retract the rejection first.")
    citing.cite_title_with(entry.value)
    citing.require_value(entry.value)
    bound = state.after(entry)
    if lapsed := citing.used_slots - (bound.slots.values.keys() - {entry.slot}):
        raise InputError(f"--calc uses {', '.join(sorted(lapsed))}, which this binding replaces. Use another slot.")
    grounds = checked_grounds(bound, panel, citing, row, value=entry.value)
    grounds.slots.pop(entry.slot, None)
    return Decision(entry.model_copy(update={"via": row.id if row else None, "grounds": grounds}), citing.notes)


def reject(slot: str, value: str, why: str) -> Decision:
    return Decision(RejectEntry(slot=_slot(slot), value=clean(value, "the value"), why=clean(why, "the reason")))


def waive(state: CaseState, name: str, why: str) -> Decision:
    row = state.log.row(name)
    if row == state.log.ask:
        raise InputError("the ask cannot be waived: a case is not complete without a cited answer.")
    return Decision(WaiveEntry(row=row.id, why=clean(why, "the reason")))


def retract(state: CaseState, name: str) -> Decision:
    number = state.log.entry_number(name)
    if number not in state.log.live:
        raise InputError(f"e{number} is retracted already.")
    if isinstance(state.log.live[number], PlanEntry | SetupEntry):
        raise InputError(f"e{number} opens the case. Open another one, and remove this one with `case rm`.")
    return Decision(RetractEntry(entry=number))


def clean(text: str, what: str) -> str:
    text = normalize(text).encode(errors="replace").decode()
    if not 0 < len(text) <= MAX_TEXT_CHARS:
        raise InputError(f"{what} must have 1 to {MAX_TEXT_CHARS} characters, not {len(text):,}.")
    return text


def _slot(name: str) -> str:
    if not _SLOT.fullmatch(slot := normalize(name)):
        raise InputError(f"{name!r} cannot name a slot. Use one short word, such as x, A or director.")
    return slot
