"""How far an agent's citation bears a row out: it is refused, disputed, weak or firm."""

from collections.abc import Sequence
from fractions import Fraction

from danseo._evidence.ask_values import is_of_kind
from danseo._evidence.citation_check import Cited, Fault, check_contradiction, check_support
from danseo._evidence.conflicts import unconfirmed_values
from danseo._evidence.findings import claim_of
from danseo._evidence.judges import JudgePanel
from danseo._evidence.passages import is_title, with_headers
from danseo._evidence.review import Source, Submission
from danseo._evidence.terms import has_word, names_in, words_in
from danseo._research.case.calc.results import bears_out, spell_result
from danseo._research.case.calc.sheets import Row
from danseo._research.case.citing import Citing
from danseo._research.case.slots import is_called
from danseo._research.case.state import CaseState
from danseo.errors import InputError
from danseo.korean.question.lexicon import ATTRIBUTES
from danseo.korean.text import squash
from danseo.korean.values import DateValue, Value, find_values
from danseo.models.cases import Grounds
from danseo.models.evidence import Dossier, Passage
from danseo.models.plan import ASK, Constraint

_KIND_NAMES = {"date": "a date", "time": "a time", "quantity": "a number", "phone": "a phone number"}


def checked_grounds(
    state: CaseState,
    panel: JudgePanel,
    citing: Citing,
    row: Constraint | None,
    *,
    value: str | None,
    against: bool = False,
) -> Grounds:
    """`value` is the answer, or what is being bound. `against` is for a contradiction."""
    aside = citing.turn_to_page_subject(state, row) if row in state.log.constraints and row and value is None else None
    grounds = citing.grounds(state, row)
    if row:
        check = _Check(state, panel, citing, state.slots.worded(row), grounds)
        if row in state.log.items and not citing.names_item(row):
            check.description()
        if row not in state.log.constraints:
            check.answer(value or "")
        elif against:
            check.contradiction()
        else:
            check.support(is_binding=value is not None)
        grounds.weakness = grounds.weakness or aside
        if citing.calculator.counted and not grounds.weakness:
            grounds.weakness = "nothing shows that the counted passages are all that there are"
    return grounds


