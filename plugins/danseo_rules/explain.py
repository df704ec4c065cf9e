"""The lines that show how a verdict came about."""

from collections.abc import Iterator

from danseo.models.evidence import Claim, Dossier
from danseo_rules.claims import Statement
from danseo_rules.comparing import parse_both
from danseo_rules.judge import decide
from danseo_rules.matching.match import Match
from danseo_rules.page import ParsedPage


def explain(claim: Claim, dossier: Dossier) -> Iterator[str]:
    parsed, page = parse_both(claim, dossier)
    verdict, matches = decide(claim, dossier)
    for statement in parsed.statements if not matches else ():
        yield _as_read(statement)
    for match in matches:
        yield _as_read(match.statement)
        yield from (f"  {line}" for line in _steps(match, page))
    yield f"verdict: {verdict.status}" + (f", since {verdict.reason}" if verdict.reason else "")


def _as_read(statement: Statement) -> str:
    clause = statement.clause
    notes = [clause.tense, "negated" if clause.negated else None, *sorted(mood.value for mood in clause.moods)]
    phrases = [[term.text for term in phrase.terms if term is not statement.anchor] for phrase in statement.phrases]
    others = ", ".join(" ".join(words) for words in reversed(phrases) if words)
    details = ", ".join(filter(None, [*notes, "about the candidate" if statement.is_about_candidate else None]))
    return f"claim: {statement.anchor.text} ({details or 'a note'})" + (f", with {others}" if others else "")


def _steps(match: Match, page: ParsedPage) -> Iterator[str]:
    text = page.text(match.index)
    yield f"passage {page.passages[match.index].number}: {text[:200]}"
    differing = {fault.term for fault in match.faults}
    pairs = sorted((term.start, term.text, hit.term.text) for term, hit in match.hits.items() if term not in differing)
    if pairs:
        yield "matched: " + ", ".join(own if own == stated else f"{own} = {stated}" for _, own, stated in pairs)
    yield from (f"differs: {fault}" for fault in match.faults)
    for leftover in dict.fromkeys(match.leftovers):
        standing = "harmless" if leftover.harmless else "not known to be harmless"
        yield f"left over, {standing}: “{leftover.text}”, {leftover.kind}"
