"""What the rules can hold against a passage that a small model accepts. Other wording is no fault here."""

from collections.abc import Iterator

from danseo.models.evidence import Claim, Dossier
from danseo_rules.comparing import compare, parse_both
from danseo_rules.grammar.tree import Mood
from danseo_rules.matching.match import Fault, Flaw, Leftover, Match
from danseo_rules.shortlist import shortlist

_DIFFERENCES = (Flaw.VALUE, Flaw.OPPOSITE, Flaw.EXCLUSIVE, Flaw.OTHER_SUBJECT, Flaw.ROLE)
_UNREAL = {mood.value for mood in (Mood.PLAN, Mood.HEARSAY, Mood.QUESTION, Mood.UNKNOWN)}


def veto(claim: Claim, dossier: Dossier) -> str | None:
    parsed, page = parse_both(claim, dossier)
    for column in zip(*compare(parsed, page, shortlist(parsed, page)).values(), strict=True):
        best = min(column, key=lambda match: (match.cost, not match.proves))
        if objection := next(_objections(best), None):
            return str(objection)
    return None


def _objections(match: Match) -> Iterator[Fault | Leftover]:
    yield from match.having(*_DIFFERENCES)
    # A model follows conditions and possibilities into other words, but takes plans and rumours for facts.
    yield from match.having(Flaw.POLARITY) if not match.statement.clause.moods else ()
    if match.statement.clause.following is None:
        yield from (fault for fault in match.having(Flaw.MOOD) if fault.stated in _UNREAL)
    yield from (each for each in match.having(Flaw.MISSING, Flaw.UNBOUND) if each.term.is_name or each.term.value)
    # Where the words are all there, a small model overlooks what is left over.
    yield from match.obstacles if not match.faults else ()
