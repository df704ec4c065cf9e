"""Each step of a case as an action on a draft."""

import json
from collections.abc import Callable, Sequence
from functools import partial

from danseo._fetch.saved import saved_page
from danseo._fetch.tab import read_tab
from danseo._research.case import decisions, rewording
from danseo._research.case.citing import Citing
from danseo._research.case.decisions import Decision
from danseo._research.case.draft import Action, Draft
from danseo._research.case.links import url_at
from danseo._research.case.state import CaseState
from danseo._research.session import Session
from danseo.errors import InputError
from danseo.models.log import SearchEntry
from danseo.models.page import Page
from danseo.models.plan import ASK
from danseo.models.search import SearchResults
from danseo.models.steps import AddStep, AmendStep, AttestStep, BindStep, Step
from danseo.urls import web_url

DEFAULT_MAX_RESULTS = 5
MAX_URLS = 15
_ATTACHMENTS = 2


def action_of(
    step: Step, backends: Sequence[str] = (), max_results: int = DEFAULT_MAX_RESULTS, *, allow_tab: bool = False
) -> Action:
    if isinstance(step, AddStep):
        if step.tab and not allow_tab:
            raise InputError("a tab has the user's logins, so it is not read here. Run `danseo case add CASE --tab`.")
        return _add(step, backends, max_results)
    if isinstance(step, AttestStep):
        return lambda draft: draft.decide(*(partial(_attest, draft, step, row) for row in dict.fromkeys(step.rows)))
    if isinstance(step, BindStep):
        return lambda draft: draft.decide(partial(_bind, draft, step))
    return lambda draft: draft.decide(partial(_amend, draft, step))


def search(query: str, backends: Sequence[str], max_results: int, *, reuses: bool = False) -> Action:
    """With `reuses`, a search of the case that has been made already is not spent again."""

    def read(draft: Draft, session: Session) -> list[str]:
        made = (entry for entry in session.searches if entry.results.query == query and entry.results.results)
        if entry := next(made, None) if reuses else None:
            draft.searches.append(entry)
        return _read_results(draft, session, entry or draft.search(query, backends), max_results)

    return _adding(read)


def add_results(results: Callable[[Draft], SearchResults], max_results: int) -> Action:
    def read(draft: Draft, session: Session) -> list[str]:
        draft.count(entry := SearchEntry(results=results(draft)))
        notes = _read_results(draft, session, entry, max_results)
        return notes if draft.state.searches.left else [*notes, "this search was over the budget"]

    return _adding(read)


def add_urls(urls: Sequence[str]) -> Action:
    if len(urls) > MAX_URLS:
        raise InputError(f"at most {MAX_URLS} URLs can be added at once.")

    def read(draft: Draft, session: Session) -> list[str]:
        session.read_urls([url_at(draft.state.log, url) for url in urls])
        return []

    return _adding(read)


def add_page(page: Callable[[Draft], Page]) -> Action:
    def read(draft: Draft, session: Session) -> list[str]:
        if not web_url((given := page(draft)).url):
            raise InputError("a page needs the http(s) address that it was read at. Give --url.")
        session.add_pages([given.model_copy(update={"source": "host"})])
        return []

    return _adding(read)


def add_tab() -> Action:
    def read(draft: Draft, session: Session) -> list[str]:
        page = read_tab(draft.runtime, session.options)
        session.add_pages([page])
        draft.warnings += page.warnings
        return []

    return _adding(read)


def _adding(read: Callable[[Draft, Session], list[str]]) -> Action:
    def action(draft: Draft) -> None:
        draft.add_pages(action, partial(read, draft))

    return action


def _read_results(draft: Draft, session: Session, entry: SearchEntry, most: int) -> list[str]:
    """The best results that the case has not read yet, and the attachments of those."""
    session.read(session.unread_results([entry]), most)
    session.read_attachments(_ATTACHMENTS)
    draft.warnings += entry.results.warnings
    return [f"{len(entry.results.results)} results, {len(session.pages)} new pages"]


def _add(step: AddStep, backends: Sequence[str], max_results: int) -> Action:
    from danseo._search.normalize import normalize

    match step.search, step.urls, step.results, step.page:
        case None, [], None, None if step.tab:
            return add_tab()
        case _ if step.tab:
            raise InputError("tab stands alone: the page has the tab's own URL.")
        case str(query), [], None, None:
            return search(query, backends, max_results, reuses=True)
        case None, [_, *_], None, None:
            return add_urls(step.urls)
        case None, [], given, None if given is not None:
            reply = given if isinstance(given, str) else json.dumps(given)
            return add_results(
                lambda d: normalize(d.runtime, reply, backend=None, query=step.query, url=None), max_results
            )
        case None, [url], None, str(text):
            return add_page(lambda draft: saved_page(draft.runtime, text.encode(errors="replace"), url))
    raise InputError("give exactly one of search, urls, results, and page with its one URL.")


def _citing(state: CaseState, step: AttestStep | BindStep) -> Citing:
    because = None if step.because is None else decisions.clean(step.because, "--because")
    return Citing(state, step.cite, step.calc, because)


def _attest(draft: Draft, step: AttestStep, row: str, state: CaseState) -> Decision:
    # With `c3 ask`, the citations that give the answer also support c3.
    answer = step.answer if row == ASK or ASK not in step.rows else None
    return decisions.attest(state, draft.panel, _citing(state, step), row, answer, step.contradicts)


def _bind(draft: Draft, step: BindStep, state: CaseState) -> Decision:
    if step.reject is not None:
        return decisions.reject(step.slot, step.value, step.reject)
    citing = _citing(state, step)
    return decisions.bind(
        state,
        draft.panel,
        citing,
        step.slot,
        step.value,
        via=step.via,
        subject_of=step.subject_of,
        aliases=step.aliases,
    )


def _amend(draft: Draft, step: AmendStep, state: CaseState) -> Decision:
    match step.split, step.waive, step.retract, step.reword, step.add:
        case [], None, False, str(text), None:
            return rewording.reword(state, [step.target, *step.merge], text, draft.runtime.today)
        case _ if step.merge:
            raise InputError("merge needs reword: the wording of the one row that takes their place.")
        case [], None, False, None, str(text):
            return rewording.reword(state, [], text, draft.runtime.today)
        case [_, *_], None, False, None, None:
            return rewording.split(state, step.target, step.split)
        case [], str(why), False, None, None:
            return decisions.waive(state, step.target, why)
        case [], None, True, None, None:
            return decisions.retract(state, step.target)
    raise InputError("give exactly one of split, reword, add, waive and retract.")
