"""The commands that bring a page from the host's browser into a case."""

from collections.abc import Sequence

from danseo._fetch.extract import canonical_url
from danseo._fetch.tab import can_read_tab, dump_command
from danseo._research.case.state import CaseState
from danseo._research.escalate import browser_action, fetch_summary
from danseo.models.case_report import NextAction
from danseo.models.page import Page
from danseo.models.report import FetchedCandidate
from danseo.runtime import Runtime
from danseo.shell import command_line
from danseo.urls import url_key

_UNFINISHED = ("shell", "empty", "truncated")


def browse_action(runtime: Runtime, state: CaseState, number: int, flags: Sequence[str]) -> NextAction | None:
    page = state.log.pages[number].page
    # Most pages have some unread part, so only the leading candidate's is worth a browser.
    hides_a_part = page.unread and state.summary.candidate and page.url in state.summary.candidate.urls
    if (page.state == "ok" and not (page.unloaded_tables or hides_a_part)) or _is_handed_in(runtime, state, number):
        return None
    candidate = FetchedCandidate(rank=number, url=page.url, fetch=fetch_summary(page))
    action = browser_action(runtime, state.log.plan, candidate, state.summary.pending)
    if action is None or not (hand_in := _hand_in(runtime, state.case, action.url, flags)):
        return None
    scrolls = [argv for argv in runtime.profile.actions.get("scroll", []) if argv in action.argv]
    why = f"needs a browser ({', '.join(action.reasons)}). {action.explanation}"
    if page.source == "host":
        why = f"was handed in too early or cut ({page.state}). If it is still open, run only the last command."
    return NextAction(
        action="browse",
        reason=f"p{number} {why}",
        argv=action.argv[0],
        commands=[action.commands[0], *map(command_line, scrolls), hand_in],
        searches_left=state.searches.left,
    )


def _hand_in(runtime: Runtime, case: str, url: str, flags: Sequence[str]) -> str | None:
    if can_read_tab(runtime):
        # The profile says whose browser is read, and an MCP server gives no flags.
        if (profile := runtime.profile.chosen_as) and "--profile" not in flags:
            flags = ["--profile", profile, *flags]
        return command_line(["danseo", *flags, "case", "add", case, "--tab"])
    dump = dump_command(runtime)
    return dump and f"{dump} | {command_line(['danseo', *flags, 'case', 'add', case, '--page', '-', '--url', url])}"


def _is_handed_in(runtime: Runtime, state: CaseState, number: int) -> bool:
    """A pipe does not wait for a page. So an unfinished copy from one answers the earlier ones, but not itself."""
    pages = {other: entry.page for other, entry in state.log.pages.items() if entry.page.source == "host"}
    own = _addresses(runtime, state.log.pages[number].page)
    copies = {other: page for other, page in pages.items() if own & _addresses(runtime, page)}
    return bool(copies) and not (number == max(copies) and all(map(_came_early, copies.values())))


def _came_early(page: Page) -> bool:
    was_waited_for = any(attempt.source == "browser" for attempt in page.attempts)
    return page.state in _UNFINISHED and not was_waited_for


def _addresses(runtime: Runtime, page: Page) -> set[str]:
    """A host opens a page's frame in its place, and the page's scripts may rewrite its address."""
    # Pages that were turned away may all end at one login form.
    ends = [page.final_url, page.follow] if page.state in ("ok", *_UNFINISHED) else []
    loaded = [attempt.url for attempt in page.attempts if attempt.source == "browser"]
    return {url_key(canonical_url(runtime, url)) for url in (page.url, *ends, *loaded) if url}
