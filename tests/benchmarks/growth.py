"""Ten times the input, against the same command on the smaller input. Each is a cold process with an empty home."""

import sys
import tempfile
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from danseo import Danseo
from support.research import QUESTION, write_json, write_rows
from support.site import article, serve
from support.timing import cost, film_paragraphs, medians

ROUNDS = 3


def verify(folder, site, pages, paragraphs):
    urls = [site.page(article(f"바닷길 {number}", *film_paragraphs(number, paragraphs))) for number in range(pages)]
    plan = write_json(folder / "plan.json", Danseo().plan(QUESTION).to_json())
    results = write_json(folder / "results.json", [{"url": url} for url in urls])
    return ["verify", "--plan", plan, "--results", results, "--max-results", pages, "--allow-private-network"]


def run(folder, _site, count):
    texts = ("\n".join(film_paragraphs(number, 8)) for number in range(count))
    rows = [{"url": f"https://films.test/{n}", "title": f"바닷길 {n}", "text": text} for n, text in enumerate(texts)]
    return ["run", "--query", QUESTION, "--corpus", write_rows(folder / "corpus.jsonl", rows)]


def plan(folder, _site, count):
    rows = [{"problem": QUESTION.replace("300", str(number))} for number in range(count)]
    return ["plan", "--batch", write_rows(folder / "rows.jsonl", rows)]


def check(folder, _site, count):
    rows = [{"claim": "통영에서 촬영했다", "text": " ".join(film_paragraphs(number, 1))} for number in range(count)]
    return ["check", "--batch", write_rows(folder / "rows.jsonl", rows)]


JOBS = [
    ("verify, pages", 20, partial(verify, paragraphs=8)),
    ("verify, paragraphs a page", 60, lambda folder, site, size: verify(folder, site, 3, size)),
    ("run, articles to index", 100, run),
    ("plan, questions in a batch", 300, plan),
    ("check, claims in a batch", 100, check),
]


def cold(arguments):
    with tempfile.TemporaryDirectory() as home:
        return cost("-m", "danseo", "research", *arguments, "--json", home=home)


def main():
    print("ten times the input; target: at most 12 times the time and memory, and flat memory for a batch")
    for name, size, arguments_for in JOBS:
        with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as ten, serve() as site:
            commands = arguments_for(Path(one), site, size), arguments_for(Path(ten), site, size * 10)
            small, large = medians(ROUNDS, *(partial(cold, command) for command in commands))
        time = f"{small.seconds:5.2f} s -> {large.seconds:5.2f} s = {large.seconds / small.seconds:4.1f}x"
        memory = f"{small.megabytes:3.0f} -> {large.megabytes:3.0f} MiB = {large.megabytes / small.megabytes:.2f}x"
        print(f"{name:<28}{size:>4} -> {size * 10:<6}{time}   {memory}", flush=True)


if __name__ == "__main__":
    main()
