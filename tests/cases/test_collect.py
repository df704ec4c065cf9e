import pytest

from danseo import Danseo, InputError
from support.casework import Work, page, table

REVIEW = "계곡 바로 옆이라 물소리를 들으며 잘 수 있어 좋았다."


def collecting(question, *pages, **options):
    return Work(Danseo().cases.open(question, **options).case, *pages)


def test_each_item_needs_an_answer_that_is_about_it():
    grants = page("2026년 가람·나래 보조금", table("지역/금액", "가람시/300만 원", "나래시/250만 원"))
    work = collecting("2026년 가람과 나래의 전기차 보조금은?", grants, each=["가람", "나래"])
    coverage = work.attest("가람", answer="300만 원", cite=["p1:t1:r1"]).coverage
    assert (coverage.covered, coverage.missing) == (["가람"], ["나래"])

    with pytest.raises(InputError, match="does not speak of 나래"):
        work.attest("i2", answer="300만 원", cite=["p1:t1:r1"])
    assert work.attest("ask", answer="300만 원", cite=["p1:t1:r1"]).summary.status == "insufficient-evidence"
    assert work.attest("i2", answer="250만 원", cite=["p1:t1:r2"]).summary.status == "complete"


def test_an_item_answered_for_another_year_is_disputed():
    work = collecting("2026년 가람의 보조금은?", page("안내", "2024년 가람시 보조금은 300만 원이다."), each=["가람"])
    assert work.attest("i1", answer="300만 원", cite=["p1:2"]).summary.disputed == ["i1"]


def test_only_independent_and_unpaid_posts_count_as_sources():
    posts = [
        page("후기", REVIEW, url="https://blog.portal.test/sol/1"),
        page("또 감", "두 번째 방문도 좋았다.", url="https://m.blog.portal.test/sol/2"),
        page("퍼 옴", REVIEW, url="https://copies.test/9"),
        page("추천", "샤워실이 좋았다.", "업체로부터 원고료를 받아 작성했습니다.", url="https://blog.portal.test/ad/1"),
        page("내돈내산", "그늘이 많아 좋았다.", "협찬 아닌 후기입니다.", url="https://blog.portal.test/byeol/1"),
    ]
    work = collecting("솔숲 캠핑장 후기를 모아줘", *posts, min_sources=2)
    statuses = [work.attest("ask", answer="좋았다", cite=[f"p{number}:2"]).summary.status for number in range(1, 6)]

    assert statuses == ["insufficient-evidence"] * 4 + ["complete"]
    coverage = work.show().coverage
    assert (coverage.sources, coverage.sponsored) == (["p1", "p5"], ["p4"])
