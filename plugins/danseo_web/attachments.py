"""The files that a page links to."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from urllib.parse import unquote, urlsplit

from danseo.markup import Element, clean, text_of
from danseo.models.page import Attachment
from danseo.urls import web_url
from danseo_web.elements import is_small

_EXTENSION = r"\.(?:pdf|hwpx?|docx?|xlsx?|pptx?|od[ts]|csv|zip)"
_FILE_NAME = re.compile(rf".*{_EXTENSION}(?![A-Za-z0-9])", re.IGNORECASE)
_FILE_PATH = re.compile(rf"{_EXTENSION}$", re.IGNORECASE)
_DOWNLOAD = re.compile(
    r"file_?down|down(?:load)?_?(?:file|bbs)|download\.(?:do|php|jsp|aspx?|es)|atchFileId", re.IGNORECASE
)
_VIEWER = re.compile(r"미리 ?보기|바로 ?보기|바로 ?듣기|뷰어|preview|viewer", re.IGNORECASE)
_IMAGE = re.compile(r"\.(?:jpe?g|png|gif|webp)\b", re.IGNORECASE)
_BUTTON = re.compile(r"(?:(?:첨부)? ?파일 ?)?(?:다운로드|내려 ?받기|받기|download)", re.IGNORECASE)
_DOWNLOAD_NAME = re.compile("down", re.IGNORECASE)
_LONGEST_NAME = 250


def find_attachments(parts: Iterable[Element], base: str) -> list[Attachment]:
    found: dict[str, Attachment] = {}
    for link in (link for part in parts for link in part.iter("a")):
        href, label = link.get("href", "").strip(), text_of(link)[:_LONGEST_NAME]
        if href[:1] in ("", "#") or _IMAGE.search(label) or _is_viewer(label, href):
            continue
        name = _file_name(link, label)
        is_file = name or _FILE_PATH.search(href.partition("?")[0]) or _DOWNLOAD.search(href)
        if is_file and (url := web_url(href, base or None)):
            in_url = unquote(urlsplit(url).path.rpartition("/")[2])
            found.setdefault(
                url, Attachment(url=url, name=name or (in_url if _BUTTON.fullmatch(label) else label or in_url))
            )
    return list(found.values())


def find_files_behind_buttons(root: Element, linked: Sequence[Attachment]) -> list[str]:
    """The names of the files that a button or a script downloads, and that therefore have no URL."""
    names: dict[str, None] = {}
    for control in root.iter("a", "button", "input"):
        is_scripted = control.get("href", "#").strip().startswith(("#", "javascript:")) or not control.get("href")
        if is_scripted and (control.tag != "input" or control.get("type") in ("button", "submit", "image")):
            label = (text_of(control) or clean(control.get("value", "")))[:_LONGEST_NAME]
            if not _is_viewer(label, "") and (name := _file_name(control, label)):
                names[name] = None
    known = " ".join(attachment.name for attachment in linked)
    return [name for name in names if name not in known]


def _is_viewer(label: str, href: str) -> bool:
    return not _FILE_NAME.match(label) and bool(_VIEWER.search(f"{label} {href}"))


def _file_name(link: Element, label: str) -> str | None:
    """The link's text without the size after it. A bare button takes the name that stands beside it."""
    places = [label, clean(link.get("download", "")), clean(link.get("title", ""))]
    if _BUTTON.fullmatch(label) or (not label and _DOWNLOAD_NAME.search(link.get("class", ""))):
        places += [text_of(holder) for holder in islice(link.iterancestors(), 2) if is_small(holder)]
    names = (_FILE_NAME.match(place) for place in places if len(place) <= _LONGEST_NAME)
    return next((name[0] for name in names if name), None)
