"""One claim against one text."""

import re
from collections.abc import Sequence

from danseo._evidence.checker import REVIEWED_PASSAGES
from danseo._evidence.indexed_page import IndexedPage
from danseo._evidence.judges import JudgePanel
from danseo._evidence.leads import Ranking
from danseo._evidence.review import CheckedVerdict, Source, Submission
from danseo.errors import InputError
from danseo.korean.text import normalize
from danseo.models.evidence import CheckResult, Claim
from danseo.models.page import Page
from danseo.runtime import Runtime

MAX_CLAIM_CHARS = 10_000
_LONGEST_TITLE = 80
_RULE_UNDER_ONLY_ROW = re.compile(r"^\|(?: *:?-+:? *\|)+ *\r?$(?!\n *\|)", re.MULTILINE)
"""Markdown makes the first row a header, even where it is the only one and holds the values."""


def check(
    runtime: Runtime, claim: str, text: str | Page, *, judges: Sequence[str] = (), explain: bool = False
) -> CheckResult:
    if not normalize(claim):
        raise InputError("the claim is empty. Give the sentence to check.")
    if len(claim) > MAX_CLAIM_CHARS:
        raise InputError(f"the claim is longer than {MAX_CLAIM_CHARS:,} characters. Check a sentence at a time.")
    page = text if isinstance(text, Page) else _as_page(text)
    if not page.is_evidence:
        return CheckResult(status="pending", reason=f"the page is {page.state}, so it is no evidence")

    panel = JudgePanel(runtime, judges)
    claimed = Claim(text=normalize(claim), today=runtime.today)
    indexed = IndexedPage(panel, page)
    dossier, ranking = indexed.dossier(claimed), indexed.index.rank(claimed.text)
    judgement = panel.judge(claimed, dossier, ranking)
    quote = judgement.quote or next((lead.quote for lead in judgement.leads), None)
    result = CheckResult(status=judgement.status, quote=quote, judge=judgement.judge, reason=judgement.reason)
    lines = panel.explain(claimed, dossier) if explain else []
    if panel.reviewer:
        best = [
            judgement.passage,
            *(lead.passage for lead in judgement.leads),
            *(p.number for p in ranking.best(dossier.passages, REVIEWED_PASSAGES)),
        ]
        submission = Submission([claimed], [Source(page, dossier.passages, set(filter(None, best)))])
        verdict = submission.review(panel).verdicts[0]
        result = _as_reviewed(result, verdict, panel.reviewer, ranking)
        cited = [f"{panel.reviewer}: cites “{place.passage.text}”" for place in verdict.cited]
        lines += [
            f"{panel.reviewer}: was shown {sum(len(p.passages) for p in submission.request.pages)} passages",
            *cited,
        ]
    return result.model_copy(
        update={"explanation": lines if explain else [], "usage": panel.usage, "warnings": panel.warnings}
    )


def _as_reviewed(earlier: CheckResult, verdict: CheckedVerdict, judge: str, ranking: Ranking) -> CheckResult:
    best = ranking.best([place.passage for place in verdict.cited], 1) or [place.passage for place in verdict.cited]
    return CheckResult(
        status=verdict.status,
        quote=ranking.window(best[0].text) if best else earlier.quote,
        judge=None if verdict.status == "pending" else judge,
        reason=verdict.reason,
        weak=verdict.weak,
    )


def _as_page(text: str) -> Page:
    """A short first line that is no sentence and no labelled value is the text's title."""
    text = _RULE_UNDER_ONLY_ROW.sub("", text)
    first, _, rest = text.strip().partition("\n")
    first = first.strip()
    is_title = (
        bool(rest) and len(first) <= _LONGEST_TITLE and not first.endswith((".", "?", "!", "|")) and ":" not in first
    )
    return Page(state="ok", title=first.lstrip("# ") if is_title else None, content=rest if is_title else text)
