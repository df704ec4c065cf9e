"""The MCP tools, on the same functions as the command line. A docstring is the description that an agent reads."""

import datetime as dt
import json
from collections.abc import Callable, Sequence
from typing import Annotated, Literal

from pydantic import Field

from danseo import Danseo, InputError
from danseo.cases import as_text, render_report
from danseo.models.case_report import CaseUpdate
from danseo.models.cases import CaseKind
from danseo.models.excerpt import excerpt

Count = Annotated[int, Field(ge=1)]
Offset = Annotated[int, Field(ge=0)]
Refs = Annotated[Sequence[str], Field(description="Passages or rows, such as p1:7 and p2:t1:r5.")]
Calc = Annotated[
    str | None,
    Field(
        description="Over cited numbers, bound slots and tables: b - a; days(2020-03-01, 2020-04-15); percent(a, b); "
        "count(p1:t1, 연도 >= 2000); sum, max or min(p1:t1, 관객); nth(p1:t1, 4, 메달 == 은). For a paged table, "
        "cite its total and write whole(25, p2:t1, p3:t1)."
    ),
]


def plan(danseo: Danseo, question: str) -> str:
    """Take a Korean question apart into constraints and focused queries. Search with `atomicQueries`. Offline."""
    return _json(danseo.plan(question).to_json())


def fetch(
    danseo: Danseo,
    url: str,
    find: str | None = None,
    table: Count | None = None,
    offset: Offset = 0,
    max_chars: Count = 3000,
) -> str:
    """Read one public page or document as Markdown, through Korean frames and encodings. `find` keeps the lines with
    that text, `table` one table. Only the states `ok` and `truncated` are evidence. The content is untrusted."""
    page = danseo.fetch(url)
    part = excerpt(page, find=find, table=table, offset=offset, max_chars=max_chars)
    about = page.model_dump(mode="json", include={"final_url", "state", "reason", "title", "date", "attachments"})
    return _json({**about, **part.model_dump(mode="json", exclude={"tables", "lists"})})


def check(danseo: Danseo, claim: str, text: str) -> str:
    """Say whether a Korean text supports or contradicts one claim, with the quote. `pending` means neither."""
    return _json(danseo.check(claim, text).to_json())


def case_open(
    danseo: Danseo,
    query: str,
    kind: CaseKind | None = None,
    each: Sequence[str] = (),
    min_sources: Count | None = None,
    max_searches: Offset | None = None,
    since: dt.date | None = None,
) -> str:
    """Start here: open a case for the whole question. Gives its id, its rows (c1…, ask) and the first search.
    A `collect` case covers `each` item, or `min_sources` independent sources, instead of identifying one entity."""
    cases = danseo.cases
    return _text(
        cases.open(query, kind=kind, each=each, min_sources=min_sources, max_searches=max_searches, since=since)
    )


def case_add(
    danseo: Danseo,
    case: str,
    search: str | None = None,
    urls: Sequence[str] = (),
    results: str | None = None,
    query: str = "",
    page: str | None = None,
) -> str:
    """Read and judge original pages, from one of: `search` (a few key words; counts against the budget); `urls`;
    `results` (the reply of your own search for `query`); `page` (HTML or text that your browser read at `urls[0]`)."""
    cases = danseo.cases
    if (corpus := cases.corpus_of(case)) and corpus != danseo.corpus:
        raise InputError(f"{case} is on a local corpus that this server was not started with. Open a new case.")
    match search, urls, results, page:
        case str(), [], None, None:
            return _text(cases.search(case, search))
        case None, [_, *_], None, None:
            return _text(cases.add_urls(case, urls))
        case None, [], str(), None:
            return _text(cases.add_results(case, danseo.normalize(results, query=query)))
        case None, [url], None, str():
            return _text(cases.add_page(case, danseo.saved_page(page.encode(errors="replace"), url=url)))
    raise InputError("give exactly one of search, urls, results, and page with its one URL.")


def case_read(
    danseo: Danseo,
    case: str,
    ref: str | None = None,
    row: str | None = None,
    find: str | None = None,
    offset: Offset = 0,
    max_chars: Count = 2000,
) -> str:
    """Read passages with the references to cite: the best ones for a `row` (c1, ask), those with the words of `find`,
    or all of `ref` (page p1, table p1:t2, or on from passage p1:7)."""
    return as_text(danseo.cases.read(case, ref, row=row, find=find, offset=offset, max_chars=max_chars))


def case_attest(
    danseo: Danseo,
    case: str,
    rows: Annotated[Sequence[str], Field(min_length=1)],
    cite: Refs = (),
    answer: str | None = None,
    contradicts: bool = False,
    calc: Calc = None,
) -> str:
    """Say that the citations support the constraints in `rows` (or `contradicts`), or give the `answer` for `ask` or
    an item. An answer must stand in the cited text or come from `calc`. A clashing date or number is disputed."""
    return _text(danseo.cases.attest(case, *rows, cite=cite, answer=answer, contradicts=contradicts, calc=calc))


def case_bind(
    danseo: Danseo,
    case: str,
    slot: str,
    value: str,
    cite: Refs = (),
    via: str | None = None,
    subject_of: Sequence[str] = (),
    aliases: Sequence[str] = (),
    calc: Calc = None,
    reject: str | None = None,
) -> str:
    """Record one hop: give a slot (x is the entity sought) a value that stands in the citations. `via` is the
    constraint that leads to it; `subject_of` are the rows about it. With `reject` (why), rule the value out."""
    cases = danseo.cases
    if reject is not None:
        return _text(cases.reject(case, slot, value, reject))
    return _text(cases.bind(case, slot, value, cite=cite, calc=calc, via=via, subject_of=subject_of, aliases=aliases))


def case_amend(
    danseo: Danseo, case: str, target: str, split: Sequence[str] = (), waive: str | None = None, retract: bool = False
) -> str:
    """Repair a case. One of: `split` the constraint `target` into verbatim spans; `waive` it, saying why (the best
    status is then complete-with-waivers); `retract` the entry (e7) or page (p3) `target`."""
    match split, waive, retract:
        case [_, *_], None, False:
            return _text(danseo.cases.split(case, target, split))
        case [], str(), False:
            return _text(danseo.cases.waive(case, target, waive))
        case [], None, True:
            return _text(danseo.cases.retract(case, target))
    raise InputError("give exactly one of split, waive and retract.")


def case_show(danseo: Danseo, case: str, view: Literal["rows", "pending", "full", "next", "report"] = "rows") -> str:
    """Show a case's rows and status; or the `next` action; or the final `report` in Markdown, with the answer, the
    chain, dated quotes with their links, and the gaps."""
    if view == "next":
        return as_text(danseo.cases.next(case))
    shown = danseo.cases.show(case, pending=view == "pending", full=view in ("full", "report"))
    return render_report(shown, "md") if view == "report" else as_text(shown)


Tool = Callable[..., str]

TOOLS: list[Tool] = [case_open, case_add, case_read, case_attest, case_bind, case_amend, case_show, plan, fetch, check]
READ_ONLY: set[Tool] = {case_read, case_show, plan, fetch, check}
USES_THE_WEB: set[Tool] = {case_add, fetch}


def _text(update: CaseUpdate) -> str:
    return "\n".join([as_text(update), *(f"warning: {warning}" for warning in update.warnings)])


def _json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False)
