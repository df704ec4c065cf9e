"""Lay a claim over passages: find its words, and then judge all that is left over."""

from collections.abc import Sequence
from dataclasses import replace

from danseo.korean.dates import find_dates
from danseo.korean.text import normalize
from danseo.models.evidence import Claim, Dossier
from danseo_rules.claims import ParsedClaim, parse_claim
from danseo_rules.grammar.parser import letters
from danseo_rules.leftovers.clauses import sentence_leftovers
from danseo_rules.leftovers.coverage import Coverage
from danseo_rules.leftovers.nearby import nearby_leftovers
from danseo_rules.matching.candidate import Candidate
from danseo_rules.matching.match import Flaw, Leftover, Match
from danseo_rules.matching.sentences import sentence_matches
from danseo_rules.notices.matching import field_match
from danseo_rules.page import LONGEST_SENTENCE, ParsedPage, parsed_page

Table = dict[int, list[Match]]
"""For each passage, the match of each statement."""


def parse_both(claim: Claim, dossier: Dossier) -> tuple[ParsedClaim, ParsedPage]:
    """A bare text has no date of its own, so a 올해 that it shares with the claim is compared as a word."""
    page = parsed_page(dossier)
    if not (dossier.date or dossier.names):
        text = normalize(claim.text)
        words = [letters(text[date.start : date.end]) for date in find_dates(text, claim.today) if date.relative]
        if any(word[:2] in passage for word in words for passage in page.letters):
            claim = replace(claim, today=None)
    return parse_claim(claim), page


def compare(claim: ParsedClaim, page: ParsedPage, indexes: Sequence[int]) -> Table:
    return {index: _compare_passage(claim, page, index) for index in indexes}


def _compare_passage(claim: ParsedClaim, page: ParsedPage, index: int) -> list[Match]:
    candidate = Candidate(page.names, claim.kind)
    options = [
        [match]
        if (match := field_match(statement, claim, page, index))
        else sentence_matches(statement, page, index, candidate)
        for statement in claim.statements
    ]
    row = [each[0] for each in options]
    for place, matches in enumerate(options):
        # Leftovers matter only where the words are all there, to prove the claim or to refute it.
        for match in (
            each for each in matches if len(each.having(Flaw.MISSING, Flaw.UNBOUND, Flaw.ROLE)) <= 1 and each.hits
        ):
            if match.faults and match is not row[place]:
                break
            _add_leftovers(match, [*row[:place], *row[place + 1 :]], claim, page, candidate)
            if match.proves:
                row[place] = match
                break
    return row


def _add_leftovers(
    match: Match, others: list[Match], claim: ParsedClaim, page: ParsedPage, candidate: Candidate
) -> None:
    if match.clause:
        sentence = page.words(match.index).sentence
        covered = Coverage(sentence, [match, *(other for other in others if not other.faults)])
        match.leftovers += sentence_leftovers(match, covered, candidate)
        if len(sentence.text) == LONGEST_SENTENCE:
            match.leftovers.append(Leftover(sentence.text[-20:], "after which the sentence is too long to read"))
    if not match.faults:
        match.leftovers += nearby_leftovers(match, page, claim)
