"""Putting all of a candidate's claims to a judge that reviews, and checking what it answers."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import NamedTuple

from danseo._evidence.citation_check import Cited, Fault, check_contradiction, check_support
from danseo._evidence.judges import JudgePanel
from danseo.korean.text import normalize, squash
from danseo.models.evidence import Claim, Dossier, Passage, Status
from danseo.models.page import Page
from danseo.models.review import PagePassages, ReviewRequest, RowVerdict

_SHOWN_WHOLE_CHARS = 1500
"""So little text is shown whole, since any of it may correct the rest."""
_LONGEST_PASSAGE = 3000
_LONGEST_REASON = 200
_MOST_CITED = 6
_QUOTATION_PASSAGES = 6
_PENDING = (Fault.ONLY_TITLE, Fault.OTHER_VALUE)
_WEAK = (Fault.UNRELATED, Fault.LACKS_NAME, Fault.LACKS_VALUE)


@dataclass
class Source:
    """One page's part in a review."""

    page: Page
    own: Sequence[Passage]
    """The passages that are about the candidate. Only these can decide a claim."""
    closest: set[int] = field(default_factory=set)
    """The numbers of those that come closest to a claim."""
    for_the_ask: Sequence[Passage] = ()

    def shown(self) -> list[Passage]:
        own = {passage.number: passage for passage in self.own}
        is_short = sum(len(passage.text) for passage in self.own) <= _SHOWN_WHOLE_CHARS
        numbers = own.keys() if is_short else {n for number in self.closest for n in _with_context(number, own)}
        chosen = {**{passage.number: passage for passage in self.for_the_ask}, **{n: own[n] for n in numbers}}
        # A passage is never cut, since its end may deny its beginning.
        return [chosen[number] for number in sorted(chosen) if len(chosen[number].text) <= _LONGEST_PASSAGE]


class Place(NamedTuple):
    source: int
    passage: Passage


class CheckedVerdict(NamedTuple):
    status: Status = "pending"
    cited: Sequence[Place] = ()
    reason: str | None = None
    weak: bool = False


class CheckedReview(NamedTuple):
    verdicts: Sequence[CheckedVerdict]
    answer: tuple[str, Place] | None = None
    failed: bool = False


class Submission:
    """A request for a review, with the way back from its numbers to the pages."""

    def __init__(
        self,
        claims: Sequence[Claim],
        sources: Sequence[Source],
        *,
        question: str | None = None,
        candidate: str | None = None,
        ask: str | None = None,
    ) -> None:
        self._sources = sources
        self._places: dict[int, Place] = {}
        numbers, pages = count(1), []
        for index, source in enumerate(sources):
            places = {next(numbers): Place(index, passage) for passage in source.shown()}
            self._places |= places
            passages = tuple(replace(place.passage, number=number) for number, place in places.items())
            pages.append(PagePassages(title=source.page.title or "", passages=passages, date=source.page.date))
        shown = tuple(page for page in pages if page.passages)
        self.request = ReviewRequest(claims=(*claims,), pages=shown, question=question, candidate=candidate, ask=ask)

    def review(self, panel: JudgePanel) -> CheckedReview:
        claims = self.request.claims
        if not self.request.pages or not (claims or self.request.ask):
            return CheckedReview([CheckedVerdict()] * len(claims))
        if (review := panel.review(self.request)) is None:
            return CheckedReview(
                [CheckedVerdict(reason=f"the judge {panel.reviewer} failed")] * len(claims), failed=True
            )
        verdicts = [self._checked(panel, *pair) for pair in zip(claims, review.verdicts, strict=True)]
        span = review.answer
        place = self._places.get(span.passage) if span else None
        is_on_page = span and place and squash(span.text) and squash(span.text) in squash(place.passage.text)
        return CheckedReview(verdicts, (normalize(span.text), place) if span and place and is_on_page else None)

    def _checked(self, panel: JudgePanel, claim: Claim, verdict: RowVerdict) -> CheckedVerdict:
        says = f"{panel.reviewer} says {verdict.status}"
        reason = normalize(verdict.reason)[:_LONGEST_REASON] or None
        places = [self._places[n] for n in dict.fromkeys(verdict.passages) if n in self._places][:_MOST_CITED]
        if verdict.status == "pending":
            return CheckedVerdict(reason=f"{panel.reviewer} does not confirm it" + (f": {reason}" if reason else ""))
        if not places or not self._places.keys() >= set(verdict.passages):
            return CheckedVerdict(reason=f"{says}, but cites no passage that it was shown")
        if not all(place.passage in self._sources[place.source].own for place in places):
            return CheckedVerdict(reason=f"{says}, but cites a passage about something else")
        cited = [Cited(place.passage, self._sources[place.source].page.title or "") for place in places]
        if verdict.status == "contradicted":
            fault, detail = check_contradiction(claim.text, cited, claim.today)
            return (
                CheckedVerdict("pending", places, f"{says}, but {detail}")
                if fault
                else CheckedVerdict("contradicted", places, reason)
            )
        names = tuple(filter(None, [self.request.candidate]))
        fault, detail = check_support(claim.text, cited, claim.today, known=names)
        dossier = Dossier(passages=tuple(place.passage for place in sorted(places, key=_in_order)), names=names)
        if objection := detail if fault in _PENDING else panel.review_veto(claim, dossier):
            return CheckedVerdict("pending", places, f"{says}, but {objection}")
        return CheckedVerdict("supported", places, detail if fault in _WEAK else None, weak=fault in _WEAK)


def _in_order(place: Place) -> tuple[int, int]:
    return place.source, place.passage.number


def _with_context(number: int, own: dict[int, Passage]) -> Collection[int]:
    """A passage with what may change its meaning: the one before and after, and the rest of its quotation."""
    if number not in own:
        return ()
    if own[number].kind == "row":
        return [number]
    near = [n for n in range(number - _QUOTATION_PASSAGES, number + _QUOTATION_PASSAGES + 1) if n in own]
    paragraph = [n for n in near if own[n].block == own[number].block]
    marked = [n for n in paragraph if sum(map(own[n].text.count, '"“”')) % 2]
    quotation = next((range(a, b + 1) for a, b in zip(marked[::2], marked[1::2], strict=False) if a <= number <= b), ())
    before = [number - 1] if number - 1 in paragraph else []
    return own.keys() & {*before, number, number + 1, *quotation}
