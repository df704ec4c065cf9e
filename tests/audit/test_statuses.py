"""What an audit says of a statement, with no judge or with a made-up one."""

from types import SimpleNamespace

import pytest

from danseo import Danseo, Judge, Review, RowVerdict, Usage, hookimpl
from danseo_audit import audit
from support.research import believing_anything, page_of

A, B = "https://pages.test/a", "https://pages.test/b"
BRIDGE = page_of(
    "솔섬대교",
    "솔섬대교는 전라남도 여수시에 있는 다리이다. 총 연장은 7,310m이다. 경간은 800m이고 주탑의 높이는 238.5m이다.",
    "2009년에 정부가 계획을 확정했다. 공사비로 1조 2,340억 원이 들었다. 개통식은 10월 16일에 열렸다.",
    "접속교 구간은 145m이다.",
    "첫해에 차량 1,000만 대가 지나갔다. 45개 회원국의 기술자가 견학했다. 다섯 개 교각이 바다에 서 있다.",
    '시장은 "섬과 뭍이 하나가 되었다"고 말했다. 개통식은 KBS가 독점 생중계했다.',
    "| 차종 | 통행료(원) |\n|---|---|\n| 소형차 | 5,500 |\n| 대형차 | 12,200 |",
    url=A,
)
LIBRARY = page_of(
    "물빛도서관", "물빛도서관은 춘천시에 있는 도서관이다.", "옥상에 천문대가 있다. 장서는 12만 권이다.", url=B
)


def checked(answer, danseo=None, pages=(BRIDGE, LIBRARY)):
    return audit(danseo or Danseo(disable=["rules"], offline=True), answer, pages=pages)


def only(answer, danseo=None, **arguments):
    (statement,) = checked(answer, danseo, **arguments).statements
    return statement


@pytest.mark.parametrize(
    ("sentence", "proof"),
    [
        ("총 길이는 약 7.3km입니다.", "7,310m"),
        ("총 연장은 7.3km입니다.", "7,310m"),
        ("공사비는 1조 2천억 원이 들었습니다.", "1조 2,340억"),
        ("공사비가 1조 원을 넘었습니다.", "1조 2,340억"),
        ("첫해에 차량 천만 대가 지나갔습니다.", "1,000만"),
        ("개통식은 2009.10.16에 열렸습니다.", "10월 16일"),
        ("45개국의 기술자가 견학했습니다.", "45개 회원국"),
        ("교각 5개가 바다에 서 있습니다.", "다섯 개"),
        ("소형차 통행료는 ５,５００원입니다.", "5,500"),
        ("전남 여수에 있는 다리입니다.", "전라남도"),
        ("시장은 “섬과 뭍이 … 되었다”고 했습니다.", "하나가 되었다"),
    ],
)
def test_another_spelling_is_no_problem_and_comes_with_its_passage(sentence, proof):
    statement = only(f"{sentence} {A}")
    assert statement.status == "pending", statement.reason
    assert proof in statement.passages[0].quote


@pytest.mark.parametrize(
    ("sentence", "kind", "claimed", "found"),
    [
        ("총 연장은 7,300m입니다.", "number", "7,300m", "7,310m"),
        ("총 연장은 7.4km입니다.", "number", "7.4km", "7,310m"),
        ("주탑의 높이는 145m입니다.", "number", "145m", "238.5m"),
        ("소형차 통행료는 12,200원입니다.", "number", "12,200원", "5,500원"),
        ("교각 여섯 개가 바다에 서 있습니다.", "number", "여섯 개", "다섯 개"),
        ("정부는 2011년에 계획을 확정했습니다.", "date", "2011년", "2009년"),
        ("개통식은 10월 17일에 열렸습니다.", "date", "10월 17일", "10월 16일"),
        ("하루에 30명이 다리를 관리합니다.", "number", "30명", None),
        ("개통식은 MBC가 독점 생중계했습니다.", "name", "MBC", "KBS"),
        ('시장은 "바다를 건너는 꿈"이라고 말했습니다.', "quotation", "바다를 건너는 꿈", None),
    ],
)
def test_a_mismatch_names_what_the_page_has_instead(sentence, kind, claimed, found):
    statement = only(f"{sentence} {A}")
    assert statement.status == "mismatch"
    assert [(each.kind, each.claimed, each.found) for each in statement.mismatches] == [(kind, claimed, found)]
    assert claimed in statement.reason
    assert not found or found in statement.reason


