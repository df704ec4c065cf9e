"""Whether the claim's own names stand in each other's roles: A가 B를 가르쳤다 against B가 A를 가르쳤다.

This binds a large model, so it counts only plain particles on one and the same verb or relation.
"""

from collections.abc import Iterator
from itertools import combinations

from danseo.models.evidence import Claim, Dossier
from danseo_rules import lexicon
from danseo_rules.comparing import parse_both
from danseo_rules.grammar.tree import SUBJECTS, Case, Clause, Phrase
from danseo_rules.shortlist import shortlist

_ACTIVE = {Case.OBJECT: "patient", Case.RECIPIENT: "recipient", Case.THAN: "standard"}
_PASSIVE = {Case.BY: "agent", Case.RECIPIENT: "agent", Case.AT: "agent"}
_MUTUAL = frozenset({"만나다", "닮다", "상대", "마주치다", "마주", "대면", "접", "합병", "통합", "합치다", "사귀다"})


def swapped_roles(claim: Claim, dossier: Dossier) -> str | None:
    parsed, page = parse_both(claim, dossier)
    stated = [clause for index in shortlist(parsed, page) for clause in page.words(index).sentence.clauses]
    for claimed in (statement.clause for statement in parsed.statements):
        predicate, roles = _predicate(claimed), dict(_roles(claimed))
        if predicate is None or predicate in _MUTUAL or claimed.negated:
            continue
        same = [dict(_roles(each)) for each in stated if _predicate(each) == predicate and not each.negated]
        for one, other in combinations(roles, 2):
            if roles[one] == roles[other]:
                continue
            # A passage may tell of both directions, so the swap counts only where no clause agrees in either name.
            agrees = any(each.get(name) == roles[name] for each in same for name in (one, other))
            if not agrees and any((each.get(one), each.get(other)) == (roles[other], roles[one]) for each in same):
                return f"the passage has {one} and {other} in each other's roles"
    return None


def _predicate(clause: Clause) -> str | None:
    if clause.verb:
        return None if clause.moods else clause.verb.text
    head = clause.predicate.head
    return head.text if head and head.text in lexicon.RELATIVES else None


def _roles(clause: Clause) -> Iterator[tuple[str, str]]:
    """Each name with its role, whatever the voice."""
    found = clause.marked(*SUBJECTS)
    if len(found) == 1 and (name := _name(found[0])):
        yield name, "patient" if clause.passive else "agent"
    # 에게 marks the agent of a passive, unless that has an object of its own, as 상을 수여받았다 has.
    cases = _ACTIVE if not clause.passive else {} if clause.marked(Case.OBJECT) else _PASSIVE
    for phrase in clause.phrases:
        is_relative = clause.verb is None and phrase.case is Case.OF and phrase.parent is clause.predicate
        role = "patient" if is_relative else cases.get(phrase.case)
        if role and (name := _name(phrase)):
            yield name, role


def _name(phrase: Phrase) -> str | None:
    """The phrase's letters, if it is one name and no more."""
    words = phrase.words
    if words and words[-1].text.endswith(lexicon.TITLE_ENDINGS) and len(words) > 1 and words[-2].end < words[-1].start:
        words = words[:-1]
    return "".join(word.text for word in words) if any(word.is_name for word in words) else None
