"""How likely each candidate is to be the one sought. This orders the ledger and proves nothing."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import geometric_mean

from danseo._evidence.asked import is_everyday
from danseo.korean.morphemes import content_words
from danseo.korean.names import name_key
from danseo.models.evidence import Finding
from danseo.models.ledger import LedgerRow
from danseo.models.plan import ASK, Plan

# Set on model-written questions over Korean Wikipedia articles.
_ALL_PROVEN = 2.0
_RARE_WORDS = 0.7
_SEARCH_RANK = 0.5
_SOUGHT_KIND = 0.15
_ANSWER = 5.0
"""For an everyday question only. Closeness seldom passes 0.5."""
_NAMED = 0.3
_SILENT = 0.05
"""What a row without a lead is worth."""
_ASK_SEARCH_RANK = 0.2


def scores(plan: Plan, candidates: Sequence[tuple[list[LedgerRow], list[Finding]]]) -> list[float]:
    """Each candidate is given as its rows and its findings."""
    words = {constraint.id: _words(constraint.text) for constraint in plan.constraints}
    quoted = [_quoted_words(words, findings) for _, findings in candidates]
    counts = Counter(word for held in quoted for word in held)
    rarity = {word: math.log((len(candidates) + 1) / (count + 0.5)) for word, count in counts.items()}
    all_rarity = math.fsum(rarity.values()) or 1.0
    proof_weight, answer_weight = (1, _ANSWER) if is_everyday(plan) else (_ALL_PROVEN, 0)
    return [
        proof_weight * _proven(rows, findings)
        + _RARE_WORDS * math.fsum(rarity[word] for word in held) / all_rarity
        + _SEARCH_RANK * max((1 / (1 + f.search_rank) for f in findings if f.search_rank), default=0)
        + _SOUGHT_KIND * _is_of_sought_kind(plan, findings)
        + _NAMED * _named_share(plan, findings)
        + answer_weight * max((ask_worth(f) for f in findings if f.constraint_id == ASK), default=0)
        for (rows, findings), held in zip(candidates, quoted, strict=True)
    ]


def ask_worth(finding: Finding) -> float:
    """A lead's closeness, raised for a page that the search put first."""
    return finding.closeness * (1 + (_ASK_SEARCH_RANK / finding.search_rank if finding.search_rank else 0))


def _named_share(plan: Plan, findings: list[Finding]) -> float:
    """The share of the words of `plan.about` that the candidate's name or its pages' titles have."""
    words = _words(" ".join(plan.about))
    names = name_key(" ".join({f"{finding.candidate.name} {finding.title}" for finding in findings})) if words else ""
    return sum(word in names for word in words) / max(len(words), 1)


def _proven(rows: list[LedgerRow], findings: list[Finding]) -> float:
    """A pending row counts for as much as its closest lead covers.

    Every row must hold, so the mean is geometric: a page that is silent on one falls behind one that touches all.
    """
    closest = {finding.constraint_id: finding.closeness for finding in sorted(findings, key=lambda f: f.closeness)}
    worths = [
        1 if row.status == "supported" else closest.get(row.id, 0) for row in rows if row.status != "contradicted"
    ]
    return geometric_mean(worth + _SILENT for worth in worths) * len(worths) / len(rows) if worths else 0


def _words(text: str) -> set[str]:
    return {word for word in map(name_key, content_words(text)) if len(word) > 1}


def _quoted_words(words: dict[str, set[str]], findings: list[Finding]) -> set[str]:
    quotes = ((finding.constraint_id, name_key(finding.quote)) for finding in findings)
    return {word for id_, quote in quotes for word in words.get(id_, ()) if word in quote}


def _is_of_sought_kind(plan: Plan, findings: list[Finding]) -> bool:
    descriptions = {finding.candidate.qualifier + finding.candidate.definition for finding in findings}
    return any(plan.target and plan.target in description for description in descriptions)
