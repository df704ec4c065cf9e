"""A case's report as Markdown, or as one self-contained HTML page. Page text stays text in both."""

import re
from functools import cache
from typing import TYPE_CHECKING, Literal

from danseo._research.case.views import evidence_note
from danseo.models.case_report import CaseReport
from danseo.urls import host_of, readable_url, web_url

if TYPE_CHECKING:
    from jinja2 import Environment

Format = Literal["md", "html"]

# Enough to keep tags, links, emphasis, code and table bars inert. No value is ever written at the start of a line.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~&#]|(?<=:)/(?=/)|(?<=www)\.|@")
_BREAKS_LINK = re.compile(r"[\s()<>\\|`]")


class _Url(str):
    """Safe as the destination of a Markdown link."""


def render_report(report: CaseReport, form: Format) -> str:
    return (
        _environment(form)
        .get_template(f"report.{form}")
        .render(**dict(report), note=evidence_note(report.summary), seen=set())
    )


@cache
def _environment(form: Format) -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("danseo._research.case"),
        autoescape=form == "html",
        finalize=_as_markdown if form == "md" else None,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(link=_link, host=host_of)
    return environment


def _as_markdown(value: object) -> str:
    return value if isinstance(value, _Url) else _MARKDOWN.sub(r"\\\g<0>", " ".join(str(value).split()))


def _link(url: str) -> _Url:
    """Empty for anything but http(s)."""
    return _Url(_BREAKS_LINK.sub(lambda character: f"%{ord(character[0]):02X}", readable_url(web_url(url) or "")))
