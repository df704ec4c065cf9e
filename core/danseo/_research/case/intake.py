"""Bringing searches and pages into a case, and judging its pages again when its constraints change."""

from collections.abc import Iterator, Sequence

from danseo._evidence.findings import judge_page
from danseo._evidence.judges import JudgePanel
from danseo._research.case.log import CaseLog
from danseo._research.case.state import CaseState
from danseo.errors import InputError
from danseo.models.cases import JudgementEntry
from danseo.models.log import PageEntry, SearchEntry
from danseo.models.page import FetchOptions, Page
from danseo.models.plan import ASK
from danseo.models.search import SearchResult
from danseo.runtime import Runtime
from danseo.urls import is_url, url_key

MAX_URLS = 15
_ATTACHMENTS = 2


def read_results(
    runtime: Runtime, log: CaseLog, search: SearchEntry, options: FetchOptions, most: int
) -> list[PageEntry]:
    """The best results that the case has not read yet, and the attachments of those."""
    from danseo._research.session import Session

    earlier = Session(runtime, log.plan, options)
    earlier.pages += [entry for entry in log.entries if isinstance(entry, PageEntry)]
    session = Session(runtime, log.plan, options)
    session.read(earlier.unread_results([search])[:most])
    session.read_attachments(_ATTACHMENTS)
    return session.pages


def read_urls(runtime: Runtime, log: CaseLog, urls: Sequence[str], options: FetchOptions) -> list[PageEntry]:
    """A URL that a search or a page of the case offered was found by Danseo, so robots.txt holds for it."""
    from danseo._fetch.read import read_pages
    from danseo._research.browsing import with_browser

    if len(urls) > MAX_URLS:
        raise InputError(f"at most {MAX_URLS} URLs can be added at once.")
    if bad := next((url for url in urls if not is_url(url)), None):
        raise InputError(f"{bad!r} is not a URL. Give one that starts with http:// or https://.")
    results = {url_key(result.url): result for search in log.searches for result in search.results.results}
    notices = {url_key(file.url): entry.page for entry in log.pages.values() for file in entry.page.attachments}
    pages: dict[str, Page] = {}
    for found in (True, False):
        chosen = [url for url in dict.fromkeys(urls) if (url_key(url) in results.keys() | notices.keys()) == found]
        pages.update(zip(chosen, read_pages(runtime, chosen, options, found=found), strict=True))
    fetched = [PageEntry(page=pages[url], result=results.get(url_key(url))) for url in dict.fromkeys(urls)]
    rendered = with_browser(runtime, log.plan, fetched, options)
    return [judged(runtime, log, entry, notices.get(url_key(entry.page.url))) for entry in rendered]


def judged(runtime: Runtime, log: CaseLog, entry: PageEntry, notice: Page | None = None) -> PageEntry:
    findings = judge_page(JudgePanel(runtime), log.plan, entry.page, notice)
    return entry.model_copy(update={"findings": findings, "attached_to": notice.url if notice else None})


def unread_results(log: CaseLog) -> list[SearchResult]:
    """The latest search's first."""
    pages = [entry for entry in log.entries if isinstance(entry, PageEntry)]
    seen = {url_key(url) for entry in pages for url in (entry.page.url, entry.page.final_url)}
    searches = reversed(log.of(SearchEntry).values())
    return [result for search in searches for result in search.results.results if url_key(result.url) not in seen]


def copy_of(log: CaseLog, page: Page) -> int | None:
    """The number of a page with the same address and text. One address may show several pages of a table."""
    same = (number for number, entry in log.pages.items() if _essence(entry.page) == _essence(page))
    return next(same, None)


def _essence(page: Page) -> tuple[object, ...]:
    return page.url, page.state, page.unloaded_tables, page.date, page.content


def judge_again(runtime: Runtime, state: CaseState) -> Iterator[JudgementEntry]:
    panel, log = JudgePanel(runtime), state.log
    for number, constraints in state.evidence.unjudged.items():
        plan = log.plan.model_copy(update={"constraints": constraints})
        findings = judge_page(panel, plan, log.pages[number].page, log.notice_of(number))
        yield JudgementEntry(
            page=number, constraints=constraints, findings=[f for f in findings if f.constraint_id != ASK]
        )
