"""law.go.kr. A law's address frames a viewer, and a script of the viewer loads the text from a further address."""

import re
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

from danseo import Extractor, Page, Response
from danseo.hookspecs.extractors import Below
from danseo.markup import SiteRule, first_text, parse, select

_SITE = SiteRule(domains=("law.go.kr",), frame=("iframe#lawService",))
# For each viewer and its `viewCls`: the address of the text, and the parameters without which that is empty.
_TEXTS = {
    ("lsInfoP.do", ""): ("lsInfoR.do", ("lsiSeq", "efYd")),
    ("lsInfoP.do", "lsRvsDocInfoR"): ("lsRvsDocInfoR.do", ("lsiSeq",)),
    ("admRulInfoP.do", ""): ("admRulInfoR.do", ("admRulSeq",)),
}
_ARTICLE = re.compile(r"제\d+조")


def _extract(response: Response, below: Below) -> Page | None:
    if not _SITE.claims(response):
        return None
    address = urlsplit(response.url)
    name, query = address.path.rpartition("/")[2].partition(";")[0], dict(parse_qsl(address.query))
    document = parse(response)
    if name in (text for text, _ in _TEXTS.values()):
        # A fragment with nothing but the text, whose many links would otherwise pass for a menu.
        return below(replace(document, main=select(document.root, "body"))).model_copy(update={"extractor": None})
    if (viewer := (name, query.get("viewCls", ""))) not in _TEXTS:
        return _SITE.read(document, below)
    # The title reads: 법령 > 본문 > NAME | 국가법령정보센터
    title = (first_text(document.root, "title") or "").partition("|")[0].rpartition(">")[2].strip() or None
    page = _SITE.read(document, below)
    # A browser's copy of the viewer has the text in it.
    if _ARTICLE.search(page.content) or page.state in ("blocked", "login", "not-found"):
        return page
    text, needed = _TEXTS[viewer]
    values = {key: query.get(key) or _in_script(response, key) for key in needed}
    follow = urljoin(response.url, f"/LSW/{text}?{urlencode(values)}") if all(values.values()) else None
    return Page(state="shell", reason="a script loads the text", title=title, follow=follow)


def _in_script(response: Response, variable: str) -> str | None:
    found = re.search(rf"\b{variable}\s*=\s*['\"](\d+)['\"]", response.text)
    return found[1] if found else None


LAWS = Extractor(name="law", priority=10, extract=_extract)
