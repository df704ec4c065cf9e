"""The pages behind an answer's links, each read once."""

from collections.abc import Iterable, Sequence

from danseo import Danseo, FetchOptions, InputError, Page
from danseo.urls import url_key
from danseo_audit.report import CitedPage

MAX_LINKS = 50
MAX_ATTACHMENTS = 20
ATTACHMENTS_PER_PAGE = 3
_NO_BROWSER_HELPS = ("not-found", "unsupported", "too-large")


class Pages:
    def __init__(self, danseo: Danseo, urls: Iterable[str], held: Sequence[Page], options: FetchOptions | None) -> None:
        """`held` are used instead of fetching. Several of one address, such as a table's pages, count together."""
        self._danseo = danseo
        self._keys: dict[str, str] = {}
        self._urls = list(dict.fromkeys(urls))
        if len(set(map(self._key, self._urls))) > MAX_LINKS:
            raise InputError(f"the answer cites more than {MAX_LINKS} pages. Audit it in parts.")
        self._pages: dict[str, list[Page]] = {}
        for page in held:
            for key in {self._key(url) for url in (page.url, page.final_url) if url and page.is_evidence}:
                self._pages.setdefault(key, []).append(page)
        self._fetch(self._urls, options, found=False)
        for url in self._urls:
            # A host's browser is sent to where the link leads: a frame, or the end of a redirect.
            first = self.at(url)[0]
            if first.state in ("shell", "empty") or first.unloaded_tables:
                there = self.at(first.follow or first.final_url or url)
                self._pages[self._key(url)] = there if _evidence(there) else self.at(url)
        listed = [page.attachments[:ATTACHMENTS_PER_PAGE] for url in self._urls for page in self.at(url)]
        files = dict.fromkeys(file.url for attachments in listed for file in attachments)
        self._fetch(list(files)[:MAX_ATTACHMENTS], options, found=True)

    def at(self, url: str) -> list[Page]:
        return self._pages.get(self._key(url), [])

    def readable(self, urls: Sequence[str]) -> list[Page]:
        """The pages at these addresses, and their attachments."""
        pages = [page for url in urls for page in self.at(url)]
        pages += [attached for page in pages for file in page.attachments for attached in self.at(file.url)]
        return _evidence(pages)

    def all_readable(self) -> list[Page]:
        return _evidence(page for pages in self._pages.values() for page in pages)

    def is_cited(self, page: Page) -> bool:
        return any(page is other for other in self.readable(self._urls))

    def gaps(self, urls: Sequence[str]) -> list[str]:
        """What of these pages was not read, and may hold what seems to be missing."""
        gaps = []
        for url in urls:
            page = self.at(url)[0]
            if page.state != "ok":
                gaps.append(f"{url} is {page.state}" + (f" ({page.reason})" if page.reason else ""))
            if unread := [file for file in page.attachments if not _evidence(self.at(file.url))]:
                gaps.append(f"the attachment {', '.join(file.name or file.url for file in unread)} was not read")
        return gaps

    def described(self) -> list[CitedPage]:
        pages = {url: self.at(url)[0] for url in self._urls}
        return [
            CitedPage(
                url=url,
                state=page.state,
                reason=page.reason,
                title=page.title,
                action=None if page.state in _NO_BROWSER_HELPS else self._danseo.browser_action(page),
            )
            for url, page in pages.items()
        ]

    def _fetch(self, urls: Sequence[str], options: FetchOptions | None, *, found: bool) -> None:
        wanted: dict[str, str] = {}
        for url in urls:
            if not self.at(url):
                wanted.setdefault(self._key(url), url)
        pages = self._danseo.fetch_many(list(wanted.values()), options, found=found) if wanted else []
        self._pages |= {key: [page] for key, page in zip(wanted, pages, strict=True)}

    def _key(self, url: str) -> str:
        if url not in self._keys:
            self._keys[url] = url_key(self._danseo.canonical_url(url))
        return self._keys[url]


def _evidence(pages: Iterable[Page]) -> list[Page]:
    return list({id(page): page for page in pages if page.is_evidence}.values())
