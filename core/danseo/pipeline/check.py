"""One claim against one text."""

from collections.abc import Sequence

from danseo.errors import InputError
from danseo.korean.text import normalize
from danseo.models.evidence import CheckResult, Claim, Dossier
from danseo.models.page import Page
from danseo.pipeline.bench import Bench
from danseo.pipeline.judging import PageHearing
from danseo.pipeline.passages import passages_of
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

    bench, passages = Bench(runtime, judges), passages_of(page)
    claimed = Claim(text=normalize(claim), today=runtime.today)
    hearing = PageHearing(bench, page, passages) if page.title else None
    if hearing and hearing.split.own.identity.definition:
        _, ruling = next(hearing.rule(claimed))
    else:
        ruling = bench.rule(claimed, Dossier(passages=tuple(passages), date=page.date))
    quote = ruling.quote or next((lead.quote for lead in ruling.leads), None)
    return CheckResult(status=ruling.status, quote=quote, judge=ruling.judge, reason=ruling.reason)


def _as_page(text: str) -> Page:
    """A short first line that is no sentence is the text's title."""
    first, _, rest = text.strip().partition("\n")
    first = first.strip()
    is_title = bool(rest) and len(first) <= _LONGEST_TITLE and not first.endswith((".", "?", "!", "|"))
    return Page(state="ok", title=first.lstrip("# ") if is_title else None, content=rest if is_title else text)
