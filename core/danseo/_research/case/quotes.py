"""Findings and citations as dated quotes."""

from collections.abc import Iterable

from danseo._research.case.evidence import Judged
from danseo._research.case.log import CaseLog
from danseo.models.case_report import CaseQuote
from danseo.models.cases import Grounds
from danseo.models.evidence import MAX_QUOTE_CHARS, Status

AGENT = "agent"


def judged_quotes(findings: Iterable[Judged]) -> list[CaseQuote]:
    return [
        CaseQuote(
            **judged.finding.model_dump(include=set(CaseQuote.model_fields), by_alias=False),
            ref=f"p{judged.page}:{judged.finding.passage or 1}",
            says=None if judged.finding.status == "pending" else judged.finding.status,
        )
        for judged in findings
    ]


def cited_quotes(log: CaseLog, entry: int, grounds: Grounds, says: Status) -> list[CaseQuote]:
    return [
        CaseQuote(
            **log.pages[c.page].page.model_dump(include={"url", "date", "fetched_at", "source"}, by_alias=False),
            title=log.pages[c.page].page.title or "",
            ref=c.ref,
            entry=f"e{entry}",
            quote=c.text[:MAX_QUOTE_CHARS],
            judge=AGENT,
            says=says,
            weak=grounds.weakness is not None,
        )
        for c in grounds.citations
    ]
