"""The MCP tool. Its docstring is the description that an agent reads."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from danseo import Danseo
from danseo_audit.auditing import audit
from danseo_audit.text import as_text

HeldPages = Annotated[Mapping[str, str], Field(description="By URL: the HTML or text that your own browser read.")]


def audit_answer(danseo: Danseo, answer: str, pages: HeldPages = {}, case: str = "") -> str:  # noqa: B006
    """Before you send an answer, check its Markdown against the pages that it links to: every number, date, name and
    quotation. Mend each problem, and read the quotes of what is `pending`. `case` reuses that case's pages."""
    held = [danseo.saved_page(text.encode(errors="replace"), url=url) for url, text in pages.items()]
    report = audit(danseo, answer, pages=held, case=case or None)
    return "\n".join([as_text(report), *(f"warning: {warning}" for warning in report.warnings)])
