"""One claim against one text."""

from collections.abc import Sequence

from danseo._evidence.findings import PageEvidence
from danseo._evidence.judges import JudgePanel
from danseo._evidence.passages import passages_of
from danseo.errors import InputError
from danseo.korean.text import normalize
from danseo.models.evidence import CheckResult, Claim, Dossier
from danseo.models.page import Page
from danseo.runtime import Runtime

MAX_CLAIM_CHARS = 10_000
_LONGEST_TITLE = 80


def check(runtime: Runtime, claim: str, text: str | Page, *, judges: Sequence[str] = ()) -> CheckResult:
    if not normalize(claim):
        raise InputError("the claim is empty. Give the sentence to check.")
    if len(claim) > MAX_CLAIM_CHARS:
        raise InputError(f"the claim is longer than {MAX_CLAIM_CHARS:,} characters. Check a sentence at a time.")
    page = text if isinstance(text, Page) else _as_page(text)
    if not page.is_evidence:
        return CheckResult(status="pending", reason=f"the page is {page.state}, so it is no evidence")

    panel, passages = JudgePanel(runtime, judges), passages_of(page)
    claimed = Claim(text=normalize(claim), today=runtime.today)
    evidence = PageEvidence(panel, page, passages) if page.title else None
    if evidence and evidence.split.own.identity.definition:
        _, judgement = next(evidence.judge(claimed))
    else:
        judgement = panel.judge(claimed, Dossier(passages=tuple(passages), date=page.date))
    quote = judgement.quote or next((lead.quote for lead in judgement.leads), None)
    return CheckResult(status=judgement.status, quote=quote, judge=judgement.judge, reason=judgement.reason)


def _as_page(text: str) -> Page:
    """A short first line that is no sentence is the text's title."""
    first, _, rest = text.strip().partition("\n")
    first = first.strip()
    is_title = bool(rest) and len(first) <= _LONGEST_TITLE and not first.endswith((".", "?", "!", "|"))
    return Page(state="ok", title=first.lstrip("# ") if is_title else None, content=rest if is_title else text)
