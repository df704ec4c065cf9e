"""The verdict on a claim: proved by a few adjacent passages, contradicted by one, or pending."""

from collections.abc import Sequence
from typing import NamedTuple

from danseo.models.evidence import MAX_QUOTE_CHARS, Claim, Dossier, Verdict
from danseo_rules.claims import ParsedClaim, parse_claim, weight
from danseo_rules.comparing import Table, compare, parse_both
from danseo_rules.contradiction import refutation
from danseo_rules.grammar.parser import letters
from danseo_rules.matching.match import Flaw, Match
from danseo_rules.page import ParsedPage
from danseo_rules.positions import lookup
from danseo_rules.shortlist import shortlist

_MOST_STATEMENTS = 24
_MOST_LISTS = 20
_ROOM_FOR_ENDING = 40
_ALMOST = 0.95
_LOSS = {Flaw.MISSING: 1.0, Flaw.TENSE: 0.1}


class Decision(NamedTuple):
    verdict: Verdict
    matches: Sequence[Match] = ()
    """Those that the verdict rests on."""


def judge(claim: Claim, dossier: Dossier) -> Verdict:
    return decide(claim, dossier).verdict


def decide(claim: Claim, dossier: Dossier) -> Decision:
    parsed, page = parse_both(claim, dossier)
    if not parsed.statements or len(parsed.statements) > _MOST_STATEMENTS:
        return Decision(Verdict(status="pending", reason="the claim has no content or too many clauses"))
    if (placed := lookup(claim, page)) and (decision := _at_position(*placed, page)):
        return decision
    table = compare(parsed, page, shortlist(parsed, page))
    if not table:
        return Decision(Verdict(status="pending", reason="no passage has the claim's words"))
    if proof := _proof(parsed, table, page):
        return proof
    if refuted := refutation(table):
        match, fault = refuted
        return Decision(Verdict(status="contradicted", quote=_window(page, [match]), reason=str(fault)), [match])
    row = max(table.values(), key=lambda row: (_closeness(parsed, row), not page.is_title(row[0].index)))
    verdict = Verdict(
        status="pending", quote=_window(page, row), reason=_reason(row), closeness=_closeness(parsed, row)
    )
    return Decision(verdict, row)


def _at_position(claim: Claim, position: int, page: ParsedPage) -> Decision | None:
    """Supported if the entry at that position says the rest; contradicted if only another of its list does."""
    parsed = parse_claim(claim)
    placed = [index for index, passage in enumerate(page.passages) if passage.position == position][:_MOST_LISTS]
    listed = [index for index in shortlist(parsed, page) if page.passages[index].position]
    table = compare(parsed, page, [*placed, *listed]) if parsed.statements else {}
    holding = [index for index, row in table.items() if all(match.proves for match in row)]
    for index in placed:
        if index in holding:
            return Decision(Verdict(status="supported", quote=_window(page, table[index])), table[index])
    for index in placed:
        for other in (page.passages[each] for each in holding):
            if other.block == page.passages[index].block:
                reason = f"that entry is number {other.position}"
                return Decision(Verdict(status="contradicted", quote=_window(page, table[index]), reason=reason))
    return None


def _proof(claim: ParsedClaim, table: Table, page: ParsedPage) -> Decision | None:
    """The shortest run of passages in which every statement is proved."""
    proved = [[match for match in column if match.proves] for column in zip(*table.values(), strict=True)]
    if not all(proved):
        return None
    # A clause that describes a noun of another must be proved of the same one, so in the same sentence.
    is_one_fact = any(each.clause.modifies and each.clause.modifies.terms for each in claim.statements)
    choices = [[min(column, key=lambda match: abs(match.index - index)) for column in proved] for index in table]
    for chosen in sorted(choices, key=lambda chosen: _span(chosen)[1] - _span(chosen)[0]):
        first, last = _span(chosen)
        quote = _window(page, chosen) if first == last else page.quote(first, last)
        if not quote or (is_one_fact and len({match.index for match in chosen}) > 1):
            continue
        if unread := next((noun for noun in claim.unread if noun not in letters(quote)), None):
            reason = f"the passage lacks {unread}"
            return Decision(Verdict(status="pending", quote=quote, reason=reason, closeness=_ALMOST), chosen)
        return Decision(Verdict(status="supported", quote=quote), chosen)
    return None


def _span(chosen: Sequence[Match]) -> tuple[int, int]:
    return min(match.index for match in chosen), max(match.index for match in chosen)


def _reason(row: Sequence[Match]) -> str:
    if faults := [fault for match in row for fault in match.faults]:
        return str(max(faults, key=lambda fault: weight(fault.term)))
    return next((str(each) for match in row for each in match.obstacles), "the proof is too long to quote")


def _window(page: ParsedPage, row: Sequence[Match]) -> str:
    """The passage or, if it is too long, the part that ends with the matched words."""
    text = page.passages[row[0].index].text
    if len(text) <= MAX_QUOTE_CHARS:
        return text
    last = max((hit.end for match in row for hit in match.hits.values()), default=0)
    start = max(0, min(last + _ROOM_FOR_ENDING, len(text)) - MAX_QUOTE_CHARS)
    return text[start : start + MAX_QUOTE_CHARS].strip()


def _closeness(claim: ParsedClaim, row: Sequence[Match]) -> float:
    lost = {fault.term: _LOSS.get(fault.flaw, 0.4) for match in row for fault in match.faults}
    share = sum(weight(term) * part for term, part in lost.items()) / sum(map(weight, claim.terms))
    return min(_ALMOST, 1 - share)
