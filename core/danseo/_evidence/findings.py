"""From a plan and a page to findings: a verdict or leads for each constraint of each entity on the page."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from danseo._evidence.ask_leads import AskLead, AskRanking
from danseo._evidence.asked import asked_of, asks_for_the_entity, is_everyday
from danseo._evidence.entities import Entity, PageEntities, split_page
from danseo._evidence.judges import Judgement, JudgePanel
from danseo._evidence.leads import PassageIndex
from danseo._evidence.passages import passages_of
from danseo._evidence.questions_on_pages import without_questions
from danseo._logging import timed
from danseo.korean.names import media_in, name_key
from danseo.models.evidence import MAX_QUOTE_CHARS, Claim, Dossier, Finding, Identity, Passage
from danseo.models.page import Page
from danseo.models.plan import ASK, Constraint, Plan

WITHHELD_CLOSENESS = 0.9
_NEARLY_PROVES = 0.8
"""With a lead this close, an entity other than the page's subject is a candidate too."""


class PageEvidence:
    """One page with its passages grouped by entity, ready to be judged."""

    def __init__(
        self,
        panel: JudgePanel,
        page: Page,
        passages: Sequence[Passage],
        sought: str | None = None,
        owner: Identity | None = None,
    ) -> None:
        self.split: PageEntities = split_page(page, passages, sought, owner)
        self.index = PassageIndex(passages)
        self._panel = panel
        self._page = page
        self._dossiers = {id(entity): self._dossier(entity) for entity in (self.split.own, *self.split.others)}

    def judge(self, claim: Claim) -> Iterator[tuple[Entity, Judgement]]:
        """The judgement for the page's own subject, and then for each other entity that the claim touches."""
        ranking = self.index.rank(claim.text)
        yield self.split.own, self._panel.judge(claim, self.own_dossier(claim), ranking)
        for entity in self.split.others:
            if ranking.touches(entity.passages):
                yield entity, self._panel.judge(claim, self._dossiers[id(entity)], ranking)

    def own_dossier(self, claim: Claim) -> Dossier:
        own = self._dossiers[id(self.split.own)]
        # What the page says of an entity that the claim names itself bears on the page's subject too.
        letters = name_key(f"{claim.subject or ''} {claim.text}")
        if named := [
            p for entity in self.split.others if name_key(entity.identity.name) in letters for p in entity.passages
        ]:
            own = replace(own, passages=tuple(sorted([*own.passages, *named], key=lambda passage: passage.number)))
        return own

    def _dossier(self, entity: Entity) -> Dossier:
        return Dossier(passages=tuple(entity.passages), names=(entity.identity.name,), date=self._page.date)


def readable_part(plan: Plan, page: Page, notice: Page | None) -> tuple[Page, list[Passage], Identity | None]:
    """The page with its notice's date, the passages that can be evidence, and its notice's subject."""
    owner = None
    if notice:
        owner = split_page(notice, passages_of(notice), plan.target).own.identity
        page = page.model_copy(update={"date": notice.date or page.date})
    return page, without_questions(plan, passages_of(page)), owner


def claim_of(plan: Plan, constraint: Constraint) -> Claim:
    return Claim(text=constraint.text, subject=constraint.subject, kind=plan.target, today=plan.today)


def why_only_leads(plan: Plan, page: Page, candidate: Identity) -> str | None:
    return _too_old(plan, page) or _of_another_kind(plan, candidate)


