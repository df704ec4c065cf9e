"""The bundled plugins pass the kit that outside authors get."""

import pytest

from danseo import Backend, Command, Danseo, EscalationPolicy, Extractor, Judge, Renderer, Response, RouteProvider
from danseo.testing import (
    check_backend,
    check_command,
    check_escalation_policy,
    check_extractor,
    check_judge,
    check_renderer,
    check_route_provider,
    situation,
)
from support.providers import reply_of
from support.replies import EMPTY, ERRORS, OTHER_SHAPES, UNDATED_SHAPES, WIRE, A, B
from support.site import article

TEXT = "첨성대는 경주에 있는 신라의 천문대이다. 선덕여왕 때에 세웠다고 전한다."


def bundled(kind, name, **options):
    return Danseo(**options).runtime.registry.named(kind, name)


@pytest.mark.parametrize("name", [*WIRE, "wikipedia"])
def test_backends(name):
    shapes = [reply for (owner, _), reply in (OTHER_SHAPES | UNDATED_SHAPES).items() if owner == name]
    urls = [f"https://ko.wikipedia.org/wiki/{title}" for title in "ab"] if name == "wikipedia" else [A, B]
    check_backend(
        bundled(Backend, name),
        replies=[
            *((reply, urls) for reply in (reply_of(name, urls), *shapes)),
            *((reply, []) for owner, reply in EMPTY if owner == name),
        ],
        errors=[(reply, code) for owner, reply, code in ERRORS if owner == name],
    )


def test_the_corpus(tmp_path):
    (tmp_path / "pages.jsonl").write_text(f'{{"url": "{A}", "title": "첨성대", "text": "{TEXT}"}}', "utf-8")
    check_backend(bundled(Backend, "corpus", corpus=tmp_path / "pages.jsonl"), lookups=[("천문대", [A]), ("된장", [])])


@pytest.mark.parametrize(
    ("name", "hinted", "near_miss"),
    [
        ("naver", "네이버 블로그의 경주 여행 후기", "경주 여행 경비"),
        ("namuwiki", "나무위키의 첨성대 문서", "나무로 지은 탑"),
        ("official", "경주시청 공고의 접수 기간", "경주 맛집"),
        ("bookstore", "이 책의 목차와 ISBN", "정책 발표"),
        ("academic", "첨성대를 다룬 학술 논문", "첨성대 야경"),
        ("structured", "순위 표에서 세 번째 항목", "정책 발표"),
        ("date", "2025년 3월 4일에 열린 행사", "경주 맛집"),
    ],
)
def test_route_providers(name, hinted, near_miss):
    check_route_provider(bundled(RouteProvider, name), hinted=[hinted], not_hinted=[near_miss])


def test_extractors():
    page = Response(A, article("첨성대", TEXT).encode(), headers={"content-type": "text/html"})
    text = Response(B, TEXT.encode(), headers={"content-type": "text/plain"})
    frame = '<html><body><iframe id="mainFrame" src="/PostView.naver?blogId=kim&logNo=223"></iframe></body></html>'
    shell = Response("https://blog.naver.com/kim/223", frame.encode(), headers={"content-type": "text/html"})
    check_extractor(bundled(Extractor, "html"), pages=[(page, [TEXT])], not_mine=[text])
    check_extractor(bundled(Extractor, "text"), pages=[(text, [TEXT])])
    check_extractor(bundled(Extractor, "naver-blog"), pages=[(shell, ["logNo=223"])], not_mine=[page])


@pytest.mark.parametrize(
    ("name", "question", "url", "state"),
    [
        ("naver-shell-or-iframe-risk", "첨성대 야경", "https://blog.naver.com/kim/223", "shell"),
        ("official-page-fetch-empty", "첨성대 야경", "https://www.gyeongju.go.kr/1", "empty"),
        ("dynamic-page-state", "첨성대 야경", A, "shell"),
        ("table-list-ordinal-requires-dom", "순위 표에서 세 번째 항목", A, "empty"),
        ("fetch-insufficient-or-constraints-pending", "첨성대 야경", A, "timeout"),
    ],
)
def test_escalation_policies(name, question, url, state):
    check_escalation_policy(
        bundled(EscalationPolicy, name),
        applies=[situation(question, url, state)],
        does_not_apply=[situation("첨성대 야경", B, "ok", TEXT)],
    )


def test_the_rules_judge():
    verdicts = [
        ("도서관은 2019년에 개관했다", "도서관은 2019년에 개관했다.", "supported"),
        ("도서관은 2019년에 개관했다", "도서관은 2021년에 개관했다.", "contradicted"),
    ]
    check_judge(bundled(Judge, "rules"), verdicts=verdicts)


@pytest.mark.browser
def test_the_renderer():
    check_renderer(bundled(Renderer, "chromium"))


def test_commands():
    commands = Danseo().runtime.registry.all(Command)
    assert commands
    for command in commands:
        check_command(command)
