"""Who does what to whom: the roles that a phrase may play, whatever the voice of its verb."""

from enum import Flag, auto

from danseo_rules import lexicon
from danseo_rules.grammar.tree import Case, Clause, Phrase


class Role(Flag):
    AGENT = auto()
    PATIENT = auto()
    RECIPIENT = auto()
    PLACE = auto()
    SOURCE = auto()
    GOAL = auto()
    COMPANION = auto()
    STANDARD = auto()
    MEANS = auto()


ANY = ~Role(0)
_OF_CASE = {
    Case.OBJECT: Role.PATIENT,
    Case.RECIPIENT: Role.RECIPIENT,
    Case.AT: Role.PLACE | Role.GOAL | Role.RECIPIENT | Role.MEANS,
    Case.IN: Role.PLACE | Role.SOURCE,
    Case.AS: Role.GOAL | Role.MEANS,
    Case.FROM: Role.SOURCE,
    Case.UNTIL: Role.GOAL,
    Case.WITH: Role.COMPANION,
    Case.THAN: Role.STANDARD,
    Case.BY: Role.AGENT | Role.MEANS,
    Case.WHEN: Role.PLACE | Role.MEANS,
    Case.OBLIQUE: Role.MEANS | Role.PLACE | Role.PATIENT,
}


def takes_either_voice(clause: Clause) -> bool:
    return clause.has_verb(lexicon.EITHER_VOICE)


def roles_of(phrase: Phrase, clause: Clause) -> Role:
    """`clause` is the one whose verb the phrase is read with: its own, or one that it is lent to or modified by."""
    bearer = phrase.bearer
    if clause.modifies is bearer or clause.modifies is phrase:
        return _roles_of_gap(clause)
    if bearer.case in (Case.SUBJECT, Case.TOPIC):
        return _roles_of_subject(bearer, clause)
    roles = _OF_CASE.get(bearer.case, ANY)
    if clause.passive and bearer.case in (Case.AT, Case.RECIPIENT, Case.FROM):
        # A에게 역전당했다 has its agent in A, but 상이 A에게 수여되었다 need not.
        is_agent = bearer.case is Case.RECIPIENT and not clause.marked(Case.SUBJECT)
        return Role.AGENT if is_agent else roles | Role.AGENT
    return roles


def _roles_of_subject(phrase: Phrase, clause: Clause) -> Role:
    if clause.verb is None or clause.stative:
        return ANY & ~Role.STANDARD
    if phrase.case is Case.TOPIC and clause.marked(Case.SUBJECT):
        return ANY & ~(Role.STANDARD if clause.passive or takes_either_voice(clause) else Role.AGENT | Role.STANDARD)
    has_object = bool(clause.marked(Case.OBJECT))
    if clause.passive:
        return Role.RECIPIENT if has_object else Role.PATIENT
    if not has_object and phrase.case is Case.TOPIC:
        return Role.AGENT | Role.PATIENT | Role.PLACE
    return Role.AGENT | Role.PATIENT if not has_object and takes_either_voice(clause) else Role.AGENT


def _roles_of_gap(clause: Clause) -> Role:
    """The noun that a clause modifies fills a role that the clause leaves empty."""
    roles = ANY
    if clause.marked(Case.SUBJECT) and clause.verb and not (clause.stative or clause.passive):
        roles &= ~Role.AGENT
    return roles & ~Role.PATIENT if clause.marked(Case.OBJECT) else roles
