"""What the rules can hold against a passage that a model accepts. Other wording is no fault here."""

from collections.abc import Iterator

from danseo.models.evidence import Claim, Dossier
from danseo_rules.claims import parse_claim
from danseo_rules.grammar.tree import Mood
from danseo_rules.judge import alignments, as_read_with
from danseo_rules.matching.alignment import Alignment, Fault, Flaw
from danseo_rules.reading import reading_of
from danseo_rules.shortlist import shortlist

_DIFFERENCES = (Flaw.VALUE, Flaw.OPPOSITE, Flaw.EXCLUSIVE, Flaw.HOLDER, Flaw.ROLE)
_UNREAL = {mood.value for mood in (Mood.PLAN, Mood.HEARSAY, Mood.QUESTION, Mood.CANDIDACY, Mood.UNDONE)}


def veto(claim: Claim, dossier: Dossier) -> str | None:
    parsed, reading = parse_claim(as_read_with(claim, dossier)), reading_of(dossier)
    table = alignments(parsed, reading, shortlist(parsed, reading))
    for column in zip(*table.values(), strict=True):
        if fault := next(_objections(min(column, key=lambda alignment: alignment.cost)), None):
            return str(fault)
    return None


def _objections(alignment: Alignment) -> Iterator[Fault]:
    yield from alignment.having(*_DIFFERENCES)
    # A model follows conditions and possibilities into other words, but takes plans and rumours for facts.
    yield from alignment.having(Flaw.POLARITY) if not alignment.statement.clause.moods else ()
    if alignment.statement.clause.following is None:
        yield from (fault for fault in alignment.having(Flaw.MOOD) if fault.stated in _UNREAL)
    yield from (f for f in alignment.having(Flaw.MISSING, Flaw.UNBOUND) if f.term.is_name or f.term.value)
