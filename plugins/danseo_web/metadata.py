"""What a page says about itself outside its text."""

import re

from danseo.markup import Element, clean, text_of
from danseo_web.elements import is_inside

_LINKED_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]{8,40})"')


class Metadata:
    """Read before anything is taken out of the tree."""

    def __init__(self, root: Element) -> None:
        self.metas: dict[str, str] = {}
        for meta in root.iter("meta"):
            name = meta.get("property") or meta.get("name") or meta.get("itemprop") or ""
            if content := clean(meta.get("content", "")):
                self.metas.setdefault(name.lower(), content)
        self.title = next((text_of(title) for title in root.iter("title") if not is_inside(title, "svg")), "")
        data = "".join(script.text or "" for script in root.iter("script") if "ld+json" in script.get("type", ""))
        self.linked_dates: list[str] = _LINKED_DATE.findall(data)

    @property
    def titles(self) -> str:
        return f"{self.title} {self.metas.get('og:title', '')}".strip()

    @property
    def is_article(self) -> bool:
        is_dated = bool(self.linked_dates) or not {"article:published_time", "datepublished"}.isdisjoint(self.metas)
        return is_dated or self.metas.get("og:type") == "article"
