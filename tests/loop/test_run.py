import json
from types import SimpleNamespace

import pytest

from danseo import Backend, Danseo, Hit, Page, ProviderError, hookimpl
from support.research import DEMO_QUESTION, QUESTION, RELEASED, SHOT, WATCHED, film, page_of


def run_on(search, pages, question=QUESTION, **settings):
    backend = Backend(name="shelf", lookup=lambda query: [Hit(url=url) for url in search(query.text)], open=pages.get)
    plugin = SimpleNamespace(danseo_backends=hookimpl(lambda: [backend]))
    return Danseo(extra_plugins={"shelf": plugin}, offline=True).run(question, backends=["shelf"], **settings)


def shelf(*pages):
    return {page.url: page for page in pages}


def test_the_demo_corpus(cli):
    report = cli("research", "run", "--corpus", "demo", "--query", DEMO_QUESTION, "--json").json
    assert (report["summary"]["status"], report["summary"]["candidate"]["name"]) == ("complete", "한라산")
    assert report["trajectory"]["budget"]["searches"] == 1
    assert report["trajectory"]["lostAt"] is None
    assert cli("case", "show", report["case"], "--json").json["summary"]["supported"] == ["c1", "c2", "c3"]


def test_a_follow_up_query_finds_the_page_that_completes():
    first, second = page_of("소금길", film("소금길", RELEASED, SHOT)), page_of("소금길", film("소금길", WATCHED))
    report = run_on(lambda query: [second.url if "소금길" in query else first.url], shelf(first, second))
    assert report.summary.status == "complete"
    assert "소금길" in report.trajectory.queries[-1].query


def test_the_budget_is_kept_and_no_query_is_repeated():
    pages = shelf(*(page_of(f"잡지 {number}호", "날씨가 맑다.") for number in range(30)))
    urls = iter(pages)
    report = run_on(lambda query: [next(urls) for _ in range(10)], pages, max_fetches=7)
    queries = [step.query for step in report.trajectory.queries]
    assert len(queries) == len(set(queries)) <= 3
    assert len(report.trajectory.fetches) == 7
    assert report.trajectory.lost_at.stage == "budget"


@pytest.mark.parametrize(
    ("stage", "question", "page"),
    [
        ("planning", "찾아줘", page_of("소금길", film("소금길"))),
        ("search", QUESTION, None),
        ("fetch", QUESTION, Page(url="https://pages.test/1", state="timeout")),
        ("extraction", QUESTION, Page(url="https://pages.test/1", state="shell")),
        (
            "judging",
            QUESTION,
            page_of("소금길", film("소금길", RELEASED, SHOT, "관객 300만 명을 돌파했다는 말이 있다.")),
        ),
    ],
)
def test_an_incomplete_run_says_which_stage_lost_it(stage, question, page):
    pages = shelf(page) if page else {}
    trajectory = run_on(lambda query: pages, pages, question).trajectory
    assert trajectory.lost_at.stage == stage
    assert trajectory.lost_at in trajectory.failures


def test_a_suggested_browser_action_is_in_the_trajectory():
    pages = shelf(Page(url="https://pages.test/1", state="shell"))
    (step,) = run_on(lambda query: pages, pages).trajectory.browser_actions
    assert (step.reason, step.performed) == ("dynamic-page-state", False)


def test_a_provider_that_fails_throughout_is_an_error_not_an_empty_ledger():
    def search(query):
        raise ProviderError("quota", "the month is spent")

    with pytest.raises(ProviderError, match="the month is spent"):
        run_on(search, {})


def test_the_json_is_one_document(cli):
    outcome = cli("--json", "research", "run", "--corpus", "demo", "--query", "1995년에 등재된 사찰은?")
    assert json.loads(outcome.stdout)["schemaVersion"] == "research-fetch-enrichment-v1"
    assert outcome.stderr == ""


@pytest.mark.parametrize(("code", "searches"), [("auth", 1), ("quota", 1), ("bad-request", 2)])
def test_a_refused_key_or_a_spent_quota_ends_the_searching(code, searches):
    asked = []

    def refuse(query):
        asked.append(query)
        raise ProviderError(code, "no")

    with pytest.raises(ProviderError):
        run_on(refuse, {})
    assert len(asked) == searches


def test_close_leads_for_every_pending_row_end_the_searching():
    page = page_of("소금길", film("소금길", RELEASED, SHOT, "관객 300만 명을 돌파했다는 말이 있다."))
    report = run_on(lambda query: [page.url], shelf(page))
    assert (report.summary.pending, report.next_step.type) == (["c3"], "read-leads")
    assert (report.trajectory.budget.searches, report.trajectory.lost_at.stage) == (1, "judging")


def test_an_everyday_question_is_not_called_lost(cli):
    printed = cli("research", "run", "--corpus", "demo", "--query", "한라산 높이 얼마야?").stdout
    assert "candidates, not proven: 1,947m" in printed
    assert "Lost at" not in printed
