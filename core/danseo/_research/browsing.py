"""Reading pages, with a browser where the caller allows one and a policy asks for it."""

from collections.abc import Sequence

from danseo._fetch.read import read_pages
from danseo._fetch.render import render_pages
from danseo._research.escalate import fetch_summary, policies_for
from danseo.errors import BrowserError, InputError
from danseo.hookspecs.escalation import Situation
from danseo.models.log import PageEntry
from danseo.models.page import BrowserMode, FetchOptions, Page
from danseo.models.plan import Plan
from danseo.runtime import Runtime
from danseo.urls import is_url

BROWSER_REQUIRED = "browser-required"


def fetch_named(runtime: Runtime, url: str, options: FetchOptions | None = None) -> Page:
    if not is_url(url):
        raise InputError(f"{url!r} is not a URL. Give one that starts with http:// or https://.")
    options = options or FetchOptions(browser="auto")
    fetched = PageEntry(page=read_pages(runtime, [url], options, found=False)[0])
    entry = with_browser(runtime, Plan(problem="", constraints=[]), [fetched], options)[0]
    if entry.browser_failure and options.browser == "required":
        raise BrowserError(entry.browser_failure)
    return entry.page


def fetch_many(runtime: Runtime, urls: Sequence[str], options: FetchOptions | None, *, found: bool) -> list[Page]:
    """A URL that is none gives a page whose state says so."""
    options, distinct = options or FetchOptions(), list(dict.fromkeys(urls))
    fetched = [PageEntry(page=page) for page in read_pages(runtime, distinct, options, found=found)]
    entries = dict(
        zip(distinct, with_browser(runtime, Plan(problem="", constraints=[]), fetched, options), strict=True)
    )
    return [entries[url].page for url in urls]


def with_browser(
    runtime: Runtime, plan: Plan, entries: Sequence[PageEntry], options: FetchOptions, pending: Sequence[str] = ()
) -> list[PageEntry]:
    """The entries, with a new one, not yet judged, in place of each that a browser was sent to."""
    reasons = {
        place: reason
        for place, entry in enumerate(entries)
        if not entry.browser_reason and (reason := _reason(runtime, plan, entry.page, options.browser, pending))
    }
    renewed = list(entries)
    rendered = render_pages(runtime, [entries[place].page.url for place in reasons], options) if reasons else []
    for (place, reason), outcome in zip(reasons.items(), rendered, strict=True):
        fetched = entries[place].page
        if isinstance(outcome, Page) and (outcome.is_evidence or not fetched.is_evidence):
            page, failure = outcome.model_copy(update={"attempts": [*fetched.attempts, *outcome.attempts]}), None
        else:
            failure = outcome if isinstance(outcome, str) else f"the rendered page is {outcome.state}"
            page = fetched.model_copy(update={"warnings": [*fetched.warnings, f"not rendered: {failure}"]})
        update = {"page": page, "findings": [], "browser_reason": reason, "browser_failure": failure}
        renewed[place] = entries[place].model_copy(update=update)
    return renewed


def _reason(runtime: Runtime, plan: Plan, page: Page, mode: BrowserMode, pending: Sequence[str]) -> str | None:
    if mode == "never" or runtime.offline or page.state == "refused" or page.source != "fetch":
        return None
    situation = Situation(plan=plan, url=page.url, page=fetch_summary(page), pending=(*pending,))
    reason = next((policy.name for policy in policies_for(runtime, situation)), None)
    if mode == "required":
        return reason or BROWSER_REQUIRED
    # A browser only helps with what a script would have loaded. It is no way past a block or a login wall.
    return reason if page.state in ("shell", "empty") or page.unloaded_tables else None
