"""Adding up a finished evaluation. This is the only module that reads gold answers."""

import math
import re
from collections import Counter
from pathlib import Path

from pydantic import ConfigDict, Field

from danseo.korean.brackets import CLOSING, OPENING
from danseo.korean.text import squash
from danseo.models.base import Model
from danseo.testing.measures import LABELS
from danseo_eval.journal import Journal, Outcome
from danseo_eval.questions import Question, Shard, questions_in

_Z_95 = 1.959964
_DECORATION = re.compile(rf"""(?<=\d),(?=\d{{3}})|["'‘’“”{OPENING}{CLOSING}*`]|[.。]+$""")


class _Answered(Question):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    answer: str


class Accuracy(Model):
    correct: int
    rate: float
    interval: tuple[float, float]
    """Wilson's 95% interval."""


class EvalReport(Model):
    questions: int = 0
    finished: int = 0
    resumed: int = 0
    """Those that an earlier start had finished."""
    complete: int = 0
    searches: int = 0
    fetches: int = 0
    measures: dict[str, int] = Field(default_factory=dict)
    failure_categories: dict[str, int] = Field(default_factory=dict)
    excluded_pages: int = 0
    accuracy: Accuracy | None = None
    """Only for an agent or a model judge: the rules give no answer."""
    journal: str = ""
    warnings: list[str] = Field(default_factory=list)


def score(path: Path, shard: Shard, journal: Journal, *, has_agent: bool) -> EvalReport:
    report = EvalReport()
    measures: Counter[str] = Counter(dict.fromkeys([] if has_agent else LABELS, 0))
    failures: Counter[str] = Counter()
    correct = 0
    outcomes = (journal.get(question.problem) for question in questions_in(Question, path, shard))
    is_scored = has_agent or any(outcome and outcome.is_reviewed for outcome in outcomes)
    for question in questions_in(_Answered if is_scored else Question, path, shard):
        report.questions += 1
        if outcome := journal.get(question.problem):
            _add(report, outcome)
            measures.update(outcome.measures.to_json() if outcome.measures else {})
            failures.update(filter(None, [_failure_category(outcome)]))
            correct += isinstance(question, _Answered) and _is_same(outcome.answer, question.answer)
    report.measures, report.failure_categories = dict(measures), dict(failures.most_common())
    if is_scored and report.finished:
        interval = wilson_interval(correct, report.finished)
        report.accuracy = Accuracy(correct=correct, rate=correct / report.finished, interval=interval)
    return report


def wilson_interval(hits: int, trials: int) -> tuple[float, float]:
    z2 = _Z_95**2
    centre = (hits + z2 / 2) / (trials + z2)
    margin = _Z_95 * math.sqrt(hits * (trials - hits) / trials + z2 / 4) / (trials + z2)
    return round(max(centre - margin, 0), 4), round(min(centre + margin, 1), 4)


def _add(report: EvalReport, outcome: Outcome) -> None:
    report.finished += 1
    report.complete += outcome.status == "complete"
    report.excluded_pages += len(outcome.excluded_urls)
    if outcome.trajectory:
        report.searches += outcome.trajectory.budget.searches
        report.fetches += outcome.trajectory.budget.fetches


def _failure_category(outcome: Outcome) -> str | None:
    lost_at = outcome.trajectory.lost_at if outcome.trajectory else None
    return lost_at.stage if lost_at else outcome.agent_failure


def _is_same(answer: str | None, gold: str) -> bool:
    return answer is not None and _DECORATION.sub("", squash(answer)) == _DECORATION.sub("", squash(gold))
