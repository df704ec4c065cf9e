"""One question being worked on: its log, and the steps that add to it. `verify`, `run` and cases all use it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, islice, zip_longest

from danseo._evidence.findings import judge_page
from danseo._evidence.judges import JudgePanel
from danseo._evidence.ledger import build_ledger, rank_candidates
from danseo._fetch.extract import canonical_url
from danseo._fetch.notices import NoticeSessions
from danseo._fetch.read import pages_as_read, read_pages
from danseo._logging import timed
from danseo._net.failure import is_closed
from danseo._research.browsing import with_browser
from danseo._research.reviewing import Numbered, as_reviewed, review_candidates
from danseo.models.cases import Entry
from danseo.models.ledger import Ledger
from danseo.models.log import PageEntry, ReviewEntry, SearchEntry
from danseo.models.page import FetchOptions, Page
from danseo.models.plan import Filters, Plan
from danseo.models.search import SearchResult
from danseo.runtime import Runtime
from danseo.urls import url_key

_CLOSE_LEAD = 0.5
"""A lead that covers this much of its constraint probably says it, in words that the rules cannot match."""


class Session:
    """`earlier` is the log of a case so far. `entries` are what this session adds to it."""

    def __init__(
        self,
        runtime: Runtime,
        plan: Plan,
        options: FetchOptions | None = None,
        judges: Sequence[str] = (),
        earlier: Sequence[Entry] = (),
    ) -> None:
        self.runtime = runtime
        self.plan = plan
        self.options = options or FetchOptions()
        self.entries: list[Entry] = []
        self.review: ReviewEntry | None = None
        """The latest one."""
        self.counts_closed_pages = False
        """Whether a page that robots.txt or the profile closes costs a fetch, as it did in the first release."""
        self._notice_sessions = NoticeSessions()
        self._earlier = earlier
        self._judges = judges

    @cached_property
    def panel(self) -> JudgePanel:
        """Made when first needed, so that a case can be shown where its judge is not installed."""
        return JudgePanel(self.runtime, self._judges)

    def require_judges(self) -> None:
        """Fail before anything is spent, if a judge is named wrongly or not set up."""
        _ = self.panel

    @property
    def searches(self) -> list[SearchEntry]:
        """The earlier ones too."""
        return [entry for entry in chain(self._earlier, self.entries) if isinstance(entry, SearchEntry)]

    @property
    def pages(self) -> list[PageEntry]:
        """Those of this session."""
        return [entry for entry in self.entries if isinstance(entry, PageEntry)]

    @property
    def fetches_spent(self) -> int:
        return sum(self.counts_closed_pages or not is_closed(e.page.state, e.page.reason) for e in self.pages)

    def ledger(self) -> Ledger:
        return build_ledger(self.plan, (finding for _, finding in self.findings()))

    def findings(self) -> list[Numbered]:
        """Of this session's pages. With a judge that reviews, these are as it has reviewed them."""
        pages = dict(enumerate(self.pages, 1))
        found = [(number, finding) for number, entry in pages.items() for finding in entry.findings]
        # A case reviews all its pages together, once the new ones are stored.
        if not self._earlier:
            self.review = review_candidates(self.panel, self.plan, pages, found, self.review) or self.review
        return as_reviewed(found, self.review, self.plan.constraints, pages)

    def has_close_leads(self, ledger: Ledger) -> bool:
        """Whether the leader has a close lead for every pending row, which no model has read yet."""
        if not ledger.candidates or not ledger.pending or ledger.contradicted:
            return False
        if self.review and all(candidate.digest for candidate in self.review.candidates):
            return False
        leader = rank_candidates(self.plan, (finding for _, finding in self.findings()))[0]
        leads = (finding for finding in leader.findings if finding.status == "pending" and not finding.withheld)
        return {lead.constraint_id for lead in leads if lead.closeness >= _CLOSE_LEAD}.issuperset(ledger.pending)

    def search(
        self,
        query: str,
        *,
        backends: Sequence[str],
        max_requests: int,
        filters: Filters | None = None,
        purpose: str = "discovery",
    ) -> SearchEntry:
        """A search in which every backend fails is logged too, since it was spent, and then raised."""
        from danseo._search.search import SearchFailedError, search

        self.require_judges()
        try:
            results = search(self.runtime, query, backends=backends, filters=filters, max_requests=max_requests)
        except SearchFailedError as error:
            self.entries.append(SearchEntry(results=error.results, purpose=purpose))
            raise
        self.entries.append(entry := SearchEntry(results=results, purpose=purpose))
        return entry

    def unread_results(self, searches: Sequence[SearchEntry] | None = None) -> list[SearchResult]:
        """The results not read yet, without duplicates: each search's first, then each one's second, and so on."""
        lists = [entry.results.results for entry in (self.searches if searches is None else searches)]
        return self._unread(filter(None, chain.from_iterable(zip_longest(*lists))))

    def add_pages(self, pages: Sequence[Page]) -> None:
        self.entries += [self._judged(PageEntry(page=page)) for page in pages]

    @timed("fetch and judge")
    def read(self, results: Sequence[SearchResult], most: int | None = None) -> None:
        """The first results, for `most` fetches. Each page is judged as it arrives, while others are on their way."""
        for batch in self._batches(results, len(results) if most is None else most):
            by_url = {result.url: result for result in batch}
            arriving = pages_as_read(self.runtime, [*by_url], self.options, found=True, sessions=self._notice_sessions)
            judged = {url: self._judged(PageEntry(page=page, result=by_url[url])) for url, page in arriving}
            self.entries += [judged[url] for url in by_url]
        self._render()

    def read_urls(self, urls: Sequence[str]) -> None:
        """URLs that the caller names. robots.txt holds for those that a search or a page of the log offered."""
        urls = list(dict.fromkeys(urls))
        results = {self._key(result.url): result for search in self.searches for result in search.results.results}
        notices = {self._key(file.url): entry.page for entry in self._all_pages() for file in entry.page.attachments}
        linked = (
            url for entry in self._all_pages() for url in (entry.page.next, *(link.url for link in entry.page.links))
        )
        offered = {*results, *notices, *(self._key(url) for url in set(urls).intersection(linked))}
        pages: dict[str, Page] = {}
        for found in (True, False):
            chosen = [url for url in urls if (self._key(url) in offered) == found]
            linking = {url: notices[key] for url in chosen if (key := self._key(url)) in notices}
            pages.update(zip(chosen, self._pages_at(chosen, linking, found=found), strict=True))
        fetched = [PageEntry(page=pages[url], result=results.get(self._key(url))) for url in urls]
        rendered = with_browser(self.runtime, self.plan, fetched, self.options)
        self.entries += [self._judged(entry, notices.get(self._key(entry.page.url))) for entry in rendered]

    def read_attachments(self, most: int) -> None:
        """If constraints are still pending, read the attachments of the pages, the leading candidate's first."""
        if most <= 0 or not any(entry.page.attachments for entry in self.pages) or (ledger := self.ledger()).ready:
            return
        leading = ledger.candidates[0].urls if ledger.candidates else []
        notices = sorted(
            (entry.page for entry in self.pages if not entry.attached_to), key=lambda page: page.url not in leading
        )
        notice_of = {file.url: notice for notice in reversed(notices) for file in notice.attachments}
        listed = (SearchResult(url=file.url, title=file.name) for notice in notices for file in notice.attachments)
        for files in self._batches(self._unread(listed), most):
            pages = self._pages_at([file.url for file in files], notice_of, found=True)
            for file, page in zip(files, pages, strict=True):
                self.entries.append(self._judged(PageEntry(page=page, result=file), notice_of[file.url]))

    def _batches(self, results: Sequence[SearchResult], most: int) -> Iterator[list[SearchResult]]:
        """As many results as there are fetches left. The caller reads each batch before it asks for the next."""
        limit, remaining = self.fetches_spent + most, iter(results)
        while batch := list(islice(remaining, max(limit - self.fetches_spent, 0))):
            yield batch

    def _pages_at(self, urls: Sequence[str], notices: Mapping[str, Page], *, found: bool) -> list[Page]:
        return read_pages(
            self.runtime, urls, self.options, found=found, sessions=self._notice_sessions, notices=notices
        )

    def _render(self) -> None:
        if self.options.browser == "never":
            return
        ledger = self.ledger()
        if ledger.ready and self.options.browser != "required":
            return
        pages = {place: e for place, e in enumerate(self.entries) if isinstance(e, PageEntry) and not e.attached_to}
        renewed = with_browser(self.runtime, self.plan, list(pages.values()), self.options, ledger.pending)
        for place, entry in zip(pages, renewed, strict=True):
            if entry is not pages[place]:
                self.entries[place] = self._judged(entry)

    def _judged(self, entry: PageEntry, notice: Page | None = None) -> PageEntry:
        findings = judge_page(self.panel, self.plan, entry.page, notice)
        for finding in findings:
            finding.search_rank = max(entry.result.rank, 0) if entry.result else 0
        return entry.model_copy(update={"findings": findings, "attached_to": notice.url if notice else None})

    def _all_pages(self) -> list[PageEntry]:
        return [entry for entry in chain(self._earlier, self.entries) if isinstance(entry, PageEntry)]

    def _unread(self, results: Iterable[SearchResult]) -> list[SearchResult]:
        seen = {self._key(url) for entry in self._all_pages() for url in (entry.page.url, entry.page.final_url)}
        unread = []
        for result in results:
            if (key := self._key(result.url)) not in seen:
                seen.add(key)
                unread.append(result)
        return unread

    def _key(self, url: str) -> str:
        return url_key(canonical_url(self.runtime, url))
