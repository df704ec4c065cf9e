"""What to look for in order to settle a row, and which pages may have it."""

from typing import NamedTuple

from danseo._research.case.slots import SOUGHT
from danseo._research.case.state import CaseState
from danseo.korean.keywords import keywords
from danseo.korean.names import name_key, parse_title
from danseo.korean.question import asked_kind
from danseo.korean.text import squash
from danseo.models.page import Page
from danseo.models.plan import Constraint, Plan


class Focus(NamedTuple):
    row: str
    text: str
    subject: str | None
    own_pages: list[int]
    """The pages whose title is the subject."""
    pages: list[int]
    """Those that mention the subject or, while there is none, all that can be read."""

    @property
    def key(self) -> str:
        return f"{self.row} {self.subject or ''} {self.text}"


def focus_on(state: CaseState, row: Constraint) -> Focus:
    log, slot = state.log, state.slots.likely_subject(row.id)
    pages = {
        number: entry.page
        for number, entry in log.pages.items()
        if entry.page.is_evidence and not state.slots.is_rejected(slot or SOUGHT, entry.page.title or "")
    }
    subject = row.text if row in log.items else state.candidates.value(slot)
    text = _without_items(state) if log.collects else state.slots.worded(row).text
    if subject is None:
        return Focus(row.id, text, None, [], list(pages))
    names = state.slots.names(slot) or [subject]
    own = [number for number, page in pages.items() if _title(page) in map(name_key, names)]
    mentioning = [number for number, page in pages.items() if number in own or _mentions(page, names)]
    if row in log.items and not mentioning and (described := _described_by(subject, pages)):
        return Focus(row.id, f"{subject} {text}", subject, described, described)
    return Focus(row.id, text, subject, own, mentioning)


def counter_of(plan: Plan) -> str:
    """The unit that is asked for. An ask in the agent's words (부상자 수) leaves it to the question (몇 명)."""
    return plan.ask_unit or asked_kind(plan.problem, None).unit


def _described_by(label: str, pages: dict[int, Page]) -> list[int]:
    """The page that has most of a label's words in its title and one paragraph, if that is more than half."""
    words = [squash(word) for word in label.split()]

    def held(page: Page) -> int:
        lines = (squash(f"{page.title} {line}") for line in page.content.splitlines())
        return max((sum(word in line for word in words) for line in lines), default=0)

    best = max(pages, key=lambda number: held(pages[number]), default=None)
    return [best] if best is not None and 2 * held(pages[best]) > len(words) else []


def _without_items(state: CaseState) -> str:
    question, items = state.log.plan.problem, {word for item in state.log.items for word in item.text.split()}
    return " ".join(term for term in keywords(question) if not items.issuperset(term.split())) or question


def _title(page: Page) -> str:
    return name_key(parse_title(page.title or "").text)


def _mentions(page: Page, names: list[str]) -> bool:
    text = f"{page.title} {page.content}".casefold().replace(" ", "")
    return any(squash(name) in text for name in names)
