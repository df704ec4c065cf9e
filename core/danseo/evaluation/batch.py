"""Working through a question file. Nothing here reads an answer."""

import json
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import replace
from itertools import islice
from pathlib import Path

from pydantic import Field

from danseo._exclusions import excluded_urls
from danseo._planning.plan import make_plan
from danseo._research.escalate import browse_plan
from danseo._research.run import RunSettings, run
from danseo.api import Danseo
from danseo.errors import InputError, ProviderError
from danseo.evaluation.agent import ask_agent, parse_command
from danseo.evaluation.journal import Journal, Outcome, open_journal
from danseo.evaluation.measures import measure
from danseo.evaluation.questions import Question, Shard, questions_in
from danseo.evaluation.scoring import EvalReport, score
from danseo.korean.names import name_key
from danseo.models.base import Model
from danseo.runtime import Runtime

_BENCHMARK_NAME = "BrowseComp"
_TELLING_LETTERS = 50
"""So many letters of a question, verbatim, mark a page as a copy of it."""


class EvalSettings(Model):
    run: RunSettings = Field(default_factory=lambda: RunSettings(max_searches=10, max_fetches=50))
    agent: str | None = None
    agent_timeout_s: float = 900


def evaluate(
    danseo: Danseo,
    path: Path,
    settings: EvalSettings,
    *,
    shard: Shard = Shard(1, 1),  # noqa: B008
    jobs: int = 4,
    journal_path: Path | None = None,
) -> EvalReport:
    runtime = danseo.runtime
    total = sum(1 for _ in questions_in(Question, path, shard))
    if not total and shard.number == 1:
        raise InputError(f"{path} holds no question. Give JSON Lines with `problem` and `answer`.")
    answer = _answerer(runtime, settings)
    journal_path = journal_path or runtime.home / "eval.sqlite"
    setting = json.dumps([runtime.profile.name, runtime.corpus, settings.model_dump()], default=str)
    with open_journal(journal_path, setting) as journal:
        unfinished = (q.problem for q in questions_in(Question, path, shard) if journal.get(q.problem) is None)
        done = sum(journal.get(question.problem) is not None for question in questions_in(Question, path, shard))
        errors = _work(unfinished, answer, journal, jobs, lambda new: runtime.progress("questions", done + new, total))
        report = score(path, shard, journal, has_agent=bool(settings.agent))
    return report.model_copy(update={"resumed": done, "journal": str(journal_path), "warnings": errors})


def _work(
    problems: Iterator[str], answer: Callable[[str], Outcome], journal: Journal, jobs: int, tell: Callable[[int], None]
) -> list[str]:
    """Keeps `jobs` questions going. One that a provider fails stays unfinished; the messages are returned."""
    errors: dict[str, None] = {}
    finished = 0
    running: set[Future[Outcome]] = set()
    pool = ThreadPoolExecutor(jobs)
    try:
        while running := running | {pool.submit(answer, p) for p in islice(problems, jobs - len(running))}:
            ended, running = wait(running, return_when=FIRST_COMPLETED)
            for future in ended:
                try:
                    journal.put(future.result())
                except ProviderError as error:
                    errors[str(error)] = None
                    if error.code in ("auth", "quota"):
                        problems = iter(())
                finished += 1
                tell(finished)
    finally:
        pool.shutdown(wait=False)  # so that an interrupt is not held up
    return list(errors)


def _answerer(runtime: Runtime, settings: EvalSettings) -> Callable[[str], Outcome]:
    argv = parse_command(settings.agent) if settings.agent is not None else None

    def answer(problem: str) -> Outcome:
        with tempfile.TemporaryDirectory() as folder:
            screen, letters = Path(folder) / "screen", name_key(problem)
            phrases = [_BENCHMARK_NAME, letters[:_TELLING_LETTERS], letters[-_TELLING_LETTERS:]]
            screen.write_text("\n".join(phrases), encoding="utf-8")
            if argv:
                budget, timeout_s = settings.run.max_searches, settings.agent_timeout_s
                outcome = ask_agent(argv, problem, max_searches=budget, timeout_s=timeout_s, screen=screen)
            else:
                outcome = _research(replace(runtime, screen=screen, progress=lambda *_: None), problem, settings.run)
            return outcome.model_copy(update={"excluded_urls": excluded_urls(screen)})

    return answer


def _research(runtime: Runtime, problem: str, settings: RunSettings) -> Outcome:
    plan = make_plan(runtime, problem)
    report = run(runtime, problem, settings, keep_case=False)
    measures = measure(plan, report, browse_plan(runtime, plan, report, len(report.candidates)))
    return Outcome(problem=problem, status=report.summary.status, measures=measures, trajectory=report.trajectory)
