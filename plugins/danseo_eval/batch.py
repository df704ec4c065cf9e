"""Working through a question file. Nothing here reads an answer."""

import datetime as dt
import json
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import islice
from pathlib import Path

from pydantic import Field

from danseo import Danseo, FetchOptions, InputError, ProviderError
from danseo.korean.names import name_key
from danseo.models.base import Model
from danseo.testing.measures import measure
from danseo_eval.agent import ask_agent, parse_command
from danseo_eval.journal import Journal, Outcome
from danseo_eval.questions import Question, Shard, questions_in
from danseo_eval.scoring import EvalReport, score

_BENCHMARK_NAME = "BrowseComp"
_TELLING_LETTERS = 50
"""So many letters of a question, verbatim, mark a page as a copy of it."""


class RunSettings(Model):
    """The arguments of `Danseo.run`. They are part of a journal's key, so their names and order must stay."""

    backends: list[str] = Field(default_factory=list)
    options: FetchOptions = Field(default_factory=FetchOptions)
    max_searches: int = 10
    max_fetches: int = 50
    since: dt.date | None = None
    judges: list[str] = Field(default_factory=list)


class EvalSettings(Model):
    run: RunSettings = Field(default_factory=RunSettings)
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
    total = sum(1 for _ in questions_in(Question, path, shard))
    if not total and shard.number == 1:
        raise InputError(f"{path} holds no question. Give JSON Lines with `problem` and `answer`.")
    # Outcomes under another judge are not resumed, however the judge was turned on.
    judges = list(dict.fromkeys([*settings.run.judges, *danseo.judges]))
    settings = settings.model_copy(update={"run": settings.run.model_copy(update={"judges": judges})})
    answer = _answerer(danseo, settings)
    journal_path = journal_path or danseo.home / "eval.sqlite"
    journal = Journal(
        journal_path, json.dumps([danseo.profile_name, danseo.corpus, settings.model_dump()], default=str)
    )
    unfinished = (q.problem for q in questions_in(Question, path, shard) if journal.get(q.problem) is None)
    done = sum(journal.get(question.problem) is not None for question in questions_in(Question, path, shard))
    errors = _work(unfinished, answer, journal, jobs, lambda new: danseo.progress("questions", done + new, total))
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


def _answerer(danseo: Danseo, settings: EvalSettings) -> Callable[[str], Outcome]:
    argv = parse_command(settings.agent) if settings.agent is not None else None

    def answer(problem: str) -> Outcome:
        with tempfile.TemporaryDirectory() as folder:
            screen, letters = Path(folder) / "screen", name_key(problem)
            phrases = [_BENCHMARK_NAME, letters[:_TELLING_LETTERS], letters[-_TELLING_LETTERS:]]
            screen.write_text("\n".join(phrases), encoding="utf-8")
            excluding = danseo.excluding(screen)
            if argv:
                budget, timeout_s = settings.run.max_searches, settings.agent_timeout_s
                outcome = ask_agent(argv, problem, max_searches=budget, timeout_s=timeout_s, screen=screen)
            else:
                outcome = _research(excluding, problem, settings.run)
            return outcome.model_copy(update={"excluded_urls": excluding.excluded_urls})

    return answer


def _research(danseo: Danseo, problem: str, settings: RunSettings) -> Outcome:
    plan = danseo.plan(problem)
    report = danseo.run(problem, **dict(settings), keep_case=False)
    measures = measure(plan, report, danseo.browse_plan(plan, report, max_actions=len(report.candidates)))
    values = report.ledger.ask.values if report.ledger.ask else []
    return Outcome(
        problem=problem,
        status=report.summary.status,
        measures=measures,
        trajectory=report.trajectory,
        answer=next((value.value for value in values if value.judge), None),
        is_reviewed=bool(report.usage),
    )
