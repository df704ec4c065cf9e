"""Tie each of a statement's words and values to the predicate or noun that it belongs to in the claim.

A word may stand further off in the passage than in the claim, but only if nothing else has taken its place.
"""

from dataclasses import dataclass

from danseo.korean.values import DateValue, Quantity, Value
from danseo_rules import lexicon
from danseo_rules.alignment import Alignment, Fault, Flaw
from danseo_rules.claims import ParsedClaim
from danseo_rules.grammar.tree import Case, Clause, Kind, Phrase, Term
from danseo_rules.holders import Candidate
from danseo_rules.reach import are_near, arguments, distance, subjects
from danseo_rules.reading import Reading
from danseo_rules.roles import Role, roles_of
from danseo_rules.values import Fit, are_comparable, fit, rule_out
from danseo_rules.words import WordIndex

_PARTICIPANTS = (Case.SUBJECT, Case.TOPIC, Case.OBJECT, Case.RECIPIENT, Case.WITH, Case.BY)
_SCENERY = (Case.IN, Case.WHEN, Case.OBLIQUE, Case.NONE)
_SUBJECTS = (Case.SUBJECT, Case.TOPIC)


@dataclass(frozen=True)
class Scene:
    """One passage as one claim sees it."""

    claim: ParsedClaim
    reading: Reading
    index: int
    candidate: Candidate

    @property
    def words(self) -> WordIndex:
        return self.reading.words(self.index)

    def find(self, term: Term) -> list[Term]:
        return self.words.find(term, self.claim.letters)

    def opposites(self, term: Term) -> list[Term]:
        return [
            each for each in self.words.spelled(lexicon.opposites(term.text)) if each.text not in self.claim.letters
        ]

    def in_setting(self, term: Term) -> bool:
        setting = self.reading.setting(self.index)
        if term.value:
            values = [each.value for each in setting.terms if each.value and are_comparable(term.value, each.value)]
            is_in_force = isinstance(term.value, Quantity) or self.reading.opens_section(self.index)
            return (
                is_in_force
                and len(values) == 1
                and fit(term.value, values[0]) is Fit.PROVES
                and not getattr(values[0], "edge", None)
            )
        return bool(setting.find(term, self.claim.letters))

    def before(self, term: Term) -> list[Term]:
        if not self.reading.follows(self.index):
            return []
        return self.reading.words(self.index - 1).find(term, self.claim.letters)

    def has(self, term: Term) -> bool:
        if term.value:
            return any(each.value and fit(term.value, each.value) is Fit.PROVES for each in self.words.terms)
        return bool(self.find(term)) or self.in_setting(term)

    def is_claimed(self, stated: Term) -> bool:
        """Whether the claim has this word of the passage anywhere."""
        return stated.text in self.claim.letters or any(
            stated.text in lexicon.provers(t.text) for t in self.claim.terms
        )


