"""Keeping out pages that republish a benchmark, whose answers would otherwise reach the research.

The screen is a text file with a phrase on each line. What it excludes is listed in a file beside it.
"""

import json
from pathlib import Path
from urllib.parse import unquote

from danseo.files import read_text
from danseo.korean.names import name_key
from danseo.models.page import Page
from danseo.models.search import DroppedRow, SearchResults
from danseo.runtime import Runtime

REASON = "republishes-benchmark"


def excluded_urls(screen: Path) -> list[str]:
    tally = _tally(screen)
    return list(dict.fromkeys(tally.read_text("utf-8").splitlines())) if tally.exists() else []


def exclude_page(runtime: Runtime, page: Page) -> Page:
    if not _excludes(runtime, page.url, page.final_url, page.title or "", page.content):
        return page
    return Page(url=page.url, final_url=page.final_url, state="refused", reason=REASON, fetched_at=page.fetched_at)


def exclude_results(runtime: Runtime, found: SearchResults) -> SearchResults:
    if runtime.screen is None:
        return found
    kept, dropped = [], [row for row in found.dropped if not _holds_phrase(runtime.screen, _as_text(row.raw))]
    for result in found.results:
        if _excludes(runtime, result.url, result.title, result.snippet, _as_text(result.raw)):
            dropped.append(DroppedRow(rank=result.rank, reason=REASON))
        else:
            kept.append(result)
    return found.model_copy(update={"results": kept, "dropped": dropped})


def _excludes(runtime: Runtime, url: str, *texts: str) -> bool:
    if runtime.screen is None or not _holds_phrase(runtime.screen, " ".join([unquote(url), *texts])):
        return False
    with _tally(runtime.screen).open("a", encoding="utf-8") as tally:
        tally.write(f"{url}\n")
    return True


def _holds_phrase(screen: Path, text: str) -> bool:
    letters = name_key(text)
    return any(phrase in letters for phrase in map(name_key, read_text(screen).splitlines()) if phrase)


def _as_text(raw: object) -> str:
    return json.dumps(raw, ensure_ascii=False, default=str)


def _tally(screen: Path) -> Path:
    return screen.with_name(f"{screen.name}.excluded")
