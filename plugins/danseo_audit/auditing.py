"""An audit from start to end: read the answer, read its pages, compare, and ask the judges."""

from collections.abc import Sequence

from danseo import Claim, Danseo, FetchOptions, InputError, Page
from danseo_audit.answer.parts import Part
from danseo_audit.answer.reading import read_answer
from danseo_audit.answer.subjects import Subjects
from danseo_audit.pages import Pages
from danseo_audit.report import Audit, summarize
from danseo_audit.statuses import StatementCheck


def audit(
    danseo: Danseo,
    answer: str,
    *,
    pages: Sequence[Page] = (),
    case: str | None = None,
    options: FetchOptions | None = None,
    judges: Sequence[str] = (),
) -> Audit:
    """Hold each statement of a Markdown answer against the pages that it cites.

    `pages`, and those of `case`, are used instead of fetching their addresses.
    """
    return audit_parts(danseo, read_answer(answer), pages=pages, case=case, options=options, judges=judges)


def audit_parts(
    danseo: Danseo,
    parts: Sequence[Part],
    *,
    pages: Sequence[Page],
    case: str | None,
    options: FetchOptions | None,
    judges: Sequence[str],
) -> Audit:
    if any(not (page.url or page.final_url) for page in pages):
        raise InputError("a page was given without its URL, so no link can lead to it.")
    if case and (corpus := danseo.cases.corpus_of(case)) and corpus != danseo.corpus:
        raise InputError(f"{case} is on a local corpus. Audit with the same corpus.")
    checker, statements = danseo.checker(judges=judges), [part for part in parts if part.is_statement]
    held = [*pages, *(danseo.case_pages(case) if case else ())]
    read = Pages(danseo, (url for part in statements for url in part.urls), held, options)

    checks = []
    subjects = Subjects([page.title or "" for page in read.all_readable()]).of(parts)
    for part, subject in zip(statements, subjects, strict=True):
        claim = Claim(text=part.claim or part.text, subject=subject, today=danseo.today)
        checks.append(StatementCheck(part, claim, read, checker))
        danseo.progress("checking", len(checks), len(statements))
    asked = [check for check in checks if check.needs_judge]
    for check, verdict in zip(asked, checker.judge([(c.claim, c.pages) for c in asked]), strict=True):
        check.verdict = verdict

    found, cited = [check.statement() for check in checks], read.described()
    warnings = [*checker.warnings, *([] if found else ["the answer has no statement of fact."])]
    labels = dict.fromkeys(label for part in statements if part.urls for label in part.unknown_labels)
    warnings += [f"[{label}] has no link in the source list." for label in labels]
    for page in pages:
        if not page.is_evidence:
            warnings.append(f"the page that was given for {page.url} is {page.state}, so it was not used.")
        elif not read.is_cited(page):
            warnings.append(f"no statement cites {page.url}, for which a page was given.")
    return Audit(statements=found, summary=summarize(found, cited), pages=cited, usage=checker.usage, warnings=warnings)
