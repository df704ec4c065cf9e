"""Reading an article and judging three constraints on it, against trafilatura's default `extract` on the same page.

The articles are made up, or else the first rows of a JSON Lines corpus that is given as the argument.
Each is set in a page with a menu, a side bar and a footer, and is seen once, so that no cache helps.
"""

import json
import statistics
import sys
import time
from html import escape
from itertools import islice
from pathlib import Path

import trafilatura

sys.path.insert(0, str(Path(__file__).parents[1]))

from danseo import Danseo, Response
from support.research import QUESTION
from support.timing import film_paragraphs

ARTICLES = 100


def articles():
    if len(sys.argv) == 1:
        return [(f"바닷길 {number}", film_paragraphs(number, 8)) for number in range(ARTICLES + 1)]
    with Path(sys.argv[1]).open(encoding="utf-8") as file:
        return [(row["title"], row["text"].split("\n")[1:]) for row in map(json.loads, islice(file, ARTICLES + 1))]


def page(title, paragraphs):
    links = "".join(f'<li><a href="/section/{number}"><span>분야 {number}</span></a></li>' for number in range(120))
    text = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs)
    return (
        f'<!doctype html><html lang="ko"><head><meta charset="utf-8"><title>{escape(title)}</title></head><body>'
        f'<header><nav><ul>{links}</ul></nav></header><div id="content"><h1>{escape(title)}</h1>{text}</div>'
        f'<div class="sidebar"><ul>{links}</ul></div><footer><ul>{links}</ul></footer></body></html>'
    )


def main():
    danseo = Danseo()
    plan = danseo.plan(QUESTION)
    rows = []
    for title, paragraphs in articles():
        html = page(title, paragraphs)
        start = time.perf_counter()
        trafilatura.extract(html)
        extracted = time.perf_counter()
        read = danseo.extract(Response("https://news.example/1", html.encode(), headers={"content-type": "text/html"}))
        was_read = time.perf_counter()
        danseo.verify(plan, pages=[read])
        rows.append((extracted - start, was_read - extracted, time.perf_counter() - was_read))
        assert read.state == "ok"
    baseline, reading, judging = map(statistics.median, zip(*rows[1:], strict=True))
    ratio = statistics.median((read + judged) / bare for bare, read, judged in rows[1:])
    print(f"trafilatura  {baseline * 1000:.1f} ms")
    print(f"reading      {reading * 1000:.1f} ms")
    print(f"judging      {judging * 1000:.1f} ms")
    print(f"ratio        {ratio:.2f}  (median of {ARTICLES} articles; target: at most 2)")


if __name__ == "__main__":
    main()
