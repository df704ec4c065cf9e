"""The verdict on a claim: proved by a few adjacent passages, contradicted by one, or pending."""

from collections.abc import Sequence
from dataclasses import replace

from danseo.korean.dates import find_dates
from danseo.korean.text import normalize
from danseo.models.evidence import MAX_QUOTE_CHARS, Claim, Dossier, Verdict
from danseo_rules.claims import ParsedClaim, parse_claim, weight
from danseo_rules.contradiction import refutation
from danseo_rules.grammar.parser import letters
from danseo_rules.matching.aligner import align
from danseo_rules.matching.alignment import Alignment, Flaw
from danseo_rules.matching.candidate import Candidate
from danseo_rules.matching.scene import Scene
from danseo_rules.positions import lookup
from danseo_rules.reading import Reading, reading_of
from danseo_rules.shortlist import shortlist

_MOST_STATEMENTS = 24
_MOST_LISTS = 20
_ROOM_FOR_ENDING = 40
_ALMOST = 0.95


def judge(claim: Claim, dossier: Dossier) -> Verdict:
    parsed, reading = parse_claim(as_read_with(claim, dossier)), reading_of(dossier)
    if not parsed.statements or len(parsed.statements) > _MOST_STATEMENTS:
        return Verdict(status="pending", reason="the claim has no content or too many clauses")
    if (placed := lookup(claim, reading)) and (verdict := _at_position(*placed, reading)):
        return verdict
    table = alignments(parsed, reading, shortlist(parsed, reading))
    if not table:
        return Verdict(status="pending", reason="no passage has the claim's words")
    if quote := _proof(table, reading):
        if unread := next((noun for noun in parsed.unread if noun not in letters(quote)), None):
            return Verdict(status="pending", quote=quote, reason=f"the passage lacks {unread}", closeness=_ALMOST)
        return Verdict(status="supported", quote=quote)
    if refuted := refutation(parsed, table, reading):
        alignment, fault = refuted
        return Verdict(status="contradicted", quote=_window(reading, [alignment]), reason=str(fault))
    row = max(table.values(), key=lambda row: _closeness(parsed, row))
    faults = [fault for alignment in row for fault in alignment.faults]
    reason = str(max(faults, key=lambda fault: weight(fault.term))) if faults else "the proof is too long to quote"
    return Verdict(status="pending", quote=_window(reading, row), reason=reason, closeness=_closeness(parsed, row))


def as_read_with(claim: Claim, dossier: Dossier) -> Claim:
    """A bare text has no date of its own, so a 올해 that it shares with the claim is compared as a word."""
    if dossier.date or dossier.names:
        return claim
    text = normalize(claim.text)
    words = [letters(text[date.start : date.end]) for date in find_dates(text, claim.today) if date.relative]
    is_shared = any(word[:2] in passage for word in words for passage in reading_of(dossier).letters)
    return replace(claim, today=None) if is_shared else claim


def _at_position(claim: Claim, position: int, reading: Reading) -> Verdict | None:
    """Supported if the entry at that position says the rest; contradicted if only another of its list does."""
    parsed = parse_claim(claim)
    placed = [index for index, passage in enumerate(reading.passages) if passage.position == position][:_MOST_LISTS]
    listed = [index for index in shortlist(parsed, reading) if reading.passages[index].position]
    table = alignments(parsed, reading, [*placed, *listed]) if parsed.statements else {}
    holding = [index for index, row in table.items() if not any(each.faults for each in row)]
    for index in placed:
        if index in holding:
            return Verdict(status="supported", quote=_window(reading, table[index]))
    for index in placed:
        for other in (reading.passages[each] for each in holding):
            if other.block == reading.passages[index].block:
                reason = f"that entry is number {other.position}"
                return Verdict(status="contradicted", quote=_window(reading, table[index]), reason=reason)
    return None


def alignments(claim: ParsedClaim, reading: Reading, indexes: Sequence[int]) -> dict[int, list[Alignment]]:
    """For each passage, the alignment of each statement."""
    candidate = Candidate(reading.names, claim.kind)
    scenes = (Scene(claim, reading, index, candidate) for index in indexes)
    return {scene.index: [align(statement, scene) for statement in claim.statements] for scene in scenes}


def _proof(table: dict[int, list[Alignment]], reading: Reading) -> str | None:
    """The shortest run of passages in which every statement is proved."""
    proved = [[each for each in column if not each.faults] for column in zip(*table.values(), strict=True)]
    if not all(proved):
        return None
    choices = [[min(column, key=lambda each: abs(each.index - index)) for column in proved] for index in table]
    for chosen in sorted(choices, key=lambda chosen: _span(chosen)[1] - _span(chosen)[0]):
        first, last = _span(chosen)
        if quote := _window(reading, chosen) if first == last else reading.quote(first, last):
            return quote
    return None


def _span(chosen: Sequence[Alignment]) -> tuple[int, int]:
    return min(each.index - each.looks_back for each in chosen), max(each.index for each in chosen)


def _window(reading: Reading, row: Sequence[Alignment]) -> str:
    """The passage or, if it is too long, the part that ends with the matched words."""
    index = row[0].index
    text = reading.passages[index].text
    if len(text) <= MAX_QUOTE_CHARS:
        return text
    last = max((term.end for each in row for term in each.matches.values()), default=0)
    start = max(0, min(last + _ROOM_FOR_ENDING, len(text)) - MAX_QUOTE_CHARS)
    return text[start : start + MAX_QUOTE_CHARS].strip()


def _closeness(claim: ParsedClaim, row: Sequence[Alignment]) -> float:
    lost = {fault.term: 1.0 if fault.flaw is Flaw.MISSING else 0.4 for each in row for fault in each.faults}
    share = sum(weight(term) * part for term, part in lost.items()) / sum(map(weight, claim.terms))
    return min(_ALMOST, 1 - share)
