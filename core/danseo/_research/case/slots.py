"""Which slots have which values, and what each row is about."""

import re
from collections.abc import Iterable, Sequence

from danseo._evidence.occurrence import occurs_in
from danseo._research.case.log import CaseLog
from danseo.korean.names import name_key, parse_title
from danseo.korean.text import squash
from danseo.models.cases import BindEntry, Citation, Grounds, RejectEntry, SplitEntry
from danseo.models.evidence import Identity
from danseo.models.plan import ASK, Constraint

SOUGHT = "x"

_PLACEHOLDER = re.compile(r"(?<![A-Za-z\d])[A-Za-z]\d?(?![A-Za-z\d])")
_SMALL_NUMBER = re.compile(r"\d{1,3}[가-힣]{0,2}")


class Slots:
    def __init__(self, log: CaseLog) -> None:
        self._log = log
        self.rejections = list(log.of(RejectEntry).values())
        binds = log.of(BindEntry)
        self._subjects = {row: bind.slot for bind in binds.values() for row in bind.subject_of}
        for split in log.of(SplitEntry).values():
            if split.row in self._subjects:
                self._subjects = {part.id: self._subjects[split.row] for part in split.parts} | self._subjects
        latest = {bind.slot: squash(bind.value) for bind in binds.values()}
        self.bindings = {
            number: bind
            for number, bind in binds.items()
            if squash(bind.value) == latest[bind.slot] and not self.is_rejected(bind.slot, bind.value)
        }
        """The entries that give the slots their present values."""
        self.values: dict[str, str] = {}
        self._drop_lapsed()

    def _drop_lapsed(self) -> None:
        """Until nothing more falls: a binding that lapses takes with it those that rested on it."""
        while True:
            self.values = {bind.slot: bind.value for bind in self.bindings.values()}
            kept = {
                number: bind
                for number, bind in self.bindings.items()
                if self.holds(bind.grounds) and (bind.via is None or self.fits(bind.via, bind.grounds))
            }
            if len(kept) == len(self.bindings):
                return
            self.bindings = kept

    def subject(self, row: str) -> str | None:
        """The slot that a row is about. The ask is about whatever it is tied to, unless the agent says."""
        is_constraint = any(constraint.id == row for constraint in self._log.constraints)
        return self._subjects.get(row, SOUGHT if is_constraint and not self._log.collects else None)

    def likely_subject(self, row: str) -> str | None:
        """Unless the agent says what the ask is about, it is most likely the end of the chain."""
        if self.subject(row) or row != ASK or self._log.collects:
            return self.subject(row)
        return next((bind.slot for bind in reversed(self.bindings.values())), SOUGHT)

    def names(self, slot: str | None) -> list[str]:
        binds = [bind for bind in self.bindings.values() if bind.slot == slot]
        return list(dict.fromkeys(name for bind in binds for name in (bind.value, *bind.aliases)))

    def is_rejected(self, slot: str | None, name: str) -> bool:
        return any(r.slot == slot and _key(r.value) == _key(name) for r in self.rejections)

    def holds(self, grounds: Grounds) -> bool:
        """Whether its pages and the values that it relied on are still there."""
        return all(citation.page in self._log.pages for citation in grounds.citations) and all(
            squash(self.values.get(slot, "")) == squash(value) for slot, value in grounds.slots.items()
        )

    def fits(self, row: str, grounds: Grounds) -> bool:
        """Whether these grounds are about the row's subject, as far as that is known."""
        slot = self.subject(row)
        if not grounds.citations:
            return True
        if slot in self.values:
            return any(speaks_of(citation, self.names(slot)) for citation in grounds.citations)
        is_of_rejected = self.is_rejected(slot or SOUGHT, subject_of(grounds.citations).name)
        return slot in (None, SOUGHT) and not is_of_rejected

    def named_in(self, citations: Sequence[Citation]) -> set[str]:
        """The slots that these citations speak of. A small number stands everywhere, so it ties nothing."""
        telling = (slot for slot, value in self.values.items() if not _SMALL_NUMBER.fullmatch(value))
        return {slot for slot in telling if any(speaks_of(citation, self.names(slot)) for citation in citations)}

    def placeholders(self, row: Constraint) -> set[str]:
        """The bound slots that the question itself has letters for: the A of 금메달 A개."""
        return set(_PLACEHOLDER.findall(row.text)) & self.values.keys()

    def worded(self, row: Constraint) -> Constraint:
        """The row as a judge should read it now."""
        text = _PLACEHOLDER.sub(lambda letter: self.values.get(letter[0], letter[0]), row.text)
        subject = row.subject if self.subject(row.id) in (None, SOUGHT) else None
        return row.model_copy(update={"text": text, "subject": subject})


def is_called(identity: Identity, names: Iterable[str]) -> bool:
    return name_key(identity.name) in map(_key, names)


def speaks_of(citation: Citation, names: Sequence[str]) -> bool:
    said = f"{citation.text} | {citation.context}"
    return is_called(citation.candidate, names) or any(occurs_in(name, said) for name in names)


def subject_of(citations: Sequence[Citation]) -> Identity:
    """A row or item is more specific than what its page says in general."""
    return next((citation for citation in citations if citation.listed_by), citations[0]).candidate


def _key(name: str) -> str:
    return name_key(parse_title(name).text)
