"""Putting one claim to the judges, and checking what they answer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from danseo._evidence.leads import Lead, PassageIndex, Ranking
from danseo.hookspecs.judges import Judge
from danseo.korean.text import squash
from danseo.models.evidence import MAX_QUOTE_CHARS, Claim, Dossier, Passage, Status, Verdict
from danseo.runtime import Runtime

LEADS = 3
_SPEAKS_OF_THE_SAME = 0.6


@dataclass(frozen=True)
class Judgement:
    status: Status
    quote: str | None = None
    judge: str | None = None
    reason: str | None = None
    passage: int | None = None
    """The number of the passage that the quote starts in."""
    leads: tuple[Lead, ...] = ()
    """The best passages, best first. Beside a verdict: one more that speaks of the same."""


class JudgePanel:
    """The default judges, and the opt-in ones that are named."""

    def __init__(self, runtime: Runtime, judges: Sequence[str] = ()) -> None:
        self._registry = runtime.registry
        named = {self._registry.named(Judge, name).name for name in (*judges, *runtime.all_judges)}
        self._judges = [
            judge for judge in self._registry.all(Judge) if judge.judge and (not judge.opt_in or judge.name in named)
        ]

    def judge(self, claim: Claim, dossier: Dossier, ranking: Ranking | None = None) -> Judgement:
        """The judges' common verdict. Where they disagree, or one fails, the claim stays pending."""
        ranking = ranking or PassageIndex(dossier.passages).rank(claim.text)
        verdicts = {judge.name: self._ask(judge, claim, dossier) for judge in self._judges if not judge.leads_only}
        if all(verdict and verdict.status == "pending" for verdict in verdicts.values()):
            verdicts |= self._second_opinions(claim, dossier, ranking)

        answered = {name: verdict for name, verdict in verdicts.items() if verdict}
        decided = {name: verdict for name, verdict in answered.items() if verdict.status != "pending"}
        if failed := verdicts.keys() - answered.keys():
            reason = f"the judge {min(failed)} failed"
        elif len({verdict.status for verdict in decided.values()}) > 1:
            reason = "the judges disagree: " + ", ".join(f"{name} says {v.status}" for name, v in decided.items())
        elif decided:
            name, verdict = next(iter(decided.items()))
            start = _quoted(verdict.quote, dossier)[0].number
            return Judgement(
                verdict.status, verdict.quote, name, verdict.reason or None, start, _also(verdict, dossier, ranking)
            )
        else:
            reason = next((verdict.reason for verdict in answered.values() if verdict.reason), "")
        return Judgement("pending", reason=reason or None, leads=_leads(list(answered.values()), dossier, ranking))

    def _ask(self, judge: Judge, claim: Claim, dossier: Dossier) -> Verdict | None:
        with self._registry.contained(judge):
            verdict: object = judge.judge and judge.judge(claim, dossier)
            if not isinstance(verdict, Verdict) or verdict.status not in ("supported", "contradicted", "pending"):
                self._registry.blame(judge, "returned no valid Verdict")
            elif _quoted(verdict.quote, dossier):
                return verdict
            elif verdict.status == "pending":
                return replace(verdict, quote="")
            else:
                self._registry.blame(
                    judge, f"gave a quote that is not on the page, or over {MAX_QUOTE_CHARS} characters"
                )
        return None

    def _second_opinions(self, claim: Claim, dossier: Dossier, ranking: Ranking) -> dict[str, Verdict | None]:
        """What the `leads_only` judges say of the best passages. They never see one that another judge vetoes."""
        judges = [judge for judge in self._judges if judge.leads_only]
        best = ranking.best(dossier.passages, LEADS) if judges else []
        allowed = tuple(p for p in best if not self._is_vetoed(claim, replace(dossier, passages=(p,))))
        return {judge.name: self._ask(judge, claim, replace(dossier, passages=allowed)) for judge in judges if allowed}

    def _is_vetoed(self, claim: Claim, dossier: Dossier) -> bool:
        for judge in self._judges:
            with self._registry.contained(judge):
                if not (judge.veto and judge.veto(claim, dossier)):
                    continue
            # An objection, or a veto that failed.
            return True
        return False


def _also(verdict: Verdict, dossier: Dossier, ranking: Ranking) -> tuple[Lead, ...]:
    others = (lead for lead in ranking.leads(dossier.passages, 2) if lead.quote not in verdict.quote)
    return tuple(lead for lead in others if lead.closeness >= _SPEAKS_OF_THE_SAME)[:1]


def _leads(verdicts: list[Verdict], dossier: Dossier, ranking: Ranking) -> tuple[Lead, ...]:
    """The judges' best passage, and then those that share most letters with the claim. Both say how close it is."""
    ranked = ranking.leads(dossier.passages, LEADS)
    leads = [lead._replace(closeness=lead.closeness / 2) for lead in ranked]
    offered = max((v for v in verdicts if v.quote), key=lambda verdict: verdict.closeness, default=None)
    if offered is None:
        return tuple(leads)
    start = _quoted(offered.quote, dossier)[0].number
    first = next((lead for lead in leads if offered.quote in lead.quote), Lead(offered.quote, start, 0))
    closeness = min(max(offered.closeness, 0), 1) / 2 + max((lead.closeness for lead in leads), default=0)
    return (first._replace(closeness=closeness), *(lead for lead in leads if lead.quote not in first.quote))[:LEADS]


def _quoted(quote: str, dossier: Dossier) -> list[Passage]:
    """The adjacent passages that the quote stands in. Empty if it stands nowhere, or is too long."""
    letters = squash(quote)
    if not letters or len(quote) > MAX_QUOTE_CHARS:
        return []
    text, spans = _searchable(dossier)
    start = text.find(letters)
    if start < 0:
        return []
    return [passage for passage, first, end in spans if first < start + len(letters) and start < end]


@lru_cache(maxsize=4)
def _searchable(dossier: Dossier) -> tuple[str, list[tuple[Passage, int, int]]]:
    pieces, spans, length, previous = [], [], 0, 0
    for passage in dossier.passages:
        # A quote may run on into the next passage, but not across one that was left out.
        piece = ("" if passage.number == previous + 1 else "\n") + squash(passage.text)
        pieces.append(piece)
        spans.append((passage, length, length + len(piece)))
        length, previous = length + len(piece), passage.number
    return "".join(pieces), spans
