"""What an agent cites, and whether it exists, holds the value, and is about the right thing."""

import re
from collections.abc import Sequence
from fractions import Fraction

from danseo._evidence.occurrence import occurs_in
from danseo._research.case.calc.evaluate import Calculator, Result
from danseo._research.case.calc.results import is_result, spell_result
from danseo._research.case.calc.sheets import Row, Sheet
from danseo._research.case.focus import counter_of
from danseo._research.case.references import Document, Library, parse
from danseo._research.case.slots import SOUGHT, is_called, speaks_of
from danseo._research.case.state import CaseState
from danseo.errors import InputError
from danseo.korean.text import normalize, squash
from danseo.models.cases import Citation, Grounds
from danseo.models.evidence import Passage
from danseo.models.plan import ASK, Constraint

MAX_CITATIONS = 30

_OF_THE_WHOLE = re.compile(
    r"유일|가장|제일|최(?:다|대|고|소|저|초|장|단|연소)|마지막|처음|없|않|뿐|모든|모두|합계|총 |평균|몇 [개명곳건번]"
)


class Citing:
    """The citations and the calculation of one attestation or binding. `notes` are what it could not check."""

    def __init__(self, state: CaseState, refs: Sequence[str], calc: str | None, because: str | None = None) -> None:
        self.notes: list[str] = []
        self.because = because
        self._state = state
        self.library = Library(state.log)
        self._citations: dict[str, Citation] = {}
        self._passages: dict[str, Passage] = {}
        self._calc = calc
        self.result: Result | None = None
        refs = [ref for given in refs for ref in re.split(r"[,\s]+", given) if ref]
        if len(refs) > MAX_CITATIONS:
            raise InputError(f"at most {MAX_CITATIONS} references can be cited. For a whole table, use --calc.")
        for ref in refs:
            self._cite(ref)
        question = " | ".join(state.slots.worded(row).text for row in state.log.rows.values())
        self.calculator = Calculator(self._sheet, self._texts, state.slots.values, question)
        if calc is not None:
            self.result = self.calculator.run(calc)
            for ref in self.calculator.refs:
                self._cite(ref)
        elif not self._passages:
            raise InputError("cite a passage or a row, such as p1:7 or p1:t2:r5. A whole table needs --calc.")

    @property
    def citations(self) -> list[Citation]:
        """The first is what the entry is about: a row that was picked, and last an entity that the question names."""
        picked = self.result.ref if isinstance(self.result, Row) else None
        return sorted(self._citations.values(), key=lambda c: (c.ref != picked, self._is_given(c), not c.text))

    @property
    def used_slots(self) -> set[str]:
        return self.calculator.used_slots

    @property
    def cited(self) -> list[tuple[Document, Passage]]:
        """The passages and rows, without whole tables."""
        return [
            (self.library.document(c.page), self._passages[c.ref]) for c in self.citations if c.ref in self._passages
        ]

    @property
    def _texts(self) -> list[str]:
        return [citation.text for citation in self._citations.values() if citation.text]

    def own_value(self, state: CaseState, row: Constraint) -> str:
        """The result of the calculation, with the counter that the question asks in."""
        if self.result is None or isinstance(self.result, bool):
            raise InputError(f"{row.id} needs a value: give --answer VALUE, or a --calc that gives one.")
        if isinstance(self.result, Row):
            columns = ", ".join(self.result.columns[:10])
            raise InputError(f"--calc gives the row {self.result.ref}. Add [COLUMN] for the answer, from: {columns}.")
        unit = counter_of(state.log.plan) if isinstance(self.result, Fraction) and row.id == ASK else ""
        # A length or a weight has been converted to its base unit, which may not be the one asked for.
        return spell_result(self.result) + ("" if unit.isascii() else unit)

    def require_value(self, value: str) -> None:
        """It comes out of the calculation, is what a citation is about, or stands in one, whole or in listed parts."""
        if self.result is not None:
            if not is_result(value, self.result):
                raise InputError(f"--calc gives {spell_result(self.result)}, not {value}.")
            return
        if any(c.candidate.shareable and is_called(c.candidate, [value]) for c in self.citations):
            return
        parts = [value] if self._holding(value) else re.split(r", |; | / ", value)
        if missing := next((part for part in parts if not self._holding(part)), None):
            raise InputError(
                f"{missing!r} does not stand, as a whole word or number, in {', '.join(self._citations)}. "
                "Give it as the page spells it, cite where it stands, or derive it with --calc."
            )

    def cite_title_with(self, value: str) -> None:
        """A passage about 강감찬 need not repeat what its page's title, DDH-979 강감찬, has."""
        for document, _ in self.cited if self.result is None and not self._holding(value) else ():
            is_about_it = any(c.candidate == document.subject for c in self.citations)
            if is_about_it and not is_called(document.subject, [value]) and occurs_in(value, document.subject.name):
                self._cite(f"{document.ref}:1")

    def names_item(self, item: Constraint) -> bool:
        # The planner may leave what is compared on a side's end: 해인사 창건.
        names = [item.text, item.text.rpartition(" ")[0]] if item.text in self._state.log.plan.sides else [item.text]
        return any(speaks_of(citation, [*filter(None, names)]) for citation in self.citations)

    def turn_to_page_subject(self, state: CaseState, row: Constraint) -> str | None:
        """A sentence about a song or a sequel may prove a row of the film whose page it is on.

        It does if the row names that other thing. Else it takes `because`, and the weakness is returned.
        """
        subject, weakness = state.candidates.value(state.slots.subject(row.id)), None
        for ref, citation in self._citations.items():
            own, other = self.library.document(citation.page).subject, citation.candidate
            if other == own or citation.listed_by or not (subject and own.definition and is_called(own, [subject])):
                continue
            is_named = occurs_in(other.name, row.text)
            if is_named or self.because:
                self._citations[ref] = citation.model_copy(update={"candidate": own})
                weakness = weakness if is_named else f"{ref} seems to be about {other.name}"
        return weakness

    def grounds(self, state: CaseState, row: Constraint | None) -> Grounds:
        """`state` has the slot's new value already, if one is being bound."""
        slots = state.slots
        relied_on = {*self.used_slots, *slots.named_in(self.citations)}
        calc = None if self.result is None else f"{normalize(self._calc or '')} = {spell_result(self.result)}"
        grounds = Grounds(citations=self.citations, calc=calc, because=self.because)
        if not state.log.collects:
            self._require_one_story(state)
        if row:
            self._require_subject(state, row, grounds)
            grounds.claim = slots.worded(row).text
            self._require_whole_tables(grounds.claim)
            subject = slots.subject(row.id)
            if subject in slots.values:
                relied_on = {*self.used_slots, subject}
            relied_on |= slots.placeholders(row)
        grounds.slots = {slot: slots.values[slot] for slot in sorted(relied_on)}
        return grounds

    def _cite(self, ref: str) -> None:
        document = self.library.document_at(ref)
        document.require_evidence()
        passage, sheet = document.passage(ref), parse(ref)[2]
        if passage:
            citation = document.cite(passage)
            self._passages[citation.ref] = passage
        elif sheet:
            citation = document.cite_sheet(f"{document.ref}:{sheet}")
        else:
            raise InputError(f"{ref} is a whole page. Cite a passage of it, such as {document.ref}:2.")
        self._citations[citation.ref] = citation

    def _sheet(self, ref: str) -> Sheet:
        document = self.library.document_at(ref)
        document.require_evidence()
        return document.sheet(ref)

    def _is_given(self, citation: Citation) -> bool:
        return occurs_in(citation.candidate.name, self._state.log.plan.problem)

    def _holding(self, value: str) -> list[Citation]:
        return [citation for citation in self.citations if occurs_in(value, citation.text)]

    def _require_subject(self, state: CaseState, row: Constraint, grounds: Grounds) -> None:
        refs = ", ".join(self._citations)
        if row in state.log.items:
            others = [item.text for item in state.log.items if item != row]
            is_of_another = not self._holding(row.text) and any(map(self._holding, others))
            # A label of several words may describe its item, and is then checked as a row is.
            if is_of_another or not (self.names_item(row) or " " in row.text):
                raise InputError(f"{refs} does not speak of {row.text}. Cite a passage that names it, too.")
        if state.slots.fits(row.id, grounds):
            return
        slot = state.slots.subject(row.id)
        if slot not in state.slots.values:
            raise InputError(f"{row.id} is about {slot or 'x'}, which has no value, or {refs} is about a rejected one.")
        raise InputError(
            f"{row.id} is about {slot} = {state.slots.values[slot]}, but {refs} is about "
            f"{self.citations[0].candidate.name}. Also cite a passage that names both, bind {slot} with --alias if "
            f"they are one, or bind another slot with --subject-of {row.id}."
        )

    def _require_one_story(self, state: CaseState) -> None:
        """Citations from several pages must be linked: by a slot, by the question, or by naming each other."""
        sought = [name] if (name := state.candidates.value(SOUGHT)) else []
        tied = [c for c in self.citations if state.slots.named_in([c]) or speaks_of(c, sought)] or self.citations[:1]
        tied += filter(self._is_given, self.citations)
        while joined := [c for c in self.citations if c not in tied and any(self._links(c, other) for other in tied)]:
            tied += joined
        if loose := next((citation for citation in self.citations if citation not in tied), None):
            raise InputError(
                f"{loose.ref} is about {loose.candidate.name} and {tied[0].ref} about {tied[0].candidate.name}, and "
                "two candidates never add up. Also cite the passage that links them, or bind each to a slot."
            )

    def _links(self, one: Citation, other: Citation) -> bool:
        same_page = one.page == other.page or (self._is_joined(one) and self._is_joined(other))
        return same_page or any(
            is_called(a.candidate, [b.candidate.name]) or occurs_in(a.candidate.name, b.text)
            for a, b in ((one, other), (other, one))
        )

    def _is_joined(self, citation: Citation) -> bool:
        return any(parse(ref)[0] == citation.page for ref in self.calculator.joined)

    def _require_whole_tables(self, claim: str) -> None:
        """Only, none and the most are claims about every row, unless a cited text says so itself."""
        said = squash(" ".join(self._texts))
        word = next((word for word in _OF_THE_WHOLE.findall(claim) if squash(word) not in said), None)
        has_scanned = any(parse(ref)[3] is None for ref in self.calculator.refs)
        for citation in self.citations if not has_scanned else ():
            document = self.library.document(citation.page)
            passage = self._passages.get(citation.ref)
            if passage is None:
                document.sheet(citation.ref).require_whole()
            elif word and (sheet := document.sheet_of(passage)):
                sheet.require_whole()
                self.notes.append(
                    f"{word.strip()} was not checked against the rest of {sheet.ref}; --calc can do that."
                )
