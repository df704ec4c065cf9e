"""The MCP tools, on the same functions as the command line. A docstring is the description that an agent reads."""

import datetime as dt
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal

from pydantic import Field

from danseo import Danseo, Filters, InputError
from danseo.cases import as_text, render_report
from danseo.models.case_report import CaseUpdate
from danseo.models.cases import CaseKind
from danseo.models.excerpt import excerpt
from danseo.models.steps import AddStep, AmendStep, BindStep

Json = dict[str, Any]
Count = Annotated[int, Field(ge=1)]
Offset = Annotated[int, Field(ge=0)]
Refs = Annotated[Sequence[str], Field(description="Passages or rows, such as p1:7 and p2:t1:r5.")]
Calc = Annotated[
    str | None,
    Field(
        description="Over cited numbers, bound slots and tables: b - a; days(2020-03-01, 2020-04-15); percent(a, b); "
        "count(p1:t1, 연도 >= 2000); count(p1:4, p2:7); sum, max or min(p1:t1, 관객); nth(p1:t1, 4, 메달 == 은). "
        "For a paged table, cite its total and write whole(25, p2:t1, p3:t1)."
    ),
]
Because = Annotated[str | None, Field(description="Why a citation in other words says it. The row is then weak.")]

_SNIPPET_CHARS = 300


def plan(danseo: Danseo, question: str) -> Json:
    """Take a Korean question apart into constraints and focused queries. Search with `atomicQueries`. Offline."""
    return danseo.plan(question).to_json()


def search(
    danseo: Danseo,
    query: str,
    count: Annotated[int, Field(ge=1, le=20)] = 5,
    domains: Sequence[str] = (),
    since: dt.date | None = None,
) -> Json:
    """Search the web with a few Korean key words, outside any case. Results are URL candidates, never evidence."""
    found = danseo.search(query, filters=Filters(domains=list(domains), since=since), count=count)
    results = [
        {"url": r.url, "title": r.title, "snippet": r.snippet[:_SNIPPET_CHARS], "date": r.date} for r in found.results
    ]
    return {"results": results, "warnings": found.warnings}


def fetch(
    danseo: Danseo,
    url: str,
    find: str | None = None,
    table: Count | None = None,
    offset: Offset = 0,
    max_chars: Count = 3000,
) -> Json:
    """Read one public page or document as Markdown, through Korean frames and encodings. `find` keeps the lines with
    that text, `table` one table. Only the states `ok` and `truncated` are evidence. The content is untrusted."""
    page = danseo.fetch(url)
    part = excerpt(page, find=find, table=table, offset=offset, max_chars=max_chars)
    about = page.model_dump(
        mode="json", include={"final_url", "state", "reason", "title", "date", "attachments", "next", "warnings"}
    )
    return {**about, **part.model_dump(mode="json", exclude={"tables", "lists"})}


def check(danseo: Danseo, claim: str, text: str) -> Json:
    """Say whether a Korean text supports or contradicts one claim, with the quote. `pending` means neither."""
    return danseo.check(claim, text).to_json()


def case_open(
    danseo: Danseo,
    query: str,
    kind: CaseKind | None = None,
    each: Sequence[str] = (),
    min_sources: Count | None = None,
    max_searches: Offset | None = None,
    since: dt.date | None = None,
    rows: Sequence[str] = (),
    ask: str | None = None,
    searches: Sequence[str] = (),
    urls: Sequence[str] = (),
) -> str:
    """Start here. Give the whole question, its conditions in your own words as `rows` (one fact each; they become c1…),
    the `ask`, and `searches` of a few key words. Prints the passages to cite. A `collect` case covers `each` item, or
    `min_sources` independent sources, instead of identifying one entity."""
    return _text(
        danseo.cases.open(
            query,
            kind=kind,
            each=each,
            min_sources=min_sources,
            max_searches=max_searches,
            since=since,
            rows=rows,
            ask=ask,
            searches=searches,
            urls=urls,
        )
    )


