"""The Python API, which the command line and the MCP server only wrap.

Each method imports its stage when called, so that planning does not pay for HTTP and extraction.
"""

from __future__ import annotations

import copy
import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from danseo.files import user_path
from danseo.profiles import load_profile
from danseo.runtime import Runtime, default_home, today_in_korea

if TYPE_CHECKING:
    import datetime as dt
    from collections.abc import Callable, Collection, Mapping, Sequence

    from danseo._evidence.checker import Checker
    from danseo._evidence.leads import PassageIndex
    from danseo.cases import Cases
    from danseo.hookspecs.backends import Key
    from danseo.hookspecs.context import PluginContext
    from danseo.hookspecs.escalation import BrowserStep
    from danseo.hookspecs.tools import Tool
    from danseo.models.evidence import CheckResult
    from danseo.models.http import Response
    from danseo.models.live_check import LiveCheck
    from danseo.models.page import FetchOptions, Page
    from danseo.models.plan import Filters, Plan
    from danseo.models.plugins import BackendCheck, Diagnosis, PluginList
    from danseo.models.report import BrowsePlan, BrowserAction, Enrichment, RunReport, Verification
    from danseo.models.search import SearchResults


class Danseo:
    """Danseo under one profile.

    `corpus` replaces the web with a folder, or a JSON Lines or CSV file. `record` and `replay` are WARC files.
    `extra_plugins` are modules or objects with hooks, by name, for plugins that have no entry point.
    `screen` is a text file of phrases: a result or page that holds one is excluded (see `danseo eval`).
    `judges` are opt-in judges for every call.
    """

    def __init__(
        self,
        profile: str | Path | None = None,
        *,
        enable: Collection[str] = (),
        disable: Collection[str] = (),
        extra_plugins: Mapping[str, object] | None = None,
        home: str | Path | None = None,
        today: dt.date | None = None,
        corpus: str | Path | None = None,
        offline: bool = False,
        record: str | Path | None = None,
        replay: str | Path | None = None,
        screen: str | Path | None = None,
        progress: Callable[[str, int, int], None] | None = None,
        judges: Sequence[str] = (),
    ) -> None:
        self.runtime = Runtime(
            profile=load_profile(str(profile) if profile else None, enable, disable),
            home=user_path(home) if home else default_home(),
            today=today or today_in_korea(),
            extract=self.extract,
            corpus=_corpus_path(corpus) if corpus else None,
            offline=offline or bool(corpus),
            record=Path(record) if record else None,
            replay=Path(replay) if replay else None,
            screen=Path(screen) if (screen := screen or os.environ.get("DANSEO_SCREEN")) else None,
            judges=judges,
            extra_plugins=extra_plugins or {},
        )
        if progress:
            self.runtime.progress = progress

    @property
    def profile_name(self) -> str:
        return self.runtime.profile.name

    @property
    def home(self) -> Path:
        """The state folder."""
        return self.runtime.home

    @property
    def today(self) -> dt.date:
        return self.runtime.today

    @property
    def corpus(self) -> Path | None:
        return self.runtime.corpus

    @property
    def judges(self) -> list[str]:
        """The opt-in judges that are on: by argument, by the profile or by `DANSEO_JUDGE`."""
        return self.runtime.all_judges

    @property
    def browser_commands(self) -> Mapping[BrowserStep, list[list[str]]]:
        """How the profile's host spells each browser step."""
        return self.runtime.profile.actions

    @property
    def excluded_urls(self) -> list[str]:
        """What the phrases of `screen` have excluded so far, in any process."""
        from danseo._exclusions import excluded_urls

        return excluded_urls(self.runtime.screen) if self.runtime.screen else []

    @property
    def plugin_faults(self) -> list[str]:
        """What has gone wrong in plugins so far, each with its package."""
        return [self.redact(fault) for fault in self.runtime.registry.faults]

    @property
    def cases(self) -> Cases:
        from danseo.cases import Cases

        return Cases(self.runtime)

    def plugin_context(self, plugin: str) -> PluginContext:
        """What that plugin's hooks are given, for its commands."""
        return self.runtime.context_for(plugin)

    def redact(self, text: str) -> str:
        return self.runtime.redact(text)

    def progress(self, stage: str, done: int, total: int) -> None:
        """Report long work to whoever asked for progress."""
        self.runtime.progress(stage, done, total)

    def excluding(self, screen: Path) -> Danseo:
        """A copy for one job among many: it excludes the phrases in the file `screen`, and reports no progress."""
        other = copy.copy(self)
        other.runtime = replace(self.runtime, screen=screen, progress=lambda *_: None)
        return other

    def plan(
        self,
        question: str,
        *,
        max_queries: int = 3,
        since: dt.date | None = None,
        rows: Sequence[str] = (),
        ask: str | None = None,
    ) -> Plan:
        """Take a question apart into constraints, an ask and focused queries. Offline.

        `rows` and `ask` replace the planner's. A clause with a name, value, negation or superlative that they drop
        comes back as a further row.
        """
        from danseo._planning.plan import make_plan

        return make_plan(self.runtime, question, max_queries=max_queries, since=since, rows=rows, ask=ask)

    def search(
        self, query: str, *, backends: Sequence[str] = (), filters: Filters | None = None, count: int = 10
    ) -> SearchResults:
        """Search with the named backends, or the profile's, and merge the results."""
        from danseo._search.search import search

        return search(self.runtime, query, backends=backends, filters=filters, count=count)

    def normalize(
        self, payload: bytes | str, *, backend: str | None = None, query: str = "", url: str | None = None
    ) -> SearchResults:
        """Turn a reply that the caller already holds into URL candidates. Offline."""
        from danseo._search.normalize import normalize

        return normalize(self.runtime, payload, backend=backend, query=query, url=url)

    def fetch(self, url: str, options: FetchOptions | None = None) -> Page:
        """Read one page that the caller names. A page that cannot be read is a state, not an error."""
        from danseo._research.browsing import fetch_named

        return fetch_named(self.runtime, url, options)

    def fetch_many(
        self, urls: Sequence[str], options: FetchOptions | None = None, *, found: bool = False
    ) -> list[Page]:
        """A page for each URL, in order, read side by side and each once.

        `found` is for URLs that no user named, such as a page's links. robots.txt then applies.
        """
        from danseo._research.browsing import fetch_many

        return fetch_many(self.runtime, urls, options, found=found)

    def passages(self, page: Page) -> PassageIndex:
        """A page's numbered passages, ready to be ranked against any text. Offline."""
        from danseo._evidence.leads import PassageIndex
        from danseo._evidence.passages import passages_of

        return PassageIndex(passages_of(page))

    def extract(self, response: Response) -> Page:
        """Read a page or document that the caller already holds. Offline."""
        from danseo._fetch.extract import extract_page

        return extract_page(self.runtime, response)

    def check(self, claim: str, text: str | Page, *, judges: Sequence[str] = (), explain: bool = False) -> CheckResult:
        """Judge one claim against one text. `judges` adds opt-in judges to the default ones."""
        from danseo._evidence.check import check

        return check(self.runtime, claim, text, judges=judges, explain=explain)

    def saved_page(self, data: bytes, *, url: str | None = None) -> Page:
        """Read what a caller saved: the JSON that `fetch` prints, or a page, document or text. Offline."""
        from danseo._fetch.saved import saved_page

        return saved_page(self.runtime, data, url)

    def read_tab(self, options: FetchOptions | None = None) -> Page:
        """Read the active tab of the host's browser, or of Danseo's own, once it has settled.

        The tab has the user's logins, and no address guard applies. Offer it only to a caller who may see both.
        """
        from danseo._fetch.tab import read_tab

        return read_tab(self.runtime, options)

    def verify(
        self,
        plan: Plan,
        results: Sequence[SearchResults] = (),
        *,
        pages: Sequence[Page] = (),
        options: FetchOptions | None = None,
        max_results: int = 5,
        judges: Sequence[str] = (),
    ) -> Verification:
        """Read the first `max_results` results, and the `pages` that the caller holds, and keep the ledger."""
        from danseo._research.verify import verify

        return verify(self.runtime, plan, results, pages, options, max_results, judges)

    def browse_plan(self, plan: Plan, enrichment: Enrichment, *, max_actions: int = 5) -> BrowsePlan:
        """The pages that need a browser, each with its reasons and commands. It starts none."""
        from danseo._research.escalate import browse_plan

        return browse_plan(self.runtime, plan, enrichment, max_actions)

    def run(
        self,
        question: str,
        *,
        backends: Sequence[str] = (),
        options: FetchOptions | None = None,
        max_searches: int = 3,
        max_fetches: int = 15,
        since: dt.date | None = None,
        judges: Sequence[str] = (),
        keep_case: bool = True,
    ) -> RunReport:
        """Plan, search, read and judge, until the ledger is complete or the budget is spent."""
        from danseo._research.rerun import note_recipe
        from danseo._research.run import RunSettings, run
        from danseo.models.page import FetchOptions

        settings = RunSettings(
            backends=list(backends),
            max_searches=max_searches,
            max_fetches=max_fetches,
            since=since,
            judges=list(judges),
            options=options or FetchOptions(),
        )
        if self.runtime.record:
            note_recipe(self.runtime, question, settings)
        return run(self.runtime, question, settings, keep_case=keep_case)

    def rerun(self, question: str | None = None) -> RunReport:
        """Repeat the run in `replay` offline, with its own question, day and settings."""
        from danseo._research.rerun import rerun

        return rerun(self.runtime, question)

    def plugins(self) -> PluginList:
        """What is loaded, from which package, and what failed to load."""
        from danseo._diagnostics.plugin_list import list_plugins

        return list_plugins(self.runtime)

    def doctor(self) -> Diagnosis:
        """What is set up and what is lacking. It spends no query."""
        from danseo._diagnostics.doctor import diagnose

        return diagnose(self.runtime, lambda check: check.run(self))

    def known_keys(self) -> list[Key]:
        """The backends' keys, and one for each variable `DANSEO_…_KEY` that is set, such as that of a judge."""
        from danseo.hookspecs.backends import Backend, Key

        keys = [key for backend in self.runtime.registry.all(Backend) for key in backend.keys]
        others = {name for name in os.environ if name.startswith("DANSEO_") and name.endswith("_KEY")}
        return [*keys, *(Key("key", name) for name in sorted(others.difference(*(key.variables for key in keys))))]

    def expect_backends(self) -> None:
        """Note which backends are set up now, as a search does. If one later lacks its key, that is an error."""
        from danseo._search.choice import choose

        choose(self.runtime)

    def check_live(self, sites: Sequence[str] = (), options: FetchOptions | None = None) -> LiveCheck:
        """One search with each backend that is set up, and a page from a few well-known sites, or else `sites`."""
        from danseo._diagnostics.live import check_live

        return check_live(self.runtime, sites, options)

    def try_backend(self, name: str, query: str) -> BackendCheck:
        """One search with one backend: the request, the reply and the normalised rows."""
        from danseo._search.try_backend import try_backend

        return try_backend(self.runtime, name, query)

    def checker(self, *, judges: Sequence[str] = ()) -> Checker:
        """For holding many claims against pages that are split once."""
        from danseo._evidence.checker import Checker
        from danseo._evidence.judges import JudgePanel

        return Checker(JudgePanel(self.runtime, judges))

    def browser_action(self, page: Page) -> BrowserAction | None:
        """How the profile's host would read a page that fetching did not give whole. It starts no browser."""
        from danseo._research.escalate import browser_action, fetch_summary
        from danseo.models.plan import Plan
        from danseo.models.report import FetchedCandidate

        candidate = FetchedCandidate(rank=1, url=page.url, fetch=fetch_summary(page))
        return browser_action(self.runtime, Plan(problem="", constraints=[]), candidate, ())

    def canonical_url(self, url: str) -> str:
        """The one address under which a document is fetched, such as that of a blog post's inner frame."""
        from danseo._fetch.extract import canonical_url

        return canonical_url(self.runtime, url)

    def case_pages(self, case: str) -> list[Page]:
        """The pages of a case as it stored them, less the retracted ones."""
        from danseo._research.case.log import CaseLog
        from danseo._research.store import CaseStore

        return [entry.page for entry in CaseLog(CaseStore(self.home).read(case)).pages.values()]

    def tools(self) -> list[tuple[Tool, Callable[..., str]]]:
        """The MCP tools of plugins, each with its function. One that cannot be imported is among `plugin_faults`."""
        from pkgutil import resolve_name

        from danseo.hookspecs.tools import Tool

        loaded = []
        for tool in self.runtime.registry.all(Tool):
            with self.runtime.registry.contained(tool):
                loaded.append((tool, resolve_name(tool.target)))
        return loaded


def _corpus_path(corpus: str | Path) -> Path:
    """Absolute, so that a case finds it from any folder. What is no path may be a name that a backend knows."""
    path = user_path(corpus)
    return path.resolve() if path.exists() else path
