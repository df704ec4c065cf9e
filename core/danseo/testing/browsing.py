"""The checks of an escalation policy, a renderer and a tab reader."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import get_args

from danseo._net.guard import AddressGuard
from danseo._net.loop import run
from danseo._research.escalate import fetch_summary
from danseo.api import Danseo
from danseo.errors import RefusedError
from danseo.hookspecs.escalation import BrowserStep, EscalationPolicy, Situation
from danseo.hookspecs.renderers import OpenTab, Renderer, RenderRequest, TabReader, TabRequest
from danseo.models.http import Response
from danseo.models.page import FetchOptions, Page, PageState
from danseo.profiles import DEFAULT_PROFILE
from danseo.testing.checking import require, require_type, survive

_SCRIPTED_PAGE = "<!doctype html><body><script>document.body.append('스크립트가 ' + '쓴 글')</script></body>"
_RENDER_TIMEOUT_S = 60
_TAB_PATIENCE_S = 3


def situation(question: str, url: str, state: PageState = "ok", text: str = "") -> Situation:
    """A page in this state, while every condition of the question is pending."""
    plan = Danseo(DEFAULT_PROFILE, offline=True).plan(question)
    page = fetch_summary(Page(url=url, final_url=url, state=state, content=text))
    return Situation(plan=plan, url=url, page=page, pending=tuple(constraint.id for constraint in plan.constraints))


def check_escalation_policy(
    policy: EscalationPolicy, *, applies: Sequence[Situation], does_not_apply: Sequence[Situation] = ()
) -> None:
    """Make the samples with `situation`."""
    require(policy, applies, "needs situations in which it `applies` to check")
    require(policy, policy.explanation.strip(), "has no explanation")
    for step in policy.steps:
        require(policy, step in get_args(BrowserStep), f"has the step {step!r}; choose from {get_args(BrowserStep)}")
    for samples, due in ((applies, True), (does_not_apply, False)):
        for sample in samples:
            given = f"{sample.url} in the state {sample.page.state}"
            found = survive(policy, given, partial(policy.applies, sample))
            require(policy, bool(found) == due, f"{'applies' if found else 'does not apply'} to {given}")


def check_renderer(renderer: Renderer) -> None:
    """Serves a page on loopback: its script must run, and the address guard must be obeyed."""

    def render(url: str, *, allow_private: bool) -> object:
        request = RenderRequest(
            url=url,
            timeout_s=_RENDER_TIMEOUT_S,
            max_bytes=FetchOptions().max_bytes,
            resolve=AddressGuard(allow_private, ()).resolve,
        )

        async def rendered() -> Response:
            return await renderer.render(request)

        return survive(renderer, url, lambda: run(rendered()))

    with _scripted_site() as (url, visits):
        refusal = render(url, allow_private=False)
        require(renderer, not visits, "connects without asking `request.resolve`")
        require(renderer, isinstance(refusal, RefusedError), f"gave {refusal!r} for a closed address, not RefusedError")
        response = require_type(renderer, render(url, allow_private=True), Response)
    require(renderer, "스크립트가 쓴 글" in response.text, "gives the page as it was before its script ran")
    require(renderer, (response.url, response.status) == (url, 200), "does not give the page's URL and status")


def check_tab_reader(reader: TabReader, *, open_tab: Callable[[str], object]) -> None:
    """`open_tab` makes a URL the active tab. It gets a page on loopback, which must be read but not loaded again."""

    async def read() -> OpenTab:
        return await reader.read(TabRequest(timeout_s=_TAB_PATIENCE_S))

    with _scripted_site() as (url, visits):
        open_tab(url)
        tab = require_type(reader, survive(reader, url, lambda: run(read())), OpenTab)
    require(reader, visits.count("/") == 1, "loads the page again, which loses what the user did in it")
    require(reader, tab.url == url, "does not give the tab's URL")
    require(reader, "스크립트가 쓴 글" in tab.response.text, "gives the page as it was before its script ran")


@contextmanager
def _scripted_site() -> Iterator[tuple[str, list[str]]]:
    visits: list[str] = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            visits.append(self.path)
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(_SCRIPTED_PAGE.encode())

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/", visits
        finally:
            server.shutdown()
