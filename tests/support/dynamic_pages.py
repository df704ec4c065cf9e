"""Pages whose content only a browser gets."""

import json

from support.site import article

FILLER = (
    "이곳은 누구나 찾아와 쉬어 갈 수 있도록 마련한 공간이며, 자세한 이용 방법은 안내 창구에서 들을 수 있습니다. " * 3
)


def scripted(site, title, sentence):
    """An empty shell, which a script fills with an article from a second request."""
    markup = f"<article><h1>{title}</h1><p>{sentence}</p><p>{FILLER}</p></article>"
    data = site.page(json.dumps(markup), headers={"Content-Type": "application/json"})
    script = site.page(
        f"fetch('{data}').then(r => r.json()).then(html => root.innerHTML = html)",
        headers={"Content-Type": "text/javascript"},
    )
    return site.page(f'<title>{title}</title><div id="root"></div><script src="{script}"></script>')


def framed(site, title, sentence):
    """A shell, into which a script puts the frame that holds the article."""
    post = site.page(article(title, sentence, FILLER))
    script = site.page(
        f"root.append(Object.assign(document.createElement('iframe'), {{src: '{post}', width: 900, height: 600}}))",
        headers={"Content-Type": "text/javascript"},
    )
    return site.page(f'<title>블로그</title><div id="root"></div><script src="{script}"></script>')


def lazy_table(site, title, *rows):
    """An article with an empty table, which fills once it is scrolled into view."""
    markup = "".join(
        "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in row) + "</tr>"
        for tag, row in zip(["th", *["td"] * len(rows)], rows, strict=False)
    )
    script = site.page(
        f"new IntersectionObserver(([e]) => e.isIntersecting && (list.innerHTML = {json.dumps(markup)})).observe(list)",
        headers={"Content-Type": "text/javascript"},
    )
    table = f'<div style="height: 1400px"></div><table id="list"></table><script src="{script}"></script>'
    return site.page(article(title, FILLER, table))
