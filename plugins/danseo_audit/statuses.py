"""The status of one statement, from what its pages have and what the judges say."""

from danseo import Checker, Claim, Page
from danseo.models.checking import Comparison, JudgedClaim, Mismatch, PageQuote, distinct_quotes
from danseo_audit.answer.parts import Part
from danseo_audit.pages import Pages
from danseo_audit.report import Difference, Quote, Statement, Status

_QUOTES = 3
_OTHER_PAGES = 3
_MOST_WORDS = 0.6
"""A page with fewer of a statement's words anywhere on it is not searched for the statement."""
_STATES_IT = 0.5
"""The share of a statement's words that one passage of another page must have, beside all its values and names."""
_FAR_BEHIND = 0.5
"""A cited page whose best passage has less than this share of what another page's has does not speak of it."""


class StatementCheck:
    """Compares at once. The `verdict` is set later, so that the judges get all statements together."""

    def __init__(self, part: Part, claim: Claim, read: Pages, checker: Checker) -> None:
        self.claim, self.pages, self.verdict = claim, read.readable(part.urls), JudgedClaim()
        self._part, self._gaps, self._checker = part, read.gaps(part.urls), checker
        self._own = checker.compare(claim, self.pages)
        self._lacks_subject = not any(map(self._has_subject, self.pages))
        is_in_doubt = self._own.mismatches or self._lacks_subject or self._own.closeness < _STATES_IT
        self._other = self._on_another_page(read) if is_in_doubt else None

    @property
    def needs_judge(self) -> bool:
        """A model may know that two names are one. No judge may pass a wrong number or a made-up quotation."""
        return bool(self.pages) and all(mismatch.kind == "name" for mismatch in self._own.mismatches)

    def statement(self) -> Statement:
        part, mismatches = self._part, self._own.mismatches
        status, reasons, quotes = self._outcome()
        reasons += [f"[{label}] has no link in the source list" for label in part.unknown_labels]
        found = Statement(text=part.text, urls=part.urls, status=status, line=part.line, subject=self.claim.subject)
        if status in ("supported", "contradicted"):
            found.judge = self.verdict.judge
            found.weak = status == "supported" and (self.verdict.weak or bool(mismatches) or self._lacks_subject)
        if status == "mismatch":
            found.mismatches = [Difference(kind=m.kind, claimed=m.claimed, found=m.found) for m in mismatches]
        if self._other and found.is_problem:
            found.stated_at = self._other.quotes[0].page.url
            reasons.append(f"{found.stated_at} seems to state it")
            has_other_words = status == "contradicted" or any(mismatch.found for mismatch in mismatches)
            quotes = [*quotes[:has_other_words], self._other.quotes[0]]
        found.reason, found.passages = "; ".join(reasons), list(map(_quote, distinct_quotes(quotes)[:_QUOTES]))
        return found

    def _outcome(self) -> tuple[Status, list[str], list[PageQuote]]:
        own, verdict = self._own, self.verdict
        differences, quotes = [*map(_described, own.mismatches)], [*verdict.quotes, *own.quotes]
        if not self._part.urls:
            return "uncited", [] if self._part.unknown_labels else ["no citation covers it"], []
        if not self.pages:
            return "unreadable", [*self._gaps], []
        unnamed = [f"the page does not name {self.claim.subject}"] if self._lacks_subject else []
        is_clear = not (differences or unnamed)
        if verdict.status == "supported" and (is_clear or verdict.reviewed):
            return "supported", differences or unnamed or [verdict.reason or f"{verdict.judge} says so"], quotes
        if verdict.status == "contradicted" and (is_clear or (verdict.reviewed and not differences)):
            return "contradicted", [verdict.reason or f"{verdict.judge} says so"], quotes
        if differences or (self._other and (unnamed or own.closeness < _FAR_BEHIND * self._other.closeness)):
            return (
                "mismatch",
                [*(differences or unnamed or ["the page does not speak of it"]), *self._gaps],
                [*own.quotes],
            )
        return "pending", [*(unnamed or [self._why_pending()]), *self._gaps], quotes

    def _why_pending(self) -> str:
        if self.verdict.reviewed and self.verdict.reason:
            return self.verdict.reason
        if not self._own.is_compared:
            return "a page is not in Korean, so no number, date, name or quotation was compared"
        return "no number, date, name or quotation differs" if self._own.quotes else "no passage shares a word with it"

    def _has_subject(self, page: Page) -> bool:
        return not self.claim.subject or self._checker.overlap(self.claim.subject, page) == 1

    def _on_another_page(self, read: Pages) -> Comparison | None:
        others = [page for page in read.all_readable() if not any(page is own for own in self.pages)]
        if self.pages and self._lacks_subject:
            others = list(filter(self._has_subject, others))
        overlaps = [(self._checker.overlap(self.claim.text, page), page) for page in others]
        best = sorted(overlaps, key=lambda pair: -pair[0])[:_OTHER_PAGES]
        compared = (self._checker.compare(self.claim, [page]) for overlap, page in best if overlap >= _MOST_WORDS)
        stating = (
            each for each in compared if each.is_compared and not each.mismatches and each.closeness >= _STATES_IT
        )
        return max(stating, key=lambda each: each.closeness, default=None)


def _described(mismatch: Mismatch) -> str:
    if mismatch.found:
        return f"the answer has {mismatch.claimed}, the page {mismatch.found}"
    if mismatch.kind == "quotation":
        return f"the quotation “{mismatch.claimed}” is not on the page"
    where = "on the page" if mismatch.kind == "name" else "in the passages that speak of it"
    return f"the {mismatch.kind} {mismatch.claimed} is not {where}"


def _quote(quote: PageQuote) -> Quote:
    return Quote(url=quote.page.url or quote.page.final_url, quote=quote.text, title=quote.page.title or "")
