"""What works from this machine: one search with each backend that is set up, and one page from each of a few sites."""

import platform
import ssl
from collections.abc import Sequence
from importlib.metadata import version

from danseo._backends import Setup, set_up
from danseo._fetch.read import read_pages
from danseo._net.wire import user_agent
from danseo._search.asking import ask
from danseo._search.choice import searchers, unloaded_backends
from danseo._search.search import make_query
from danseo.errors import InputError
from danseo.models.live_check import LiveCheck, Probe
from danseo.models.page import FetchOptions, Page
from danseo.models.plan import Filters
from danseo.runtime import Runtime
from danseo.urls import given_url

QUERY = "경복궁"
SITES = (
    "https://ko.wikipedia.org/wiki/경복궁",
    "https://www.korea.kr/briefing/pressReleaseList.do",
    "https://www.law.go.kr/법령/대한민국헌법",
    "https://namu.wiki/w/경복궁",
)
_RESULTS = 3


def check_live(runtime: Runtime, sites: Sequence[str], options: FetchOptions | None) -> LiveCheck:
    if runtime.offline:
        raise InputError("a live check needs the network, and this run is offline.")
    urls = [given_url(site) for site in sites or SITES]
    options = (options or FetchOptions()).model_copy(update={"fresh": True})
    setups, passed_over = _configured(runtime)
    backends: list[Probe] = []
    for setup in setups:
        runtime.progress("searching", len(backends), len(setups))
        backends.append(_backend_probe(runtime, setup))
    check = LiveCheck(
        software=f"Danseo {version('danseo')}, Python {platform.python_version()}, {ssl.OPENSSL_VERSION}, "
        f"{platform.system()} {platform.machine()}",
        user_agent=user_agent(runtime.profile.contact),
        backends=backends,
        sites=[_site_probe(page) for page in read_pages(runtime, urls, options, found=True)],
        warnings=[
            *unloaded_backends(runtime),
            *(
                f"{name} searches only when named. Try `danseo plugins check {name} --query {QUERY}`."
                for name in passed_over
            ),
        ],
    )
    # The recording is meant for others, and the contact is no business of theirs.
    runtime.client.note({"liveCheck": check.model_copy(update={"user_agent": user_agent(None)}).to_json()})
    return check


def _configured(runtime: Runtime) -> tuple[list[Setup], list[str]]:
    """Those that the profile lists, or else those that are set up; and the names of any with keys that are left out."""
    setups = [set_up(runtime, backend) for backend in searchers(runtime) if backend.uses_network]
    if (listed := runtime.profile.backends) is not None:
        return [setup for setup in setups if setup.backend.name in listed], []
    meant = [setup for setup in setups if setup.mistakes or not setup.lacks]
    passed_over = [setup.backend.name for setup in meant if setup.backend.named_only and setup.backend.keys]
    return [setup for setup in meant if not setup.backend.named_only], passed_over


def _backend_probe(runtime: Runtime, setup: Setup) -> Probe:
    report = ask(runtime, setup, make_query(runtime, QUERY, Filters(), _RESULTS), max_requests=1, attempts=1).report
    found = f"{report.results} result{'' if report.results == 1 else 's'} for {QUERY}"
    detail = f"{report.error_code}: {report.error_message}" if report.error_code else found
    return Probe(name=report.name, works=bool(report.results), detail=detail)


def _site_probe(page: Page) -> Probe:
    read = f"{len(page.content):,} characters" + (f", titled {page.title}" if page.title else "")
    detail = read if page.state == "ok" else ": ".join(filter(None, [page.state, page.reason]))
    return Probe(name=page.url, works=page.state == "ok", detail=detail)
