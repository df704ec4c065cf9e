"""Cases: research of several steps, in which the agent reasons and Danseo keeps the books."""

from danseo._fetch.tab import uncut
from danseo._research.case.commands import Cases
from danseo._research.case.report import render_report
from danseo._research.case.text import as_text

__all__ = ["Cases", "as_text", "render_report", "uncut"]
