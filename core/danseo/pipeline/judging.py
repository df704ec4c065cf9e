"""From a plan and a page to findings: a verdict or leads for each constraint of each entity on the page."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from danseo.korean.names import media_in, name_key
from danseo.korean.values import Quantity, find_values
from danseo.models.evidence import MAX_QUOTE_CHARS, Claim, Dossier, Finding, Identity, Passage
from danseo.models.page import Page
from danseo.models.plan import ASK, Plan
from danseo.pipeline.bench import LEADS, Bench, Ruling
from danseo.pipeline.candidates import Share, Split, split_page
from danseo.pipeline.echo import asking_sentence, without_questions
from danseo.pipeline.leads import Lead, PassageIndex
from danseo.pipeline.passages import passages_of

_WITHHELD_CLOSENESS = 0.9


class PageHearing:
    """One page, shared out among its entities and ready for claims."""

    def __init__(
        self,
        bench: Bench,
        page: Page,
        passages: Sequence[Passage],
        sought: str | None = None,
        owner: Identity | None = None,
    ) -> None:
        self.split: Split = split_page(page, passages, sought, owner)
        self.index = PassageIndex(passages)
        self._bench = bench
        self._page = page
        self._dossiers = {id(share): self._dossier(share) for share in (self.split.own, *self.split.others)}

    def rule(self, claim: Claim) -> Iterator[tuple[Share, Ruling]]:
        """The ruling for the page's own subject, and then for each other entity that the claim touches."""
        ranking = self.index.rank(claim.text)
        own = self._dossiers[id(self.split.own)]
        # What the page says of an entity that the claim names itself bears on the page's subject too.
        letters = name_key(f"{claim.subject or ''} {claim.text}")
        if named := [
            p for share in self.split.others if name_key(share.identity.name) in letters for p in share.passages
        ]:
            own = replace(own, passages=tuple(sorted([*own.passages, *named], key=lambda passage: passage.number)))
        yield self.split.own, self._bench.rule(claim, own, ranking)
        for share in self.split.others:
            if ranking.touches(share.passages):
                yield share, self._bench.rule(claim, self._dossiers[id(share)], ranking)

    def _dossier(self, share: Share) -> Dossier:
        return Dossier(passages=tuple(share.passages), names=(share.identity.name,), date=self._page.date)


def judge_page(bench: Bench, plan: Plan, page: Page, notice: Page | None = None) -> list[Finding]:
    """`notice` is the page that this one is attached to, whose subject and date it shares."""
    owner = None
    if notice:
        owner = split_page(notice, passages_of(notice), plan.target).own.identity
        page = page.model_copy(update={"date": notice.date or page.date})
    passages = without_questions(plan, passages_of(page))
    if not passages:
        return []
    hearing = PageHearing(bench, page, passages, plan.target, owner)
    own = hearing.split.own
    shares = {id(share): share for share in (own, *hearing.split.others)}
    rulings: dict[int, dict[str, Ruling]] = {key: {} for key in shares}
    for constraint in plan.constraints:
        claim = Claim(text=constraint.text, subject=constraint.subject, kind=plan.target, today=plan.today)
        for share, ruling in hearing.rule(claim):
            rulings[id(share)][constraint.id] = ruling

    findings = []
    general = {id_: ruling for id_, ruling in rulings[id(own)].items() if _is_general(ruling, own)}
    for key, share in shares.items():
        ruled = rulings[key]
        if share is not own and not any(ruling.status == "supported" for ruling in ruled.values()):
            continue
        if share.is_entry:
            ruled = {
                **ruled,
                **{id_: r for id_, r in general.items() if id_ not in ruled or ruled[id_].status == "pending"},
            }
        if plan.ask:
            ruled = {**ruled, ASK: _ask_leads(plan, passages if share is own else share.passages, hearing.index)}
        findings += [f for id_, ruling in ruled.items() for f in _findings(id_, share.identity, ruling, plan, page)]
    return findings


def _is_general(ruling: Ruling, own: Share) -> bool:
    return ruling.status != "pending" and any(passage.number == ruling.passage for passage in own.passages)


def _ask_leads(plan: Plan, passages: Sequence[Passage], index: PassageIndex) -> Ruling:
    """Where the answer may stand. "The seventh item" is looked up by its position."""
    values = find_values(asking_sentence(plan))
    places = [value.amount for value in values if isinstance(value, Quantity) and value.ordinal][-1:]
    beyond_the_kind = " ".join(w for w in (plan.ask or "").split() if not (plan.target and w.startswith(plan.target)))
    placed = [Lead(p.text[:MAX_QUOTE_CHARS], p.number, 1.0) for p in passages if p.position in places]
    return Ruling("pending", leads=tuple([*placed, *index.rank(beyond_the_kind).leads(passages, LEADS)][:LEADS]))


def _findings(constraint_id: str, candidate: Identity, ruling: Ruling, plan: Plan, page: Page) -> list[Finding]:
    base = Finding(
        constraint_id=constraint_id,
        candidate=candidate,
        status=ruling.status,
        url=page.url,
        title=page.title or "",
        quote=ruling.quote or "",
        passage=ruling.passage,
        judge=ruling.judge,
        reason=ruling.reason,
        closeness=1.0,
        date=page.date,
        fetched_at=page.fetched_at,
        source=page.source,
    )
    as_lead = {"status": "pending", "judge": None, "reason": None}
    leads = [base.model_copy(update={**as_lead, **lead._asdict()}) for lead in ruling.leads]
    if ruling.status == "pending":
        return [lead.model_copy(update={"reason": ruling.reason}) for lead in leads[:1]] + leads[1:]
    if reason := _too_old(plan, page) or _of_another_kind(plan, candidate):
        withheld = {"status": "pending", "withheld": ruling.status, "reason": reason, "closeness": _WITHHELD_CLOSENESS}
        return [base.model_copy(update=withheld)]
    return [base, *leads]


def _too_old(plan: Plan, page: Page) -> str | None:
    if plan.since is None or (page.date and page.date >= plan.since):
        return None
    age = f"the page is of {page.date}" if page.date else "the page is undated"
    return f"{age}, and the question needs one of {plan.since} or later"


def _of_another_kind(plan: Plan, candidate: Identity) -> str | None:
    sought, found = media_in(plan.target or ""), media_in(f"{candidate.qualifier} {candidate.definition}")
    if not sought or not found or sought[-1] in found:
        return None
    return f"the page is about a {found[-1]}, and the question seeks a {sought[-1]}"
