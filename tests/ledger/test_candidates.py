import pytest

from danseo import Danseo
from support.research import believing_anything, film, page_of, plan_of

PLAN = plan_of("개봉", "수상", target="영화")


def verify(*pages, plan=PLAN):
    return believing_anything().verify(plan, pages=pages)


@pytest.mark.parametrize(
    "title",
    [
        "소금 등대길",
        "소금 등대길 - 영화백과",
        "《소금 등대길》",
        "소금 등대길 (영화)",
        "소금등대길(Salt Road) | 시네마",
    ],
)
def test_aliases_of_one_entity_add_up(title):
    report = verify(
        page_of("소금 등대길", film("소금 등대길", "개봉했다.")), page_of(title, film("소금 등대길", "수상했다."))
    )
    assert report.summary.status == "complete"
    assert len(report.summary.candidate.urls) == 2


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (("소금길", film("소금길", "개봉했다.")), ("유리 과수원", film("유리 과수원", "수상했다."))),
        (("소금길 (1990년 영화)", film("소금길", "개봉했다.")), ("소금길 (2019년 영화)", film("소금길", "수상했다."))),
        (("소금길 (영화)", film("소금길", "개봉했다.")), ("소금길", "소금길은 전라남도의 산책로이다. 수상했다.")),
        (("소금길", film("소금길", "개봉했다.")), ("소금길", "《소금길》은 장편 소설이다. 수상했다.")),
        (("한빛", "한빛(韓光)은 배우이다. 개봉했다."), ("한빛", "한빛(漢輝)은 배우이다. 수상했다.")),
        (("한빛", "한빛(1970년 3월 2일~)은 배우이다. 개봉했다."), ("한빛", "한빛(1991년 ~ )은 배우이다. 수상했다.")),
        (("공지사항", "어제 개봉했다."), ("공지사항", "어제 수상했다.")),
        (("주말의 극장", "어제 개봉했다."), ("주말의 극장", "어제 수상했다.")),
        ((None, "어제 개봉했다."), (None, "어제 수상했다.")),
    ],
)
def test_different_entities_and_namesakes_do_not_add_up(one, other):
    report = verify(page_of(*one), page_of(*other))
    assert report.summary.status == "insufficient-evidence"
    assert len(report.summary.supported) == 1


def test_a_bare_name_that_fits_two_namesakes_joins_neither():
    pages = [page_of(f"소금길 ({year}년 영화)", film("소금길", "개봉했다.")) for year in (1990, 2019)]
    assert not verify(*pages, page_of("소금길", film("소금길", "수상했다."))).summary.ready


@pytest.mark.parametrize(
    "lines",
    [
        ["《소금길》은 개봉했다.", "《유리 과수원》은 수상했다."],
        ["《소금길》은 개봉했다. 《유리 과수원》도 나왔다. 곧 수상했다."],
        ["영화 푸른 언덕은 개봉했다.", "영화 붉은 노을은 수상했다."],
        ["김영수는 개봉했다. 박지영은 수상했다."],
        ["## 푸른 언덕", "어제 개봉했다.", "## 붉은 노을", "### 평가", "어제 수상했다."],
        ["1. 푸른 언덕", "어제 개봉했다.", "2. 붉은 노을", "어제 수상했다."],
        ["어제 《소금길》을 봤다. 막 개봉했다.", "오늘은 《유리 과수원》을 봤다. 막 수상했다."],
        ["- 푸른 언덕: 개봉", "- 붉은 노을: 수상"],
        ["1. 푸른 언덕 (개봉)", "2. 붉은 노을 (수상)"],
        ["| 제목 | 소식 |", "| --- | --- |", "| 푸른 언덕 | 개봉 |", "| 붉은 노을 | 수상 |"],
        ["| 제목 | 소식 |", "| --- | --- |", "| 푸른 언덕 | 개봉 |", "| 푸른 언덕 | 수상 |"],
        ["| 푸른 언덕 | 개봉 | 1 |", "| 붉은 노을 | 수상 | 2 |"],
    ],
)
def test_a_page_on_several_entities_is_split_among_them(lines):
    report = verify(page_of("봄의 극장가에서", *lines))
    assert report.summary.status == "insufficient-evidence"
    assert {id_ for candidate in report.ledger.candidates for id_ in candidate.support} == {"c1", "c2"}


def test_an_entity_of_a_mixed_page_adds_up_with_its_own_page():
    news = page_of("봄 극장가 결산", "《유리 과수원》은 조용했다.", "《소금길》은 인기였다. 곧 수상했다.")
    report = verify(page_of("소금길", film("소금길", "개봉했다.")), news)
    assert (report.summary.status, report.summary.candidate.name) == ("complete", "소금길")


def test_another_work_on_an_entitys_page_counts_only_where_the_claim_names_it():
    page = page_of("소금길", film("소금길", "개봉했다."), "《유리 과수원》은 수상했다.")
    assert not verify(page).summary.ready
    assert verify(page, plan=plan_of("개봉", "《유리 과수원》은 수상")).summary.ready


def test_the_paragraphs_of_a_collection_do_not_add_up():
    assert not verify(page_of("올봄에 본 것들", "하나는 막 개봉했다.", "또 하나는 막 수상했다.")).summary.ready


@pytest.mark.parametrize("heading", ["속편", "드라마 (2021년)", "《유리 과수원》"])
def test_a_section_on_a_related_work_is_not_about_the_subject(heading):
    lines = [film("소금길", "개봉했다."), f"## {heading}", "이듬해에 수상했다."]
    assert not verify(page_of("소금길", *lines)).summary.ready
    assert verify(page_of("소금길", *lines, "## 평가", "그해에 수상했다.")).summary.ready


def test_a_work_of_another_kind_than_the_one_sought_gives_only_leads():
    report = verify(page_of("소금길", "《소금길》은 주말 드라마이다. 개봉했고 수상했다."))
    assert report.summary.supported == []
    assert "seeks a 영화" in report.ledger.constraints[0].leads[0].reason


def test_the_sections_and_fields_of_one_notice_add_up():
    lines = ["## 신청 기간", "- 일정: 개봉", "## 선정 기준", "- 자격: 수상"]
    assert verify(page_of("상영 지원 사업 공고", *lines)).summary.ready


def test_what_a_page_says_in_general_applies_to_each_row():
    page = page_of(
        "올봄의 작품",
        "모두 올봄에 개봉한 작품이다.",
        "| 제목 | 소식 |",
        "| --- | --- |",
        "| 푸른 언덕 | 수상 |",
        "| 붉은 노을 | 없음 |",
    )
    report = verify(page)
    assert (report.summary.status, report.summary.candidate.name) == ("complete", "푸른 언덕")


def test_several_complete_candidates_are_named_as_rivals():
    report = verify(*(page_of(name, film(name, "개봉했고 수상했다.")) for name in ("소금길", "유리 과수원")))
    assert (report.summary.candidate.name, report.summary.rivals) == ("소금길", ["유리 과수원"])


def test_a_page_that_touches_every_row_leads_one_that_is_silent_on_a_row():
    plan = plan_of("배우 한서윤이 출연했다", "항구 도시가 배경이다", "주인공은 독일에 광부로 떠난다", target="영화")
    silent = page_of("유리 과수원", film("유리 과수원", "배우 한서윤이 출연했다. 항구 도시가 배경이다."))
    touching = page_of("소금길", film("소금길", "배우 한서윤이 출연했다. 항구 도시의 이야기이다. 그는 독일로 간다."))
    assert Danseo().verify(plan, pages=[silent, touching]).summary.candidate.name == "소금길"