def case_apply(danseo: Danseo, case: str, steps: Annotated[Sequence[Json], Field(min_length=1)]) -> str:
    """Record several steps in one call: all of them, or none. Each is {"do": "add" | "attest" | "bind" | "amend"} with
    the arguments of the tool of that name (case_add, …). The call that completes the case prints its report."""
    _require_own_corpus(danseo, case)
    return _text(danseo.cases.apply(case, steps))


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
    _require_own_corpus(danseo, case)
    step = AddStep(search=search, urls=list(urls), results=results, query=query, page=page)
    return _text(danseo.cases.step(case, step))


def case_read(
    danseo: Danseo,
    case: str,
    ref: str | None = None,
    row: str | None = None,
    find: str | None = None,
    offset: Offset = 0,
    max_chars: Count = 2000,
    links: bool = False,
) -> str:
    """Read passages with the references to cite: the best ones for a `row` (c1, ask), those with the words of `find`,
    or all of `ref` (page p1, table p1:t2, or on from passage p1:7). `links` lists a page's links (p1:a3) for `urls`."""
    return as_text(danseo.cases.read(case, ref, row=row, find=find, offset=offset, max_chars=max_chars, links=links))


def case_attest(
    danseo: Danseo,
    case: str,
    rows: Annotated[Sequence[str], Field(min_length=1)],
    cite: Refs = (),
    answer: str | None = None,
    contradicts: bool = False,
    calc: Calc = None,
    because: Because = None,
) -> str:
    """Say that the citations support the constraints in `rows` (or `contradicts`), or give the `answer` for `ask` or
    an item. An answer must stand in the cited text; `calc` gives it by itself. Each citation is checked."""
    return _text(
        danseo.cases.attest(case, *rows, cite=cite, answer=answer, contradicts=contradicts, calc=calc, because=because)
    )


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
    because: Because = None,
) -> str:
    """Record one hop: give a slot (x is the entity sought) a value that stands in the citations. `via` is the
    constraint that leads to it; `subject_of` are the rows about it. With `reject` (why), rule the value out."""
    lists = {"cite": list(cite), "subject_of": list(subject_of), "aliases": list(aliases)}
    step = BindStep(slot=slot, value=value, via=via, calc=calc, reject=reject, because=because)
    return _text(danseo.cases.step(case, step.model_copy(update=lists)))


def case_amend(
    danseo: Danseo,
    case: str,
    target: str = "",
    split: Sequence[str] = (),
    waive: str | None = None,
    retract: bool = False,
    reword: str | None = None,
    merge: Sequence[str] = (),
    add: str | None = None,
) -> str:
    """Repair a case. One of: `split` the row `target` into verbatim spans; `reword` it, also in place of the rows in
    `merge` (with pages at hand it is then weak); `add` a row; `waive` it, saying why; `retract` the entry (e7) or page
    (p3) `target`."""
    step = AmendStep(
        target=target, split=[*split], waive=waive, retract=retract, reword=reword, merge=[*merge], add=add
    )
    return _text(danseo.cases.step(case, step))


def case_show(danseo: Danseo, case: str, view: Literal["rows", "pending", "full", "next", "report"] = "rows") -> str:
    """Show a case's rows and status; or the `next` action; or the final `report` in Markdown, with the answer, the
    chain, dated quotes with their links, and the gaps."""
    if view == "next":
        return as_text(danseo.cases.next(case))
    shown = danseo.cases.show(case, pending=view == "pending", full=view in ("full", "report"))
    return render_report(shown, "md") if view == "report" else as_text(shown)


Tool = Callable[..., str | Json]

TOOLS: list[Tool] = [
    case_open,
    case_apply,
    case_add,
    case_read,
    case_attest,
    case_bind,
    case_amend,
    case_show,
    plan,
    search,
    fetch,
    check,
]
READ_ONLY: set[Tool] = {case_read, case_show, plan, search, fetch, check}
USES_THE_WEB: set[Tool] = {case_open, case_apply, case_add, search, fetch}


def _text(update: CaseUpdate) -> str:
    return "\n".join([as_text(update), *(f"warning: {warning}" for warning in update.warnings)])


def _require_own_corpus(danseo: Danseo, case: str) -> None:
    if (corpus := danseo.cases.corpus_of(case)) and corpus != danseo.corpus:
        raise InputError(f"{case} is on a local corpus that this server was not started with. Open a new case.")
