"""The checks of a judge."""

from collections.abc import Sequence

from danseo._evidence.passages import passages_of
from danseo.hookspecs.judges import Judge
from danseo.korean.text import squash
from danseo.models.evidence import MAX_QUOTE_CHARS, Claim, Dossier, Status, Verdict
from danseo.models.page import Page
from danseo.models.review import PagePassages, Review, ReviewRequest
from danseo.testing.checking import require, require_type, survive

_UNRELATED_TEXT = "된장은 콩을 띄워 담근다."


def check_judge(judge: Judge, *, verdicts: Sequence[tuple[str, str, Status]]) -> None:
    """`verdicts` are a claim, a text and the status due. Every claim must also stay pending on an unrelated text."""
    require(judge, verdicts, "needs `verdicts` to check")
    for claim, text, status in verdicts:
        _check_verdict(judge, claim, text, status)
        _check_verdict(judge, claim, _UNRELATED_TEXT, "pending")
        _check_verdict(judge, claim, "", "pending")


def _check_verdict(judge: Judge, claim: str, text: str, status: Status) -> None:
    dossier = Dossier(passages=tuple(passages_of(Page(state="ok", content=text))))
    given = f"the claim {claim!r} and the text {text!r}"
    verdict = _verdict(judge, Claim(text=claim), dossier, given)
    require(judge, verdict.status == status, f"says {verdict.status}, not {status}, of {given}")
    require(judge, verdict.quote.strip() or status == "pending", f"gives no quote for {given}")
    require(judge, squash(verdict.quote) in squash(text), f"quotes {verdict.quote!r}, which is not in the text")
    require(judge, len(verdict.quote) <= MAX_QUOTE_CHARS, f"quotes more than {MAX_QUOTE_CHARS} characters")


def _verdict(judge: Judge, claim: Claim, dossier: Dossier, given: str) -> Verdict:
    decide, review = judge.judge, judge.review
    if decide:
        return require_type(judge, survive(judge, given, lambda: decide(claim, dossier)), Verdict)
    require(judge, review, "has neither `judge` nor `review`")
    request = ReviewRequest(claims=(claim,), pages=(PagePassages(title="", passages=dossier.passages),))
    reply = require_type(judge, survive(judge, given, lambda: review and review(request)), Review)
    require(judge, len(reply.verdicts) == 1, f"gives {len(reply.verdicts)} verdicts on {given}: {reply.failure}")
    texts = {passage.number: passage.text for passage in dossier.passages}
    row = reply.verdicts[0]
    require(judge, texts.keys() >= set(row.passages), f"cites a passage that it was not shown, for {given}")
    return Verdict(status=row.status, quote=texts[row.passages[0]][:MAX_QUOTE_CHARS] if row.passages else "")