class Binder:
    def __init__(self, alignment: Alignment, anchor: Term, clause: Clause, scene: Scene) -> None:
        self._alignment = alignment
        self._statement = alignment.statement
        self._anchor = anchor
        self._clause = clause
        self._scene = scene

    def bind(self) -> None:
        for phrase in self._statement.phrases:
            head = phrase.head
            for term in sorted(phrase.terms, key=lambda term: (term is not head, term.value is not None)):
                if term is not self._statement.anchor and (fault := self._bind(term, self._governor(term))):
                    self._alignment.faults.append(fault)
            if head and phrase.exclusive and (fault := self._not_alone(head)):
                self._alignment.faults.append(fault)
        self._alignment.faults += self._crossed_values()
        self._alignment.faults += self._empty_labels()

    def _not_alone(self, term: Term) -> Fault | None:
        """A만 needs its 만 on the page, and a list that goes on beyond A refutes it."""
        stated = self._alignment.matches.get(term)
        if stated is None or stated.phrase.top.exclusive:
            return None
        listed = [p.head for p in stated.clause.phrases if p.bearer is stated.phrase.bearer and p.head]
        others = [each for each in listed if not self._scene.is_claimed(each) and each.phrase is not stated.phrase]
        return Fault(Flaw.EXCLUSIVE, term, others[0].text) if others else Fault(Flaw.MISSING, term)

    def _governor(self, term: Term) -> Term | None:
        """The passage's word for the noun that a term modifies in the claim."""
        phrase = term.phrase
        head = _counted_noun(term) or phrase.head
        if head is term:
            owner = phrase.bearer
            head = owner.parent.head if owner.parent else None
        governor = self._alignment.matches.get(head) if head else None
        # What modifies a noun in the claim is an argument where the passage has that noun as its verb.
        return None if governor is self._anchor and governor.kind is Kind.VERB else governor

    def _bind(self, term: Term, governor: Term | None) -> Fault | None:
        if term.value:
            return self._bind_value(term, governor)
        found = sorted(self._scene.find(term), key=self._company, reverse=True)
        flaws = [
            (self._as_modifier(term, each, governor) if governor else self._as_argument(term, each), each)
            for each in found
        ]
        # A word that is in the predicate's own clause in another role is not to be found better further off.
        if any(flaw is Flaw.ROLE and each.clause is self._clause for flaw, each in flaws):
            flaws = [(flaw, each) for flaw, each in flaws if each.clause is self._clause]
        for wanted in (None, Flaw.ROLE):
            if match := next((each for flaw, each in flaws if flaw is wanted), None):
                self._alignment.matches[term] = match
                return Fault(wanted, term) if wanted else None
        if self._is_understood(term, governor) or (term.text in lexicon.PADDING and _pads(term)):
            return None
        for opposite in self._scene.opposites(term):
            if (self._as_modifier(term, opposite, governor) if governor else self._as_argument(term, opposite)) is None:
                return Fault(Flaw.OPPOSITE, term, opposite.text)
        return Fault(Flaw.UNBOUND if found else Flaw.MISSING, term)

    def _company(self, stated: Term) -> int:
        """How many words of its phrase the claim has too."""
        return sum(map(self._scene.is_claimed, stated.phrase.terms))

    def _as_argument(self, term: Term, stated: Term) -> Flaw | None:
        claimed = term.phrase
        if self._statement.anchor.kind is not Kind.VERB and self._is_paired(claimed):
            return None if self._is_equated(stated) else Flaw.UNBOUND
        if self._anchor.kind is not Kind.VERB and are_near(stated, self._anchor):
            return None
        far = distance(stated, self._clause)
        # 방화해서 소실되었다 is 방화로 소실되었다.
        if claimed.case is Case.AS and stated is stated.clause.verb and stated.clause is self._clause.previous:
            return Flaw.UNBOUND if stated.clause.negated or stated.clause.moods else None
        if far is None:
            return None if self._may_be_shared(term, stated) else Flaw.UNBOUND
        if claimed.bearer.case in _PARTICIPANTS and self._only_modifies(stated):
            return Flaw.UNBOUND
        if (
            stated.phrase.top.case in _SUBJECTS
            and claimed.bearer.case in (Case.IN, Case.AT)
            and stated is not stated.phrase.top.head
        ):
            if not self._scene.is_claimed(stated.phrase.top.head or stated):
                return Flaw.UNBOUND
        if far == 2 and stated.clause.cell is None:
            if stated.clause.verb is None and stated.clause.modifies:
                return None if self._roles_agree(claimed, stated.clause.modifies) else Flaw.ROLE
            return Flaw.UNBOUND if self._is_filled(claimed) else None
        return None if self._roles_agree(claimed, stated.phrase) else Flaw.ROLE

    def _may_be_shared(self, term: Term, stated: Term) -> bool:
        """Whether a word of another clause can fill a role that the predicate leaves empty."""
        claimed = term.phrase
        if self._is_filled(claimed) or stated.clause.negated or self._only_modifies(stated):
            return False
        if claimed.bearer.case in _SCENERY and not term.is_name:
            return True
        # On a candidate's page, what is left unsaid is the candidate.
        if self._scene.reading.names or stated.start > self._anchor.start:
            return False
        cases = {claimed.bearer.case, stated.phrase.bearer.case}
        return len(cases) == 1 or cases <= {*_SUBJECTS, Case.NONE} or claimed is self._statement.clause.modifies

    def _is_paired(self, claimed: Phrase) -> bool:
        """Whether the claim says that this phrase and its anchor are one thing."""
        clause = self._statement.clause
        is_side = claimed.bearer.case in _SUBJECTS or claimed is clause.modifies or claimed.bearer is clause.predicate
        return clause.verb is None and is_side and claimed.top is not self._statement.anchor.phrase

    def _is_equated(self, stated: Term) -> bool:
        if are_near(stated, self._anchor):
            return not self._possesses(stated, self._anchor)
        for one, other in ((stated, self._anchor), (self._anchor, stated)):
            bearer, clause = one.phrase.bearer, one.clause
            is_said = bearer is clause.predicate or bearer.case is Case.AS
            is_said = is_said or (clause.verb is not None and clause.verb.text in lexicon.BEING)
            holder = other.phrase.bearer
            is_holder = holder.case in (*_SUBJECTS, Case.OBJECT) or holder is clause.modifies
            if is_said and is_holder and holder in arguments(clause) and not self._only_modifies(other):
                return True
        return self._clause.cell is not None or self._describes(stated)

    def _describes(self, stated: Term) -> bool:
        """The anchor is in a modifier of the predicate noun, and `stated` is that predicate's subject."""
        head = self._clause.modifies
        return head is not None and head.top is head.clause.predicate and stated.phrase.bearer in subjects(head.clause)

    def _possesses(self, one: Term, other: Term) -> bool:
        """A의 아버지 is not A."""
        first, second = sorted((one, other), key=lambda term: term.start)
        return first.is_name and second.text in lexicon.RELATIVES

    def _only_modifies(self, stated: Term) -> bool:
        """Whether a word is only the A of A의 아들 or 드라마 음악, where the claim has nothing for the rest."""
        phrase = stated.phrase
        after = [
            t for t in phrase.terms if t.start > stated.start and is_full_noun(t) and not self._scene.is_claimed(t)
        ]
        is_named = any(term.is_name and term.start <= stated.start for term in phrase.terms)
        is_titled = bool(after) and after[-1].text.endswith(lexicon.TITLE_ENDINGS)
        if any(term.text in lexicon.RELATIVES or not (is_named or is_titled) for term in after):
            return True
        owned = phrase.bearer.parent.head if phrase.bearer.parent else None
        return (
            owned is not None
            and owned.value is None
            and owned.text not in lexicon.PADDING
            and not self._scene.is_claimed(owned)
        )

    def _roles_agree(self, claimed: Phrase, stated: Phrase) -> bool:
        if self._anchor is not self._anchor.clause.verb or self._statement.anchor.kind is not Kind.VERB:
            return stated.bearer.case is not Case.THAN or claimed.bearer.case is Case.THAN
        phrase = stated if stated is self._clause.modifies else stated.top
        if (
            stated.case is Case.OF
            and claimed.bearer.case is Case.AS
            and self._scene.is_claimed(phrase.head or self._anchor)
        ):
            return True
        lender = stated.clause.verb
        # 권유를 받아 입당했다 is 권유로 입당했다.
        if (
            claimed.bearer.case is Case.AS
            and stated.clause is not self._clause
            and lender
            and lender.text in lexicon.WEAK_VERBS | lexicon.provers("사용")
        ):
            return True
        clause = self._clause if self._clause.verb else self._anchor.clause
        wanted, given = roles_of(claimed, self._statement.clause), roles_of(phrase, clause)
        if wanted & given:
            return True
        # 본회의를 통과하다, 본회의에서 통과하다.
        is_loose = (
            all(roles & (Role.PATIENT | Role.PLACE) for roles in (wanted, given)) and phrase.case not in _SUBJECTS
        )
        same_voice = clause.passive == self._statement.clause.passive
        return is_loose and same_voice and claimed.bearer.case not in _SUBJECTS and not self._is_filled(claimed)

    def _is_filled(self, claimed: Phrase) -> bool:
        """Whether the passage gives this phrase's role to something that the claim does not mention."""
        case = claimed.bearer.case
        rivals = (
            subjects(self._clause)
            if case in _SUBJECTS
            else [p for p in arguments(self._clause) if p.case is case is not Case.NONE]
        )
        heads = [rival.head for rival in rivals if rival.head and not isinstance(rival.head.value, DateValue)]
        # A 작품상 at the 청룡영화상 is one of its kind, and no rival to it.
        kind = claimed.head.text[-1] if claimed.head and case is Case.OBJECT else None
        return any(not self._scene.is_claimed(head) and head.text[-1] != kind for head in heads)

    def _as_modifier(self, term: Term, stated: Term, governor: Term) -> Flaw | None:
        if stated is governor or (governor.kind is Kind.VERB and stated.clause is governor.clause):
            return None
        if are_near(stated, governor):
            verb = stated.clause.verb
            is_remote = (
                term.is_name
                and verb is not None
                and stated.phrase.top.clause is not governor.clause
                and stated.start < governor.start
            )
            is_visited = (
                is_remote and verb is not None and stated.kind is Kind.PLACE and verb.text not in lexicon.ORIGINATING
            )
            return Flaw.UNBOUND if is_visited or (is_remote and self._is_displaced(term, governor)) else None
        is_listed = stated.phrase.bearer is governor.phrase.bearer
        if self._is_displaced(term, governor) and (term.is_name or not is_listed):
            return Flaw.UNBOUND
        if term.is_name and not is_listed:
            is_reached = distance(stated, self._clause) in (0, 1) and stated.phrase.top.case is not Case.OBJECT
            return None if is_reached and not self._only_modifies(stated) else Flaw.UNBOUND
        is_reached = distance(stated, self._clause) is not None or stated.phrase.top.topical
        is_definition = (
            self._statement.is_about_candidate
            and self._statement.clause.verb is None
            and len(self._statement.terms) <= 3
        )
        return None if is_listed or (is_reached and not is_definition) else Flaw.UNBOUND

    def _is_displaced(self, term: Term, governor: Term) -> bool:
        """Whether the passage has another modifier of this sort on the governor."""
        others = [
            each
            for each in self._scene.words.terms
            if each.start < governor.start
            and each.value is None
            and not each.aside
            and not self._scene.is_claimed(each)
            if each.phrase is governor.phrase or (each.phrase.parent is governor.phrase and each.phrase.case is Case.OF)
        ]
        if term.is_name:
            return any(each.is_name for each in others)
        return any(not each.is_name and governor.start - each.end <= 2 for each in others)

    def _is_understood(self, term: Term, governor: Term | None) -> bool:
        """Whether the title, the heading or the sentence before supplies a word that the passage leaves out."""
        scene, claimed = self._scene, term.phrase
        if (
            governor is None
            and claimed.head is term
            and claimed.bearer.case in _SUBJECTS
            and scene.candidate.is_named(term)
        ):
            return all(map(scene.candidate.is_meant_by, subjects(self._clause)[:1]))
        if self._is_displaced(term, governor) if governor else self._is_filled(claimed):
            return False
        if scene.in_setting(term):
            return True
        if governor:
            lenders = scene.before(term) if claimed.top.case in (Case.IN, Case.AT) or not term.is_name else []
        else:
            is_unsaid = (
                claimed.top.case in _SUBJECTS
                and not self._clause.modifies
                and not any(p.terms for p in subjects(self._clause))
            )
            lenders = [
                each
                for each in scene.before(term)
                if is_unsaid and each.phrase.top.case in _SUBJECTS and not each.clause.modifies
            ]
        self._alignment.looks_back |= bool(lenders)
        return bool(lenders)

    def _bind_value(self, term: Term, governor: Term | None) -> Fault | None:
        if governor is None and self._statement.anchor.kind is not Kind.VERB and self._anchor.kind is not Kind.VERB:
            governor = self._anchor
        stated = self._nearest_values(term, governor)
        claimed = _with_edge(term, self._statement.clause)
        values = [_with_edge(each, self._clause) for each in stated]
        for each, value in zip(stated, values, strict=True):
            if fit(claimed, value) is Fit.PROVES:
                self._alignment.matches[term] = each
                return None
        is_unrivalled = not any(each.value and are_comparable(claimed, each.value) for each in self._scene.words.terms)
        if is_unrivalled and not self._clause.modifies and self._scene.in_setting(term):
            return None
        # 삼층석탑 and a title are one word to the parser.
        if governor and not governor.value and governor.text.startswith(term.text):
            return None
        if rule_out(claimed, values):
            return Fault(Flaw.VALUE, term, " ~ ".join(self._scene.words.sentence.text[s.start : s.end] for s in stated))
        return Fault(Flaw.UNBOUND if self._scene.has(term) else Flaw.MISSING, term)

    def _nearest_values(self, term: Term, governor: Term | None) -> list[Term]:
        """The comparable values that are tied most closely to the term's noun or, failing that, to the predicate."""
        ranked: dict[int, list[Term]] = {}
        for each in self._scene.words.terms:
            if each.value and are_comparable(_with_edge(term, self._statement.clause), _with_edge(each, self._clause)):
                rank = self._rank(term, each, governor)
                if rank is not None:
                    ranked.setdefault(rank, []).append(each)
        return ranked[min(ranked)] if ranked else []

    def _rank(self, term: Term, stated: Term, governor: Term | None) -> int | None:
        is_date = isinstance(stated.value, DateValue)
        if is_date and _is_overtaken(stated):
            return None
        if governor and stated.phrase is governor.phrase and not stated.aside:
            counted = _counted_noun(stated)
            if counted is governor:
                return -1
            return None if counted and counted.start == stated.end and not self._scene.is_claimed(counted) else 0
        if (
            governor
            and are_near(stated, governor)
            and (stated.clause is governor.clause or not is_date or self._clause.cell is not None)
        ):
            return 1
        far = distance(stated, self._clause)
        if far is None or (not is_date and not self._roles_agree(term.phrase, stated.phrase)):
            return None
        # A value that measures or dates another noun is not the predicate's.
        owners = [t for t in stated.phrase.terms if t.value is None and not t.aside and t.kind is not Kind.ADVERB]
        if stated.phrase.case is Case.OF and stated.phrase.parent and stated.phrase.top is not self._clause.predicate:
            owners += [t for t in stated.phrase.parent.terms if t.value is None]
        if owners and not any(map(self._scene.is_claimed, owners)):
            is_adverb = stated.phrase.case in (Case.AT, Case.WHEN) or not stated.aside
            if not (is_date and is_adverb and owners[-1].start < stated.start):
                return None
        return 2 + far

    def _crossed_values(self) -> list[Fault]:
        """In 2003년 10명, 2011년 50명, each year keeps to its own count."""
        pairs = [(term, stated) for term, stated in self._alignment.matches.items() if stated.value]
        free = [
            each for each in self._scene.words.terms if each.value and all(each is not stated for _, stated in pairs)
        ]
        return [
            Fault(Flaw.UNBOUND, term)
            for term, stated in pairs
            for _, other in pairs
            if any(
                _lies_between(rival, stated, other) and rival.value and stated.value and _are_rivals(rival, stated)
                for rival in free
            )
        ][:1]

    def _empty_labels(self) -> list[Fault]:
        """A label that the claim uses needs the claim's own word or value in its cell."""
        matches = self._alignment.matches
        filled = {stated.clause.cell for stated in matches.values() if not stated.clause.is_label}
        if any(fault.flaw is Flaw.VALUE for fault in self._alignment.faults):
            return []
        labels = [
            term for term, stated in matches.items() if stated.clause.is_label and stated.clause.cell not in filled
        ]
        return [Fault(Flaw.UNBOUND, term) for term in labels]


