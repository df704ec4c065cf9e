"""Cases: research of several steps, in which the agent reasons and Danseo keeps the books."""

from danseo.cases.advice import uncut
from danseo.cases.casebook import Cases
from danseo.cases.report import render_report
from danseo.cases.text import as_text

__all__ = ["Cases", "as_text", "render_report", "uncut"]
