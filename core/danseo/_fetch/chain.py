"""Offering a response to each extractor in turn: in this process or, if it may be costly, in a worker."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from danseo._net.deadline import Deadline
from danseo.errors import DanseoError
from danseo.hookspecs.extractors import Below, Extractor
from danseo.models.http import Response
from danseo.models.page import Page
from danseo.runtime import Runtime

COSTLY_BYTES = 1_000_000
COSTLY_TAGS = 20_000


def is_costly(runtime: Runtime, response: Response) -> bool:
    """Whether to read it in a worker. Only its bytes are looked at."""
    from danseo.markup import Document, is_text

    # A tree that an extractor has parsed, and perhaps changed, cannot be handed to another process.
    if runtime.is_worker or isinstance(response, Document):
        return False
    if len(response.body) > COSTLY_BYTES or response.body.count(b"<") > COSTLY_TAGS or not is_text(response):
        return True
    for extractor in runtime.registry.all(Extractor):
        if extractor.is_costly:
            with runtime.registry.contained(extractor):
                if extractor.is_costly(response):
                    return True
    return False


class Chain:
    """The reading of one page. `deadline` holds for what its workers do; a file that was not fetched has none."""

    def __init__(self, runtime: Runtime, deadline: Deadline | None = None) -> None:
        self._runtime = runtime
        self._setting = "--timeout-ms" if deadline else "the profile's extract_timeout_s"
        self._deadline = deadline or Deadline(runtime.profile.extract_timeout_s)

    def read(self, extractors: Sequence[Extractor], response: Response) -> Page:
        if is_costly(self._runtime, response):
            page = self._first_page_of_costly(extractors, response)
        else:
            page = self.first_page(extractors, len(extractors), response)
        if page:
            return page
        if not response.body.strip():
            return Page(state="empty", reason="the response has no body")
        return Page(state="unsupported", reason=f"no extractor reads this {response.content_type or 'kind of'} file")

    def read_element(self, response: Response, selector: str) -> Page:
        from danseo.markup import cut_out

        extractors = self._runtime.registry.all(Extractor)
        if is_costly(self._runtime, response):
            return self._in_worker(extractors, 0, response, selector) or Page(state="empty")
        element = cut_out(response, selector)
        return self.read(extractors, element) if element else Page(state="empty")

    def first_page(self, extractors: Sequence[Extractor], count: int, response: Response) -> Page | None:
        """The page of the first of `count` extractors that takes the response. Each has all later ones below it."""
        registry = self._runtime.registry
        for position, extractor in enumerate(extractors[:count], 1):
            page: object = None
            try:
                with registry.contained(extractor):
                    page = _extracted(extractor, response, partial(self.read, extractors[position:]))
            except DanseoError as error:
                registry.blame(extractor, f"raised {error}")
            if isinstance(page, Page):
                return page if page.extractor else page.model_copy(update={"extractor": extractor.name})
            if page is not None:
                registry.blame(extractor, f"returned {type(page).__name__}, not Page")
        return None

    def _first_page_of_costly(self, extractors: Sequence[Extractor], response: Response) -> Page | None:
        """A worker can load only installed plugins, so those of `extra_plugins` take their turns here."""
        start = 0
        for is_installed, run in groupby(map(self._is_installed, extractors)):
            count = len(list(run))
            if page := (self._in_worker if is_installed else self.first_page)(extractors[start:], count, response):
                return page
            start += count
        return None

    def _in_worker(
        self, extractors: Sequence[Extractor], count: int, response: Response, selector: str | None = None
    ) -> Page | None:
        from danseo._fetch.workers import Job, OutOfTimeError, do_in_worker

        names = [extractor.name for extractor in extractors if self._is_installed(extractor)]
        try:
            return do_in_worker(self._runtime, Job(response, names, count, selector), self._deadline)
        except OutOfTimeError:
            reason = f"it was not read within {self._deadline.seconds:g} s. Raise {self._setting}."
            return Page(state="timeout", reason=reason)

    def _is_installed(self, extractor: Extractor) -> bool:
        return self._runtime.registry.owner(extractor).entry_point is not None


def _extracted(extractor: Extractor, response: Response, below: Below) -> Page | None:
    try:
        return extractor.extract(response, below)
    except MemoryError:
        return Page(state="too-large", reason="reading it takes more memory than this process can get")