class _Check:
    """Each method raises, or notes a dispute or a weakness on the grounds."""

    def __init__(self, state: CaseState, panel: JudgePanel, citing: Citing, row: Constraint, grounds: Grounds) -> None:
        self._state, self._panel, self._citing, self._row, self._grounds = state, panel, citing, row, grounds
        self._plan = state.log.plan
        self._names = state.slots.names(state.slots.subject(row.id)) or [c.candidate.name for c in citing.citations[:1]]

    def support(self, *, is_binding: bool) -> None:
        result, verdict = self._citing.result, self._verdict()
        if verdict == "contradicted" or (result is not None and not is_binding and self._calc_disputes()):
            return
        if verdict == "supported":
            return
        fault, detail = check_support(self._row.text, self._cited(), self._plan.today, known=self._known())
        if fault is Fault.ONLY_TITLE:
            raise self._refusal(detail)
        if fault is Fault.OTHER_VALUE:
            self._grounds.dispute = detail
        elif fault in (Fault.UNRELATED, Fault.LACKS_NAME):
            self._on_the_agents_word(detail)
        elif fault is Fault.LACKS_VALUE or (fault and result is None and not self._model_agrees()):
            self._grounds.weakness = detail

    def contradiction(self) -> None:
        if self._verdict(against=True) == "pending":
            fault, detail = check_contradiction(self._row.text, self._cited(), self._plan.today)
            if fault is Fault.ONLY_TITLE:
                raise self._refusal(detail)
            if fault:
                self._on_the_agents_word(detail)

    def description(self) -> None:
        """An item whose label describes it (1973년 버스 사고) is held to that label as a row is to its words."""
        label, today = self._row.text, self._plan.today
        definitions = dict.fromkeys(citation.candidate.definition for citation in self._citing.citations)
        cited = [*self._cited(), *(Cited(Passage(number=0, text=text)) for text in definitions if text)]
        fault, detail = check_support(label, cited, today)
        said = " | ".join(f"{with_headers(p)} | {p.heading} | {title}" for p, title in cited)

        def lacking(text: str) -> list[str]:
            return [word for word in words_in(text, today) if not has_word(said, word)]

        if fault in (Fault.ONLY_TITLE, Fault.OTHER_VALUE):
            raise self._refusal(detail)
        if not fault and not lacking(label):
            return
        others = (item for item in self._state.log.items if item.id != self._row.id)
        fitting = (item for item in others if not check_support(item.text, cited, today).fault)
        if other := next((item for item in fitting if fault or not lacking(item.text)), None):
            raise self._refusal(f"the citation does not speak of {label}, but of {other.text}")
        if fault:
            self._on_the_agents_word(detail)
        else:
            self._grounds.weakness = f"the citation has other words than {', '.join(lacking(label))}"

    def answer(self, value: str) -> None:
        plan, log = self._plan, self._state.log
        is_the_ask = self._row.id == ASK and not log.collects
        if is_the_ask and not is_of_kind(value, plan.ask_kind, plan.ask_unit):
            kind = _KIND_NAMES.get(plan.ask_kind, "a name")
            self._on_the_agents_word(f"the question asks for {kind}, and {value} is none")
        # The ask may repeat a date of an earlier hop, which that hop's citation bears out.
        hops = [c.text for bind in self._state.slots.bindings.values() for c in bind.grounds.citations]
        claim = _dates_of(self._state) if log.collects else self._row.text
        passages = [passage for _, passage in self._citing.cited]
        around = [*self._known(), *hops, *(citation.context for citation in self._citing.citations)]
        unconfirmed = list(unconfirmed_values(claim, passages, around, plan.today, value))
        # Each item may have its own one of the question's dates.
        defined = [*around, *(citation.candidate.definition for citation in self._citing.citations)]
        lacking = list(unconfirmed_values(claim, (), defined, plan.today)) if log.items else unconfirmed
        has_own_date = bool(log.items) and min(len(lacking), len(unconfirmed)) < len(find_values(claim, plan.today))
        for each in unconfirmed:
            if each.against:
                self._grounds.dispute = f"the question says {each.claimed}, the citation {each.against}"
                return
            if not has_own_date:
                self._citing.notes.append(f"{each.claimed} does not stand in the cited text; it rests on your word.")
        pages = [self._citing.library.document(citation.page).page for citation in self._citing.citations]
        named = [word for name in plan.about for word in words_in(name)]
        if (
            is_the_ask
            and pages
            and named
            and not any(squash(w) in squash(f"{p.title} {p.content}") for p in pages for w in named)
        ):
            self._on_the_agents_word(f"its page does not speak of {', '.join(plan.about)}")
        if is_the_ask and self._citing.result is None:
            self._grounds.weakness = self._grounds.weakness or self._why_not_the_answer(value, passages)

    def _why_not_the_answer(self, value: str, passages: Sequence[Passage]) -> str | None:
        """Any page has years and names, so the citation must have a word of what is asked."""
        plan, state = self._plan, self._state
        judged = (j.finding for j in state.evidence.judged[ASK] if j.finding.judge)
        if any(value in chosen or chosen in value for finding in judged for chosen in finding.values):
            return None
        words = [
            word for word in words_in(self._row.text, plan.today) if word not in ATTRIBUTES and word != plan.target
        ]
        stated = " ".join([*plan.about, *(row.text for row in state.log.constraints)])
        asked = [word for word in words if not has_word(stated, word)]
        is_subject = any(is_called(c.candidate, [value]) for c in self._citing.citations)
        if value in state.slots.values.values() or (is_subject and not asked):
            return None
        texts = [f"{with_headers(passage)} | {passage.heading}" for passage in passages if not is_title(passage)]
        wanted = asked or words_in(self._row.text, plan.today)
        if any(has_word(text, word) for text in texts for word in wanted) or (texts and not wanted):
            return None
        return f"the citation has other words than {', '.join(wanted)}" if texts else "it cites only a title"

    def _verdict(self, *, against: bool = False) -> str:
        """What the judges of single claims say of the cited passages. The opposite of the agent's word is a dispute."""
        if not (cited := self._citing.cited):
            return "pending"
        passages = sorted((passage for _, passage in cited), key=lambda passage: passage.number)
        dossier = Dossier(passages=tuple(passages), names=tuple(self._names), date=cited[0][0].date)
        judgement = self._panel.judge(claim_of(self._plan, self._row), dossier)
        if judgement.status == ("supported" if against else "contradicted"):
            reason = f" ({judgement.reason})" if judgement.reason else ""
            self._grounds.dispute = f"the judge {judgement.judge} finds it {judgement.status}{reason}"
        return judgement.status

    def _calc_disputes(self) -> bool:
        """A count says nothing against a row that only names the table or its filter."""
        result, calculator = self._citing.result, self._citing.calculator
        if result is None:
            return False
        scanned = tuple(f"{ref}:r" for ref in calculator.refs)
        refs = (citation.ref for citation in self._citing.citations)
        is_passed_over = isinstance(result, Row) and any(
            r.startswith(scanned) and r not in calculator.refs for r in refs
        )
        texts = [*self._known(), *(text for each in self._cited() for text in (each.passage.text, each.title))]
        is_claimed = not isinstance(result, Fraction) or any(
            unconfirmed_values(self._row.text, [], texts, self._plan.today)
        )
        if is_passed_over or (is_claimed and not bears_out(result, self._row.text)):
            self._grounds.dispute = f"the calculation gives {spell_result(result)}"
        return self._grounds.dispute is not None

    def _cited(self) -> list[Cited]:
        """With a calculation, also what it rests on: a table's heading and header, and the citations of its slots."""
        cited = [Cited(passage, document.page.title or "") for document, passage in self._citing.cited]
        calculator, texts = self._citing.calculator, []
        for citation in (citation for citation in self._citing.citations if not citation.text):
            sheet = self._citing.library.document(citation.page).sheet(citation.ref)
            texts.append(" | ".join([citation.context, *(c for c in sheet.columns if not c.isdigit())]))
        binds = (bind for bind in self._state.slots.bindings.values() if bind.slot in calculator.used_slots)
        texts += [citation.text or citation.context for bind in binds for citation in bind.grounds.citations]
        return [*cited, *(Cited(Passage(number=0, text=text)) for text in texts)]

    def _known(self) -> list[str]:
        """What needs no citation: the subject's names, and what a calculation was given or gives."""
        result, slots = self._citing.result, self._state.slots
        known = [
            *self._names,
            *self._citing.calculator.given,
            *(slots.values[slot] for slot in self._citing.used_slots),
        ]
        known += [name for citation in self._citing.citations for name in names_in(citation.candidate.definition)]
        # 2000 in a filter bears out 2000년 이후, which it does not prove.
        given = {text.strip("-") for text in self._citing.calculator.given}
        known += [self._row.text[v.start : v.end] for v in find_values(self._row.text) if _number_of(v) in given]
        return [*known, spell_result(result)] if isinstance(result, Fraction) else known

    def _model_agrees(self) -> bool:
        if not self._panel.reviewer:
            return False
        pages = {document.number: document.page for document, _ in self._citing.cited}
        cited = {n: [passage for document, passage in self._citing.cited if document.number == n] for n in pages}
        sources = [Source(page, cited[n], {passage.number for passage in cited[n]}) for n, page in pages.items()]
        claims, name = [claim_of(self._plan, self._row)], next(iter(self._names), None)
        review = Submission(claims, sources, question=self._plan.problem, candidate=name).review(self._panel)
        return review.verdicts[0].status == "supported"

    def _on_the_agents_word(self, fault: str) -> None:
        if not self._citing.because:
            raise self._refusal(fault, " If this is only other wording, say why with --because; the row is then weak.")
        self._grounds.weakness = fault

    def _refusal(self, fault: str, way_out: str = "") -> InputError:
        refs, row = ", ".join(citation.ref for citation in self._citing.citations), self._row.id
        return InputError(
            f"{refs or 'the calculation'} cannot settle {row}: {fault}. Cite a passage that states it; "
            f"`case read {self._state.case} --for {row}` shows the closest.{way_out}"
        )


def _number_of(value: Value) -> str:
    return str(value.low[0] if isinstance(value, DateValue) else value.amount)


def _dates_of(state: CaseState) -> str:
    """What every collected answer must agree with."""
    question = state.log.plan.problem
    values = find_values(question, state.log.plan.today)
    return ", ".join(question[value.start : value.end] for value in values if isinstance(value, DateValue))
