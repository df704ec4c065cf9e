"""One question being worked on: its log, and the steps that add to it."""

from collections.abc import Iterable, Sequence
from itertools import chain, zip_longest

from danseo._evidence.findings import judge_page
from danseo._evidence.judges import JudgePanel
from danseo._evidence.ledger import build_ledger
from danseo._fetch.extract import canonical_url
from danseo._fetch.read import pages_as_read, read_pages
from danseo._research.browsing import with_browser
from danseo.models.ledger import Ledger
from danseo.models.log import PageEntry, SearchEntry
from danseo.models.page import FetchOptions, Page
from danseo.models.plan import Plan
from danseo.models.search import SearchResult
from danseo.runtime import Runtime
from danseo.urls import url_key


class Session:
    def __init__(self, runtime: Runtime, plan: Plan, options: FetchOptions, judges: Sequence[str] = ()) -> None:
        self.runtime = runtime
        self.plan = plan
        self.options = options
        self.searches: list[SearchEntry] = []
        self.pages: list[PageEntry] = []
        self._panel = JudgePanel(runtime, judges)

    def ledger(self) -> Ledger:
        return build_ledger(self.plan, (finding for entry in self.pages for finding in entry.findings))

    def unread_results(self, searches: Sequence[SearchEntry] | None = None) -> list[SearchResult]:
        """The results not read yet, without duplicates: each search's first, then each one's second, and so on."""
        lists = [entry.results.results for entry in (self.searches if searches is None else searches)]
        return self._unread(filter(None, chain.from_iterable(zip_longest(*lists))))

    def add_pages(self, pages: Sequence[Page]) -> None:
        self.pages += [self._judged(PageEntry(page=page)) for page in pages]

    def read(self, results: Sequence[SearchResult]) -> None:
        """Each page is judged as it arrives, while the others are still on their way."""
        by_url = {result.url: result for result in results}
        arriving = pages_as_read(self.runtime, list(by_url), self.options, found=True)
        judged = {url: self._judged(PageEntry(page=page, result=by_url[url])) for url, page in arriving}
        self.pages += [judged[url] for url in by_url]
        self._render()

    def read_attachments(self, most: int) -> None:
        """If constraints are still pending, read the attachments of the pages, the leading candidate's first."""
        ledger = self.ledger()
        if ledger.ready:
            return
        leading = ledger.candidates[0].urls if ledger.candidates else []
        notices = sorted(
            (entry.page for entry in self.pages if not entry.attached_to), key=lambda page: page.url not in leading
        )
        notice_of = {file.url: notice for notice in reversed(notices) for file in notice.attachments}
        listed = (SearchResult(url=file.url, title=file.name) for notice in notices for file in notice.attachments)
        files = self._unread(listed)[: max(most, 0)]
        pages = read_pages(self.runtime, [file.url for file in files], self.options, found=True)
        for file, page in zip(files, pages, strict=True):
            notice = notice_of[file.url]
            findings = judge_page(self._panel, self.plan, page, notice)
            self.pages.append(PageEntry(page=page, result=file, attached_to=notice.url, findings=findings))

    def _render(self) -> None:
        ledger = self.ledger()
        if ledger.ready and self.options.browser != "required":
            return
        places = [place for place, entry in enumerate(self.pages) if not entry.attached_to]
        entries = [self.pages[place] for place in places]
        renewed = with_browser(self.runtime, self.plan, entries, self.options, ledger.pending)
        for place, entry in zip(places, renewed, strict=True):
            if entry is not self.pages[place]:
                self.pages[place] = self._judged(entry)

    def _judged(self, entry: PageEntry) -> PageEntry:
        findings = judge_page(self._panel, self.plan, entry.page)
        for finding in findings:
            finding.search_rank = max(entry.result.rank, 0) if entry.result else 0
        return entry.model_copy(update={"findings": findings})

    def _unread(self, results: Iterable[SearchResult]) -> list[SearchResult]:
        seen = {self._key(url) for entry in self.pages for url in (entry.page.url, entry.page.final_url)}
        unread = []
        for result in results:
            if (key := self._key(result.url)) not in seen:
                seen.add(key)
                unread.append(result)
        return unread

    def _key(self, url: str) -> str:
        return url_key(canonical_url(self.runtime, url))
