"""Ten times the pages in a case, against the same command on the smaller case. The limit is twelve times the time.

The commands run in one warm process, since the start-up of a cold one would hide the growth.
"""

import statistics
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from danseo import Danseo
from danseo.cases import render_report
from support.casework import page
from support.research import QUESTION
from support.timing import film_paragraphs

PAGES = 20
ROUNDS = 7
LIMIT = 12

COMMANDS = {
    "show": lambda cases, case: cases.show(case),
    "next": lambda cases, case: cases.next(case),
    "read --for": lambda cases, case: cases.read(case, row="c1"),
    "read --find": lambda cases, case: cases.read(case, find="전시관"),
    "add --page": lambda cases, case: cases.add_page(case, film(0)),
    "attest": lambda cases, case: cases.attest(case, "c2", cite=["p1:2"]),
    "report": lambda cases, case: render_report(cases.show(case, full=True), "html"),
}


def film(number):
    return page(f"바닷길 {number}", *film_paragraphs(number, 8), url=f"https://films.test/{number}")


def case_with(cases, count):
    case = cases.open(QUESTION).case
    for number in range(count):
        cases.add_page(case, film(number))
    return case


def seconds(run):
    start = time.perf_counter()
    run()
    return time.perf_counter() - start


def main():
    with tempfile.TemporaryDirectory() as home:
        cases = Danseo(home=home).cases
        sizes = [case_with(cases, count) for count in (PAGES, 10 * PAGES)]
        ratios = []
        for name, command in COMMANDS.items():
            rounds = [[seconds(partial(command, cases, case)) for case in sizes] for _ in range(ROUNDS)]
            small, large = map(statistics.median, zip(*rounds, strict=True))
            ratios.append(large / small)
            print(f"{name:12} {small * 1000:6.0f} ms for {PAGES} pages, x{ratios[-1]:.1f} for {10 * PAGES}")
    return max(ratios) > LIMIT


if __name__ == "__main__":
    sys.exit(main())
