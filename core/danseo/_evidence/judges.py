"""Putting claims to the judges, and checking what they answer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import get_args

from danseo._evidence.leads import Lead, PassageIndex, Ranking
from danseo._evidence.passages import is_title
from danseo._evidence.quotes import quoted_passages
from danseo._logging import timed
from danseo.errors import InputError, ProviderError
from danseo.hookspecs.judges import Judge
from danseo.models.evidence import MAX_QUOTE_CHARS, Claim, Dossier, Status, Verdict
from danseo.models.review import Review, ReviewRequest
from danseo.models.usage import Usage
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
    """The default judges, and the opt-in ones that are on."""

    def __init__(self, runtime: Runtime, judges: Sequence[str] = ()) -> None:
        self._registry = runtime.registry
        named = {self._registry.named(Judge, name).name for name in (*judges, *runtime.all_judges)}
        self._all = [judge for judge in self._registry.all(Judge) if not judge.opt_in or judge.name in named]
        self._judges = [judge for judge in self._all if judge.judge]
        reviewers = [judge for judge in self._all if judge.review]
        if len(reviewers) > 1:
            raise InputError(f"the judges {' and '.join(j.name for j in reviewers)} both review. Turn on one of them.")
        for judge in self._all:
            # One that is not set up fails now, before anything is searched or fetched.
            with self._registry.contained(judge):
                if judge.diagnose:
                    judge.diagnose()
        self._reviewer = next(iter(reviewers), None)
        self._reviews: dict[ReviewRequest, Review | None] = {}
        self._spent: list[Usage] = []
        self.warnings: list[str] = []

    @property
    def reviewer(self) -> str | None:
        """The name of the judge that reviews, if one is on."""
        return self._reviewer.name if self._reviewer else None

    @property
    def usage(self) -> dict[str, Usage]:
        """What the reviews have cost so far."""
        return {self.reviewer: Usage.total(self._spent)} if self.reviewer and self._spent else {}

    def review(self, request: ReviewRequest) -> Review | None:
        """None if it fails. No request is put twice, so a model that hangs is waited for once."""
        if request not in self._reviews:
            self._reviews[request] = self._review(self._reviewer, request) if self._reviewer else None
        return self._reviews[request]

    def review_veto(self, claim: Claim, dossier: Dossier) -> str | None:
        for judge in self._all:
            objection: str | None = f"the judge {judge.name} failed"
            with self._registry.contained(judge):
                objection = judge.review_veto(claim, dossier) if judge.review_veto else None
            if objection:
                return objection
        return None

    def explain(self, claim: Claim, dossier: Dossier) -> list[str]:
        lines = []
        for judge in self._all:
            with self._registry.contained(judge):
                lines += [f"{judge.name}: {line}" for line in (judge.explain(claim, dossier) if judge.explain else ())]
        return lines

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
        elif not decided:
            reason = next((verdict.reason for verdict in answered.values() if verdict.reason), "")
        else:
            name, verdict = next(iter(decided.items()))
            quoted = quoted_passages(verdict.quote, dossier)
            if not (reason := self._objection(name, verdict, claim, replace(dossier, passages=tuple(quoted)))):
                also = _also(verdict, dossier, ranking)
                return Judgement(verdict.status, verdict.quote, name, verdict.reason or None, quoted[0].number, also)
            answered[name] = replace(verdict, closeness=1)
        return Judgement("pending", reason=reason or None, leads=_leads(list(answered.values()), dossier, ranking))

    def _objection(self, by: str, verdict: Verdict, claim: Claim, quoted: Dossier) -> str:
        for judge in self._all if verdict.status == "supported" else ():
            with self._registry.contained(judge):
                if judge.name == by or not judge.confirm or judge.confirm(claim, quoted):
                    continue
            return f"{by} says supported, but {judge.name} does not confirm it"
        return ""

    def _review(self, judge: Judge, request: ReviewRequest) -> Review | None:
        with self._registry.contained(judge), timed(f"review by {judge.name}"):
            try:
                review: object = judge.review and judge.review(request)
            except ProviderError as error:
                review = Review(failure=str(error))
            if isinstance(review, Review) and review.usage:
                self._spent.append(review.usage)
            if isinstance(review, Review) and review.failure:
                warning = f"the judge {judge.name} failed, so its rows stay pending: {review.failure}"
                self.warnings += [] if warning in self.warnings else [warning]
            elif isinstance(review, Review) and _is_well_formed(review, request):
                return review
            else:
                self._registry.blame(judge, "returned no valid Review, with a RowVerdict for each claim")
        return None

    def _ask(self, judge: Judge, claim: Claim, dossier: Dossier) -> Verdict | None:
        with self._registry.contained(judge):
            verdict: object = judge.judge and judge.judge(claim, dossier)
            if not isinstance(verdict, Verdict) or verdict.status not in get_args(Status):
                self._registry.blame(judge, "returned no valid Verdict")
            elif quoted := quoted_passages(verdict.quote, dossier):
                if verdict.status == "pending" or not all(map(is_title, quoted)):
                    return verdict
                # A title alone proves nothing, but the text below it may.
                below = replace(dossier, passages=tuple(p for p in dossier.passages if not is_title(p)))
                return self._ask(judge, claim, below)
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


def _is_well_formed(review: Review, request: ReviewRequest) -> bool:
    verdicts, span = review.verdicts, review.answer
    return (
        len(verdicts) == len(request.claims)
        and all(v.status in get_args(Status) and isinstance(v.reason, str) for v in verdicts)
        and all(isinstance(number, int) for verdict in verdicts for number in verdict.passages)
        and (span is None or (isinstance(span.text, str) and isinstance(span.passage, int)))
    )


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
    start = quoted_passages(offered.quote, dossier)[0].number
    first = next((lead for lead in leads if offered.quote in lead.quote), Lead(offered.quote, start, 0))
    closeness = min(max(offered.closeness, 0), 1) / 2 + max((lead.closeness for lead in leads), default=0)
    return (first._replace(closeness=closeness), *(lead for lead in leads if lead.quote not in first.quote))[:LEADS]
