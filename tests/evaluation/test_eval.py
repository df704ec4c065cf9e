import json
import shlex
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest

from danseo import AnswerSpan, Danseo, Judge, Review, RowVerdict, Usage, hookimpl
from danseo_eval.batch import EvalSettings, evaluate
from danseo_eval.scoring import wilson_interval
from support.research import DEMO_QUESTION, QUESTION, RELEASED, SHOT, WATCHED, film, write_rows
from support.site import article

GOLD = "금빛정답표식"


@pytest.fixture
def agent(tmp_path):
    """An agent made of a few lines of Python, which has `question` and can note things in `log`."""

    def make(body):
        preamble = f"import os, sys, time\nquestion = sys.stdin.read()\nlog = open({str(tmp_path / 'log')!r}, 'a', 1)\n"
        (tmp_path / "agent.py").write_text(preamble + body, encoding="utf-8")
        return shlex.join([sys.executable, "-X", "utf8", str(tmp_path / "agent.py")])

    return make


def questions(tmp_path, *problems, answer=GOLD):
    return write_rows(tmp_path / "questions.jsonl", [{"problem": problem, "answer": answer} for problem in problems])


def test_by_default_it_reports_measures_and_failure_categories(cli, tmp_path):
    report = cli("eval", questions(tmp_path, DEMO_QUESTION, "찾아줘"), "--corpus", "demo", "--json").json
    assert (report["finished"], report["complete"], report["accuracy"]) == (2, 1, None)
    assert report["failureCategories"] == {"planning": 1}
    assert report["measures"]["constraintStateVisible"] == 1


def test_an_agent_is_scored_with_an_interval(cli, tmp_path, agent):
    command = agent("print('정답: 《1,234 명》.' if '하나' in question else '12.34명'); sys.exit('셋' in question)")
    file = questions(tmp_path, "하나?", "둘?", "셋 하나?", answer="1234명")
    report = cli("eval", file, "--agent", command, "--json").json
    assert report["accuracy"] == {"correct": 1, "rate": 1 / 3, "interval": [0.0615, 0.7923]}
    assert report["failureCategories"] == {"exit 1": 1}


def test_the_interval_agrees_with_the_published_example():
    # Newcombe (1998), 81 of 263.
    assert wilson_interval(81, 263) == (0.2553, 0.3662)


def test_an_agent_that_hangs_costs_only_its_question(cli, tmp_path, agent):
    report = cli(
        "eval", questions(tmp_path, "하나?"), "--agent", agent("time.sleep(60)"), "--agent-timeout", 0.5, "--json"
    )
    assert report.json["failureCategories"] == {"timeout": 1}


def test_no_gold_answer_reaches_the_agent(cli, tmp_path, agent):
    command = agent("print(question, sys.argv, os.environ, open(os.environ['DANSEO_SCREEN']).read(), file=log)")
    cli("eval", questions(tmp_path, "$(id) 질문은?"), "--agent", f"{command} {{question}}")
    seen = (tmp_path / "log").read_text("utf-8")
    assert "'$(id) 질문은?'" in seen
    assert GOLD not in seen
    assert "questions.jsonl" not in seen


def test_no_gold_answer_reaches_a_query_or_the_store_and_copies_of_the_benchmark_are_counted(
    cli, tmp_path, home, site, monkeypatch
):
    rows = [
        {"url": site.page(article("문제 모음", QUESTION, f"정답은 {GOLD}이다."))},
        {"url": site.page("", path="/datasets/k-browsecomp")},
        {"url": site.page(""), "content": f"{QUESTION} {GOLD}"},
        {"url": site.page(article("소금길", film("소금길", RELEASED, SHOT, WATCHED)))},
    ]
    site.page(json.dumps({"results": rows}), path="/search")
    monkeypatch.setenv("DANSEO_TAVILY_ENDPOINT", site.origin)
    flags = ["--backend", "tavily", "--allow-private-network", "--json"]
    report = cli("eval", questions(tmp_path, QUESTION), *flags).json
    assert (report["complete"], report["excludedPages"]) == (1, 3)
    assert all(GOLD not in str(json.loads(request.body or "{}")) for request in site.requests)
    assert GOLD.encode() not in (home / "eval.sqlite").read_bytes()
    assert cli("case", "list", "--json").json["cases"] == []


def test_a_provider_failure_leaves_the_question_for_the_next_start(cli, tmp_path, site, monkeypatch):
    site.page('{"detail": {"error": "Unauthorized"}}', 401, path="/search")
    monkeypatch.setenv("DANSEO_TAVILY_ENDPOINT", site.origin)
    arguments = ["eval", questions(tmp_path, QUESTION), "--backend", "tavily", "--json"]
    failed = cli(*arguments)
    assert (failed.status, failed.json["finished"]) == (1, 0)
    site.page('{"results": []}', path="/search")
    assert cli(*arguments).json["failureCategories"] == {"search": 1}


def test_shards_share_out_the_questions_and_add_up(cli, tmp_path, agent):
    arguments = ["eval", questions(tmp_path, *"가나다라마"), "--agent", agent("print(question, file=log)"), "--json"]
    assert [cli(*arguments, "--shard", shard).json["finished"] for shard in ("1/2", "2/2")] == [3, 2]
    assert cli(*arguments).json["resumed"] == 5
    assert sorted((tmp_path / "log").read_text("utf-8").split()) == list("가나다라마")
    assert cli(*arguments, "--shard", "3/2").status == 2


def test_killed_and_restarted_it_repeats_no_finished_question(cli, tmp_path, agent):
    gate, log = tmp_path / "gate", tmp_path / "log"
    command = agent(
        f"print(question, file=log)\nwhile question == '다' and not os.path.exists({str(gate)!r}): time.sleep(0.05)"
    )
    arguments = ["eval", str(questions(tmp_path, *"가나다라")), "--agent", command, "--jobs", "1", "--json"]
    process = subprocess.Popen([sys.executable, "-m", "danseo", *arguments])
    while process.poll() is None and not (log.exists() and "다".encode() in log.read_bytes()):
        time.sleep(0.05)
    process.kill()
    process.wait()
    gate.touch()
    assert cli(*arguments).json["resumed"] == 2
    assert log.read_text("utf-8").split() == list("가나다다라")


def test_a_model_judges_answers_are_scored_and_it_never_sees_the_gold(tmp_path):
    def review(request):
        seen.append(repr(request))
        found = [p.number for page in request.pages for p in page.passages if "676년" in p.text] or [1]
        verdicts = (RowVerdict(status="pending"),) * len(request.claims)
        return Review(verdicts=verdicts, answer=AnswerSpan(text="676년", passage=found[0]), usage=Usage(requests=1))

    seen = []
    rows = [{"problem": "의상이 창건한 부석사의 창건 연도는?", "answer": "676년"}]
    rows += [{"problem": "무량수전이 있는 부석사는 언제 창건되었나?", "answer": "비밀 정답"}]
    plugin = SimpleNamespace(danseo_judges=hookimpl(lambda: [Judge(name="model", review=review)]))
    danseo = Danseo(corpus="demo", extra_plugins={"model": plugin})
    report = evaluate(danseo, write_rows(tmp_path / "q.jsonl", rows), EvalSettings())
    assert (report.accuracy.correct, report.finished) == (1, 2)
    assert "비밀 정답" not in "".join(seen)
