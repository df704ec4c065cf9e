"""Measuring whole processes, and text to measure them on, for the benchmarks."""

import os
import random
import statistics
import subprocess
import sys
import tempfile
from typing import NamedTuple

# An installed package has compiled bytecode, so a checkout is measured with it too.
_ENVIRONMENT = {"PYTHONDONTWRITEBYTECODE": "", "no_proxy": "*"}

# Linux starts a child's peak memory at its parent's, which would hide growth. So a small process is the parent.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr)
"""

_PLACES = ["통영", "속초", "경주", "전주", "목포", "춘천", "안동", "여수"]
_SENTENCES = [
    "{year}년 {month}월에는 {place}에서 주민 {count}명이 참여한 행사가 열렸고, 이듬해에도 같은 자리에서 이어졌다.",
    "{place}의 오래된 창고를 고쳐 만든 전시관은 {year}년에 문을 열었으며 해마다 관람객이 늘고 있다.",
    "제작진은 {place} 일대에서 {month}개월 동안 촬영하였으나 날씨 탓에 일정을 여러 차례 바꾸었다.",
    "평론가들은 이야기의 짜임새를 높이 평가하면서도 후반부가 다소 길다고 지적하였다.",
    "관객 {count}명을 대상으로 한 조사에서는 음악이 가장 기억에 남는다는 답이 많았다.",
]


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    stdout: str


def cost(*arguments, home):
    """Wall time and peak memory of one cold Python process."""
    env = {**os.environ, **_ENVIRONMENT, "DANSEO_HOME": str(home)}
    with tempfile.TemporaryFile() as output:
        command = [sys.executable, "-c", _LAUNCHER, sys.executable, *map(str, arguments)]
        launcher = subprocess.run(command, env=env, stdout=output, stderr=subprocess.PIPE, check=True)
        seconds, kilobytes = map(float, launcher.stderr.split()[-2:])
        output.seek(0)
        return Cost(seconds, kilobytes / 1024, output.read(1_000_000).decode(errors="replace"))


def medians(rounds, *runs):
    """The median cost of each run. They take turns, so that all meet the same noise, after a round to warm up."""
    costs = zip(*[[run() for run in runs] for _ in range(rounds + 1)][1:], strict=True)
    return [
        Cost(statistics.median(c.seconds for c in each), statistics.median(c.megabytes for c in each), each[0].stdout)
        for each in costs
    ]


def film_paragraphs(number, count):
    """An article on a made-up film, with five sentences to a paragraph."""
    dice = random.Random(number)

    def sentence():
        values = {"year": dice.randint(1980, 2025), "month": dice.randint(1, 12), "count": dice.randint(10, 9000)}
        return dice.choice(_SENTENCES).format(place=dice.choice(_PLACES), **values)

    opening = f"《바닷길 {number}》은 대한민국의 영화이다. {1990 + number % 35}년에 개봉했다."
    return [opening, *(" ".join(sentence() for _ in range(5)) for _ in range(count))]