def _is_overtaken(date: Term) -> bool:
    """In 2018년 상영 후 2019년 개봉했다, a later date of the clause is the verb's."""
    assert isinstance(date.value, DateValue)
    if date.value.edge or date.phrase.case is Case.AND or date.aside or date.clause.cell is not None:
        return False
    later = (
        t
        for p in date.clause.phrases
        for t in p.terms
        if t.start > date.start and not t.aside and p.case is not Case.OF
    )
    return any(isinstance(term.value, DateValue) and not term.value.carried and not term.value.edge for term in later)


def _with_edge(term: Term, clause: Clause) -> Value:
    """The date on which something began is its start, as if it had 부터."""
    assert term.value
    is_open = isinstance(term.value, DateValue) and not term.value.edge
    return term.value._replace(edge=clause.edge) if is_open and isinstance(term.value, DateValue) else term.value


def is_full_noun(term: Term) -> bool:
    """A common noun that changes what its phrase refers to."""
    return (
        term.kind is Kind.NOUN
        and not term.aside
        and term.text not in lexicon.KINDS
        and term.text not in lexicon.PADDING
    )


def _pads(term: Term) -> bool:
    if term.text == "모두":
        return any(each.value for phrase in term.clause.phrases for each in phrase.terms)
    return (
        len(term.phrase.terms) > 1
        or term.kind is Kind.ADVERB
        or any(p.parent is term.phrase for p in term.clause.phrases)
    )


def _counted_noun(term: Term) -> Term | None:
    """The word in its phrase that a value goes with: the 연대 of 2연대, the 금메달 of 금메달 4개."""
    if not isinstance(term.value, Quantity):
        return None
    words = [each for each in term.phrase.terms if each.value is None and not each.aside]
    before = [each for each in words if each.start < term.start][-1:]
    after = [each for each in words if each.start > term.start][:1]
    leads = term.value.ordinal or not term.value.unit
    return next(iter([*after, *before] if leads else [*before, *after]), None)


def _lies_between(term: Term, one: Term, other: Term) -> bool:
    return term.clause is one.clause is other.clause and min(one.start, other.start) < term.start < max(
        one.start, other.start
    )


def _are_rivals(one: Term, other: Term) -> bool:
    if isinstance(one.value, DateValue) and isinstance(other.value, DateValue):
        return one.value.edge == other.value.edge and not one.aside
    return getattr(one.value, "unit", None) == getattr(other.value, "unit", None)
