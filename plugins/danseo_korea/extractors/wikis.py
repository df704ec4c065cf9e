"""Wikipedia and namu.wiki. A wiki page's date is that of the revision that was read."""

import re
from urllib.parse import urlsplit

from danseo import Extractor, Page, Response
from danseo.hookspecs.extractors import Below
from danseo.markup import Element, SiteRule, parse, remove, select

_MOBILE_WIKIPEDIA = re.compile(r"([a-z-]+)\.m\.wikipedia\.org")
_MEDIAWIKI = SiteRule(
    domains=("wikipedia.org",),
    marks=(b'id="mw-content-text"',),
    body=("#mw-content-text .mw-parser-output", "#mw-content-text"),
    title=("#firstHeading",),
    date=("#footer-info-lastmod",),
    drop=(
        "script[type='application/ld+json']",
        "sup.reference, .mw-editsection, .mw-cite-backlink, .noprint, .printfooter, #toc",
        ".navbox, .vertical-navbox, .ambox, .hatnote, .dablink, .sistersitebox",
    ),
    reveal=(".mw-collapsible-content", ".NavContent"),
)
_NAMU = SiteRule(
    domains=("namu.wiki",),
    body=("[data-article]", ".wiki-content"),
    title=("meta[property='og:title']@content",),
    date=("h1 + div time", "h1 ~ p time"),
    drop=("#toc, a[href^='/edit/'], a[href^='#fn-']",),
)


def _desktop_wikipedia(url: str) -> str | None:
    parts = urlsplit(url)
    mobile = _MOBILE_WIKIPEDIA.fullmatch(parts.netloc)
    return mobile and parts._replace(netloc=f"{mobile[1]}.wikipedia.org").geturl()


def _read_mediawiki(response: Response, below: Below) -> Page | None:
    if not _MEDIAWIKI.claims(response):
        return None
    document = parse(response)
    if select(document.root, ".noarticletext"):
        return Page(state="not-found", reason="the wiki has no article of this name")
    return _MEDIAWIKI.read(document, below)


def _read_namu(response: Response, below: Below) -> Page | None:
    """Its class names are hashes that change with each release, so the rule goes by the links between the parts."""
    if not _NAMU.claims(response):
        return None
    document = parse(response)
    if (article := _namu_article(document.root)) is not None:
        article.set("data-article", "")
        for element in article.iter():
            element.attrib.pop("class", "")
    remove(_namu_section_links(document.root))
    for back_link in select(document.root, "a[href^='#rfn-']"):
        for footnote in back_link.xpath("parent::span"):
            footnote.tag = "p"
    return _NAMU.read(document, below)


def _namu_section_links(root: Element) -> list[Element]:
    """The entries of the table of contents, and advertisements, which pose as links to sections that do not exist."""
    sections = {f"#{anchor.get('id')}" for anchor in select(root, "a[id^='s-']")}
    links = select(root, "a[href^='#s-']")
    entries = [entry for link in links if (link.text or "")[:1].isdigit() for entry in link.xpath("parent::span")]
    return entries + [link for link in links if link.get("href") not in sections]


def _namu_article(root: Element) -> Element | None:
    """The widest element around the numbered sections that leaves the page's title out."""
    sections, titles = select(root, "a[id^='s-']"), select(root, "h1")
    if not sections or not titles:
        return None
    around_title = set(titles[0].iterancestors())
    article = [holder for holder in sections[0].iterancestors() if holder not in around_title][-1:]
    return next((holder for holder in article if holder in sections[-1].iterancestors()), None)


WIKIS = [
    Extractor(name="mediawiki", priority=10, extract=_read_mediawiki, canonical_url=_desktop_wikipedia),
    Extractor(name="namu-wiki", priority=10, extract=_read_namu),
]
