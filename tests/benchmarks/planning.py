"""`Danseo.plan`, against one morphological analysis of the same question, at three lengths."""

import statistics
import time
from functools import partial

from danseo import Danseo
from danseo.korean.morphemes import analyze

LENGTHS = (100, 1_000, 9_900)
RUNS = 9


def question(length):
    clauses = "".join(
        f"{1900 + number % 120}년에 제{number}회 지역 영화제에서 상을 받았고 " for number in range(length)
    )
    return clauses[:length].rpartition("받았고")[0] + "받은 영화는?"


def milliseconds(work):
    times = []
    for _ in range(RUNS):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return 1000 * statistics.median(times)


def main():
    danseo = Danseo()
    for text in map(question, LENGTHS):
        planning, analysis = milliseconds(partial(danseo.plan, text)), milliseconds(partial(analyze, text))
        print(f"{len(text):>6} characters: {planning:7.1f} ms, {planning / analysis:.1f} times one analysis")


if __name__ == "__main__":
    main()
