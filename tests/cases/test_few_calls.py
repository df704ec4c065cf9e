"""The short flow: the agent's own rows, a search in the same call, and many steps at once."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from danseo import Backend, Danseo, Hit, InputError, Link, ProviderError, hookimpl
from danseo.cases import as_text
from support.casework import DIRECTOR, GARDEN, HARBOUR, page, work_on
from support.research import write_rows
from support.site import article

QUESTION = "2019년에 개봉했고 관객이 1,260명인 영화를 만든 감독의 고향은?"
ROWS = ["2019년에 개봉했다", "극장을 찾은 사람이 1,260명이다"]


@pytest.fixture
def cases(tmp_path):
    rows = [{"url": p.url, "title": p.title, "text": p.content} for p in (HARBOUR, GARDEN, DIRECTOR)]
    return Danseo(corpus=write_rows(tmp_path / "corpus.jsonl", rows)).cases


def searching(lookup):
    backend = Backend(name="shelf", lookup=lookup)
    return Danseo(extra_plugins={"shelf": SimpleNamespace(danseo_backends=hookimpl(lambda: [backend]))}).cases


def test_a_chain_takes_one_call_for_each_hop_and_no_read(cases):
    opened = cases.open(QUESTION, rows=ROWS, ask="감독의 고향", searches=["2019년 개봉 메가폰"], max_results=1)
    assert [row.text for row in opened.rows] == [*ROWS, "감독의 고향"]
    shown = {passage.ref: passage for passage in opened.passages}
    assert (shown["p1:3"].rows, shown["p1:5"].rows, shown["p1:4"].text) == (["c1"], ["c2"], "메가폰은 한도윤이 잡았다.")
    assert GARDEN.url in [result.url for result in opened.unread]
    assert GARDEN.url not in as_text(opened)

    steps = [
        {"do": "attest", "rows": ["c1", "c2"], "cite": ["p1:3", "p1:5"]},
        {"do": "bind", "slot": "director", "value": "한도윤", "cite": "p1:4", "subject_of": ["ask"]},
        {"do": "add", "search": "한도윤 고향"},
    ]
    hop = cases.apply("k1", steps)
    home = next(passage for passage in hop.passages if "목포" in passage.text)
    assert home.rows == ["ask"]
    assert not {"p1:3", "p1:5"} & {passage.ref for passage in hop.passages}

    done = cases.apply("k1", [{"do": "attest", "rows": ["ask"], "answer": "목포", "cite": [home.ref]}])
    assert (done.summary.evidence_status, done.report.summary.answer) == ("sufficient", "목포")
    text = as_text(done)
    assert (text.count("고향은 목포이다."), "c1 supported: p1:3" in text, DIRECTOR.url in text) == (1, True, True)
    assert done.report.rival_query in text
    assert "푸른" not in done.report.rival_query
    assert done.report.candidates[0].cells == {"c1": "supported", "c2": "supported"}


def test_a_bad_step_records_nothing_and_its_search_is_not_spent_twice(cases):
    cases.open(QUESTION, rows=ROWS)
    search = {"do": "add", "search": "2019년 개봉"}
    with pytest.raises(InputError, match=r"^step 3: there is no row 'c9'.*No step was recorded"):
        cases.apply(
            "k1",
            [search, {"do": "amend", "target": "c2", "waive": "없다"}, {"do": "attest", "rows": "c9", "cite": "p1:3"}],
        )
    shown = cases.show("k1", full=True)
    assert (shown.searches.used, shown.pages, shown.summary.waived) == (1, [], [])
    update = cases.apply("k1", [search, {"do": "attest", "rows": "c1", "cite": "p1:3"}])
    assert (update.searches.used, update.pages[0].title) == (1, "푸른 항구")


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ("{}", "array"),
        ("[]", "array"),
        ("[1]", "step 1"),
        ('[{"do": "delete"}]', "one of add"),
        ('[{"do": "attest", "rows": ["c1"], "cite": ["p1:3"], "contradict": true}]', "contradict"),
        ('[{"do": "add", "search": "영화", "urls": ["https://a.test/"]}]', "exactly one"),
        ('[{"do": "amend", "target": "c1", "merge": ["c2"]}]', "needs reword"),
        ('[{"do": "add", "case": "k2", "search": "영화"}]', "for k2"),
        ("[{", "JSON"),
    ],
)
def test_bad_steps_name_their_cause(cli, steps, cause):
    outcome = cli("case", "apply", work_on(ROWS, "감독은?", HARBOUR).case, "-", stdin=steps)
    assert (outcome.status, cause in outcome.stderr) == (2, True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp949"])
def test_steps_in_any_encoding(cli, encoding):
    steps = json.dumps([{"do": "attest", "rows": ["ask"], "answer": "한도윤", "cite": ["p1:4"]}], ensure_ascii=False)
    outcome = cli("case", "apply", work_on([], "감독은?", HARBOUR).case, "-", "--json", stdin=steps.encode(encoding))
    assert outcome.json["summary"]["answer"] == "한도윤"


def test_a_dropped_number_comes_back_and_cannot_be_reworded_away(cases):
    opened = cases.open(QUESTION, rows=ROWS[:1])
    assert "1,260" in opened.rows[1].text
    assert "c2 came back from the question, since your rows leave out 1,260명" in opened.notes[0]
    with pytest.raises(InputError, match="no row would hold 1,260명"):
        cases.reword("k1", ["c2"], "관객이 적었다")


def test_a_row_reworded_with_pages_at_hand_is_weak_and_shown_beside_the_old(cli):
    early, late = (
        work_on(["2019년에 극장에 걸렸다"], "감독은?"),
        work_on(["2019년에 극장에 걸렸다"], "감독은?", HARBOUR),
    )
    for work in (early, late):
        cli("case", "amend", work.case, "--reword", "c1", "2019년에 개봉했다")
    assert early.add_page(HARBOUR).summary.weak_constraints == []
    assert (late.row("c1").status, late.row("c1").weak) == ("supported", True)
    assert "It was: 2019년에 극장에 걸렸다" in cli("case", "report", late.case).stdout


def test_rows_are_merged_and_added_and_that_can_be_retracted(cli):
    work = work_on(["2019년에", "개봉했다", "영화이다"], "감독은?")
    entry = cli("case", "amend", work.case, "--merge", "c1", "c2", "2019년에 개봉했다", "--json").json["entries"][0]
    cli("case", "amend", work.case, "--add", "흑백이다")
    assert [(row.id, row.text) for row in work.show().rows[:-1]] == [
        ("c1", "2019년에 개봉했다"),
        ("c3", "영화이다"),
        ("c4", "흑백이다"),
    ]
    work.retract(entry)
    assert [row.id for row in work.show().rows] == ["c1", "c2", "c3", "c4", "ask"]


def test_parallel_searches_keep_the_budget():
    asked = []

    def slow(query):
        asked.append(query.text)
        time.sleep(0.3)
        return []

    def search(number):
        try:
            return searching(slow).search(case, f"영화 {number}", backends=["shelf"])
        except InputError:
            return None

    case = searching(slow).open(QUESTION, max_searches=2).case
    with ThreadPoolExecutor(8) as pool:
        assert sum(map(bool, pool.map(search, range(8)))) == len(asked) == 2


def test_a_search_that_fails_while_opening_leaves_the_case_and_a_warning():
    def refuse(query):
        raise ProviderError("quota", "spent")

    opened = searching(refuse).open(QUESTION, searches=["영화"], backends=["shelf"])
    assert (opened.case, opened.searches.used, "quota" in opened.warnings[0]) == ("k1", 1, True)


def test_pages_about_something_else_lead_to_a_search():
    other = page("된장", "콩을 띄워 담근다.")
    backend = Backend(name="shelf", lookup=lambda query: [Hit(url=other.url)], open=lambda url: other)
    cases = Danseo(extra_plugins={"s": SimpleNamespace(danseo_backends=hookimpl(lambda: [backend]))}).cases
    assert cases.open(QUESTION, searches=["장"], backends=["shelf"]).next.action == "search"


def test_next_suggests_the_bind_that_a_chain_lacks(cli):
    work = work_on(["2019년에 개봉했다"], "감독의 고향은?", HARBOUR, DIRECTOR)
    action = work.attest("ask", answer="목포", cite=["p2:3"]).next
    assert (action.action, action.argv[4:]) == ("bind", ["hop1", "한도윤", "--cite", "p1:4", "--subject-of", "ask"])
    assert cli(*action.argv[1:], "--json").json["summary"]["status"] == "complete"


def test_a_comparison_has_an_item_for_each_side():
    cases = Danseo(corpus="demo").cases
    opened = cases.open("부석사랑 해인사 창건 연도 비교해줘", searches=["부석사 해인사 창건"])
    assert [row.text.split()[0] for row in opened.rows if row.id != "ask"] == ["부석사", "해인사"]
    refs = {year: next(p.ref for p in opened.passages if year in p.text) for year in ("676년", "802년")}
    steps = [{"do": "attest", "rows": f"i{n}", "answer": y, "cite": ref} for n, (y, ref) in enumerate(refs.items(), 1)]
    assert cases.apply("k1", steps).summary.status == "complete"


@pytest.mark.parametrize(
    "command", [("case", "open"), ("research", "run", "--max-searches", "1", "--backend", "wikipedia")]
)
def test_a_url_in_the_question_is_fetched(cli, site, command):
    url = site.page(article("공지", "접수는 3월 4일까지 받는다."), path="/notice")
    cli(*command, "--query", f"{url} 접수 언제까지야?", "--allow-private-network")
    assert site.paths == ["/notice"]


def test_a_link_is_followed_by_its_reference_under_robots_txt(cli, site):
    site.page("User-agent: *\nDisallow: /closed\n", path="/robots.txt")
    links = [
        Link(text="모집 공고", url=site.page(article("모집 공고", "정원은 40명이다."))),
        Link(text="내부", url=f"{site.origin}/closed"),
    ]
    work = work_on([], "정원은?", page("게시판", "새 글이 둘 있다.", links=links))
    assert [line.ref for line in work.read("p1", links=True, find="공고").lines] == ["p1:a1"]
    added = cli("case", "add", work.case, "--url", "p1:a1", "p1:a2", "--allow-private-network", "--json").json["pages"]
    assert [each["state"] for each in added] == ["ok", "refused"]
    assert "--links" in cli("case", "add", work.case, "--url", "p1:a3").stderr
