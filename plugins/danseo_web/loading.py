"""What a page's scripts, frames and forms say about content that is not in its text."""

import re
from dataclasses import dataclass

from danseo.markup import Element, text_of
from danseo.urls import host_of, web_url
from danseo_web.elements import names_of

_REFRESH = re.compile(r"\s*(\d{1,6})[\d.]*\s*[;,]\s*(?:url\s*=\s*)?['\"]?([^'\"]+)", re.IGNORECASE)
_LOCATION = re.compile(r"""\blocation(?:(?:\.href)?\s*=|\.(?:replace|assign)\s*\()\s*(['"])([^'"\n]+)\1(?!\s*\+)""")
_FUNCTION = re.compile(r"function\s+([\w$]+)\s*\(|(?:click|change|submit|key\w+)\W{1,6}function\b")
_ALERT = re.compile(r"""\balert\s*\(\s*(['"])(.{4,300}?)\1""")
_CHALLENGE = re.compile(r"_cf_chl_opt|captcha-delivery|px-captcha|gokuProps")
_EMBED = re.compile(
    r"googletagmanager|doubleclick|googlesyndication|captcha|_Incapsula_|/(?:blank|ads?)\b"
    r"|youtu|vimeo|video|player|tv\.(?:naver|kakao)|(?:facebook|instagram|twitter|tiktok)\.com|/maps?\b"
)
_SIDE_FRAME = re.compile(r"top|left|menu|nav|head|foot|bottom|hidden|blank|bgm", re.IGNORECASE)
_MAIN_FRAME = re.compile(r"main|content|body", re.IGNORECASE)
_MOUNT_IDS = frozenset(["root", "app", "__next", "__nuxt", "___gatsby", "application", "react-root", "svelte"])
_DATA_WORDS = frozenset(["table", "tbl", "grid", "chart", "rank", "ranking", "list", "result", "results"])
_PAGING_WORDS = frozenset(["paging", "pagination", "paginate", "pager", "pagenation", "pg"])
_LARGE_BYTES = 8000
_LONGEST_REFRESH_S = 10
_LONGEST_FORWARDING_SCRIPT = 2000


@dataclass(frozen=True)
class LoadingHints:
    has_scripts: bool
    is_large: bool
    """There is too much markup and script for a page that only has a few words to say."""
    has_empty_mount: bool
    has_challenge: bool
    has_paging: bool
    alerts: list[str]
    """What short scripts would tell the visitor at once."""
    noscript: str
    refresh: str | None
    frameset: str | None
    iframe: str | None
    own_iframe: str | None
    """The same, if it is on the page's own host: a frame from another host may be an advertisement."""
    location: str | None


def read_loading_hints(root: Element, base: str, size: int) -> LoadingHints:
    """Read before anything is taken out of the tree."""
    scripts = [script for script in root.iter("script") if "ld+json" not in script.get("type", "")]
    onload = " ".join(body.get("onload", "") for body in root.iter("body"))
    code = [*(script.text or "" for script in scripts), onload]
    short = "\n".join(_run_at_once(text, onload) for text in code if len(text) <= _LONGEST_FORWARDING_SCRIPT)
    locations = [match[2].replace("\\/", "/") for match in _LOCATION.finditer(short)]
    iframe = _other(_main_frame(root, "iframe"), base)
    return LoadingHints(
        has_scripts=bool(scripts),
        is_large=size > _LARGE_BYTES,
        has_empty_mount=any(map(_is_empty_mount, root.iter("div", "main", "app-root"))),
        has_challenge=any(_CHALLENGE.search(f"{script.get('src')} {script.text}") for script in scripts),
        has_paging=any(_is_pager(element) for element in root.iter("div", "nav", "ul", "p")),
        alerts=[match[2] for match in _ALERT.finditer(short)],
        noscript=" ".join(map(text_of, root.iter("noscript"))),
        refresh=_other(_refresh(root), base),
        frameset=_other(_main_frame(root, "frame"), base),
        iframe=iframe,
        own_iframe=iframe if iframe and host_of(iframe) == host_of(base) else None,
        location=_other(locations[-1] if locations else None, base),
    )


def has_unfilled_data(region: Element) -> bool:
    """A table or list is there, without its rows."""
    for element in region.iter("table", "tbody", "ul", "ol", "div"):
        if element.tag in ("table", "tbody"):
            cells = [text_of(cell) for _, cell in zip(range(2), element.iter("td"), strict=False)]
            is_waiting = len(cells) == 1 and re.search(r"로딩|불러오|조회 ?중|loading", cells[0], re.IGNORECASE)
            if is_waiting or (not cells and (element.tag == "tbody" or len(element.findall(".//tr")) < 2)):
                return True
        elif _is_bare(element) and element.get("id") and (element.tag != "div" or names_of(element) & _DATA_WORDS):
            return True
    return False


def _run_at_once(code: str, onload: str) -> str:
    """A script without its event handlers and the functions that it does not call."""
    for function in reversed(list(_FUNCTION.finditer(code))):
        if not function[1] or len(re.findall(rf"\b{re.escape(function[1])}\b", f"{code} {onload}")) < 2:
            code = code[: function.start()] + code[_end_of_block(code, function.start()) :]
    return code


def _end_of_block(code: str, start: int) -> int:
    depth = 0
    for brace in re.finditer(r"[{}]", code[start:]):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return start + brace.end()
    return len(code)


def _is_bare(element: Element) -> bool:
    return not len(element) and not (element.text or "").strip()


def _is_empty_mount(element: Element) -> bool:
    if element.tag == "main":
        return not text_of(element)
    return (element.tag == "app-root" or element.get("id", "").lower() in _MOUNT_IDS) and len(text_of(element)) < 20


def _is_pager(element: Element) -> bool:
    return not _PAGING_WORDS.isdisjoint(names_of(element)) and sum(1 for _ in element.iter("a", "button")) > 1


def _refresh(root: Element) -> str | None:
    for meta in root.iter("meta"):
        match = meta.get("http-equiv", "").lower() == "refresh" and _REFRESH.match(meta.get("content", ""))
        if match and int(match[1]) <= _LONGEST_REFRESH_S and next(meta.iterancestors("noscript"), None) is None:
            return match[2]
    return None


def _main_frame(root: Element, tag: str) -> str | None:
    def rank(frame: Element) -> tuple[bool, bool]:
        label = f"{frame.get('name', '')} {frame.get('id', '')} {frame.get('src', '').rpartition('/')[2]}"
        return not _SIDE_FRAME.search(label), bool(_MAIN_FRAME.search(label))

    frames = [frame for frame in root.iter(tag) if may_hold_content(frame, frame.get("src", ""))]
    return max(reversed(frames), key=rank).get("src") if frames else None


def may_hold_content(frame: Element, source: str) -> bool:
    """False for a frame that is blank or hidden, or is an advertisement, a video or a post from a social network."""
    source = source.strip()
    is_hidden = {"0", "1"} & {frame.get("width"), frame.get("height")} or re.search(
        r"display\s*:\s*none", frame.get("style", "")
    )
    return (
        bool(source)
        and not source.startswith(("about:", "javascript:"))
        and not is_hidden
        and not _EMBED.search(source)
    )


def _other(target: str | None, base: str) -> str | None:
    url = web_url(target, base or None) if target else None
    return None if url == web_url(base) else url
