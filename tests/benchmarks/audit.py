"""`audit` of 20 links against `verify` of the same pages, and of ten times the statements against itself.

Every answer takes 300 ms. Both commands are timed as whole cold processes with an empty cache. robots.txt answers at
once, since only `verify` asks for it. The hosts are 127.0.0.2 and up, which Linux has by default.
"""

import itertools
import json
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.site import article, serve
from support.timing import cost, film_paragraphs, medians

HOSTS = 20
DELAY_S = 0.3
ROUNDS = 3
QUESTION = "2001년에 개봉했고 통영에서 촬영한 영화는?"
FACTS = [
    "제작비는 {}억 원이다.",
    "상영관 {}곳에서 먼저 선보였다.",
    "각본은 {}쪽 분량으로 쓰였다.",
    "배경 음악으로 {}곡을 새로 녹음했다.",
    "해외 {}개국에 판권이 팔렸다.",
    "의상 팀은 한복 {}점을 손수 지었다.",
    "세트에는 어선 {}척이 동원되었다.",
    "감독판은 {}분이 더 길다.",
    "오디션에 아역 배우 {}명이 지원했다.",
    "예매율은 한때 {}%까지 올랐다.",
]


def delayed(body):
    return lambda exchange: (time.sleep(DELAY_S), exchange.reply(body))


def page(number):
    return delayed(
        article(f"바닷길 {number}", *film_paragraphs(number, 12), *(fact.format(number + 30) for fact in FACTS))
    )


def answer(urls, per_page):
    """Each page's own facts in turn, of which every fifth has a wrong number."""
    turns = itertools.count()
    sentences = (
        f"{FACTS[turn % len(FACTS)].format(number + (30 if turn % 5 else 70))} [출처]({url})"
        for number, url in enumerate(urls)
        for turn in itertools.islice(turns, per_page)
    )
    return "\n\n".join(sentences)


def main():
    with ExitStack() as stack:
        folder, homes = Path(stack.enter_context(tempfile.TemporaryDirectory())), itertools.count()
        sites = [stack.enter_context(serve(f"127.0.0.{number + 2}")) for number in range(HOSTS)]
        urls = [site.route(page(number)) for number, site in enumerate(sites)]

        def danseo(*arguments):
            return cost("-m", "danseo", *arguments, "--json", home=folder / f"home-{next(homes)}")

        def file(name, text):
            (folder / name).write_text(text, "utf-8")
            return folder / name

        plan = file("plan.json", danseo("research", "plan", "--query", QUESTION).stdout)
        results = file("results.json", json.dumps([{"url": url} for url in urls]))
        few, many = file("few.md", answer(urls, 1)), file("many.md", answer(urls, 10))
        local = "--allow-private-network"
        verified, audited, tenfold = medians(
            ROUNDS,
            lambda: danseo("research", "verify", "--plan", plan, "--results", results, "--max-results", HOSTS, local),
            lambda: danseo("audit", few, local),
            lambda: danseo("audit", many, local),
        )
    assert [page["fetch"]["state"] for page in json.loads(verified.stdout)["candidates"]] == ["ok"] * HOSTS
    assert [page["state"] for page in json.loads(audited.stdout)["pages"]] == ["ok"] * HOSTS
    print(f"verify                 {verified.seconds:.2f} s")
    for name, run, baseline, limit in (("verify", audited, verified, 1.2), ("the audit above", tenfold, audited, 12)):
        count, ratio = json.loads(run.stdout)["summary"]["statements"], run.seconds / baseline.seconds
        print(f"audit, {count:3} statements  {run.seconds:.2f} s   {ratio:.2f} of {name} (limit: {limit})")


if __name__ == "__main__":
    main()
