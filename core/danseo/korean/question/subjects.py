"""Whom a clause is about, when it leaves its subject to an earlier one."""

import re
from dataclasses import dataclass

from danseo.korean.question.kinds import POINTERS, Sought, pointed_at, without_article
from danseo.korean.question.lexicon import BOUND, PERSONS, is_among
from danseo.korean.words import Role, Span, Word, text_of

_SAID_OF_PEOPLE = re.compile(r"태어[나난났]|출생|출신|데뷔[하한했]|졸업|입학|전공|[결이]혼|은퇴|사망|별세|당선|역임")
_PRONOUNS = frozenset({"그", "그녀"})


@dataclass
class Subjects:
    """Reads the clauses of a question in order."""

    sought: Sought
    _name: str | None = None
    _is_person: bool = False
    _rules_sentence: bool = False
    """A topic (감독은) holds for its whole sentence. A subject (감독이) holds only where the verb needs a person."""

    def end_sentence(self, *, end_of_item: bool) -> None:
        self._rules_sentence = False
        if end_of_item or self.sought.is_person:
            self._name = None

    def of(self, clause: Span, *, modifies_sought: bool) -> str | None:
        """The subject that this clause inherits, unless that is the sought entity."""
        place = _subject_place(clause)
        own = None if place is None else clause[place]
        if own and own.noun in _PRONOUNS:
            return self._name if self._is_person else None
        if self._continues(clause, own, modifies_sought):
            return self._name
        self._name = None
        if place is not None and not self.sought.is_named_by(clause[place]):
            self._take(clause, place)
        return None

    def _continues(self, clause: Span, own: Word | None, modifies_sought: bool) -> bool:
        if own and (own.role is Role.TOPIC or own.is_name or is_among(own.noun, PERSONS) or not self._is_person):
            return False
        if self._rules_sentence and not modifies_sought:
            return True
        return self._is_person and any(_SAID_OF_PEOPLE.match(word.form) for word in clause)

    def _take(self, clause: Span, place: int) -> None:
        head = clause[place]
        start = place
        while start and clause[start - 1].role in (Role.NOUN, Role.GENITIVE, Role.DETERMINER):
            start -= 1
        phrase = clause[start : place + 1]
        if (owner := pointed_at(phrase)) and len(owner) < len(phrase) and self.sought.is_named_by(owner[-1]):
            phrase = phrase[len(owner) :]
        self._name = text_of(without_article(phrase) or phrase).removesuffix(head.particle)
        self._is_person = is_among(head.noun, PERSONS)
        # 원작은 웹툰이고 fills in one property, and the sentence then returns to the sought entity.
        is_entity = self._is_person or head.is_name or clause[start].form in POINTERS
        self._rules_sentence = head.role is Role.TOPIC and (is_entity or not clause[-1].is_copula)


def _subject_place(clause: Span) -> int | None:
    """The clause's topic, or else its subject: not the 적이 of 적이 있다, nor the complement of 되다."""
    topics = [place for place, word in enumerate(clause[:-1]) if word.role is Role.TOPIC and word.noun not in BOUND]
    subjects = [
        place
        for place, word in enumerate(clause[:-1])
        if word.role is Role.SUBJECT
        and word.noun not in BOUND
        and not clause[place + 1].form.startswith(("되", "된", "됐", "돼", "됨", "아니", "아닌"))
    ]
    return next(iter(topics or subjects), None)
