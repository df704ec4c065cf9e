"""Having the leading candidates of a log read by a judge that reviews, and putting its word in place of the others'."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor

from danseo._evidence.aliases import identity_key
from danseo._evidence.ask_leads import ASK_LEADS
from danseo._evidence.asked import ask_text
from danseo._evidence.entities import split_page
from danseo._evidence.findings import WITHHELD_CLOSENESS, claim_of, readable_part, why_only_leads
from danseo._evidence.judges import JudgePanel
from danseo._evidence.leads import PassageIndex
from danseo._evidence.ledger import CandidateRows, rank_candidates
from danseo._evidence.quotes import quoted_passages
from danseo._evidence.review import CheckedReview, Place, Source, Submission
from danseo.korean.names import name_key
from danseo.models.evidence import Dossier, Finding, Passage
from danseo.models.log import CandidateReview, PageEntry, ReviewEntry
from danseo.models.plan import ASK, Constraint, Plan

LEADING_CANDIDATES = 3
_PASSAGES_PER_ROW = 4

Numbered = tuple[int, Finding]
"""A finding with the number of its page in the log."""


def review_candidates(
    panel: JudgePanel,
    plan: Plan,
    pages: Mapping[int, PageEntry],
    findings: Sequence[Numbered],
    previous: ReviewEntry | None = None,
    also: Collection[str] = (),
) -> ReviewEntry | None:
    """One request for each leading candidate, and each that is `also` named. None if there is nothing new."""
    if not panel.reviewer or not pages:
        return None
    page_of = {id(finding): number for number, finding in findings}
    ranked, named = rank_candidates(plan, (finding for _, finding in findings)), set(map(name_key, also))
    chosen = [
        c for place, c in enumerate(ranked) if place < LEADING_CANDIDATES or name_key(c.identities[0].name) in named
    ]
    jobs = [_Job(plan, pages, candidate, [(page_of[id(f)], f) for f in candidate.findings]) for candidate in chosen]
    known = (
        {review.digest: review for review in previous.candidates}
        if previous and previous.judge == panel.reviewer
        else {}
    )
    pool = ThreadPoolExecutor(LEADING_CANDIDATES)
    try:
        reviews = list(pool.map(lambda job: known.get(job.digest) or job.review(panel), jobs))
    finally:
        pool.shutdown(wait=False)  # so that an interrupt is not held up
    entry = ReviewEntry(judge=panel.reviewer, pages=list(pages), constraints=plan.constraints, candidates=reviews)
    return None if entry == previous else entry


def as_reviewed(
    findings: Sequence[Numbered], review: ReviewEntry | None, constraints: Sequence[Constraint], pages: Collection[int]
) -> list[Numbered]:
    """The review's findings first. Where it covers a row and a page, the other judges' verdicts become leads."""
    if review is None:
        return list(findings)
    rows = {ASK, *(constraint.id for constraint in constraints if constraint in review.constraints)}
    # A verdict may rest on several pages together, so it falls with any of them.
    whole = (c.findings for c in review.candidates if all(page in pages for page, _ in c.findings))
    reviewed = [(page, finding) for found in whole for page, finding in found if finding.constraint_id in rows]
    covered = set(review.pages)
    others = [(n, _as_lead(f, review.judge) if n in covered and f.constraint_id in rows else f) for n, f in findings]
    return [*reviewed, *others]


def _as_lead(finding: Finding, reviewer: str) -> Finding:
    if finding.status == "pending":
        return finding
    reason = f"{finding.judge} says {finding.status}, but {reviewer} has not confirmed it"
    return finding.model_copy(
        update={"status": "pending", "judge": None, "reason": reason, "closeness": WITHHELD_CLOSENESS}
    )


class _Job:
    """The review of one candidate."""

    def __init__(
        self, plan: Plan, pages: Mapping[int, PageEntry], candidate: CandidateRows, found: list[Numbered]
    ) -> None:
        self._plan = plan
        self._closest: dict[str, list[Numbered]] = defaultdict(list)
        for number, finding in sorted(found, key=lambda numbered: -numbered[1].closeness):
            self._closest[finding.constraint_id].append((number, finding))
        most = {ASK: ASK_LEADS * max(len(plan.sides), 1)}
        wanted = [each for id_, row in self._closest.items() for each in row[: most.get(id_, _PASSAGES_PER_ROW)]]
        # In the order of the log, which the order of arrival does not change.
        self._examples = dict(sorted(dict(wanted).items(), key=lambda numbered: numbered[0]))
        sources = {n: self._source(pages, n, [f for page, f in wanted if page == n]) for n in self._examples}
        self._numbers, self._sources = list(sources), list(sources.values())
        claims = [claim_of(plan, constraint) for constraint in plan.constraints]
        name = candidate.candidate.name if candidate.identities[0].name != candidate.findings[0].url else None
        self._submission = Submission(claims, self._sources, question=plan.problem, candidate=name, ask=ask_text(plan))
        self.digest = hashlib.sha256(ascii((self._submission.request, self._numbers)).encode()).hexdigest()

    def review(self, panel: JudgePanel) -> CandidateReview:
        checked = self._submission.review(panel)
        findings = list(self._findings(checked, panel.reviewer))
        return CandidateReview(digest="" if checked.failed else self.digest, findings=findings)

    def _source(self, pages: Mapping[int, PageEntry], number: int, findings: list[Finding]) -> Source:
        entry, identity = pages[number], self._examples[number].candidate
        notice = next((other.page for other in pages.values() if other.page.url == entry.attached_to), None)
        page, passages, owner = readable_part(self._plan, entry.page, notice)
        if why_only_leads(self._plan, page, identity):
            return Source(page, [])
        split, whole = split_page(page, passages, self._plan.target, owner), Dossier(passages=tuple(passages))

        def quoted(*, is_ask: bool) -> Iterator[Passage]:
            for finding in (finding for finding in findings if (finding.constraint_id == ASK) == is_ask):
                onward = Dossier(passages=tuple(p for p in whole.passages if p.number >= (finding.passage or 0)))
                yield from quoted_passages(finding.quote, onward)

        entity = next((e for e in split.others if identity_key(e.identity) == identity_key(identity)), split.own)
        closest = list(quoted(is_ask=False))
        own = sorted(
            {*entity.passages, *closest, *(split.own.passages if entity.is_entry else ())}, key=lambda p: p.number
        )
        opening = [passage.number for passage in entity.passages if passage.kind != "heading"][:1]
        with_line_before = {passage.number - step for passage in quoted(is_ask=True) for step in (0, 1)}
        for_the_ask = [passage for passage in passages if passage.number in with_line_before]
        return Source(page, own, {*opening, *(passage.number for passage in closest)}, for_the_ask)

    def _findings(self, checked: CheckedReview, judge: str | None) -> Iterator[Numbered]:
        for constraint, verdict in zip(self._plan.constraints, checked.verdicts, strict=True):
            said = {
                "constraint_id": constraint.id,
                "status": verdict.status,
                "reason": verdict.reason,
                "weak": verdict.weak,
            }
            for place in verdict.cited:
                yield self._finding(
                    place, constraint.text, judge=None if verdict.status == "pending" else judge, **said
                )
            if not verdict.cited and verdict.reason:
                for number, lead in self._closest[constraint.id][:1]:
                    yield (
                        number,
                        _as_lead(lead, "").model_copy(
                            update={"reason": lead.reason if lead.withheld else verdict.reason}
                        ),
                    )
        if checked.answer:
            value, place = checked.answer
            yield self._finding(
                place, value, constraint_id=ASK, status="pending", reason=None, judge=judge, values=[value]
            )

    def _finding(self, place: Place, about: str, **fields: object) -> Numbered:
        number, passage = self._numbers[place.source], place.passage
        quote = PassageIndex([passage]).rank(about).window(passage.text)
        update = {"quote": quote, "passage": passage.number, "withheld": None, "closeness": 1.0, **fields}
        return number, self._examples[number].model_copy(update=update)
