"""Many claims that stand alone, each against its own pages."""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import lru_cache

from danseo._evidence.indexed_page import IndexedPage
from danseo._evidence.judges import LEADS, JudgePanel
from danseo._evidence.mismatches import find_mismatches
from danseo._evidence.review import CheckedVerdict, Source, Submission
from danseo.korean.morphemes import content_words
from danseo.korean.names import name_key, parse_title
from danseo.korean.text import normalize
from danseo.models.checking import Comparison, JudgedClaim, PageQuote, distinct_quotes
from danseo.models.evidence import Claim
from danseo.models.page import Page
from danseo.models.usage import Usage

REVIEWED_PASSAGES = 5
_CLAIMS_PER_REQUEST = 10
_REQUESTS_AT_ONCE = 3


class Checker:
    """Holds claims against pages. Each page is split once, however many claims name it."""

    def __init__(self, panel: JudgePanel) -> None:
        self._panel = panel
        self._indexed: dict[int, IndexedPage] = {}

    @property
    def usage(self) -> dict[str, Usage]:
        """What the judges have cost so far."""
        return self._panel.usage

    @property
    def warnings(self) -> list[str]:
        return self._panel.warnings

    def overlap(self, text: str, page: Page) -> float:
        """The share of the text's words that stand anywhere on the page. A quick way to pass over a page."""
        words, letters = _words(text), self._index(page).letters
        return sum(word in letters for word in words) / max(len(words), 1)

    def compare(self, claim: Claim, pages: Sequence[Page]) -> Comparison:
        """The closest passages, and the values, names and quotations that the pages lack. No judge is asked."""
        claim, indexed = _normal(claim), self._readable(pages)
        leads = [(lead, each) for each in indexed for lead in each.index.rank(claim.text).leads(each.passages, LEADS)]
        leads.sort(key=lambda pair: -pair[0].closeness if len(indexed) > 1 else 0)
        is_compared = bool(indexed) and all(each.is_korean for each in indexed)
        mismatches, proofs = find_mismatches(claim, indexed) if is_compared else ([], [])
        closest = [PageQuote(each.page, lead.quote) for lead, each in leads]
        rivals = [mismatch.quote for mismatch in mismatches if mismatch.quote]
        quotes = [*rivals, *closest[:1], *(proof.quote(claim.text) for proof in proofs), *closest[1:]]
        closeness = max((lead.closeness for lead, _ in leads), default=0)
        return Comparison(distinct_quotes(quotes), mismatches, closeness, is_compared)

    def judge(self, claims: Sequence[tuple[Claim, Sequence[Page]]]) -> list[JudgedClaim]:
        """A verdict for each claim. A judge that reviews gets the claims on the same pages in few requests."""
        jobs = [(_normal(claim), tuple(self._readable(pages))) for claim, pages in claims]
        if not self._panel.reviewer:
            return [self._judged(claim, pages) for claim, pages in jobs]
        groups: dict[tuple[IndexedPage, ...], list[int]] = defaultdict(list)
        for place, (_, pages) in enumerate(jobs):
            groups[pages].append(place)
        batches = [
            (places[start : start + _CLAIMS_PER_REQUEST], pages)
            for pages, places in groups.items()
            for start in range(0, len(places), _CLAIMS_PER_REQUEST)
        ]
        pool = ThreadPoolExecutor(_REQUESTS_AT_ONCE)
        try:
            reviews = list(pool.map(lambda batch: self._reviewed([jobs[p][0] for p in batch[0]], batch[1]), batches))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)  # so that an interrupt is not held up
        by_place = {
            p: v
            for (places, _), review in zip(batches, reviews, strict=True)
            for p, v in zip(places, review, strict=True)
        }
        return [by_place[place] for place in range(len(jobs))]

    def _judged(self, claim: Claim, pages: Sequence[IndexedPage]) -> JudgedClaim:
        verdicts = []
        for each in pages:
            is_own = name_key(claim.subject or "") == name_key(parse_title(each.page.title or "").text)
            put = replace(claim, subject=None) if is_own else claim
            found = self._panel.judge(put, each.dossier(put), each.index.rank(put.text))
            quotes = [PageQuote(each.page, found.quote)] if found.quote else []
            verdicts.append(JudgedClaim(found.status, quotes, found.judge, found.reason))
        decided = [verdict for verdict in verdicts if verdict.status != "pending"]
        if len({verdict.status for verdict in decided}) > 1:
            return JudgedClaim(quotes=[quote for v in decided for quote in v.quotes], reason="the pages disagree")
        return next(iter([*decided, *verdicts]), JudgedClaim())

    def _reviewed(self, claims: list[Claim], pages: Sequence[IndexedPage]) -> list[JudgedClaim]:
        sources = {each: Source(each.page, each.passages) for each in pages}
        for claim in claims:
            for each, source in sources.items():
                best = each.index.rank(claim.text).best(each.passages, REVIEWED_PASSAGES)
                source.closest.update(passage.number for passage in [*each.passages[1:2], *best])
            for proof in find_mismatches(claim, pages).proofs:
                sources[proof.page].closest.add(proof.passage.number)
        verdicts = Submission(claims, list(sources.values())).review(self._panel).verdicts
        return [self._as_judged(claim, verdict, pages) for claim, verdict in zip(claims, verdicts, strict=True)]

    def _as_judged(self, claim: Claim, verdict: CheckedVerdict, pages: Sequence[IndexedPage]) -> JudgedClaim:
        quotes = [
            PageQuote(pages[source].page, pages[source].index.rank(claim.text).window(passage.text))
            for source, passage in verdict.cited
        ]
        judge = None if verdict.status == "pending" else self._panel.reviewer
        return JudgedClaim(verdict.status, quotes, judge, verdict.reason, verdict.weak, reviewed=True)

    def _readable(self, pages: Sequence[Page]) -> list[IndexedPage]:
        return [self._index(page) for page in pages if page.is_evidence]

    def _index(self, page: Page) -> IndexedPage:
        if id(page) not in self._indexed:
            self._indexed[id(page)] = IndexedPage(self._panel, page)
        return self._indexed[id(page)]


@lru_cache(maxsize=16)
def _words(text: str) -> list[str]:
    return [name_key(word) for word in content_words(normalize(text))]


def _normal(claim: Claim) -> Claim:
    return replace(claim, text=normalize(claim.text))
