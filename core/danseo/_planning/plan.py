"""From a question to a plan."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace

from danseo._logging import timed
from danseo._planning.queries import plan_queries
from danseo._planning.routing import browse_reasons, hints_in, source_names
from danseo.errors import InputError
from danseo.korean.question import Question, asked_kind, parse_question
from danseo.korean.question.cleaning import cleaned, urls_in
from danseo.korean.question.follow_ups import lacks_subject
from danseo.korean.question.plots import without_narrated_now
from danseo.korean.recency import fresh_since
from danseo.korean.text import normalize
from danseo.models.plan import Constraint, FollowUp, Plan
from danseo.runtime import Runtime

MAX_QUESTION_CHARS = 10_000


@timed("plan")
def make_plan(
    runtime: Runtime,
    question: str,
    *,
    max_queries: int = 3,
    since: dt.date | None = None,
    rows: Sequence[str] = (),
    ask: str | None = None,
) -> Plan:
    """`rows` and `ask` are the caller's own, and replace the planner's."""
    problem = _checked(question)
    if max_queries < 1:
        raise InputError(f"a plan needs at least one query, not {max_queries}.")
    if rows or ask is not None:
        # Reading dates and amounts takes patterns that a plan without rows need not wait for.
        from danseo._planning.own_rows import checked_rows, checked_text, own_conditions

        rows, ask = checked_rows(rows), None if ask is None else checked_text(ask, "the ask")
    spoken, urls = normalize(cleaned(question)), urls_in(question)
    has_subject = any(map(str.isalnum, spoken)) and not lacks_subject(spoken, beside_url=bool(urls))
    if not (has_subject or urls or rows or (ask and not lacks_subject(ask))):
        raise InputError(
            "the question has no subject, and Danseo does not know what was asked before. "
            "Name what it is about, as in: 작년 최저임금은?"
        )
    hints = hints_in(runtime, spoken)
    parsed = parse_question(question, source_names(runtime, hints))
    if not has_subject:
        parsed = Question([], spoken or None, None, has_verbs=False)
    since = since or _current_since(spoken, parsed, runtime.today)
    if rows or ask:
        parsed = replace(parsed, conditions=own_conditions(parsed, rows, ask, runtime.today), ask=ask or parsed.ask)
    kind = asked_kind(question, parsed.ask)
    reasons = browse_reasons(runtime, hints)
    plan = Plan(
        problem=problem,
        source_hints=hints,
        constraints=[
            Constraint(
                id=f"c{number}",
                text=condition.text,
                mandatory=condition.mandatory,
                tags=[hint for hint in hints_in(runtime, condition.text) if hint in hints],
                subject=condition.subject,
            )
            for number, condition in enumerate(parsed.conditions, 1)
        ],
        follow_up=FollowUp(browse_required=bool(reasons), browse_reasons=reasons),
        ask=parsed.ask,
        target=parsed.target,
        about=parsed.about,
        sides=parsed.sides,
        urls=urls,
        ask_kind=kind.kind,
        ask_unit=kind.unit,
        today=runtime.today,
        since=since,
    )
    if has_subject or rows or not urls:
        plan.atomic_queries = plan_queries(runtime, plan, max_queries)
    return plan


def _current_since(problem: str, parsed: Question, today: dt.date) -> dt.date | None:
    if not parsed.has_verbs or parsed.about:
        return fresh_since([problem], today, are_keywords=True)
    # Asking for the current name of something founded in 1978 does not make an old page wrong about 1978.
    return fresh_since(without_narrated_now((c.text for c in parsed.conditions), parsed.target), today)


def _checked(question: str) -> str:
    problem = normalize(question)
    if len(problem) > MAX_QUESTION_CHARS:
        raise InputError(
            f"the question has {len(problem):,} characters, over the limit of {MAX_QUESTION_CHARS:,}. Shorten it."
        )
    if not any(character.isalnum() for character in problem):
        raise InputError("the question is empty, or has no words. Write it out, as in: 1971년에 개관한 박물관은?")
    return problem
