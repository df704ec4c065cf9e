"""Newspapers on Arc XP, such as the Chosun sites, whose article is JSON that a script lays out."""

import json
import re
from html import escape
from typing import Any

from danseo import Extractor, Page, Response
from danseo.hookspecs.extractors import Below
from danseo.markup import from_markup

_STORY = re.compile(r"Fusion\.globalContent\s*=\s*")


def _read(response: Response, below: Below) -> Page | None:
    start = _STORY.search(response.text) if b"Fusion.globalContent" in response.body else None
    if start is None:
        return None
    try:
        story = json.JSONDecoder().raw_decode(response.text, start.end())[0]
    except ValueError:
        return None
    match story:
        case {"content_restrictions": {"content_code": str(code)}} if code != "free":
            return None  # Only what the page itself shows of a subscribers' article is read.
        case {"type": "story", "content_elements": [_, *_] as elements, "headlines": {"basic": str(title)}}:
            published = escape(str(story.get("first_publish_date") or story.get("display_date") or ""))
            head = f'<title>{escape(title)}</title><meta property="article:published_time" content="{published}">'
            markup = f"{head}<body><article><h1>{escape(title)}</h1>{''.join(map(_markup, elements))}</article>"
            return below(from_markup(markup, response))
    return None


def _markup(element: Any) -> str:
    match element:
        case {"type": "header", "content": str(text)}:
            return f"<h2>{text}</h2>"
        case {"type": "text" | "raw_html", "content": str(text)} | {"type": "image", "caption": str(text)}:
            return f"<div>{text}</div>"
        case {"type": "quote", "content_elements": list(parts)}:
            return "".join(map(_markup, parts))
        case {"type": "list", "items": list(items)}:
            tag = "ol" if element.get("list_type") == "ordered" else "ul"
            return f"<{tag}>{''.join(f'<li>{_markup(item)}</li>' for item in items)}</{tag}>"
        case {"type": "table", "rows": list(rows)}:
            return f"<table>{_row('th', element.get('header', []))}{''.join(_row('td', row) for row in rows)}</table>"
    return ""


def _row(tag: str, cells: list[Any]) -> str:
    return "<tr>" + "".join(f"<{tag}>{cell.get('content', '')}</{tag}>" for cell in cells) + "</tr>"


ARC = Extractor(name="arc-xp", priority=5, extract=_read)