@pytest.mark.parametrize(
    ("cites", "status"), [(A, "mismatch"), ("", "uncited"), ("https://pages.test/gone", "unreadable")]
)
@pytest.mark.parametrize("sentence", ["장서는 12만 권입니다.", "옥상에 천문대가 마련돼 있습니다."])
def test_a_statement_that_another_page_states_says_so(sentence, cites, status):
    statement = checked(f"{sentence} {cites}\n\n춘천시에 있습니다. {B}").statements[0]
    assert (statement.status, statement.stated_at, statement.passages[-1].url) == (status, B, B)


def test_a_statement_is_about_its_heading():
    twin = page_of("달섬대교", "달섬대교는 다리이다. 접속교 구간은 145m이다.", url=B)
    answer = f"## 달섬대교\n접속교 구간은 145m이다. {A}\n\n다리이다. {B}"
    assert checked(answer, Danseo(offline=True), [BRIDGE, twin]).statements[0].status == "mismatch"
    alone = only(f"## 한라산\n접속교 구간은 145m이다. {A}", believing_anything())
    assert (alone.status, alone.reason) == ("pending", "the page does not name 한라산")


def test_a_number_without_a_source_is_named():
    statement = only(f"총 연장은 7,310m입니다.[3]\n\n[1] {A}")
    assert (statement.status, statement.reason[:34]) == ("uncited", "[3] has no link in the source list")


def test_a_page_in_another_language_raises_no_alarm():
    page = page_of("Solseom Bridge", "The bridge opened on 16 October 2009.", url=A)
    assert only(f"솔섬대교는 2009년 10월 16일에 개통했습니다. {A}", pages=[page]).status == "pending"


def test_the_evidence_status():
    def status(answer):
        return checked(answer, believing_anything()).summary.evidence_status

    assert status(f"총 연장은 7,310m이다. {A}") == "sufficient"
    assert status(f"총 연장은 7,310m이다. 길이가 약 7.3km입니다. {A}") == "partial"
    assert status(f"총 연장은 7,310m이다. {A}\n\n장서는 12만 권이다.") == "insufficient"
    assert status("안녕하세요!") == "insufficient"


def reviewed_by(status, word):
    """A model that says `status` of every claim, and cites the passages with `word`."""

    def review(request):
        asked.append(request)
        cited = tuple(p.number for page in request.pages for p in page.passages if word in p.text)
        verdict = RowVerdict(status=status, passages=cited, reason="그렇게 적혀 있다")
        failure = "no reply" if status == "fails" else None
        return Review(verdicts=(verdict,) * len(request.claims), usage=Usage(requests=1), failure=failure)

    asked = []
    plugin = SimpleNamespace(danseo_judges=hookimpl(lambda: [Judge(name="model", review=review)]))
    return Danseo(extra_plugins={"model": plugin}, offline=True), asked


def test_a_model_gets_a_pages_statements_in_few_requests():
    danseo, asked = reviewed_by("supported", "7,310m")
    report = checked(f"## 솔섬대교\n{'총 길이가 약 7.3km입니다. ' * 12}{A}", danseo)
    assert sorted(len(request.claims) for request in asked) == [2, 10]
    assert asked[0].claims[0].subject == "솔섬대교"
    assert {(each.status, each.judge) for each in report.statements} == {("supported", "model")}
    assert (report.usage["model"].requests, report.summary.evidence_status) == (2, "sufficient")


def test_a_model_cannot_pass_a_wrong_number_or_quotation():
    danseo, asked = reviewed_by("supported", "연장")
    report = checked(f'총 연장은 8,310m입니다. 총 연장은 "아주 길다"고 합니다. {A}', danseo)
    assert ([each.status for each in report.statements], asked) == (["mismatch", "mismatch"], [])


def test_a_model_may_know_another_name_but_the_support_is_weak():
    report = checked(f"개통식은 한국방송공사가 독점 생중계했습니다. {A}", reviewed_by("supported", "KBS")[0])
    assert (report.statements[0].status, report.summary.weak) == ("supported", 1)
    assert report.summary.evidence_status == "partial"


def test_a_model_finds_a_changed_meaning():
    statement = only(f"정부는 계획을 백지화했습니다. {A}", reviewed_by("contradicted", "확정")[0])
    assert (statement.status, statement.reason) == ("contradicted", "그렇게 적혀 있다")
    assert "확정했다" in statement.passages[0].quote


def test_a_model_that_fails_leaves_statements_pending():
    report = checked(f"총 연장은 7,310m이다. {A}", reviewed_by("fails", "연장")[0], [BRIDGE])
    assert (report.statements[0].status, len(report.warnings)) == ("pending", 1)
