"""What the rules judge costs beside trafilatura's extraction of the same article, and how that grows with length."""

import statistics
import time

import trafilatura

from danseo.models.evidence import Claim, Dossier
from danseo.models.page import Page
from danseo.pipeline.passages import passages_of
from danseo_rules.judge import judge

CLAIMS = [
    "1931년에 개교했고",
    "통영에 있는 사립 학교",
    "합창단이 전국 대회에서 우승한 적이 있으며",
    "학급이 40개 이상인",
]
RUNS = 7


def paragraph(number):
    return (
        f"{1900 + number % 120}년 3월에는 주민 {number}명이 모은 기금으로 "
        f"통영의 교사를 고쳤고, 학급을 {number % 30}개로 늘렸다. "
        f"합창단은 제{number}회 전국 대회에 나갔으나 본선에는 오르지 못하였다. "
        "졸업생들은 해마다 봄에 모여 바닷가에서 잔치를 연다."
    )


def median_ms(job):
    times = []
    for _ in range(RUNS):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return 1000 * statistics.median(times)


def measure(size):
    paragraphs = [paragraph(number) for number in range(size)]
    html = f"<html><body><article>{''.join(f'<p>{text}</p>' for text in paragraphs)}</article></body></html>"
    passages = tuple(passages_of(Page(state="ok", title="물빛학교", content="\n\n".join(paragraphs))))

    def judge_all():
        dossier = Dossier(passages=passages, names=("물빛학교",))
        return [judge(Claim(text=text), dossier) for text in CLAIMS]

    return median_ms(judge_all), median_ms(lambda: trafilatura.extract(html))


if __name__ == "__main__":
    for size in (50, 500, 5000):
        rules, baseline = measure(size)
        print(f"{size:>5} paragraphs: rules {rules:6.1f} ms, trafilatura {baseline:6.1f} ms, {rules / baseline:.2f}x")
