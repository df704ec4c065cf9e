"""`danseo eval`."""

import re
from pathlib import Path
from typing import Any

import click

from danseo import InputError
from danseo.commandkit import App, command, corpus_option, fetch_options, judge_option, today_option
from danseo.commandkit.layout import columns
from danseo.testing.measures import LABELS
from danseo_eval.batch import EvalSettings, RunSettings, evaluate
from danseo_eval.questions import Shard
from danseo_eval.scoring import EvalReport


@command("eval")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--agent", metavar="CMD", help="Put each question to this program, on stdin, and score its answers.")
@click.option("--agent-timeout", type=click.FloatRange(0, min_open=True), default=900, show_default=True, metavar="S")
@click.option("--max-searches", type=click.IntRange(1), default=10, show_default=True, help="For each question.")
@click.option("--max-fetches", type=click.IntRange(1), default=50, show_default=True, help="For each question.")
@click.option("--jobs", type=click.IntRange(1, 256), default=4, show_default=True, help="Questions at once.")
@click.option("--shard", default="1/1", metavar="I/N", help="Every N-th question, starting with the I-th.")
@click.option("--journal", type=click.Path(path_type=Path), help="Where finished questions are kept.")
@click.option("--backend", "backends", multiple=True, metavar="NAME", help="Search only with these backends.")
@corpus_option
@fetch_options()
@judge_option
@today_option
def eval_command(
    app: App, /, file: Path, agent: str | None, agent_timeout: float, jobs: int, shard: str, journal: Path, **run: Any
) -> None:
    """Run a file of questions; report measures, and the score of an agent or a model judge."""
    settings = EvalSettings(run=RunSettings(**run), agent=agent, agent_timeout_s=agent_timeout)
    report = evaluate(app.danseo, file, settings, shard=_parse_shard(shard), jobs=jobs, journal_path=journal)
    app.show(report, lambda: _for_people(report))
    if report.finished < report.questions:
        raise click.exceptions.Exit(1)


def _parse_shard(text: str) -> Shard:
    match = re.fullmatch(r"(\d{1,9})/(\d{1,9})", text.strip())
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise InputError(f"--shard is I/N with I from 1 to N, as in 2/4, not {text!r}.")
    return Shard(int(match[1]), int(match[2]))


def _for_people(report: EvalReport) -> str:
    earlier = f", {report.resumed} of them earlier" if report.resumed else ""
    parts = [f"Finished {report.finished} of {report.questions} questions{earlier}. Journal: {report.journal}"]
    if accuracy := report.accuracy:
        low, high = accuracy.interval
        parts.append(f"Correct: {accuracy.correct} = {accuracy.rate:.1%} (95% interval {low:.1%} to {high:.1%})")
    if report.measures:
        rows = [[LABELS[key], count] for key, count in report.measures.items()]
        parts.append(columns([*rows, ["ledger complete", report.complete]], "  "))
        parts.append(f"Spent {report.searches} searches and {report.fetches} fetches.")
    if report.failure_categories:
        parts.append("Lost at:\n" + columns(report.failure_categories.items(), "  "))
    parts.append(f"Pages excluded for republishing the benchmark: {report.excluded_pages}")
    return "\n\n".join(parts)