@timed("judge")
def judge_page(panel: JudgePanel, plan: Plan, page: Page, notice: Page | None = None) -> list[Finding]:
    """`notice` is the page that this one is attached to, whose subject and date it shares."""
    page, passages, owner = readable_part(plan, page, notice)
    if not passages:
        return []
    evidence = PageEvidence(panel, page, passages, plan.target, owner)
    own = evidence.split.own
    entities = {id(entity): entity for entity in (own, *evidence.split.others)}
    judgements: dict[int, dict[str, Judgement]] = {key: {} for key in entities}
    for constraint in plan.constraints:
        for entity, judgement in evidence.judge(claim_of(plan, constraint)):
            judgements[id(entity)][constraint.id] = judgement

    findings = []
    rankings = cache(lambda: [AskRanking(asked, evidence.index) for asked in asked_of(plan)])
    general = {id_: judgement for id_, judgement in judgements[id(own)].items() if _is_general(judgement, own)}
    for key, entity in entities.items():
        by_row = judgements[key]
        if entity is not own and not any(map(_speaks_for, by_row.values())):
            continue
        if entity.is_entry:
            by_row = {
                **by_row,
                **{id_: r for id_, r in general.items() if id_ not in by_row or by_row[id_].status == "pending"},
            }
        findings += [
            f for id_, judgement in by_row.items() for f in _findings(id_, entity.identity, judgement, plan, page)
        ]
        leads = _name_as_answer(plan, entity)
        if not leads or is_everyday(plan) or len(plan.constraints) <= 2:
            about_it = passages if entity is own else entity.passages
            closest = [lead for ranking in rankings() for lead in ranking.leads(about_it)]
            closeness = max((lead.closeness for lead in closest), default=0.0)
            leads = [*(lead._replace(closeness=closeness) for lead in leads), *closest]
        findings += [_finding(ASK, entity.identity, page).model_copy(update=lead._asdict()) for lead in leads]
    return findings


def _speaks_for(judgement: Judgement) -> bool:
    return judgement.status == "supported" or any(lead.closeness >= _NEARLY_PROVES for lead in judgement.leads)


def _is_general(judgement: Judgement, own: Entity) -> bool:
    return judgement.status != "pending" and any(passage.number == judgement.passage for passage in own.passages)


def _name_as_answer(plan: Plan, entity: Entity) -> list[AskLead]:
    """If the entity itself is asked for, the passage that names it. What the question names is not its answer."""
    identity, question = entity.identity, name_key(plan.problem)
    if not asks_for_the_entity(plan) or name_key(identity.name) in question:
        return []
    is_of_that_kind = (plan.target or "") in identity.qualifier + identity.definition
    is_singled_out = not is_everyday(plan) and (len(plan.constraints) > 2 or not identity.definition)
    if not (is_of_that_kind or is_singled_out):
        return []
    naming = [passage for passage in entity.passages if identity.name in passage.text[:MAX_QUOTE_CHARS]]
    best = sorted(naming, key=lambda passage: passage.kind == "heading")[:1]
    return [AskLead(p.text[:MAX_QUOTE_CHARS], p.number, 1.0, [identity.name]) for p in best]


def _finding(constraint_id: str, candidate: Identity, page: Page) -> Finding:
    return Finding(
        constraint_id=constraint_id,
        candidate=candidate,
        status="pending",
        url=page.url,
        title=page.title or "",
        quote="",
        date=page.date,
        fetched_at=page.fetched_at,
        source=page.source,
    )


def _findings(constraint_id: str, candidate: Identity, judgement: Judgement, plan: Plan, page: Page) -> list[Finding]:
    verdict = {
        "status": judgement.status,
        "quote": judgement.quote or "",
        "passage": judgement.passage,
        "judge": judgement.judge,
        "reason": judgement.reason,
        "closeness": 1.0,
    }
    base = _finding(constraint_id, candidate, page).model_copy(update=verdict)
    as_lead = {"status": "pending", "judge": None, "reason": None}
    leads = [base.model_copy(update={**as_lead, **lead._asdict()}) for lead in judgement.leads]
    if judgement.status == "pending":
        return [lead.model_copy(update={"reason": judgement.reason}) for lead in leads[:1]] + leads[1:]
    if reason := why_only_leads(plan, page, candidate):
        withheld = {
            "status": "pending",
            "withheld": judgement.status,
            "reason": reason,
            "closeness": WITHHELD_CLOSENESS,
        }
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
