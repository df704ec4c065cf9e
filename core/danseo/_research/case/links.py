"""Where a page of a case leads: link `p1:a3`, attachment `p1:f2`, and the following page `p1:next`."""

import re

from danseo._research.case.log import CaseLog
from danseo.errors import InputError
from danseo.korean.text import squash
from danseo.models.case_report import Line
from danseo.urls import is_url

_REFERENCE = re.compile(r"p([0-9]{1,9}):(?:[af][0-9]{1,9}|next)")


def links_of(log: CaseLog, number: int) -> dict[str, tuple[str, str]]:
    """The text and the URL of each, by reference."""
    page = log.page(number).page
    return {
        **({f"p{number}:next": ("(the following page)", page.next)} if page.next else {}),
        **{f"p{number}:f{n}": (file.name or file.url, file.url) for n, file in enumerate(page.attachments, 1)},
        **{f"p{number}:a{n}": (link.text or link.url, link.url) for n, link in enumerate(page.links, 1)},
    }


def link_lines(log: CaseLog, number: int, find: str | None) -> list[Line]:
    words = [squash(word) for word in (find or "").split()]
    links = links_of(log, number).items()
    return [Line(ref=ref, text=text) for ref, (text, _) in links if all(word in squash(text) for word in words)]


def url_at(log: CaseLog, given: str) -> str:
    """A URL as it is, or the one that a reference stands for."""
    if reference := _REFERENCE.fullmatch(squash(given)):
        if link := links_of(log, int(reference[1])).get(reference[0]):
            return link[1]
        raise InputError(f"there is no {given}. `case read CASE p{reference[1]} --links` lists the page's links.")
    if not is_url(given):
        raise InputError(f"{given!r} is not a URL. Give one that starts with http:// or https://, or a link: p1:a3.")
    return given
